"""What holds for every line, and for every bundled world."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.engine.action import Action
from bunker_tui.games.loader import bundled_ids
from bunker_tui.language.completion import completions
from bunker_tui.language.replies import yes_or_no
from bunker_tui.language.small_words import SENTENCE_WORDS
from tests.language.reader import MILL, Player

DATA = Path(__file__).parents[1] / "data"
ROOMS = {"living_quarters": (), "control_room": ("e",), "maintenance_bay": ("e", "e")}
COMMAND_WORDS = """x go take put give show use open ask tell say talk leave enter look all except
    key lamp chest gate moss cook kitchen north n back the please again room try a tkae lmap 2"""
GRAMMAR_WORDS = sorted({*SENTENCE_WORDS, *COMMAND_WORDS.split()})
LINES = st.text(max_size=60) | st.lists(st.sampled_from(GRAMMAR_WORDS), max_size=9).map(" ".join)


def rows(name):
    return [line.split("\t") for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("world", [MILL, *bundled_ids()], ids=lambda world: Path(world).name)
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(line=LINES)
def test_any_string_gets_an_answer(world, line):
    player = Player(world=world)
    reading = player.read(line)
    assert reading.actions or reading.message
    assert reading == player.read(line)
    assert player.parser.settle(line, player.view) in (None, reading)
    assert player.parser.pick(line, player.view, [Action("wait")]) in (None, Action("wait"))
    assert yes_or_no(line) in (True, False, None)
    assert all(full.startswith(line) for full in completions(player.world, player.view, line))


@pytest.mark.parametrize("world", [MILL, *bundled_ids()], ids=lambda world: Path(world).name)
def test_every_legal_action_has_a_line_that_reads_as_it(world):
    player = Player(world=world)
    rules, view = player.world.rules, player.view
    scope = player.world.presenter.scope(view)
    requests = [Action(each.verb, each.noun.id) for each in player.world.vocabulary.requests]
    menu = [action for choice in player.world.presenter.menu(view) for action in choice.actions]
    for action in menu or rules.legal(view):
        # No line means these: the typed forms are speech, have an exit, or go unanswered.
        is_exit = action.target in dict(scope.exits)
        is_unheard = action.target in scope.answers and action.intent not in (
            None,
            *scope.answers[action.target],
        )
        if action in requests or is_exit or is_unheard:
            continue
        line = player.parser.phrase(view, action)
        (read,) = player.read(line).actions
        # A listener or a receiver who was left out is filled in.
        filled = {"target": action.target or read.target, "second": action.second or read.second}
        if action.intent == "other":  # A character who converses also says which kind.
            read = replace(read, args=action.args)
        assert replace(read, seat=action.seat) == replace(action, **filled), line


def test_speech_is_phrased_with_a_name_when_several_can_hear():
    player = Player("n")
    line = player.parser.phrase(player.view, Action("say", "miller", "ask_flour"))
    assert line == "Dr. Moss, how much flour is left"


def test_a_plain_command_loads_no_heavy_library():
    script = (
        "import sys; from tests.language.reader import Player;"
        "Player('take the lamp', 'n', 'look', 'go to the loft', 'open the gate');"
        "sys.exit('numpy' in sys.modules or 'rapidfuzz' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=DATA.parents[1], check=True)


def test_the_bunkers_commands_are_read_right():
    players = {room: Player(*way, world="bunker") for room, way in ROOMS.items()}
    commands = rows("bunker-commands-dev.tsv")
    wrong = [
        line
        for room, verb, target, line in commands
        if players[room].read(line).actions != (Action(verb, target or None),)
    ]
    assert len(wrong) <= 0.04 * len(commands), wrong


@pytest.mark.parametrize("room", ROOMS)
def test_the_grammar_leaves_the_bunkers_speech_alone(room):
    player = Player(*ROOMS[room], world="bunker")
    lines = [line for _, line in rows("bunker-speech-dev.tsv")]
    stolen = [line for line in lines if not player.settled(line).startswith(("speech", "say"))]
    assert len(stolen) <= 0.01 * len(lines), stolen
