import pytest

from bunker_tui.client.replay import Replay
from bunker_tui.files.settings import CHOICES, load_settings
from bunker_tui.tui.themes import SPEAKER_COLOURS, THEMES
from tests.tui.screen import running


@pytest.fixture
def left_game(play):
    game = play(saving=True, name="mine")
    game.type("east", "what year is it?")
    game.session.close()


async def test_continue_brings_back_the_room_and_the_conversation(saves, left_game):
    async with running(saves) as screen:
        assert "Last played: mine, at turn 2" in screen.text
        await screen.press("enter")
        assert "Control Room · turn 2" in screen.lines[0]
        assert "> what year is it?" in screen.story


async def test_saves_are_renamed_deleted_and_loaded_from_the_list(saves, left_game):
    (saves / "broken.toml").write_text("not toml", encoding="utf-8")
    async with running(saves) as screen:
        await screen.click("Load")
        await screen.press("enter")
        assert "not valid TOML" in screen.text
        await screen.press("d", "down", "enter")
        (saves / "broken.toml").unlink()  # It may be no save at all, so the game has left it.
        await screen.press("down", "r")
        await screen.type("a/b")
        assert {path.name for path in saves.glob("*.toml")} == {"a%2Fb.toml", "a%2Fb.journal.toml"}
        await screen.press("enter")
        assert screen.view.turn == 2


async def test_a_game_that_cannot_be_opened_is_explained_on_the_title_screen(saves):
    saves.mkdir()
    (saves / "future.toml").write_text("format = 99", encoding="utf-8")
    async with running(saves) as screen:
        await screen.press("enter")
        assert "newer version" in " ".join(screen.text.split())


async def test_settings_apply_at_once_and_a_missing_key_changes_nothing(saves):
    async with running(saves) as screen:
        await screen.click("Settings")
        await screen.press("enter", "down", "enter")
        assert screen.app.theme == load_settings().theme == "light"
        await screen.press("down", "enter")
        await screen.click("claude")
        assert "Set ANTHROPIC_API_KEY" in screen.text.replace("set", "Set")
        assert load_settings().ai == "off"


def test_every_theme_can_be_chosen_and_its_text_stands_out():
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    assert tuple(theme.name for theme in THEMES) == CHOICES["theme"]
    for theme in THEMES:
        inks = [theme.foreground, theme.primary, theme.success, theme.warning]
        voices = {theme.variables[f"speaker-{number}"] for number in range(SPEAKER_COLOURS)}
        assert len(voices) == SPEAKER_COLOURS
        for ink in [*inks, theme.variables["dim"], *voices]:
            darker, lighter = sorted(map(luminance, (ink, theme.background)))
            assert lighter / darker >= (7 if theme.name == "high-contrast" else 4.5), (theme, ink)


@pytest.mark.parametrize("world", ["last-lift", "night-watch"])
async def test_a_group_game_is_played_from_its_menu(saves, world):
    async with running(saves, world, seed=3) as screen:
        before = screen.app.driver.session.client.seat.hash
        await screen.press("enter", "enter")
        assert "Your move" in screen.text
        assert "Undo" not in screen.text
        await screen.click(" 1 ", after="│  1 ")
        if screen.app.driver.session.display().ask:
            await screen.type("1")
        assert screen.app.driver.session.client.seat.hash != before


async def test_a_watched_game_pauses_and_steps(saves):
    async with running(saves, "last-lift", seed=3, seats="none") as screen:
        await screen.press("n")
        story = screen.story
        assert screen.app.screen.paused
        await screen.press("n")
        assert len(screen.story) > len(story)


async def test_a_cover_stands_between_two_people(saves):
    async with running(saves, "night-watch", seed=3, seats="1,2") as screen:
        assert screen.name == "Cover"
        await screen.press("enter")
        await screen.type("Ann")
        while "Pass the keyboard" not in screen.text:
            await screen.press("enter")
        assert "> Ann" not in screen.text
        await screen.press("enter")
        assert screen.view.seat == "2"
        assert "> Ann" not in screen.story
        await screen.press("up")
        assert screen.app.screen.prompt.value == ""


async def test_people_at_one_keyboard_talk_in_public_with_no_secret_on_the_screen(saves, play):
    game = play("night-watch", saving=True, seed=3, seats="1,2")
    while not any(action.verb == "accuse" for action in game.legal):
        game.session.act(game.legal[0])
    game.session.close()
    async with running(saves, opener=lambda loader: loader.resume()) as screen:
        session = screen.app.driver.session
        while "Pass the keyboard" not in screen.text:
            await screen.press("enter")
        before = session.display().public_talk
        await screen.type("note the password is swordfish", "I accuse seat 5")
        talk = session.display().public_talk
        assert screen.name == "Cover" and talk != before and talk[-1].text[:20] in screen.text
        private = [it for it in session.match.recording.story() if it.audience in [("1",), ("2",)]]
        assert private and not {it.text for it in private} & {it.text for it in talk}
        assert "swordfish" not in screen.text


async def test_a_recorded_game_plays_back(saves, left_game):
    async with running(saves, replay=Replay(saves / "mine.journal.toml")) as screen:
        while not screen.app.screen.finished:
            await screen.press("n")
        assert "> what year is it?" in screen.story
        assert "Control Room · turn 2" in screen.lines[0]


async def test_paging_up_borrows_the_menus_rows_and_paging_down_gives_them_back(saves):
    async with running(saves, "last-lift", seed=3) as screen:
        await screen.press("enter", "enter")
        log = screen.app.screen.board.story
        rows = log.size.height
        await screen.press("pageup")
        assert log.size.height > rows
        assert "│  1 " not in screen.text
        await screen.press("pageup", "pagedown", "pagedown")
        assert log.size.height == rows
        assert log.scroll_y == log.max_scroll_y
