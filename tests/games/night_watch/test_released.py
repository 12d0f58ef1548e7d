"""A save and a copy of the world, both as the first release wrote them."""

import shutil
from pathlib import Path

import pytest

from bunker_tui.engine.study import Times
from bunker_tui.files.errors import WorldError
from bunker_tui.games.loader import load_world
from bunker_tui.narrator.plain import panels_text
from tests.games.night_watch.table import setup, world
from tests.player import Player

RELEASED = Path(__file__).with_name("released_world")
FROZEN = Path(__file__).parents[3] / "saves" / "format-1"


def edited(folder, name, old, new):
    text = (folder / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new), "utf-8")


def test_a_copy_of_the_released_world_keeps_its_edits_and_gains_the_new_talk(play, tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "copy")
    edited(folder, "world.toml", "Thank you, {name}.", "Much obliged, {name}.")
    edited(folder, "intents.toml", 'accuse = ["accuse",', 'accuse = ["denounce", "accuse",')
    edited(folder, "intents.toml", '"I blame {character}"', '"a plague upon {character}"')
    game = play(folder, seed=5)
    assert "Much obliged, Sam." in game.type("Sam")
    game.type("sleep", "denounce Dov", "a plague upon Edda", "whisper to Cleo: I trust Greer")
    said = [(move.verb, move.seats) for move in game.view.known.remarks if move.by == 1]
    assert said == [("accuse", (4,)), ("accuse", (5,)), ("trust", (7,))]
    while not game.view.over:
        assert "{" not in game.type(game.session.world.presenter.hint(game.view).command)


def test_a_released_save_has_a_whole_record_and_story(saves):
    shutil.copytree(FROZEN, saves)
    game = Player(saves).resume("night-watch")
    day = world().study.record(game.state, setup(4), Times())["phase_updates"]["DAY1"]
    remarks = [move for move in game.view.board.remarks if move.phase == 2]
    assert len(day["statements"]) == len(remarks) > 0
    assert all(each["words"] for each in day["statements"])
    assert "Edda" in panels_text(world().study.story(game.state))
    game.session.close()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("intents.toml", '"I blame {who}"', '"I blame {whom}"', 'no slot "whom"'),
        ("world.toml", "shot_spent =", "shot_spend =", 'Did you mean "shot_spent"'),
    ],
)
def test_a_slip_in_a_copy_is_refused_by_name(tmp_path, name, old, new, message):
    folder = shutil.copytree(world().identity.folder, tmp_path / "copy")
    edited(folder, name, old, new)
    with pytest.raises(WorldError, match=message):
        load_world(folder)
