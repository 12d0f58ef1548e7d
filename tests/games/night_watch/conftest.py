import pytest

from bunker_tui.games.night_watch.deal import dealt


@pytest.fixture
def as_role(play):
    """Seat 1 holds the role, and it is the first night."""

    def start(role):
        seed = next(seed for seed in range(999) if dealt(seed, 7).roles[0] == role)
        game = play("night-watch", seed=seed)
        game.type("Sam")
        return game

    return start
