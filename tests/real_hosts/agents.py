"""Each real host: how a user sets it up with our snippet, and how to run one turn of it."""

import json
import subprocess
import sys
from pathlib import Path

HOSTS = Path(__file__).parents[2] / ".hosts"
PROGRAMS = Path(sys.executable).parent


class User:
    """A scratch home and a git project, with a space in every path."""

    def __init__(self, folder):
        self.home, self.project, self.tools = folder / "my home", folder / "my shop", folder / "my tools"
        for path in (self.home, self.project, self.tools):
            path.mkdir()
        for program in PROGRAMS.glob("scars*"):
            (self.tools / program.name).symlink_to(program)
        path = f"{HOSTS}/node/node_modules/.bin:{HOSTS}/node_modules/.bin:/usr/bin:/bin"
        self.env = {"HOME": str(self.home), "PATH": path, "LANG": "C.UTF-8", "TMPDIR": str(folder)}
        self.run("git", "init", "-q", "-b", "main")

    def run(self, *command, check=True):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run(command, cwd=self.project, env=self.env, **options)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def scars(self, *words):
        return self.run(self.tools / "scars", *words).stdout

    def write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text)


class Agent:
    def __init__(self, user, model):
        self.user, self.model, self.sessions = user, model, 0
        self.set_up()

    def batch(self, commands):
        return [("Bash", {"command": command}) for command in commands]

    def turn(self, prompt, *batches, resume=False):
        """Returns the requests that the model got: one for the prompt, and one after each batch of commands."""
        self.sessions += not resume
        self.model.script, self.model.requests = [self.batch(commands) for commands in batches], []
        self.user.run(*self.command(prompt, resume))
        assert len(self.model.requests) == len(batches) + 1
        return self.model.requests


class Claude(Agent):
    allowed = ("--allowedTools", "Bash")

    def set_up(self):
        self.user.write(".claude/settings.json", self.user.scars("install-snippet", "--provider", "claude"))
        self.user.env |= {"ANTHROPIC_BASE_URL": self.model.url, "ANTHROPIC_API_KEY": "dummy"}
        self.user.env |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}

    def command(self, prompt, resume):
        return ["claude", "-p", prompt, "--permission-mode", "default", *["--continue"] * resume, *self.allowed]

    def forbid_commands(self):
        self.allowed = ()


class Codex(Agent):
    settings = ""

    def set_up(self):
        self.user.write(".codex/hooks.json", self.user.scars("install-snippet", "--provider", "codex"))
        self.user.env["MOCK_KEY"] = "dummy"
        self.configure("workspace-write")

    def configure(self, sandbox):
        provider = f'name = "mock", base_url = "{self.model.url}/v1", env_key = "MOCK_KEY", wire_api = "responses"'
        self.user.write(
            ".codex/config.toml",
            f'{self.settings}model_provider = "mock"\nsandbox_mode = "{sandbox}"\n'
            f"features = {{ plugins = false, apps = false }}\nmodel_providers.mock = {{ {provider} }}\n",
        )

    def batch(self, commands):
        steps = ", ".join(f"tools.exec_command({json.dumps({'cmd': command})})" for command in commands)
        script = f"text(await {steps})" if len(commands) == 1 else f"text(await Promise.allSettled([{steps}]))"
        return [("exec", script)]

    def command(self, prompt, resume):
        return ["codex", "exec", *["resume", "--last"] * resume, "--dangerously-bypass-hook-trust", prompt]

    def forbid_commands(self):
        self.configure("read-only")


class CodexDirect(Codex):
    settings = 'model = "gpt-5.5"\n'

    def batch(self, commands):
        return [("exec_command", {"cmd": command}) for command in commands]


class Kimi(Agent):
    def set_up(self):
        self.user.env |= {"KIMI_DISABLE_TELEMETRY": "1", "KIMI_CODE_NO_AUTO_UPDATE": "1"}
        self.configure("")

    def configure(self, rules):
        self.user.write(
            ".kimi-code/config.toml",
            f'default_model = "mock"\n[providers.mock]\ntype = "openai"\nbase_url = "{self.model.url}/v1"\n'
            'api_key = "dummy"\n[models.mock]\nprovider = "mock"\nmodel = "mock"\nmax_context_size = 200000\n'
            + rules
            + self.user.scars("install-snippet", "--provider", "kimi"),
        )

    def command(self, prompt, resume):
        return ["kimi", *["-c"] * resume, "-p", prompt]

    def forbid_commands(self):
        self.configure('[[permission.rules]]\ndecision = "deny"\npattern = "Bash"\n')


class OpenClaw(Agent):
    code_mode = False

    def set_up(self):
        self.user.env["OPENCLAW_DISABLE_BONJOUR"] = "1"
        model = {"id": "mock", "name": "mock", "contextWindow": 200000, "maxTokens": 4096}
        provider = {"baseUrl": f"{self.model.url}/v1", "apiKey": "dummy", "api": "openai-completions"}
        config = {
            "models": {"providers": {"mock": provider | {"models": [model]}}},
            "agents": {"defaults": {"model": {"primary": "mock/mock"}, "workspace": str(self.user.project)}},
            "tools": {"codeMode": self.code_mode},
        }
        self.user.write(".openclaw/openclaw.json", json.dumps(config))
        plugin = self.user.home / "scars plugin"
        self.user.scars("install-snippet", "--provider", "openclaw", "--out", plugin)
        self.user.run("openclaw", "plugins", "install", "--link", plugin, "--force", "--accept-capabilities")
        self.user.run("openclaw", "config", "set", "plugins.entries.scars.hooks.allowConversationAccess", "true")

    def batch(self, commands):
        return [("exec", {"command": command}) for command in commands]

    def command(self, prompt, resume):
        return ["openclaw", "agent", "--local", "--session-key", f"agent:main:s{self.sessions}", "-m", prompt]

    def forbid_commands(self):
        self.user.run("openclaw", "config", "set", "tools.exec.security", "deny")


class OpenClawCodeMode(OpenClaw):
    code_mode = True

    def batch(self, commands):
        steps = ", ".join(f"await exec({json.dumps({'command': command})})" for command in commands)
        return [("exec", {"title": "Run", "code": f"return [{steps}];"})]
