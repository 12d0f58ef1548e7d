"""Bots weigh what they hear, keep to their stories and give reasons."""

import pytest

from bunker_tui.games.night_watch.bots.belief import in_truth
from bunker_tui.games.night_watch.roles import EVIL, MoveType
from tests.games.night_watch.table import Table, bot_game, first_day, second_night, setup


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
    assert table.state.board.remarks[-1].reason == ("rival", 4)


def test_a_reported_finding_moves_the_odds_but_may_be_a_lie():
    no = first_day().do(3, "claim", "analyst", findings=[{"seats": [1, 2]}])
    yes = first_day().do(3, "claim", "analyst", findings=[{"seats": [1, 2], "number": 1}])
    assert 0.02 < belief(no, 4).demon[1] < 1 / 6 < belief(yes, 4).demon[1] < 0.5
    assert belief(yes, 4).case_against(1) == ("pointed", 3)
    assert belief(no, 4).case_for(1) == ("cleared", 3)


def test_a_bare_accusation_counts_once_and_a_good_word_counts_too():
    once = first_day().do(3, "accuse", 6)
    twice = first_day().do(3, "accuse", 6).do(3, "accuse", 6)
    assert belief(first_day().do(3, "trust", 6), 4).evil[6] < 1 / 3 < belief(once, 4).evil[6]
    assert belief(twice, 4).evil[6] == belief(once, 4).evil[6]


def test_an_accusation_can_decide_a_vote():
    def hands(table):
        table.do(1, "nominate", 6, why="hunch").do(6, "pass")
        return sum(table.bot(seat).verb == "vote" for seat in (4, 5, 7))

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
    table = first_day(bluffs="analyst auditor archivist").do(3, "ask", 1).do(4, "accuse", 1)
    assert {table.bot(1, seed).target for seed in range(8)} <= {"analyst", "auditor", "archivist"}


def test_the_demon_spares_its_minion_and_a_claimed_veteran():
    table = Table().night().do(4, "claim", "veteran").dusk()
    assert not {table.bot(1, seed).target for seed in range(20)} & {"1", "2", "4"}


@pytest.mark.parametrize("seed", range(8))
def test_stories_hold_and_votes_have_reasons(seed):
    *_, (_, state) = bot_game(setup(seed))
    for seat, claim in state.board.claims.items():
        assert not claim.changed
        assert claim.role not in EVIL
        assert state.role(seat) in EVIL or claim.role is state.told_role(seat)
    votes = [v for ballot in state.board.ballots for v in ballot.votes if v.by != ballot.nominee]
    assert votes
    assert all(vote.reason for vote in votes)
