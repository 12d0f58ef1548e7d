"""Lines of a group game, read against a small game of the tests' own."""

from types import SimpleNamespace

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.engine.panels import Choice
from bunker_tui.engine.vocabulary import Cost, Intent, Noun, Scope, Slot, Stance, Vocabulary
from bunker_tui.language.completion import completions
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Reader
from bunker_tui.language.speech import Speech

REST = Action("rest")
HELP_ADA, HELP_BORIS = Action("help", "ada"), Action("help", "boris")
NOUNS = (
    *(Noun(name.lower(), name, (name.lower(),), "character") for name in ("Ada", "Boris", "Cy")),
    Noun("kit", "Kit", ("kit",), "character"),
    *(Noun(name.split()[-1], name, (name,)) for name in ("fuse", "fuse box", "rope")),
)
SLOTS = {
    "who": Slot("character"),
    "people": Slot("character", many=True),
    "give": Slot("thing"),
    "get": Slot("thing"),
    "count": Slot("number"),
    "text": Slot("text"),
}
OR_DENIED = frozenset({Stance.ASSERTED, Stance.DENIED})


def intent(name, examples, **keys):
    return Intent(name, f"wanting to {name}", tuple(filter(None, examples.split("|"))), **keys)


INTENTS = (
    intent("help", "I help {who}|give {who} a hand|help someone|lend {who} a hand"),
    intent("trust", "{who} is good|I trust {who}|{who} is honest", opposite="accuse"),
    intent("accuse", "{who} is lying|I suspect {who}|{who} is evil", stances=OR_DENIED),
    intent("narrow", "one of {people} is the thief|the thief is {people}"),
    intent("report", "I counted {count} last night|my count was {count}"),
    intent(
        "trade",
        "I'll trade my {give} for your {get}|your {get} for my {give}, deal?|swap {give} for {get}",
    ),
    intent(
        "shoot",
        "I shoot {who}|I open fire on {who}|kill {who} now|I take my shot at {who}",
        cost=Cost.GRAVE,
        commands=("shoot {who}", "[I|I will] (gun down|plug) {who} [with {give}]"),
    ),
    intent("note", "", commands=("note {text}",)),
    intent("yes", ""),
    intent("other", "{who} shot me a look|nice weather|fire away, {who}"),
)


class Camp:
    """The parts of a presenter that the reader uses. An action repeats its statement."""

    def scope(self, view):
        return Scope(NOUNS, me="kit")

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

    def actions_for(self, view, statement):
        who = statement.one("who")
        if statement.intent == "help" and not who:
            return [HELP_ADA, HELP_BORIS]
        if statement.intent == "other" or (statement.intent == "trade" and not statement.slots):
            return []
        args = {slot: " ".join(ids) for slot, ids in statement.slots.items() if slot != "who"}
        whisper = {"to": statement.addressee} if statement.private else {}
        return [Action(statement.intent, who, args=args | whisper)]


@pytest.fixture(scope="module")
def world():
    vocabulary = Vocabulary({each.id: each for each in INTENTS}, slots=SLOTS)
    return SimpleNamespace(presenter=Camp(), vocabulary=vocabulary)


@pytest.fixture(scope="module")
def parser(world):
    return Parser(world, Speech(world.vocabulary))


def moves(parser, line):
    """Every action of a line, its later statements included."""
    reading = parser.read(line, None)
    return [*reading.actions, *(moves(parser, reading.rest) if reading.rest else ())]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("1", REST),
        (" rest. ", REST),
        ("HELP BORIS", HELP_BORIS),
        ("please shoot Borris!", Action("shoot", "boris")),
        ("plug Ada", Action("shoot", "ada")),
        ("I'll gun down Ada, with the rope.", Action("shoot", "ada", args={"give": "rope"})),
        ('note: "Ada’s  LYING, twice"', Action("note", args={"text": "Ada’s  LYING, twice"})),
    ],
)
def test_a_number_a_label_or_a_command_needs_no_ranking_and_no_confirming(parser, line, action):
    reading = parser.settle(line, None)
    assert (reading.by, reading.actions, reading.confirm) == (Reader.GRAMMAR, (action,), "")


