import pytest
from real_hosts import agents
from real_hosts.model import Model
from real_hosts.user import User

AGENTS = [agents.Claude, agents.Codex, agents.CodexDirect, agents.Kimi, agents.OpenClaw, agents.OpenClawCodeMode]
AGENTS += [agents.Gemini, agents.Copilot, agents.OpenCode, agents.OpenCode2]


@pytest.fixture
def user(tmp_path):
    with open("/proc/self/net/route") as routes:
        if routes.readlines()[1:]:
            pytest.exit("the real hosts run only without a network: use `make test-hosts`")
    user = User(tmp_path)
    user.scars("init")
    yield user
    assert user.scars("log", "--type", "hook.failed") == ""


@pytest.fixture
def model(user):
    model = Model(user.project)
    yield model
    model.shutdown()
    model.server_close()


@pytest.fixture(params=AGENTS, ids=lambda agent: agent.__name__)
def agent(request, user, model):
    return request.param(user, model)
