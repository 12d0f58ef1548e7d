"""Bots weigh what they hear, keep to their stories and give reasons."""

import pytest

from bunker_tui.games.night_watch.bots.belief import in_truth
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.roles import EVIL, MoveType
from tests.games.night_watch.table import Table, bot_game, first_day, second_night, setup, world


def belief(table, seat):
    view = table.view(seat)
    return in_truth(view.board, seat, view.secret)


def test_with_nothing_to_go_on_every_other_seat_is_alike():
    odds = belief(first_day(), 4)
    assert [odds.demon[seat] for seat in (1, 4, 7)] == pytest.approx([1 / 6, 0, 1 / 6])


def test_a_bot_whose_role_is_claimed_comes_out_and_accuses_the_claimant():
    table = first_day().do(1, "claim", "veteran")
    assert belief(table, 4).evil[1] > 0.9
    assert (table.bot(4).verb, table.bot(4).target) == ("claim", "veteran")
    table.do(4, "claim", "veteran").do(1, "accuse", 4)
    table.attempt(table.bot(4))
    assert table.state.board.remarks[-1][:4] == (4, MoveType.ACCUSE, 2, (1,))
    assert table.state.board.remarks[-1].reason == ("rival", 4, False)


def test_a_reported_finding_moves_the_odds_but_may_be_a_lie():
    no = first_day().do(3, "claim", "analyst", findings=[{"seats": [1, 2]}])
    yes = first_day().do(3, "claim", "analyst", findings=[{"seats": [1, 2], "number": 1}])
    assert 0.02 < belief(no, 4).demon[1] < 1 / 6 < belief(yes, 4).demon[1] < 0.5
    assert belief(yes, 4).case_against(1) == ("pointed", 3, False)
    assert belief(no, 4).case_for(1) == ("cleared", 3, False)


def test_a_bare_accusation_counts_once_and_a_good_word_counts_too():
    once = first_day().do(3, "accuse", 6)
    twice = first_day().do(3, "accuse", 6).do(3, "accuse", 6)
    assert belief(first_day().do(3, "trust", 6), 4).evil[6] < 1 / 3 < belief(once, 4).evil[6]
    assert belief(twice, 4).evil[6] == belief(once, 4).evil[6]


def test_an_accusation_can_decide_a_vote():
    def hands(table):
        table.do(1, "nominate", 6, why="hunch").do(6, "pass")
        return len(table.bot_hands(4, 5, 7))

    assert hands(first_day().do(3, "accuse", 2).do(3, "trust", 6)) == 0
    assert hands(first_day().do(3, "accuse", 6)) == 3


def test_a_changed_story_is_held_against_its_teller():
    table = first_day().do(1, "claim", "auditor").do(1, "claim", "archivist")
    assert belief(table, 4).case_against(1).why == "changed"


def test_the_game_going_on_shows_who_was_not_the_demon():
    table = second_night().night(kill=7, protect=4)
    odds = belief(table, 4)
    assert odds.evil[7] < 0.1
    assert sum(odds.demon[seat] for seat in table.living) == pytest.approx(1)


def test_a_shot_that_lands_proves_the_marshal_and_points_to_an_heir():
    table = first_day("mimic understudy warden veteran marshal listener coroner").do(5, "shoot", 1)
    odds = belief(table, 4)
    assert odds.evil[1] == pytest.approx(1)
    assert odds.evil[5] < 0.01


def test_the_demon_bluffs_a_role_that_it_knows_to_be_free():
    table = first_day(bluffs="analyst auditor archivist").dusk().night(kill=4).do(3, "ask", 1)
    assert {table.bot(1, seed).target for seed in range(8)} <= {"analyst", "auditor", "archivist"}


def test_the_demon_spares_its_minion_and_a_claimed_veteran():
    table = Table().night().do(4, "claim", "veteran").dusk()
    assert not {table.bot(1, seed).target for seed in range(20)} & {"1", "2", "4"}


@pytest.mark.parametrize("seed", range(8))
def test_stories_hold_and_votes_have_reasons(seed):
    *_, (_, state) = bot_game(setup(seed))
    assert not state.board.with_whispers(state.whispered).stories.changed
    assert not state.board.stories.confessed
    for seat, claim in state.board.claims.items():
        assert claim.role not in EVIL
        assert state.role(seat) in EVIL or claim.role is state.told_role(seat)
    votes = [v for ballot in state.board.ballots for v in ballot.votes if v.by != ballot.nominee]
    assert votes
    assert all(vote.reason for vote in votes)


def said(remarks, verb):
    return [(move.seats, move.why) for move in remarks if move.verb == verb]


@pytest.mark.parametrize("confession", [("confess",), ("claim", "mimic")])
def test_a_confession_is_called_out_at_once_and_voted_on(confession):
    table = first_day().do(7, *confession)
    assert ((7,), "confessed") in said(table.reactions(), "accuse")
    assert table.do(3, "nominate", 7).do(7, "pass").bot_hands(3, 4, 5, 6) == [3, 4, 5, 6]


def test_a_double_claim_is_taken_up_at_once_by_the_holder_and_by_a_bystander():
    remarks = first_day().do(1, "claim", "warden").reactions()
    assert (3, "claim", "warden") in [(move.by, move.verb, move.role) for move in remarks]
    assert said(remarks, "one_of") == [((1, 3), "rival")]


