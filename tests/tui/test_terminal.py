"""The real command, in a real pseudo-terminal."""

import json
import signal
import sys

import pytest

from tests.player import TO_SUCCESS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty module")

LEAVES_THE_SCREEN = b"\x1b[?1049l"
MOUSE_OFF = b"\x1b[?1000l"


def saved(bunker):
    (game,) = json.loads(bunker("saves", "--json").stdout)
    return game["turn"], game["ending"]


def test_the_game_is_won_from_the_title_screen(terminal, bunker):
    screen = terminal()
    screen.wait_for("New game")
    screen.send("\r")
    screen.wait_for("turn 0")
    for turn, line in enumerate((*TO_SUCCESS, "out"), 1):
        screen.send(line + "\r")
        screen.wait_for(f"turn {turn}" if line != "out" else "Write a transcript")
    screen.send("\x11")
    assert screen.finish() == 0
    assert saved(bunker) == (len(TO_SUCCESS) + 1, "success")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_game_saved_and_the_terminal_sane(terminal, bunker, name):
    screen = terminal("play")
    screen.wait_for("turn 0")
    screen.send("east\r")
    screen.wait_for("turn 1")
    screen.process.send_signal(getattr(signal, name))
    screen.finish()
    assert LEAVES_THE_SCREEN in screen.output
    assert MOUSE_OFF in screen.output
    assert screen.echoes()
    assert saved(bunker) == (1, None)


def test_a_closed_terminal_ends_the_process_with_the_game_saved(terminal, bunker):
    screen = terminal("play")
    screen.wait_for("turn 0")
    screen.send("east\r")
    screen.wait_for("turn 1")
    screen.send("/help\r")  # So that there is still much to draw.
    screen.hang_up()
    screen.process.wait(timeout=30)
    assert saved(bunker) == (1, None)


def test_an_unknown_world_is_reported_after_the_screen_is_put_back(terminal):
    screen = terminal("play", "bunkr")
    assert screen.finish() == 2
    assert b'Did you mean "bunker"?' in screen.output.rpartition(LEAVES_THE_SCREEN)[2]
