"""The circle as the screen draws it."""

import pytest
from rich.style import Style

from bunker_tui.engine.panels import Chair, Circle
from bunker_tui.narrator.plain import panels_text
from bunker_tui.tui.drawing.circle import draw_circle
from bunker_tui.tui.drawing.inks import Inks
from tests.games.night_watch.table import bot_game, second_night, setup, world

INKS = Inks(*[Style()] * 5, voices=(Style(),), speakers={})
WIDTH, HEIGHT = 32, 9
"""The least that the pane has at 80 by 24."""


def drawn(circle, width=WIDTH, height=HEIGHT):
    return draw_circle(circle, width, height, INKS).split("\n")


@pytest.mark.parametrize("seats", [5, 7, 10])
def test_every_seat_is_in_sight_all_game_on_a_small_screen(seats):
    for _, state in bot_game(setup(1, seats=seats)):
        view = world().rules.view(state, "1")
        lines = drawn(world().presenter.panels(view)[0].blocks[1])
        assert len(lines) < HEIGHT and all(line.cell_len <= WIDTH for line in lines)
        assert all(name[:5] in "".join(map(str, lines)) for name in view.names)


def test_long_and_wide_names_are_cut_rather_than_wrapped():
    states = [("dead, 1 vote", "†"), ("dead", "×"), ("condemned", "!")] * 4
    chairs = [Chair("名" * 24, "Quartermaster?", False, False, *states[at]) for at in range(10)]
    lines = drawn(Circle(tuple(chairs)))
    assert len(lines) < HEIGHT and all(line.cell_len <= WIDTH for line in lines)


def test_a_mark_has_its_key_and_plain_text_has_the_words():
    panel = world().presenter.panels(second_night().night(kill=7, protect=4).view(1))[0]
    text = "\n".join(map(str, drawn(panel.blocks[1])))
    assert "†Greer" in text and "† dead, 1 vote" in text
    assert panels_text([panel]).splitlines()[-1].split() == ["Greer", "dead,", "1", "vote"]