@pytest.mark.parametrize(
    "first",
    [
        {"verb": "claim", "target": "auditor"},
        {"verb": "claim_one_of", "roles": ["auditor", "orderly"]},
    ],
)
def test_a_changed_story_is_called_out_at_once(first):
    table = first_day().do(7, **first)
    table.reactions()
    assert ((7,), "changed") in said(table.do(7, "claim", "archivist").reactions(), "accuse")


def with_a_finding_on(*seats):
    return first_day().do(3, "claim", "analyst", findings=[{"seats": list(seats), "number": 1}])


def test_a_sound_argument_sways_more_than_a_bare_word_and_a_false_one_rebounds():
    def odds(**grounds):
        return belief(with_a_finding_on(1, 2).do(5, "accuse", 1, **grounds), 4).evil

    bare, sound, false = odds(), odds(why="pointed"), odds(why="changed")
    assert sound[1] > bare[1] > false[1]
    assert false[5] > bare[5]


def test_a_bot_says_when_it_is_persuaded_and_when_a_charge_is_untrue():
    sound = with_a_finding_on(1, 2).do(5, "accuse", 1, why="pointed").reactions()
    assert ((1,), None) in said(sound, "agree")
    untrue = first_day().do(5, "accuse", 6, why="changed").reactions()
    assert said(untrue, "disagree") == [((6,), "unfounded")]


def test_an_argument_turns_the_vote_from_one_of_a_pair_to_the_other():
    def hands(argued):
        table = with_a_finding_on(1, 2).do(5, "accuse", argued, why="pointed")
        return len(table.do(3, "nominate", 1, why="hunch").do(1, "pass").bot_hands(4, 6, 7))

    assert hands(1) == 3 > hands(2)


def test_one_of_a_pair_rules_itself_out():
    remarks = with_a_finding_on(1, 4).do(5, "one_of", targets=[1, 4]).reactions()
    assert (4, (1,), "paired") in [(move.by, move.seats, move.why) for move in remarks]


def test_a_bot_keeps_a_pact_and_refuses_one_against_someone_it_trusts():
    table = with_a_finding_on(1, 2).do(5, "propose", 1, plan="spare", to=[4]).do(4, "agree")
    table.do(3, "accuse", 1, why="pointed").do(3, "nominate", 1).do(1, "pass")
    assert table.bot_hands(4, 6) == [6]
    table = with_a_finding_on(1, 2)
    table.reactions()
    assert said(table.do(5, "propose", 3, to=[4]).reactions(), "disagree")


def test_the_evil_follow_a_plan_from_their_own_side():
    table = first_day().do(2, "propose", 7, plan="kill", whisper=1)
    assert [move.verb for move in table.reactions()] == ["agree"]
    table.do(1, "propose", 5, plan="poison", whisper=2).reactions()
    table.do(1, "propose", plan="bluff", roles=["auditor"], whisper=2).reactions()
    table.dusk()
    assert {(table.bot(1, n).target, table.bot(2, n).target) for n in range(5)} == {("7", "5")}
    assert table.night(kill=7, protect=4).do(3, "ask", 2).bot(2).target == "auditor"


@pytest.mark.parametrize("listener", [1, 2, 4])
def test_good_and_evil_bots_answer_a_false_accomplice_alike(listener):
    first, *_ = first_day().do(5, "propose", 7, plan="kill", whisper=listener).reactions()
    assert (first.verb, first.seats, first.why, first.private) == ("accuse", (5,), "plotted", False)


def test_bots_use_every_kind_of_talk_and_many_hold_back_on_the_first_day():
    boards = [list(bot_game(setup(seed)))[-1][1] for seed in range(10)]
    remarks = [
        move for state in boards for move in state.board.with_whispers(state.whispered).remarks
    ]
    assert {move.kind for move in remarks} >= {
        *("claim_one_of", "one_of", "agree", "disagree", "agree_proposal", "ask_options"),
        *("propose_execute", "propose_kill", "propose_bluff"),
    }
    early = [{m.by for m in state.board.remarks if m.role and m.phase == 2} for state in boards]
    assert 25 < sum(map(len, early)) < 52
    for state in boards:
        for _, move in state.whispered:
            assert move.plan in (None, "execute") or {*map(state.role, (move.by, *move.to))} <= {
                *EVIL
            }


def test_an_argument_brings_back_a_finding_that_a_bot_had_let_slip():
    table = with_a_finding_on(1, 2).do(7, "claim", "quartermaster", findings=[{"number": 0}])

    def evidence():
        return BotContext(table.view(4), 0, world().rules.world.resident[3]).evidence.claims[3]

    assert not evidence().findings
    table.do(5, "accuse", 1, why="pointed")
    assert evidence().findings


@pytest.mark.parametrize("seed", range(6))
def test_the_demon_leaves_alone_the_roles_that_its_minion_has_named(seed):
    table = first_day(bluffs="analyst auditor archivist")
    table.do(2, "claim_one_of", roles=["analyst", "auditor"])
    table.do(3, "nominate", 1)
    assert table.bot(1, seed).target == "archivist"
