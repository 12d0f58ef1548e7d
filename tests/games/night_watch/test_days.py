"""Nominations, votes, endings and refusals."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.engine.action import Action
from bunker_tui.games.night_watch.board import ALLOWANCE
from bunker_tui.games.night_watch.roles import MoveType, Role
from tests.games.night_watch.table import Table, first_day, second_night, world


def with_a_ghost():
    return second_night().night(kill=7, protect=4)


@pytest.mark.parametrize(
    ("first", "second", "dead"),
    [(4, 0, [6]), (3, 0, []), (4, 4, []), (4, 5, [7]), (5, 4, [6]), (0, 0, [])],
)
def test_execution_needs_half_the_living_and_no_tie(first, second, dead):
    table = first_day().trial(1, 6, *range(1, first + 1)).trial(2, 7, *range(1, second + 1))
    assert table.dead == []
    assert table.dusk().dead == dead
    assert table.phase == "NIGHT1"


def test_exactly_half_is_enough():
    assert with_a_ghost().trial(1, 6, 1, 2, 3).dusk().dead == [7, 6]


def test_a_ghost_vote_is_kept_until_raised_and_then_refused():
    table = with_a_ghost().trial(1, 5, 1).trial(2, 6, 1, 2, 7)
    table.do(3, "nominate", 4).do(4, "pass")
    assert 7 not in table.waiting
    assert table.refusal(7, "vote", 4) == "ghost_vote_spent"
    for seat in table.waiting:
        table.do(seat, "abstain")
    assert table.dusk().dead == [7, 6]


def test_votes_are_sealed_and_the_same_in_any_order():
    ends = []
    for order in (range(1, 8), range(7, 0, -1)):
        table = first_day().do(1, "nominate", 6).do(6, "pass")
        for seat in order:
            assert not table.view(3).board.ballots
            table.do(seat, "vote" if seat % 2 else "abstain")
        ends.append(table.rules.delta(table.state))
    assert ends[0] == ends[1]


def test_evil_wins_when_two_are_left():
    table = first_day("mimic chemist auditor marshal listener").execute(3).night(kill=4)
    assert table.execute(5).winner == "evil"
    assert table.view(2).ending.wins
    assert not table.view(3).ending.wins
    assert table.refusal(1, "pass") == "over"


def test_good_wins_by_executing_the_demon_even_with_two_left():
    table = first_day("mimic chemist auditor marshal listener").execute(3).night(kill=4)
    assert table.execute(1).winner == "good"


def test_evil_wins_after_three_days_and_nights_without_a_death():
    table = first_day()
    for _ in range(3):
        assert not table.winner
        table.dusk().night(kill=4)
    assert (table.winner, table.phase) == ("evil", "NIGHT3")


def test_a_death_starts_the_count_again():
    table = second_night().night(kill=4).execute(7)
    for _ in range(3):
        assert not table.winner
        table.night(kill=4).dusk()
    assert (table.winner, table.phase) == ("evil", "DAY5")


@pytest.mark.parametrize(
    ("seat", "verb", "target", "reason"),
    [
        (7, "nominate", 2, "dead_nominator"),
        (1, "nominate", 2, "second_nomination"),
        (2, "nominate", 6, "already_nominated"),
        (2, "nominate", 7, "target_dead"),
        (2, "nominate", 12, "no_such_seat"),
        (2, "nominate", "nobody", "no_such_seat"),
        (2, "nominate", None, "needs_one"),
        (9, "pass", None, "no_such_seat"),
        (2, "vote", 3, "no_nominee"),
        (7, "shoot", 1, "dead_shooter"),
        (1, "kill", 3, "not_by_day"),
        (2, "accuse", 2, "not_yourself"),
        (2, "claim", "wizard", "no_such_role"),
        (2, "dance", None, "unknown_verb"),
    ],
)
def test_an_illegal_choice_is_refused_with_its_reason_and_asked_again(seat, verb, target, reason):
    table = with_a_ghost().trial(1, 6)
    before = table.state
    assert table.refusal(seat, verb, target) == reason
    assert table.state._replace(asides={}) == before
    assert [event.audience for event in table.outcome.events] == [(str(seat),)]
    assert "{" not in table.log(seat)


def test_refusals_at_night_and_in_a_vote():
    table = second_night()
    assert table.refusal(3, "protect", 3) == "not_yourself"
    assert table.refusal(1, "sleep") == "must_choose"
    assert table.refusal(4, "nominate", 1) == "during_night"
    assert table.do(1, "kill", 4).refusal(1, "kill", 5) == "not_your_turn"
    table = first_day().do(1, "nominate", 6).do(6, "defend")
    assert table.refusal(2, "vote", 5) == "wrong_nominee"
    assert table.do(2, "vote", 6).refusal(2, "vote", 6) == "not_your_turn"


def test_talk_is_bounded_but_a_question_may_always_be_answered():
    table = first_day()
    for _ in range(ALLOWANCE):
        table.do(1, "accuse", 2)
    assert table.refusal(1, "accuse", 2) == "talked_out"
    table.do(3, "ask", 1).do(1, "accuse", 4)
    assert all(cue.remark.seats != (4,) for cue in table.state.board.cues)


def test_a_lie_must_be_one_that_the_role_could_tell():
    table = first_day()
    for findings in ([{"night": 4}], [{"number": 3}], [{"seats": [4, 5]}], ["x"]):
        assert table.refusal(1, "claim", "listener", findings=findings) == "impossible_finding"
    table.do(1, "claim", "listener", findings=[{"number": 2}])
    assert table.state.board.claims[1].findings[0].seats == (2, 7)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("dov", "name_taken"),
        ("Mimic", "name_taken"),
        ("4", "name_is_number"),
        ("x" * 99, "name_too_long"),
    ],
)
def test_a_name_that_would_confuse_is_refused(name, reason):
    assert Table(register=False).refusal(1, "register", name=name) == reason


VALUES = st.recursive(
    st.integers(-1, 12) | st.text(max_size=3) | st.sampled_from([role.value for role in Role]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["night", "seats", "role", "number"]), inner)
    ),
    max_leaves=5,
)
KEYS = ["targets", "findings", "topic", "why", "witness", "name", "email", "role", "vote", "text"]
KEYS += ["whisper", "roles", "plan", "to", "opinion"]
TARGETS = st.sampled_from([None, "1", "3", "9", "²", "analyst", "listener", "coroner"])


@pytest.fixture(scope="module")
def states():
    trial = first_day().do(1, "nominate", 3)
    tables = [Table(register=False), Table(), first_day(), with_a_ghost()]
    tables.append(first_day().do(1, "accuse", 2).do(2, "propose", 4))
    return [trial.state, trial.do(3, "pass").state, *(table.state for table in tables)]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(TARGETS, TARGETS, st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
def test_any_action_at_all_is_taken_or_refused(states, target, second, args):
    rules = world().rules
    for state in states:
        for verb in MoveType:
            action = Action(verb.value, target, second=second, args=args, seat="3")
            after, outcome = rules.execute(state, action)
            assert outcome.ok or after._replace(asides={}) == state
            assert world().presenter.label(rules.view(state, "3"), action)


def test_one_question_may_be_put_to_several():
    table = first_day().do(1, "ask", targets=[3, "Dov", 3], topic="role")
    assert "Cleo and Dov, what are your roles?" in table.log(5)
    assert [cue.seat for cue in table.state.board.cues] == [3, 4]
    assert table.state.board.statements_left(1) == ALLOWANCE - 1
    assert table.refusal(1, "ask", targets=[3, 1]) == "not_yourself"


def test_a_seat_is_warned_as_its_statements_run_out():
    table = first_day()
    for _ in range(ALLOWANCE):
        assert "last statement" not in table.log(1)
        table.do(1, "accuse", 2)
    assert "2 statements left" in table.log(1) and "last statement" in table.log(1)
    assert "statement" not in table.log(2)


def test_a_later_vote_names_the_count_to_beat():
    table = first_day().trial(1, 2, 1, 3, 4, 5, 6).do(3, "nominate", 4).do(4, "pass")
    call = next(event for event in table.outcome.events if event.speaker == "HAVEN")
    assert (call.facts["leader"], call.facts["most"]) == ("Brannock", "5")
