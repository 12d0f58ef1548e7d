"""Lines that name one move and mean another, make two, or only ask."""

import pytest

from tests.games.hidden_roles.table import world


def read(game, line):
    plan = game.session.parse(line)
    labels = [world().presenter.label(game.view, move.action) for move in plan.moves]
    return labels or (plan.question and plan.question.kind)


def test_each_line_makes_the_moves_that_it_means(as_role):
    game = as_role("mimic")
    game.type("sleep")
    meanings = {
        "I'm the Warden and I think Dov is lying": ["Claim to be the Warden", "Accuse Dov"],
        "I'm not the Veteran, I am the Warden": ["Claim to be the Warden"],
        "I'm not evil, Dov is lying": ["Protest your innocence", "Accuse Dov"],
        "I trust Cleo and Edda": ["Vouch for Cleo", "Vouch for Edda"],
        "I trust Cleo but not Dov": ["Vouch for Cleo"],
        "Cleo, Dov is lying": ["Accuse Dov"],
        "Dov, are you evil?": ["Ask Dov for their role"],
        "Dov is the Marshal": ["Vouch for Dov"],
        "don't nominate Dov": ["Vouch for Dov"],
        "3 is lying": ["Accuse Cleo"],
    }
    assert {line: read(game, line) for line in meanings} == meanings


@pytest.mark.parametrize(
    ("role", "before", "lines"),
    [
        ("marshal", ["1"], ["do not shoot Dov", "I might shoot Dov later", "shoot Dov?"]),
        ("veteran", ["1"], ["what if I nominate Dov", "is anyone the Veteran?"]),
        ("chemist", [], ["I don't want to poison Dov", "is Dov evil?", "I trust Dov"]),
    ],
)
def test_a_line_that_only_wonders_spends_nothing(as_role, role, before, lines):
    game = as_role(role)
    for line in before:
        game.type(line)
    for line in lines:
        verbs = {move.action.verb for move in game.session.parse(line).moves}
        assert not verbs & {"shoot", "nominate", "claim", "poison"}, line


def test_questions_about_the_game_are_answered_in_private(as_role):
    game = as_role("mimic")
    game.type("sleep")
    board = game.view.board
    answers = {
        "what does the Marshal do?": "Claimed by Dov.",
        "what's a ghost vote": "one ghost vote",
        "who is alive?": "Seat 7: Greer, alive.",
        "what did Cleo claim?": "Claims Auditor; N0",
        "what is my role": "Mimic (evil)",
        "roles": "Understudy (evil, minion)",
    }
    for question, answer in answers.items():
        assert answer in game.type(question)
        assert {event.audience for event in game.reply.moves[0].outcome.events} == {("1",)}
    assert game.view.board == board


def test_a_stranger_is_refused_by_name(as_role):
    game = as_role("chemist")
    assert "There is no seat “bob”" in game.type("poison Bob")


@pytest.mark.parametrize("line", ["hello", "ok", "what is this?"])
def test_chatter_at_the_roll_is_not_taken_for_a_name(play, line):
    game = play("night-watch", seed=1)
    game.type(line)
    assert game.view.phase == "REGISTRATION"


def test_a_name_made_of_common_words_does_not_capture_them(play):
    game = play("night-watch", seed=0)
    game.type("The Doctor", "1")
    assert read(game, "I'm the Warden") == ["Claim to be the Warden"]
