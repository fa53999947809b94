"""Each real host: how a user sets it up with `scars setup`, and how to run one turn of it."""

import json
from typing import NamedTuple

from real_hosts.user import HOSTS


class Write(NamedTuple):
    """A step of a script that creates a file with the host's own tool. Any other step is a command."""

    name: str
    text: str

    def patch(self):
        return f"*** Begin Patch\n*** Add File: {self.name}\n+{self.text}\n*** End Patch\n"


class Agent:
    # If only there a hook can send the agent back: the command, dialogs to confirm, and what shows once it is ready.
    in_terminal = None
    hears_of_failures = True

    def __init__(self, user, model):
        self.user, self.model, self.sessions = user, model, 0
        self.set_up()

    def register(self, provider):
        self.user.scars("setup", "--yes", "--provider", provider)

    def shell(self, command):
        return "Bash", {"command": command}

    def batch(self, steps):
        return [self.write(step) if isinstance(step, Write) else self.shell(step) for step in steps]

    def allow_commits(self):
        pass

    def path(self, step):
        return str(self.user.project / step.name)

    def play(self, prompt, *batches, resume=False):
        """Returns the requests that the model got. An empty batch ends the turn, as the script's end does."""
        self.sessions += not resume
        self.model.script, self.model.requests = [steps and self.batch(steps) for steps in batches], []
        self.user.run(*self.command(prompt, resume))
        return self.model.requests

    def play_in_terminal(self, prompt, *batches):
        command, *dialogs, ready = self.in_terminal
        self.model.script, self.model.requests = [steps and self.batch(steps) for steps in batches], []
        with self.user.terminal(*command) as terminal:
            for dialog in dialogs:
                terminal.wait_until(lambda dialog=dialog: dialog in terminal.screen)
                terminal.type("")
            terminal.wait_until(lambda: ready in terminal.screen)
            terminal.read(3)
            terminal.type(prompt)
            terminal.wait_until(lambda: len(self.model.requests) > len(batches))
            terminal.read(5)  # time for a request too many
        self.screen = terminal.screen
        return self.model.requests

    def turn(self, prompt, *batches, resume=False):
        """One request for the prompt, and one after each batch."""
        requests = self.play(prompt, *batches, resume=resume)
        assert len(requests) == len(batches) + 1
        return requests


class Claude(Agent):
    allowed = ("--allowedTools", "Bash,Write")

    def set_up(self):
        self.register("claude")
        self.user.env |= {"ANTHROPIC_BASE_URL": self.model.url, "ANTHROPIC_API_KEY": "dummy"}
        self.user.env |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}

    def write(self, step):
        return "Write", {"file_path": self.path(step), "content": step.text}

    def command(self, prompt, resume):
        return ["claude", "-p", prompt, "--permission-mode", "default", *["--continue"] * resume, *self.allowed]

    def forbid_commands(self):
        self.allowed = ()


class Codex(Agent):
    settings = ""

    def set_up(self):
        self.register("codex")
        self.user.env["MOCK_KEY"] = "dummy"
        self.configure("workspace-write")

    def configure(self, sandbox):
        provider = f'name = "mock", base_url = "{self.model.url}/v1", env_key = "MOCK_KEY", wire_api = "responses"'
        self.user.write(
            ".codex/config.toml",
            f'{self.settings}model_provider = "mock"\nsandbox_mode = "{sandbox}"\n'
            f"features = {{ plugins = false, apps = false }}\nmodel_providers.mock = {{ {provider} }}\n",
        )

    def shell(self, command):
        return "exec_command", {"cmd": command}

    def write(self, step):
        return "apply_patch", step.patch()

    def batch(self, steps):
        calls = ", ".join(f"tools.{tool}({json.dumps(given)})" for tool, given in super().batch(steps))
        return [("exec", f"text(await {calls})" if len(steps) == 1 else f"text(await Promise.allSettled([{calls}]))")]

    def command(self, prompt, resume):
        return ["codex", "exec", *["resume", "--last"] * resume, "--dangerously-bypass-hook-trust", prompt]

    def forbid_commands(self):
        self.configure("read-only")

    def allow_commits(self):
        """Its sandbox keeps .git read-only."""
        self.settings += f"sandbox_workspace_write.writable_roots = {json.dumps([str(self.user.project / '.git')])}\n"
        self.configure("workspace-write")


class CodexDirect(Codex):
    settings = 'model = "gpt-5.5"\n'

    batch = Agent.batch


