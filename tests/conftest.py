import os
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import constants as hub

from bunker_tui.files.folders import cache_folder
from bunker_tui.language import download
from tests.llm.server import KEYS, Server
from tests.player import REAL_HUB_CACHE, Player, shared_speech, shared_world


@pytest.fixture(scope="session")
def embeddings_cache(tmp_path_factory):
    """Starts as a copy of what `bunker download` has embedded."""
    folder = tmp_path_factory.mktemp("cache")
    for path in cache_folder().glob("embeddings-*.sqlite"):
        shutil.copy(path, folder)
    return folder


@pytest.fixture(autouse=True)
def sharing(monkeypatch):
    """Games opened in this process share the bundled worlds. Those of `bunker` load their own."""
    for module in ("match.loader", "match.restoring"):
        monkeypatch.setattr(f"bunker_tui.{module}.load_world", shared_world)
    for module in ("client.sentence_model", "client.replay"):
        monkeypatch.setattr(f"bunker_tui.{module}.Speech", shared_speech)


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, embeddings_cache, monkeypatch):
    """No test sees the user's keys, saves, settings or sentence model, or reaches the network."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "GEMINI_", "BUNKER_")):
            monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / "config").mkdir()
    (home / "config" / "settings.toml").write_text("download = false\n", encoding="utf-8")
    monkeypatch.setenv("BUNKER_SAVES", str(home / "saves"))
    monkeypatch.setenv("BUNKER_CONFIG", str(home / "config"))
    monkeypatch.setenv("BUNKER_CACHE", str(embeddings_cache))
    monkeypatch.setenv("HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setattr(hub, "HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setattr(hub, "HF_HUB_DISABLE_TELEMETRY", True)
    return home


@pytest.fixture
def saves(isolated):
    return isolated / "saves"


@pytest.fixture
def sentence_model(monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", REAL_HUB_CACHE)
    monkeypatch.setattr(hub, "HF_HUB_CACHE", REAL_HUB_CACHE)
    if not download.is_downloaded():
        report = pytest.fail if os.environ.get("CI") else pytest.skip
        report("The sentence model is missing. Run `bunker download`.")


@pytest.fixture
def play(saves):
    """Starts a game: `play("relay")`, `play(folder, saving=True)`, `play("last-lift", seed=7)`."""
    players = []

    def start(world="bunker", saving=False, **request):
        players.append(Player(saves, saving).start(world, **request))
        return players[-1]

    yield start
    for player in players:
        player.session.close()


@pytest.fixture
def game(play):
    """A new game of The Bunker, not saved."""
    return play()


@pytest.fixture
def bunker():
    """Runs the real command in a process of its own: `bunker("play", "--plain", input="look")`."""

    def run(*args, input="", env=None, errors="strict"):
        return subprocess.run(
            [sys.executable, "-m", "bunker_tui", *map(str, args)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            errors=errors,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=120,
        )

    return run


@pytest.fixture
def server(monkeypatch):
    """A loopback model server. Every provider's address points at it, with a dummy key."""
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
def terminal():
    """Runs the real command in a pseudo-terminal: `terminal("play")`."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pty module")
    from tests.tui.terminal import Terminal

    opened = []
    yield lambda *args, **options: opened.append(Terminal(*args, **options)) or opened[-1]
    for each in opened:
        each.close()
