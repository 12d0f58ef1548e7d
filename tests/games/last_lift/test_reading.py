"""A person's own words: what is made at once, what is confirmed, and what is only talk."""

from collections import Counter

import pytest

from tests.games.last_lift.lines import reading, results, situation
from tests.games.last_lift.scenario import MEDIATOR, Scenario

pytestmark = pytest.mark.usefixtures("sentence_model")


@pytest.fixture
def medina(play):
    def at(where):
        player = play("last-lift", seats=MEDIATOR)
        player.session.match.state = situation(where) if isinstance(where, str) else where.state
        return player

    return at


@pytest.mark.parametrize(
    ("where", "line", "how", "meant"),
    [
        ("move", "Suvi, you take my air, you look awful", "made", "help survivor"),
        ("move", "I'll help you if you help me, Suvi", "made", "pact survivor"),
        ("move", "Suvi, the fuse for your half of the code?", "made", "offer survivor clue-c fuse"),
        ("move", "steal Suvi's number", "made", "steal survivor clue-c"),
        ("move", "I quietly pocket Suvi's crowbar", "made", "steal survivor crowbar"),
        ("move", "I slip the crowbar out of Suvi's coat", "confirm", "steal survivor crowbar"),
        ("move", "what happens if I start the lift", "made", "look needs"),
        ("offer", "I want your crowbar for that", "made", "counter crowbar"),
        ("claim", "I'll give you the fuse for it", "made", "bid fuse"),
        ("gate", "I'd better let her go", "confirm", "stay"),
        ("dilemma", "take it all", "made", "choose gulp"),
    ],
)
def test_a_line_is_made_or_confirmed_by_what_it_costs(medina, where, line, how, meant):
    assert reading(medina(where), line) == (how, [meant])


def test_plain_statements_are_read_and_look_alikes_make_no_move(medina):
    found = Counter(verdict for verdict, *_ in results(medina("move"), "dev"))
    plain = found.total() - found["no move"] - found["moved unasked"]
    assert found["at once"] + found["confirmed"] >= 0.9 * plain
    assert found["moved unasked"] + found["wrong move"] <= 1


@pytest.mark.parametrize(
    "line",
    ["trade", "steal something", "lie", "give away the number", "threaten", "make a pact"],
)
def test_which_do_you_mean_lists_only_legal_moves(medina, line):
    player = medina("move")
    legal = player.legal
    assert all(option in legal for option in player.parse(line).question.options)


def test_a_move_that_has_to_wait_says_what_for(medina):
    assert "Nobody is waiting for an answer" in medina("move").type("deal")
    assert "First answer Suvi, who wants the second" in medina("offer").type("search the archive")


def test_a_trade_never_gives_away_a_thing_that_the_line_did_not_name(medina):
    player = medina(Scenario().play(mediator="share survivor clue-b"))
    assert reading(player, "trade with Suvi")[0] == "which"
    assert "Suvi has that clue already" in player.type("trade Suvi my number for hers")


def test_small_talk_is_answered_and_takes_no_time(medina):
    player = medina("move")
    before = player.view.round
    assert "Suvi: " in player.type("good morning, Suvi")
    assert (player.view.round, player.view.waiting) == (before, (MEDIATOR,))


def test_a_word_and_a_move_can_share_a_line(medina):
    player = medina("move")
    player.type("warn Stratton about Suvi, then search the archive")
    assert [action.verb for action in player.actions][:2] == ["warn", "search"]