class Kimi(Agent):
    hears_of_failures = False
    in_terminal = ["kimi", "--yolo"], "Trust and continue", "mock"

    def set_up(self):
        self.user.env |= {"KIMI_DISABLE_TELEMETRY": "1", "KIMI_CODE_NO_AUTO_UPDATE": "1"}
        self.configure("")

    def configure(self, rules):
        self.user.write(
            ".kimi-code/config.toml",
            f'default_model = "mock"\n[providers.mock]\ntype = "openai"\nbase_url = "{self.model.url}/v1"\n'
            'api_key = "dummy"\n[models.mock]\nprovider = "mock"\nmodel = "mock"\nmax_context_size = 200000\n' + rules,
        )
        self.register("kimi")

    def write(self, step):
        return "Write", {"path": step.name, "content": step.text}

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
        self.register("openclaw")

    def shell(self, command):
        return "exec", {"command": command}

    def write(self, step):
        return "write", {"path": step.name, "content": step.text}

    def command(self, prompt, resume):
        return ["openclaw", "agent", "--local", "--session-key", f"agent:main:s{self.sessions}", "-m", prompt]

    def forbid_commands(self):
        self.user.run("openclaw", "config", "set", "tools.exec.security", "deny")


class OpenClawCodeMode(OpenClaw):
    code_mode = True

    def batch(self, steps):
        calls = ", ".join(f"await {tool}({json.dumps(given)})" for tool, given in super().batch(steps))
        return [("exec", {"title": "Run", "code": f"return [{calls}];"})]


class Gemini(Agent):
    approval = ("--yolo",)

    def set_up(self):
        settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
        settings |= {"model": {"name": "gemini-2.5-flash"}, "privacy": {"usageStatisticsEnabled": False}}
        self.user.write(".gemini/settings.json", json.dumps(settings))
        self.register("gemini")
        self.user.write(".gemini/trustedFolders.json", json.dumps({str(self.user.project): "TRUST_FOLDER"}))
        self.user.env |= {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": self.model.url}

    def shell(self, command):
        return "run_shell_command", {"command": command}

    def write(self, step):
        return "write_file", {"file_path": step.name, "content": step.text}

    def command(self, prompt, resume):
        return ["gemini", *self.approval, *["--resume", "latest"] * resume, "-p", prompt]

    def forbid_commands(self):
        """With no command allowed at all, the tool would not even be offered."""
        self.approval = ("--allowed-tools", "run_shell_command(ls)")


class Copilot(Agent):
    approval = ("--allow-all-tools",)

    def set_up(self):
        self.register("copilot")
        self.user.write(".copilot/config.json", json.dumps({"trustedFolders": [str(self.user.project)]}))
        self.user.env |= {"COPILOT_OFFLINE": "true", "COPILOT_MODEL": "gpt-4.1"}
        self.user.env["COPILOT_PROVIDER_BASE_URL"] = f"{self.model.url}/v1"

    def shell(self, command):
        return "bash", {"command": command, "description": "Run it"}

    def write(self, step):
        return "create", {"path": self.path(step), "file_text": step.text}

    def command(self, prompt, resume):
        return ["copilot", *self.approval, *["--continue"] * resume, "-p", prompt]

    def forbid_commands(self):
        self.approval = ()


class OpenCode(Agent):
    program = (HOSTS / "node_modules/opencode-ai/bin/opencode.exe", "run")  # both versions install this name
    in_terminal = program[:1], "Ask anything"

    def set_up(self):
        self.register("opencode")
        for feature in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"):
            self.user.env[f"OPENCODE_DISABLE_{feature}"] = "1"
        self.user.env["npm_config_offline"] = "true"
        self.configure({})

    def configure(self, more):
        options = {"baseURL": f"{self.model.url}/v1", "apiKey": "dummy"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        config = {"model": "mock/m", "enabled_providers": ["mock"], "provider": {"mock": provider}}
        self.user.write(".config/opencode/opencode.json", json.dumps(config | more))

    def shell(self, command):
        return "bash", {"command": command, "description": "Run it"}

    def write(self, step):
        return "write", {"filePath": self.path(step), "content": step.text}

    def command(self, prompt, resume):
        return [*self.program, *["--continue"] * resume, prompt]

    def forbid_commands(self):
        self.configure({"permission": {"bash": {"touch *": "deny", "mkdir *": "deny"}}})


class OpenCode2(OpenCode):
    program = (HOSTS / "node_modules/@opencode/cli/bin/opencode.exe", "run", "--standalone")
    in_terminal = [program[0], "--standalone"], "Ask anything"

    def shell(self, command):
        return "shell", {"command": command}

    def write(self, step):
        return "write", {"path": step.name, "content": step.text}
