import pytest


@pytest.fixture
def game(play):
    return play(saving=True, name="mine")


@pytest.fixture
def save(saves):
    return saves / "mine.toml"


@pytest.fixture
def journal(saves):
    return saves / "mine.journal.toml"
