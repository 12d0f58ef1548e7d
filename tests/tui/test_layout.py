"""What is in sight at each size, and that nothing is in sight twice."""

import pytest

from bunker_tui.engine.action import SAY, Action
from tests.player import TO_SUCCESS, TO_THE_PARADOX
from tests.tui.screen import running

SIZES = [(40, 12), (80, 24), (100, 30), (140, 45)]


def words(text):
    return " ".join(text.split())


def pane(screen, name="main"):
    return words(getattr(screen.app.screen.board.side, name).text)


async def act(screen, verb, target=None, intent=None):
    screen.app.screen.send(lambda session: session.act(Action(verb, target, intent), True))
    await screen.settle()


@pytest.mark.parametrize("size", SIZES)
async def test_a_room_is_described_whole_in_exactly_one_place(saves, size):
    async with running(saves, "bunker", size) as screen:
        for line in ("", "east", "look"):
            await screen.type(*filter(None, [line]))
            description = words(screen.view.description[0])
            in_pane, in_log = description in pane(screen), description in screen.story
            assert in_pane != in_log
            assert in_log == (line == "look" or size[0] < 80)
            assert in_pane or description[:30] not in pane(screen)


async def test_the_description_returns_to_its_pane_once_the_log_has_moved_on(saves):
    async with running(saves, "bunker") as screen:
        await screen.type("look", "x pod. x bunk. x slip. x shelves")
        assert words(screen.view.description[0]) in pane(screen)


async def test_panels_are_stacked_as_far_as_there_is_height(saves):
    async with running(saves, "bunker", (140, 45)) as screen:
        for part in ("[Quarters]", "Notes ─", "Goal: Find out", "Carrying ─"):
            assert part in screen.text
        await screen.pilot.resize_terminal(80, 24)
        await screen.settle()
        assert "[Map] Notes Carrying" in screen.text
        await screen.click("Notes")
        assert pane(screen, "tabs").startswith("Goal: Find out")


async def test_the_argument_comes_into_sight_and_keeps_its_newest_point_there(saves):
    async with running(saves, "bunker", options={"haven": "stubborn"}) as screen:
        await screen.type(*TO_THE_PARADOX)
        assert "[Argument]" in screen.text
        points = screen.app.driver.session.world.rules.queries.adventure.points
        granted = 0
        for name, point in points.items():
            await act(screen, SAY, "haven", name)
            if name in screen.view.flags and point.note and screen.view.debate.under_way:
                granted += 1
                beside = words(" ".join(line[2:34] for line in screen.lines))
                assert point.note in beside, screen.text
                assert "Exits" in beside
        assert granted > 5


async def test_each_speaker_has_one_colour_and_nobody_shares_it(saves):
    async with running(saves, "night-watch", (140, 45), seed=3) as screen:
        await screen.type("1", "1")
        names, colours = {"HAVEN", *screen.view.names}, {}
        for strip in screen.app.screen._compositor.render_strips():
            for text, style, _ in strip:
                if text.strip() in names:
                    colours.setdefault(text.strip(), set()).add(style.color.name)
        assert len(colours) >= 4
        assert all(len(its) == 1 for its in colours.values())
        assert len(set.union(*colours.values())) == len(colours)


async def test_an_opening_longer_than_the_log_is_read_from_its_start(saves):
    async with running(saves, "relay") as screen:
        log = screen.app.screen.board.story
        assert (log.scroll_y, log.more_below) == (0, True)
        await screen.press("enter", "enter")
        assert (log.more_below, screen.view.turn) == (False, 0)


async def test_an_offer_is_on_the_title_screen(saves):
    async with running(saves) as screen:
        await screen.click("with a stubborn HAVEN")
        assert "stubborn" in screen.view.flags


async def test_an_offer_is_made_after_a_win(saves):
    async with running(saves, "bunker") as screen:
        await screen.type(*TO_SUCCESS, "go outside")
        await screen.click("with a stubborn HAVEN")
        assert (screen.view.turn, screen.view.flags) == (0, ("stubborn",))
