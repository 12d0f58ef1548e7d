import pytest
from textual import events

from tests.player import TO_SUCCESS, TO_THE_PARADOX
from tests.tui.screen import running


async def test_a_new_game_is_won_by_typing_and_offers_the_sequel(saves):
    async with running(saves) as screen:
        await screen.press("enter")
        await screen.type(*TO_SUCCESS, "go outside")
        assert screen.name == "EndingScreen"
        assert screen.view.ending.id == "success"
        while "The end" not in screen.text:
            assert screen.name == "EndingScreen"
            await screen.press("enter")
        await screen.press("enter")
        assert "THE RELAY" in screen.lines[0]
        assert "go outside" not in screen.story


@pytest.mark.parametrize(
    ("lines", "ending"),
    [(("I give up",), "resignation"), ((*TO_THE_PARADOX, "I will stay here"), "compliance")],
)
async def test_a_losing_ending_is_confirmed_and_can_be_undone(saves, lines, ending):
    async with running(saves, "bunker") as screen:
        await screen.type(*lines)
        assert screen.view.ending is None
        await screen.type("yes")
        assert (screen.name, screen.view.ending.id) == ("EndingScreen", ending)
        await screen.click("Undo the last turn")
        assert (screen.name, screen.view.ending) == ("GameScreen", None)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_room_the_log_and_the_input_are_all_in_sight(saves, size):
    async with running(saves, "bunker", size) as screen:
        for part in ("Living Quarters", "cryo pod", "Exits", "[Quarters]", "Bay", "Talk to HAVEN"):
            assert part in screen.text
        assert "offline · saved" in screen.lines[0]


async def test_things_and_exits_are_direct_actions_by_mouse_and_by_keyboard(saves):
    async with running(saves, "bunker") as screen:
        await screen.press("tab", "left", "enter")
        assert screen.view.room == "control_room"
        await screen.click("sensor logs", after="Here")
        assert "sensors_dead_discovered" in screen.view.flags
        assert screen.app.focused is screen.app.screen.prompt
        await screen.press("f3")
        assert "[Notes]" in screen.text


async def test_history_keeps_the_draft_and_tab_completes_what_is_in_sight(saves):
    async with running(saves, "bunker") as screen:
        prompt = screen.app.screen.prompt
        await screen.type("look", "wait")
        await screen.press("h", "up", "up")
        assert prompt.value == "look"
        await screen.press("down", "down")
        assert prompt.value == "h"
        for typed, completed in (("x cry", "x cryo pod"), ("x junct", "x junct")):
            prompt.value = typed
            await screen.press("tab")
            assert prompt.value.strip() == completed


async def test_lines_typed_faster_than_they_are_answered_stay_apart(saves):
    async with running(saves, "bunker") as screen:
        for key in ("e", "enter", "e", "enter"):
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await screen.settle()
        assert screen.view.room == "maintenance_bay"


async def test_a_paste_arrives_whole_or_is_refused_with_the_limit(saves):
    async with running(saves, "bunker") as screen:
        screen.app.post_message(events.Paste("x" * 2_001))
        screen.app.post_message(events.Paste("east\r\nread the logs\r\neast\r\n"))
        await screen.settle()
        assert "at most 2,000" in screen.story
        await screen.press("enter")
        assert (screen.view.turn, screen.view.room) == (3, "maintenance_bay")


async def test_markup_is_shown_as_written_and_terminal_codes_are_not_passed_on(saves):
    async with running(saves, "bunker") as screen:
        for text in ("[/", "[REDACTED]", "[@click=app.quit]x[/]", "trailing \\"):
            await screen.type(text, f"/save {text}")
            assert f"> {text}" in screen.story
            assert f'Bookmarked as "{text}"' in screen.story
        await screen.type("a\x1b]52;c;Zm9v\x07b\x9b\u202ec")
        assert "> a]52;c;Zm9vbc" in screen.story
        await screen.press("ctrl+o")
        assert "[@click=app.quit]x[/]" in screen.text


async def test_the_log_rewraps_and_the_input_stays_in_sight(saves):
    async with running(saves, "bunker", (120, 40)) as screen:
        await screen.type("east", "read the logs")
        story = screen.story
        await screen.pilot.resize_terminal(40, 12)
        await screen.settle()
        assert screen.story == story
        assert max(map(len, screen.app.screen.board.story.text.splitlines())) <= 36
        assert "Talk to HAVEN" in screen.text
        assert "2047." in screen.text


async def test_the_log_follows_new_text_unless_the_reader_has_scrolled_up(saves):
    async with running(saves, "bunker") as screen:
        await screen.type("look", "east", "east")
        log = screen.app.screen.board.story
        assert log.scroll_y == log.max_scroll_y > 0
        await screen.press("pageup")
        place = log.scroll_y
        screen.app.driver.session.announce("news")
        await screen.settle()
        assert log.scroll_y == place < log.max_scroll_y
        await screen.type("wait")
        assert log.scroll_y == log.max_scroll_y


async def test_the_keys_in_the_footer_work(saves):
    async with running(saves, "bunker") as screen:
        await screen.type("east")
        await screen.press("ctrl+z")
        assert screen.view.turn == 0
        await screen.press("f2")
        assert "Hint 1 of 3" in screen.story
        await screen.press("f1")
        assert "examine THING" in screen.text
        await screen.press("escape", "ctrl+s", "enter")
        assert (saves / "bunker-1 turn 0.toml").exists()
        await screen.press("f10")
        assert "Continue" in screen.text


async def test_a_long_reply_in_a_group_game_is_read_from_its_start(saves):
    async with running(saves, "night-watch", seed=3) as screen:
        await screen.type("1", "1")
        assert "Good morning" in screen.text
        assert "Your move" not in screen.text
        turn = screen.view.turn
        await screen.press(*["enter"] * 6)
        assert "Your move" in screen.text
        assert "Good morning" not in screen.text
        assert screen.view.turn == turn


async def test_a_turn_does_not_build_the_footer_again(saves):
    async with running(saves, "bunker") as screen:
        keys = list(screen.app.screen.query("FooterKey"))
        await screen.type("east", "west")
        assert keys
        assert list(screen.app.screen.query("FooterKey")) == keys
