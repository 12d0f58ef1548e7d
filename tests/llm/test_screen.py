"""The real app while a model is slow, wrong or rude."""

import asyncio

import pytest

from bunker_tui.files.settings import load_settings, settings_path
from bunker_tui.llm.client import ModelClient
from tests.llm.server import KEYS, Hang, Page, Says, picks
from tests.tui.screen import running

FREE = "tell me, what year would you say it is by now"
PATIENT = {"ai": "claude", "first_word_seconds": 3600, "reply_seconds": 3600}


async def enter(screen, line):
    """Without waiting for the reply."""
    screen.app.focused.value = line
    await screen.pilot.press("enter")


async def until(screen, text):
    async with asyncio.timeout(60):
        while text not in screen.text:
            await screen.pilot.pause()


async def test_typing_and_scrolling_work_during_a_hang_and_escape_skips(server, saves):
    server.choice = Hang()
    async with running(saves, "bunker", settings=PATIENT) as screen:
        await screen.type("look", "look")
        await enter(screen, FREE)
        await asyncio.to_thread(server.called.wait, 60)
        await until(screen, "Esc skips")
        assert "You wake cold" not in screen.text
        await screen.pilot.press("e", "a", "pageup", "pageup", "pageup")
        assert screen.app.focused.value == "ea" and screen.view.turn == 2
        await until(screen, "You wake cold")
        await screen.press("escape")
        assert "by now HAVEN It is 2084" in screen.story and "The model" not in screen.story
        assert (screen.view.turn, len(server.calls), screen.app.focused.value) == (3, 1, "ea")

        server.choice = picks("greet")
        await screen.type(FREE)
        assert "I hear you" in screen.story and "claude: 240 tokens" in screen.lines[0]


async def test_a_reply_comes_whole_and_a_line_typed_meanwhile_waits_its_turn(server, saves):
    server.speech = Says("One moment. Let me", later=" think.")
    async with running(saves, "bunker", settings=PATIENT) as screen:
        await enter(screen, FREE)
        await until(screen, "Esc skips")
        await enter(screen, "east")
        assert screen.view.turn <= 1 and "One moment" not in screen.story
        server.go_on.set()
        await screen.settle()
        assert "One moment. Let me think. > east" in screen.story and screen.view.turn == 2


async def test_escape_in_mid_stream_finishes_with_the_authored_speech(server, saves):
    server.choice, server.speech = picks("ask_date"), Says("One moment. ", later="Never shown.")
    async with running(saves, "bunker", settings=PATIENT) as screen:
        await enter(screen, FREE)
        while not server.speeches:
            await screen.pilot.pause()
        await screen.press("escape")
        assert "by now HAVEN It is 2084" in screen.story and "One moment" not in screen.story


async def test_markup_is_shown_as_written_and_a_failure_is_told(server, saves):
    server.speech = "[/ [REDACTED] [@click=app.quit]x[/]\x1b[2J \\"
    async with running(saves, "bunker", size=(140, 40), settings=PATIENT) as screen:
        await screen.type(FREE)
        assert "[/ [REDACTED] [@click=app.quit]x[/][2J \\" in screen.text
        server.choice = Page(401)
        await screen.type(FREE)
        assert "refused the key in ANTHROPIC_API_KEY" in screen.story
        assert "claude: resting" in screen.lines[0]


async def test_the_settings_screen_turns_a_model_on_in_mid_game(server, saves):
    async with running(saves, "bunker") as screen:
        await screen.type(FREE)
        assert "offline" in screen.lines[0] and not server.calls
        await screen.press("f9", "down", "enter")
        await screen.click("gemini")
        await screen.press("escape")
        await screen.type(FREE)
        assert "gemini: 240 tokens" in screen.lines[0]
    assert load_settings().ai == "gemini" and "dummy" not in settings_path().read_text()


async def test_a_crash_report_holds_no_key(server, saves, monkeypatch, capsys):
    def crash(self, *args):
        key = self.service.key
        raise RuntimeError(f"A fault, with a key of {len(key)} letters in reach.")

    monkeypatch.setattr(ModelClient, "choose", crash)
    with pytest.raises(Exception, match="A fault"):
        async with running(saves, "bunker", settings=PATIENT) as screen:
            await screen.type(FREE)
    report = "".join(capsys.readouterr())
    assert "A fault, with a key" in report and KEYS["ANTHROPIC"] not in report
