"""A seed that was drawn for a group game stays hidden until the game ends."""

import json

import pytest

from bunker_tui.cli.main import main
from bunker_tui.match import loader
from bunker_tui.match.loader import Request
from tests.player import Player

DRAWN = 3_141_592_653


@pytest.fixture
def new(saves, monkeypatch):
    monkeypatch.setattr(loader, "draw_seed", lambda: DRAWN)
    player = Player(saves)
    yield lambda world, **asked: player._open(lambda it: it.new(Request(world, "mine", **asked)))
    player.session.close()


@pytest.fixture
def reported_seed(capsys):
    def run(name):
        assert main(["report", name, "--json", "--spoilers"]) == 0
        return json.loads(capsys.readouterr().out)["seed"]

    return run


def test_nothing_shows_a_drawn_seed_while_the_game_goes_on(new, saves, capsys):
    game = new("night-watch")
    lines = ("Ann", "1", "help", "hint", "map", "topics", "/debug", "save", "load", "transcript")
    shown = [game.text, *map(game.type, lines), (saves / "mine.txt").read_text(encoding="utf-8")]
    for command in ("report mine", "report mine --json", "replay mine", "replay mine --watch"):
        assert main([*command.split(), "--spoilers"]) == 0
    assert main(["saves"]) == main(["saves", "--json"]) == 0
    assert game.session.match.setup.seed == DRAWN
    assert str(DRAWN) not in "".join([*shown, *capsys.readouterr()])


def test_it_stays_hidden_through_a_rebuild_a_bookmark_and_a_restart(new, saves, reported_seed):
    game = new("night-watch")
    (saves / "mine.toml").unlink()
    game.resume().type("Ann", "/save spot", "/load spot", "restart")
    for name in ("mine", "spot", "night-watch-1", "night-watch-2"):
        assert reported_seed(name) is None


def test_last_lift_hides_it_too(new, reported_seed):
    new("last-lift")
    assert reported_seed("mine") is None


@pytest.mark.parametrize(
    ("world", "asked", "seed"),
    [
        ("night-watch", {"seats": "none"}, DRAWN),
        ("night-watch", {"seed": 7}, 7),
        ("last-lift", {"seats": "none"}, DRAWN),
    ],
    ids=["finished", "chosen", "finished lift"],
)
def test_any_other_seed_is_reported(new, reported_seed, world, asked, seed):
    new(world, **asked)
    assert reported_seed("mine") == seed