@pytest.mark.parametrize("line", ["I Ada", "gun Ada", "plug Ada with", "plug Ada?", "I I plug Ada"])
def test_a_command_with_choices_still_has_to_match_whole(parser, line):
    assert parser.settle(line, None) is None


@pytest.mark.parametrize("line", ["2", "help", "help someone"])
def test_several_actions_become_choices(parser, line):
    choices = parser.read(line, None).choices
    assert choices == (HELP_ADA, HELP_BORIS)
    assert parser.pick("boris", None, choices) == HELP_BORIS


def test_a_sentence_acts_with_its_gloss_and_words(parser):
    reading = parser.read("Let me give Borris a hand", None)
    assert (reading.actions, reading.gloss) == ((HELP_BORIS,), "help Boris")
    assert reading.actions[0].words == "Let me give Borris a hand"


@pytest.mark.parametrize(
    ("line", "args"),
    [
        ("I would trade my rope for your fuse box", {"give": "rope", "get": "box"}),
        ("how about your rope for my fuse", {"give": "fuse", "get": "rope"}),
        ("I think one of Ada, Boris or Cy is the thief", {"people": "ada boris cy"}),
        ("I counted two in the night", {"count": "2"}),
        ("aye", {}),
    ],
)
def test_each_name_goes_to_the_slot_that_its_place_suggests(parser, line, args):
    assert [action.args for action in moves(parser, line)] == [args]


def test_a_pronoun_fills_a_slot(parser):
    assert moves(parser, "give me a hand") == [Action("help", "kit")]
    assert moves(parser, "Cy, I suspect you") == [Action("accuse", "cy")]


def test_a_grave_move_in_free_words_is_confirmed(parser):
    reading = parser.read("right, I open fire on Cy this minute", None)
    assert (reading.actions, reading.confirm) == ((Action("shoot", "cy"),), "shoot Cy?")


@pytest.mark.parametrize(
    "line",
    [
        "Cy shot me a dirty look",
        "shoot Cy?",
        "I won't shoot Cy",
        "what if I shoot Cy",
        "I shoot Cy tomorrow",
        "Ada said I shoot Cy",
        "I shoot Cy. Just kidding",
    ],
)
def test_a_line_that_only_shares_a_moves_words_does_not_make_it(parser, line):
    assert moves(parser, line) == []


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("I help Ada then I help Boris", [HELP_ADA, HELP_BORIS]),
        ("ada is good but cy isnt", [Action("trust", "ada"), Action("accuse", "cy")]),
        ("I suspect Ada and Cy", [Action("accuse", "ada"), Action("accuse", "cy")]),
        ("don't help Ada, I suspect Cy", [Action("accuse", "cy")]),
    ],
)
def test_no_half_of_a_line_is_lost(parser, line, meant):
    assert moves(parser, line) == meant


def test_a_whisper_lasts_the_whole_line(parser):
    assert moves(parser, "whisper to Ada I trust Cy and Boris is lying") == [
        Action("trust", "cy", args={"to": "ada"}),
        Action("accuse", "boris", args={"to": "ada"}),
    ]


def test_a_line_that_fits_no_move_gets_advice(parser):
    assert "reads as wanting to trade" in parser.read("I'll trade", None).message
    assert "menu number" in parser.read("asdf", None).message
    assert parser.read("3", None).message == "Choose a number from 1 to 2."
    assert parser.read("", None).message.startswith("Rest, or help someone.")


def test_an_action_is_phrased_and_completed_by_its_label(world, parser):
    assert parser.phrase(None, HELP_ADA) == "help Ada"
    assert completions(world, None, "help B") == ["help Boris"]
    assert completions(world, None, "I trust bo") == ["I trust boris"]
