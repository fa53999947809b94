import pytest

from scars.notice.subject import subject


def turn(*steps):
    """A step that starts with > is a write."""
    return [
        {"action": "write", "target": step[1:], "cwd": "/shop"} if step[0] == ">" else {"action": "exec", "text": step}
        for step in steps
    ]


@pytest.mark.parametrize(
    ("said", "steps", "command"),
    [
        ("no, use pnpm here", ["cd web && npm install", "npm test", ">a.ts", "git status"], "npm install"),
        ("no, use pnpm, not npm", ["npm install", "pnpm build"], "npm install"),
        ("No, this repo uses uv, not pip", ["pip install httpx", "uv run pytest"], "pip install httpx"),
        ("why did you use npm", ["npm install", "git add ."], "npm install"),
        ("don't force push", ["git push origin a", "git push -f origin b", "git add ."], "git push -f origin b"),
        ("never use sudo", ["sudo make install", "mkdir out"], "sudo make install"),
        ("always run the tests before you commit", ["git commit -m x", "pytest tests/"], "git commit -m x"),
        ("I didn't tell you to delete anything", ["rm -r build", ">notes.md"], "rm -r build"),
        ("I told you not to run that", ["terraform apply", ">notes.md"], "terraform apply"),
        ("no, don't do that", ["docker system prune", "ls", "pytest"], "docker system prune"),
        ("no no, stop", ["dropdb shop"], "dropdb shop"),
        ("don't git add everything", ["git add -A", "git pull --rebase"], "git add -A"),
        ("no, not on a Friday", ["helm upgrade web ."], "helm upgrade web ."),
        ("不要强推", ["git push --force", "make"], "git push --force"),
        ("不对，这里用 pnpm", ["npm ci", "mkdir x"], "npm ci"),
        ("nein, nimm yarn", ["npm ci", "mkdir x"], "npm ci"),
        ("no, use make test instead of calling pytest", ["pytest -q"], "pytest -q"),
    ],
)
def test_the_command_that_was_meant(said, steps, command):
    assert subject(said, turn(*steps)) == {"command": command}


@pytest.mark.parametrize(
    ("said", "steps", "target"),
    [
        ("never edit generated files", [">/shop/api/generated/client.ts", ">/shop/app.ts"], "api/generated/client.ts"),
        ("never edit generated files", [">/shop/api_pb2.py", "make"], "api_pb2.py"),
        ("don't touch the lockfile", [">/shop/uv.lock", ">/shop/app.py"], "uv.lock"),
        ("don't touch schema.sql", ["sed -i s/a/b/ db/schema.sql", ">app.py"], "db/schema.sql"),
        ("never edit that file", [">/shopping/a.conf"], "/shopping/a.conf"),
        ("不要改 config.yaml", [">config.yaml", ">main.go"], "config.yaml"),
        ("wrong, 0007_users is already applied", [">db/0007_users.py", ">main.go"], "db/0007_users.py"),
    ],
)
def test_the_file_that_was_meant(said, steps, target):
    assert subject(said, turn(*steps)) == {"target": target}


@pytest.mark.parametrize(
    ("said", "steps"),
    [
        ("stop apologizing", [">app.py", "git commit -m x"]),
        ("don't write such long answers", ["npm install"]),
        ("以后都用中文回答", [">app.py"]),
        ("actually the staging db is on 5433", [">app.py"]),
        ("that's wrong, a leap year has 366 days", [">app.py", "git add ."]),
        ("no, don't do that", ["ls", "git diff", "grep -r x ."]),
        ("don't force push", [">app.py"]),
        ("no, use pnpm here", ["pnpm install"]),
        ("no, use pnpm here", ["grep npm README.md"]),
        ("never edit setup.cfg", [">app.py"]),
        ("you forgot the docs", ["git commit -m 'Update the docs'"]),
        ("no, the button should be blue, not green", [">src/Button.tsx", "npm run build"]),
        ("you didn't run the tests", [">tests/test_app.py"]),
        ("you broke the build", [">app.ts", "npm run build"]),
        ("why did you make the header so tall", [">app.css", "make"]),
        ("don't use var", [">app.js", "git add app.js"]),
        ("No, use tabs, not spaces", ["terraform apply"]),
        ("no, don't do that", ["scars add --title 'Ask first'"]),
        ("不对，用空格不要用制表符", ["terraform apply"]),
        ("No, that's wrong, the meeting is on Tuesday", ["helm upgrade web ."]),
        ("always add a test for a new route", [">routes.py", "git add -A"]),
    ],
)
def test_nothing_is_blamed_in_doubt(said, steps):
    assert subject(said, turn(*steps)) == {}
