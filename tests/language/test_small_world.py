"""A world with six examples an intent, and some ready-made intents."""

from pathlib import Path

import pytest

from benchmarks.understanding import INN, small_world
from bunker_tui.files.errors import WorldError
from bunker_tui.games.loader import load_world
from tests.language.reader import Player

DEV = Path(__file__).parents[1] / "data" / "inn-dev.tsv"


def intent_of(line, *before):
    return [action.intent for action in Player(*before, world=INN).read(line).actions]


def test_four_lines_in_five_are_read_right_with_the_sentence_model(sentence_model):
    assert small_world(DEV, with_model=True).percent >= 80


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("good evening to you", "greet"),
        ("I could make this worth your while", "bribe"),
        ("honestly, I'm not trying to bribe anyone", "other"),
        ("I don't want a room", "other"),
    ],
)
def test_a_ready_made_intent_needs_no_examples_and_a_denial_is_not_the_act(line, intent):
    assert intent_of(line) == [intent]


def test_an_intent_applies_only_while_its_condition_holds():
    assert intent_of("I will banish the spirit") != ["lay_ghost"]
    assert intent_of("I will banish the spirit", "is this place haunted") == ["lay_ghost"]


def edited(tmp_path, old, new):
    text = (INN / "world.toml").read_text(encoding="utf-8")
    (tmp_path / "world.toml").write_text(text.replace(old, new), encoding="utf-8")
    return load_world(tmp_path).vocabulary.intents


def test_a_worlds_own_example_is_taken_from_a_ready_made_intent(tmp_path):
    intents = edited(tmp_path, '"who are you"', '"How are you?"')
    assert "how are you" not in intents["greet"].examples
    assert intents["greet"].label == "saying hello"


def test_an_unknown_ready_made_intent_is_refused_with_the_known_ones(tmp_path):
    with pytest.raises(WorldError, match="greeting"):
        edited(tmp_path, '"greeting"', '"greetings"')
