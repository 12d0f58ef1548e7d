from types import SimpleNamespace

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.engine.panels import Choice
from bunker_tui.engine.vocabulary import Intent, Noun, Scope, Vocabulary
from bunker_tui.language.completion import completions
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Guess, Reader
from bunker_tui.language.speech import Speech

REST = Action("rest")
HELP_ADA, HELP_BORIS = Action("help", "ada"), Action("help", "boris")
NOUNS = (
    Noun("ada", "Ada", ("ada",), "person"),
    Noun("boris", "Boris", ("boris",), "person"),
    Noun("fuse", "fuse", ("fuse",)),
    Noun("box", "fuse box", ("fuse box",)),
)
INTENTS = (
    Intent("help", "helping", ("I help {person}", "give {person} a hand", "help someone")),
    Intent("take", "taking", ("take the {thing}", "I grab {person}'s {thing}", "take something")),
    Intent("other", "talk", ("nice weather", "hello there")),
)


class Camp:
    """The parts of a presenter that a menu game's parser uses."""

    def scope(self, view):
        return Scope(NOUNS)

    def remembered(self, view):
        return ()

    def untimely(self, view, intent):
        return ""

    def menu(self, view):
        return [Choice("Rest", (REST,)), Choice("Help…", (HELP_ADA, HELP_BORIS))]

    def label(self, view, action):
        return f"{action.verb} {(action.target or '').title()}".strip()

    def invitation(self, view):
        return "Rest, or help someone"

    def split(self, view, line):
        first, _, rest = line.partition(" then ")
        return first, rest

    def verbatim(self, view, line):
        return Action("note", words=line[5:]) if line.startswith("note ") else None

    def interpret(self, view, intent, mentions, line):
        self.mentioned = [line[start:end] for _, start, end in mentions]
        kind = {"help": "person", "take": "thing"}.get(intent)
        named = [Action(intent, noun.id) for noun, _, _ in mentions if noun.kind == kind]
        return named or ([HELP_ADA, HELP_BORIS] if intent == "help" else [])


@pytest.fixture(scope="module")
def world():
    return SimpleNamespace(presenter=Camp(), vocabulary=Vocabulary({i.id: i for i in INTENTS}))


@pytest.fixture(scope="module")
def parser(world):
    return Parser(world, Speech(world.vocabulary))


@pytest.mark.parametrize(
    ("line", "action"),
    [("1", REST), (" rest. ", REST), ("HELP BORIS", HELP_BORIS), ("note hm", Action("note"))],
)
def test_a_number_or_a_label_needs_no_understanding(parser, line, action):
    reading = parser.settle(line, None)
    assert (reading.by, reading.actions) == (Reader.GRAMMAR, (action,))


@pytest.mark.parametrize("line", ["2", "help", "help someone"])
def test_several_actions_become_choices(parser, line):
    choices = parser.read(line, None).choices
    assert choices == (HELP_ADA, HELP_BORIS)
    assert parser.pick("boris", None, choices) == HELP_BORIS


def test_a_number_past_the_menu_says_how_long_it_is(parser):
    assert parser.read("3", None).message == "Choose a number from 1 to 2."


def test_a_sentence_acts_with_its_gloss_and_words(parser):
    reading = parser.read("Let me give Borris a hand", None)
    assert (reading.actions, reading.gloss) == ((HELP_BORIS,), "help Boris")
    assert reading.actions[0].words == "Let me give Borris a hand"


def test_the_longest_noun_wins_and_a_possessive_is_left_out(world, parser):
    assert parser.settle("I grab Ada's fuse box", None).actions == (Action("take", "box"),)
    assert world.presenter.mentioned == ["ada", "fuse box"]


def test_a_line_that_fits_no_move_gets_advice(parser):
    assert "reads as taking" in parser.read("take something", None).message
    assert "menu number" in parser.read("asdf", None).message


def test_an_empty_line_says_what_is_wanted(parser):
    assert parser.read("", None).message.startswith("Rest, or help someone.")


def test_a_line_may_make_two_moves(parser):
    reading = parser.read("I help Ada then I help Boris", None)
    assert (reading.actions, reading.rest) == ((HELP_ADA,), "I help Boris")


def test_an_unsure_guess_offers_each_reading(parser):
    reading = parser.spoken("ada fuse", None, Guess(Reader.WORDS, None, ("help", "take")))
    assert reading.choices == (HELP_ADA, Action("take", "fuse"))


def test_an_action_is_phrased_and_completed_by_its_label(world, parser):
    assert parser.phrase(None, HELP_ADA) == "help Ada"
    assert completions(world, None, "help B") == ["help Boris"]
    assert completions(world, None, "I trust bo") == ["I trust boris"]
