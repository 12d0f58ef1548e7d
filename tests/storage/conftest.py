import pytest

from bunker_tui.match import loader
from tests.player import bundled_world


@pytest.fixture(autouse=True)
def worlds_load_once(monkeypatch):
    monkeypatch.setattr(loader, "load_world", bundled_world)


@pytest.fixture
def game(play):
    return play(saving=True, name="mine")


@pytest.fixture
def save(saves):
    return saves / "mine.toml"


@pytest.fixture
def journal(saves):
    return saves / "mine.journal.toml"
