"""Whispers, hedged claims, pacts and questions to a nominee."""

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.narrator.plain import panels_text
from tests.games.night_watch.table import bot_game, first_day, setup, world


def panes(table, seat):
    return panels_text(world().presenter.panels(table.view(seat)))


def test_the_table_sees_who_whispered_and_only_the_two_hear_what():
    table = first_day().do(3, "claim", "warden", whisper=4)
    assert all("Cleo whispers to Dov." in table.log(seat) for seat in (3, 4, 5))
    assert ["(whispering)" in table.log(seat) for seat in (3, 4, 5)] == [True, True, False]
    assert "Cleo claimed to be the Warden" in panes(table, 4)
    assert not table.state.board.claims
    assert table.state.board.statements_left(3) == 11


def test_whispers_are_told_to_everyone_at_the_end():
    table = first_day().do(2, "propose", 7, plan="kill", whisper=1).execute(1)
    assert "(To Arden, in a whisper) Brannock proposed killing Greer." in table.log(5)


@pytest.mark.parametrize(
    ("verb", "target", "args", "reason"),
    [
        ("propose", 7, {"plan": "kill"}, "whisper_only"),
        ("propose", 7, {"plan": "dance"}, "no_such_plan"),
        ("nominate", 7, {"whisper": 1}, "not_in_a_whisper"),
        ("ask", 7, {"whisper": 1}, "not_in_a_whisper"),
        ("defend", None, {"whisper": 2}, "not_yourself"),
        ("whisper", None, {}, "needs_one"),
        ("claim_one_of", None, {"roles": ["warden", "warden"]}, "needs_roles"),
        ("one_of", None, {"targets": [1, 3, 4, 5]}, "needs_few"),
        ("agree", None, {}, "nothing_proposed"),
    ],
)
def test_talk_that_makes_no_sense_is_refused(verb, target, args, reason):
    assert first_day().refusal(2, verb, target, **args) == reason


@pytest.mark.parametrize(("role", "changed"), [("warden", False), ("coroner", True)])
def test_a_hedged_claim_may_be_narrowed_but_not_left(role, changed):
    table = first_day().do(3, "claim_one_of", roles=["veteran", "warden"])
    assert "Cleo: Warden or Veteran" in panes(table, 5)
    assert (3 in table.do(3, "claim", role).state.board.stories.changed) == changed


def test_a_pact_is_shown_until_the_vote_and_a_breach_is_named():
    table = first_day().do(3, "propose", 6, to=[4]).do(4, "agree")
    assert "Pledged to execute Fitch: Cleo and Dov." in panes(table, 5)
    table.trial(3, 6, 3)
    assert "Dov has broken a promise to Cleo." in table.log(5)
    assert "Cleo has broken" not in table.log(5)
    assert not table.do(3, "accuse", 4, why="broke").state.board.remarks[-1].reason.false


def test_a_whispered_pact_and_its_breach_stay_between_the_two():
    table = first_day().do(3, "propose", 6, plan="spare", whisper=4).do(4, "agree").trial(1, 6, 4)
    assert ["broken a promise" in table.log(seat) for seat in (3, 4, 5)] == [True, True, False]


def test_a_proposal_lapses_once_answered_or_voted_on():
    table = first_day().do(3, "propose", 6).do(4, "disagree")
    assert table.refusal(4, "agree") == "nothing_proposed"
    assert table.trial(1, 6).refusal(5, "agree") == "nothing_proposed"
    assert table.refusal(5, "propose", 6) == "already_nominated"


def test_a_nominee_answers_questions_before_those_who_wait_have_to_vote():
    table = first_day().do(1, "nominate", 6).do(6, "pass").do(2, "listen").do(6, "abstain")
    assert table.refusal(2, "vote") == "not_your_turn"
    assert table.refusal(3, "ask", 4) == "ask_nominee"
    assert table.refusal(3, "trust", 6, whisper=4) == "no_whispers"
    assert table.do(3, "ask", 6, topic="suspect").waiting == [6]
    assert table.refusal(6, "vote") == "already_voted"
    table.do(6, "accuse", 1)
    for seat in table.waiting:
        table.do(seat, "vote")
    assert table.waiting == [2]
    assert table.do(2, "vote").state.board.ballots[0].hands == (1, 2, 3, 4, 5, 7)


@pytest.mark.parametrize(("seats", "seed"), [(5, 0), (8, 1)])
def test_every_listed_action_is_accepted_and_has_a_label_of_its_own(seats, seed):
    rules = world().rules
    for _, state in list(bot_game(setup(seed, seats=seats)))[:-1:9]:
        view = rules.view(state, rules.waiting(state)[0])
        legal = rules.legal(view)
        assert [action for action in legal if not rules.execute(state, action)[1].ok] == []
        assert len({world().presenter.label(view, action) for action in legal}) == len(legal) > 0


@pytest.mark.parametrize(
    ("plan", "keeps", "breaks"), [("execute", "vote", "abstain"), ("spare", "abstain", "vote")]
)
def test_a_voter_is_reminded_of_a_pact_that_nobody_else_is_shown(plan, keeps, breaks):
    table = first_day().do(3, "propose", 6, plan=plan, whisper=4).do(4, "agree")
    table.do(5, "nominate", 6).do(6, "pass")
    presenter = world().presenter
    assert "promise to Cleo" in presenter.label(table.view(4), Action(breaks))
    assert "promise" not in presenter.label(table.view(4), Action(keeps))
    assert sum("promise to Cleo" in entry.label for entry in presenter.menu(table.view(4))) == 1
    assert "You promised Dov" in presenter.invitation(table.view(3))
    assert "promise" not in presenter.invitation(table.view(7))


def test_a_question_to_the_whole_table_does_not_list_it():
    table = first_day().do(1, "ask", topic="suspect", targets=[2, 3, 4, 5, 6, 7])
    assert "Greer" not in table.log(2).splitlines()[-1]


def test_a_count_of_two_is_not_cancelled_by_an_earlier_zero():
    table = first_day().do(4, "claim", "listener", findings=[{"seats": [3, 5]}]).dusk()
    two = {"night": 1, "seats": [3, 5], "number": 2}
    table.night(kill=7, protect=4).do(4, "claim", "listener", findings=[two])
    assert table.do(6, "trust", 3, why="cleared").state.board.remarks[-1].reason.false
