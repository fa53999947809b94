import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scars.rules.shell.commands import command_key, simple_commands, written_paths
from scars.rules.shell.looking import only_looks

PIECES = ["git", "-f", "-m", "sudo", "sh", "-c", "a=b", " ", " ", *"'\"`\\;&|<>()#\n", "$(", "<<", "EOF", "ssh", "删"]


@pytest.mark.parametrize(
    "line",
    [
        "helm uninstall web",
        "cd ops && sh -c 'helm uninstall web'",
        "sudo -u ops KUBECONFIG=x /usr/local/bin/helm uninstall web 2>&1 | tail",
        "ssh -p 2222 box 'cd /srv; helm uninstall web'",
        "ssh box <<'EOF'\nhelm uninstall web\nEOF",
        "echo 'helm uninstall web' | bash",
        'echo "gone: $(helm uninstall web)"',
        "echo `helm uninstall web`",
        "if true; then timeout 30 helm \\\n  uninstall web; fi",
        "(docker compose exec -u root tools helm uninstall web) &",
        "kubectl exec toolbox -- helm uninstall web",
        "npx -y helm@3 uninstall web",
        "uv run python3.12 -m helm uninstall web  # for good",
        "find . -name Chart.yaml -exec helm uninstall web \\;",
        "cat <<EOF\r\nit's\r\nEOF\r\nhelm uninstall web\r\n",
    ],
)
def test_sees_the_command_that_runs(line):
    assert ["helm", "uninstall", "web"] in simple_commands(line)


@pytest.mark.parametrize(
    "line",
    [
        'grep -r "helm uninstall web" docs',
        "echo '$(helm uninstall web)'",
        "cat <<EOF > notes.md\nhelm uninstall web\nEOF",
        "ls # then; helm uninstall web",
        "git commit -m \"$(cat <<'EOF'\nDon't (ever)\nhelm uninstall web\nEOF\n)\"",
        "command -v helm",
    ],
)
def test_a_mention_does_not_run(line):
    assert "helm" not in [argv[0] for argv in simple_commands(line)]


def key(line):
    return command_key(simple_commands(line)[-1])


def test_spellings_of_one_command_share_a_key():
    assert key("rm -rf build") == key("sudo /bin/rm --force -r 'build'") == "rm -r -f build"
    assert key("git commit -am one") == key("git -C web commit -a --message=two") == "git commit -a"
    assert key("git branch -m old") != key("git branch -m new")
    assert key("git push --force") != key("git push --force-with-lease")


@pytest.mark.parametrize(
    ("line", "looks"),
    [
        *((line, True) for line in ("ls -la", "git -C web status", "git stash list", "helm uninstall --help")),
        *(
            (line, True)
            for line in ("sed -n 1p a", "crontab -l", "aws ec2 describe-vpcs", "docker compose -f a.yml ps")
        ),
        *((line, False) for line in ("sed -i s/a/b/ a", "find . -delete", "git branch -D status", "npm version patch")),
        *((line, False) for line in ("rm log", "docker stop logs", "dropdb history", "git stash")),
    ],
)
def test_only_looks(line, looks):
    assert only_looks(line.split()) is looks


def test_written_paths():
    line = "a > one 2>/dev/null; b 2>&1 | sudo tee -a two; sed -i.bak -e s/x/y/ three; cp one four; sh -c 'c' >> five"
    assert written_paths(line) == ["one", "two", "three", "four", "five"]


def test_a_command_after_a_huge_heredoc_is_seen():
    assert simple_commands("cat <<EOF\n" + "a 'line\n" * 200_000 + "EOF\nmake")[-1] == ["make"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_parses(text):
    assert all(simple_commands(text))
    assert all(written_paths(text))


@given(st.lists(st.sampled_from(["-f", "-rf", "--force", "-m", "a b", "it's", "commit", "$X", "*"]), max_size=6))
def test_a_key_is_stable_when_parsed_again(arguments):
    first = key(shlex.join(["git", *arguments]))
    assert key(first) == first


def test_a_command_is_read_up_to_the_limit_in_which_a_heredoc_is_one_word(monkeypatch):
    monkeypatch.setattr("scars.rules.shell.syntax.MAX_TOKENS", 6)
    assert simple_commands("a; b; c; d") == [["a"], ["b"], ["c"]]
    assert simple_commands("cat <<EOF\n" + "many words\n" * 50 + "EOF\nhelm uninstall")[-1] == ["helm", "uninstall"]
