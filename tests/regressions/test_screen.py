"""The real screen, in a pseudo-terminal: the clipboard, pastes, colour, leaving and crashing."""

import base64
import json
import re
import sys

import pytest

CTRL_C, CTRL_Q, CTRL_Z, F2, F10 = "\x03", "\x11", "\x1a", "\x1bOQ", "\x1b[21~"
CLIPBOARD = re.compile(rb"\x1b\]52;c;([^\x07]*)\x07")
SMALL_FILES = """
import resource, sys
from bunker_tui.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (6 * 512, 6 * 512))
sys.exit(main(["play"]))
"""
CRASH = """
import os, sys
from bunker_tui.cli.main import main
from bunker_tui.tui.app import BunkerApp
from textual.app import App
def crash(app):
    key = os.environ["ANTHROPIC_API_KEY"]
    raise RuntimeError("a fault")
BunkerApp.on_mount = crash
if sys.argv[1] == "without the hook":
    BunkerApp._fatal_error = App._fatal_error
sys.exit(main([]))
"""


@pytest.fixture
def playing(terminal):
    screen = terminal("play")
    screen.wait_for("turn 0")
    return screen


def drag(screen, start, end):
    (x, y), (to_x, to_y) = start, end
    screen.send(f"\x1b[<0;{x};{y}M\x1b[<32;{to_x};{to_y}M\x1b[<0;{to_x};{to_y}m")


def turns(bunker):
    (game,) = json.loads(bunker("saves", "--json").stdout)
    return json.loads(bunker("report", game["name"], "--json").stdout)["turns"]


def test_a_selection_shows_and_is_copied_and_then_ctrl_c_quits(playing):
    drag(playing, (42, 4), (70, 8))
    playing.wait_for_codes(rb"\x1b\[7;")
    playing.send(CTRL_C)
    playing.wait_for_codes(CLIPBOARD.pattern)
    playing.send(CTRL_C)
    assert playing.finish() == 0
    (copied,) = CLIPBOARD.findall(playing.output)
    assert len(base64.b64decode(copied).split()) > 5


def test_a_paste_keeps_a_last_line_that_starts_with_a_colour_code(playing, bunker):
    playing.send("\x1b[200~east\n\x1b[31mwest\x1b[0m\x1b[201~\r")
    playing.wait_for("turn 2")
    assert turns(bunker)[0]["typed"] == "east. west"


def test_ctrl_z_in_a_half_typed_line_takes_back_only_the_typing(playing, bunker):
    playing.send("east\r")
    playing.wait_for("turn 1")
    playing.send("gibberish")
    playing.wait_for("gibberish")
    playing.send(CTRL_Z + "look\r")
    playing.wait_for("turn 2")
    assert [(it["typed"], it["undone"]) for it in turns(bunker)] == [
        ("east", False),
        ("look", False),
    ]


def test_no_color_paints_nothing(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = terminal("play")
    screen.wait_for("turn 0")
    assert not re.search(rb"\x1b\[[0-9;]*\b[34]8;[25];", screen.output)


@pytest.mark.parametrize("key", [CTRL_Q, F10, "quit\r"], ids=["Ctrl+Q", "F10", "quit"])
def test_leaving_with_unsaved_turns_asks_first(terminal, key):
    screen = terminal(command=[sys.executable, "-c", SMALL_FILES])
    screen.wait_for("turn 0")
    screen.send("east. west. east. west. east. west\r")
    screen.wait_for("NOT SAVED")
    screen.send(key)
    screen.wait_for("anyway?")
    screen.output = b""
    screen.send("yes\r")
    if key == F10:
        screen.wait_for("New game")
    else:
        assert screen.finish() == 0


def test_a_game_that_was_left_in_a_hurry_can_be_continued(terminal):
    screen = terminal("play", "relay")
    screen.wait_for("turn 0")
    screen.send(f"{F2}help\rI wonder what all this is for\r{F10}")
    screen.wait_for("Last played")
    screen.output = b""
    screen.send("\r")
    screen.wait_for("THE RELAY")
    screen.send(f"look\r{F10}")
    screen.wait_for("Last played")
    screen.output = b""
    screen.send("\r")
    screen.wait_for("THE RELAY")


@pytest.mark.parametrize("hook", ["with the hook", "without the hook"])
def test_only_our_crash_report_keeps_a_key_off_the_screen(terminal, monkeypatch, hook):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key-0123")
    screen = terminal(command=[sys.executable, "-c", CRASH, hook])
    assert screen.finish() == 1 and b"a fault" in screen.output
    assert (b"dummy-key-0123" in screen.output) == (hook == "without the hook")
