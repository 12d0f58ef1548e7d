"""Faults of the first release in Night Watch."""

import pytest

from tests.games.night_watch.table import Table, first_day, world

OTHERS = ["2", "3", "4", "5", "6", "7"]


@pytest.fixture
def marshal(play):
    """Seed 5, on the first day, with the one shot still to fire."""
    game = play("night-watch", seed=5)
    game.type("Sam", "sleep")
    assert game.view.secret.role == "marshal"
    return game


def said(game, line):
    """What seat 1 is heard to say on typing the line."""
    before = len(game.view.board.remarks)
    game.type(line)
    return [move for move in game.view.board.remarks[before:] if move.by == 1]


def test_a_shot_is_a_claim_to_be_the_marshal(marshal):
    marshal.type("shoot Greer")
    assert "Sam: Marshal" in marshal.type("/claims")


def test_no_day_is_called_the_last_and_the_warning_comes_once():
    table = first_day("mimic chemist veteran marshal listener").execute(4).night(kill=5)
    calls = []
    for _ in range(3):
        for seat in table.waiting:
            table.do(seat, "pass")
        calls.append(table.log(3).splitlines()[-1])
        table.dusk()
        if not table.winner:
            table.night(kill=3)
    assert ["Three of you are left" in call for call in calls] == [True, False, False]
    assert "last day" not in table.log(3)


def test_no_menu_has_only_one_entry():
    for table in (Table(register=False), Table(), first_day().dusk()):
        assert all(len(world().presenter.menu(table.view(seat))) > 1 for seat in table.waiting)


def test_a_question_to_all_is_answered_by_all(marshal):
    before = len(marshal.view.board.remarks)
    marshal.type("who do you all suspect?")
    answers = [m for m in marshal.view.board.remarks[before:] if m.verb == "accuse"]
    assert sorted(str(move.by) for move in answers) == OTHERS


@pytest.mark.parametrize(
    "line", ["Dov shot me a look", "Fire away, Dov", "Don't kill me, kill Edda"]
)
def test_a_figure_of_speech_fires_no_shot(marshal, line):
    assert "shoot" not in [move.verb for move in said(marshal, line)]


@pytest.mark.parametrize(
    ("line", "seat"), [("I'm innocent, it's Edda", 5), ("Greer is worth a shot", 7)]
)
def test_a_charge_is_not_taken_for_a_good_word(marshal, line, seat):
    assert [move.verb for move in said(marshal, line) if move.seats == (seat,)] == ["accuse"]


def test_a_claim_of_two_roles_does_not_reveal_the_true_one(marshal):
    (claim,) = said(marshal, "I'm either the Marshal or the Veteran")
    assert (claim.role, claim.roles) == (None, ("marshal", "veteran"))


def test_both_halves_of_a_line_are_said(marshal):
    moves = said(marshal, "dov is good but edda isnt")
    assert [(move.verb, move.seats) for move in moves] == [("trust", (4,)), ("accuse", (5,))]
