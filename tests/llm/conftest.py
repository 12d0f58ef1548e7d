import pytest

from bunker_tui.files.settings import Settings
from tests.player import Player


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
