import pytest

from bunker_tui.files.settings import Settings
from tests.llm.server import KEYS, Server
from tests.player import Player


@pytest.fixture
def server(monkeypatch):
    """Every provider's address points at it, with a dummy key."""
    server = Server()
    for prefix, path in (("ANTHROPIC", ""), ("OPENAI", "/v1"), ("GEMINI", "/v1beta/openai")):
        monkeypatch.setenv(f"{prefix}_API_KEY", KEYS[prefix])
        monkeypatch.setenv(f"{prefix}_BASE_URL", server.url + path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.stop()


@pytest.fixture(params=["claude", "openai"])
def ai(request):
    """Runs a test once with each SDK."""
    return request.param


@pytest.fixture
def with_model(server, saves):
    """Starts a game with a model: `with_model("relay", ai="openai", first_word_seconds=0.2)`."""
    players = []

    def start(world="bunker", ai="claude", saving=False, request=None, **settings):
        player = Player(saves, saving, Settings(download=False, ai=ai, **settings))
        players.append(player.start(world, **request or {}))
        return player

    yield start
    for player in players:
        player.session.close()
