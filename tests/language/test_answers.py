import pytest

from bunker_tui.engine.action import Action
from bunker_tui.language.replies import yes_or_no
from tests.language.reader import Player

KEYS = (Action("take", "brass_key"), Action("take", "iron_key"))
TOPICS = (Action("say", "miller", "ask_flour"), Action("say", "miller", "ask_gate"))


def pick(line, choices):
    player = Player()
    return player.parser.pick(line, player.view, choices)


@pytest.mark.parametrize(
    "line",
    ["2", "#2", "2.", "number two", "the second one", "last", "iron", "The IRON one", "irno key"],
)
def test_an_answer_picks(line):
    assert pick(line, KEYS) == KEYS[1]


@pytest.mark.parametrize(
    "line", ["east", "key", "3", "0", "-1", "²", "", "x iron key", "not the iron one", "no", "lamp"]
)
def test_anything_else_drops_the_question(line):
    assert pick(line, KEYS) is None


def test_a_reading_is_picked_by_its_label_or_a_word_of_it():
    assert pick("asking about flour", TOPICS) == pick("flour", TOPICS) == TOPICS[0]
    assert pick("open the gate", TOPICS) is None


def test_a_yes_picks_a_lone_offer():
    assert pick("yes", TOPICS[:1]) == TOPICS[0]
    assert pick("yes", TOPICS) is None


def test_a_direction_picks_a_way_to_go():
    ways = (Action("go", "loft"), Action("go", "kitchen"))
    assert pick("n", ways) == ways[1]


@pytest.mark.parametrize(
    ("answer", "lines"),
    [
        (True, ["y", " YES. ", "yes please", "Yes, I’m sure", "yeah"]),
        (False, ["n", "No!", "no thanks", "no, never", "not yet"]),
        (
            None,
            ["", "yes?", "yes but why", "yes no", "maybe", "yesterday", "please", "I am not sure"],
        ),
    ],
)
def test_only_a_plain_yes_or_no_counts(answer, lines):
    assert [yes_or_no(line) for line in lines] == [answer] * len(lines)
