"""Typed lines: those that make two moves, only wonder, or ask about the game."""

import pytest

from tests.games.night_watch.table import world


def made(game, line):
    """The labels of seat 1's statements on typing the line."""
    before = len(game.view.board.remarks)
    game.type(line)
    own = [move for move in game.view.known.remarks[before:] if move.by == 1]
    return [world().presenter._wording(game.view).label(move) for move in own]


def read(game, line):
    """What the line's first statement would do, without doing it."""
    plan = game.parse(line)
    return [world().presenter.label(game.view, action) for action in plan.actions]


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("I'm the Warden and I think Dov is lying", ["Claim to be the Warden", "Accuse Dov"]),
        ("I'm not evil, Dov is lying", ["Protest your innocence", "Accuse Dov"]),
        ("I trust Cleo and Edda", ["Vouch for Cleo", "Vouch for Edda"]),
        (
            "whisper to Dov: I'm the Warden. What's your role?",
            ["Whisper to Dov: Claim to be the Warden", "Whisper to Dov: Ask Dov for their role"],
        ),
    ],
)
def test_a_line_may_hold_two_statements(as_role, line, labels):
    game = as_role("mimic")
    game.type("sleep")
    assert made(game, line) == labels


def test_each_line_makes_the_move_that_it_means(as_role):
    game = as_role("mimic")
    game.type("sleep")
    meanings = {
        "Cleo, Dov is lying": "Accuse Dov",
        "Dov is the Marshal": "Vouch for Dov",
        "Dov is the Mimic": "Accuse Dov",
        "Fitch is the fake Warden, not me": "Accuse Fitch",
        "Edda's claim checks out": "Vouch for Edda",
        "I was shown that Cleo or Dov is the Warden": (
            "Report as the Archivist (N0: Cleo or Dov is the Warden)"
        ),
        "what does the Warden do?": "Look up Warden",
        "don't nominate Dov": "Vouch for Dov",
        "3 is lying": "Accuse Cleo",
        "dov is def not the mimic": "Vouch for Dov",
        "i dont think dov is lying": "Vouch for Dov",
        "I don't think Cleo's good": "Accuse Cleo",
        "edda is not the warden": "Accuse Edda",
        "I trust everyone except Dov": "Accuse Dov",
        "dont nominate me": "Protest your innocence",
        "im not telling you anything cleo": "Decline to answer",
        "cleo, dov, what are your roles": "Ask Cleo and Dov for their role",
        "Dov changed his story": "Accuse Dov (a changed story)",
        "one of Dov and Edda is evil": "Argue that Dov or Edda is evil",
        "Cleo, vote out Dov with me": "Offer Cleo a pact to vote out Dov",
        "Edda can't be the Warden because I am": "Claim to be the Warden",
        "whisper to Dov: kill Edda tonight": "Whisper to Dov: Plan to kill Edda tonight",
    }
    assert {line: read(game, line) for line in meanings} == {k: [v] for k, v in meanings.items()}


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
        verbs = {action.verb for action in game.parse(line).actions}
        assert not verbs & {"shoot", "nominate", "claim", "poison"}, line


def test_questions_about_the_game_are_answered_in_private(as_role):
    game = as_role("mimic")
    game.type("sleep")
    board = game.view.board
    answers = {
        "what does the Marshal do?": "Marshal (good",
        "what's a ghost vote": "one ghost vote",
        "who is alive?": "Seat 7: Greer, alive.",
        "what did Cleo claim?": "Seat 3: Cleo",
        "what is my role": "Mimic (evil)",
        "roles": "Understudy (evil, minion)",
    }
    for question, answer in answers.items():
        assert answer in game.type(question)
        assert {passage.audience for passage in game.reply.passages} == {("1",)}
    assert game.view.board == board


def test_a_stranger_is_refused_by_name(as_role):
    game = as_role("chemist")
    assert "There is no seat “Bob”" in game.type("poison Bob")


@pytest.mark.parametrize("line", ["hello", "ok", "what is this?"])
def test_chatter_at_the_roll_is_not_taken_for_a_name(play, line):
    game = play("night-watch", seed=1)
    game.type(line)
    assert game.view.phase == "REGISTRATION"


def test_a_name_made_of_common_words_does_not_capture_them(play):
    game = play("night-watch", seed=0)
    game.type("The Doctor", "1")
    assert read(game, "I'm the Warden") == ["Claim to be the Warden"]


def test_the_words_of_a_claim_do_not_give_a_role_away(as_role):
    game = as_role("listener")
    game.type("1")
    lines = (
        *("everyone claim pls", "reveal yourselves", "somebody tell the truth"),
        *("what did i hear last night", "dont tell them my role", "is it safe to reveal"),
    )
    for line in lines:
        assert "claim" not in {action.verb for action in game.parse(line).actions}, line
    assert read(game, "tell everyone")[0].startswith("Tell the truth")


def test_a_call_to_the_room_asks_all_who_have_not_claimed(as_role):
    game = as_role("listener")
    game.type("1")
    silent = {str(seat) for seat in range(2, 8) if seat not in game.view.board.claims}
    game.type("everyone claim")
    assert len(silent) > 1 and set(game.actions[0].args["targets"]) == silent
    assert read(game, "cleo, dov, what are your roles") == ["Ask Cleo and Dov for their role"]


def test_a_false_finding_is_not_labelled_the_truth(as_role):
    game = as_role("listener")
    game.type("1")
    false = 1 - min(game.view.secret.findings[0].number, 1)
    assert read(game, f"I'm the Listener and I got a {false}")[0].startswith("Report as")


def test_a_short_answer_is_read_by_what_was_asked(as_role):
    game = as_role("veteran")
    game.type("1", "nominate me")
    assert read(game, "nah") == read(game, "dont vote for me") == ["Protest your innocence"]
    while game.view.board.step != "vote" or game.view.board.cues:
        game.type("1")
    for line in ("ya", "ok fine", "kill Sam"):
        assert read(game, line) == ["Vote to execute yourself"]
    game = as_role("veteran")
    while game.view.board.step != "nominate":
        game.type("1")
    assert read(game, "im good") == read(game, "nah") == ["Nominate nobody"]


def test_the_deaths_can_be_looked_up(as_role):
    game = as_role("mimic")
    assert "Nobody has died." in game.type("1", "who died?")
    while game.view.phase != "DAY2":
        game.type("1")
    assert "was found dead." in game.type("who died?")


def test_a_finding_that_cannot_be_is_refused_and_gives_nothing_away(as_role):
    game = as_role("listener")
    assert "No Listener could have" in game.type("1", "I'm the Listener and I got a 7")
    assert 1 not in game.view.board.claims


def test_a_bare_name_by_day_asks_what_to_do_about_them(as_role):
    assert "Accuse Dov" in as_role("veteran").type("1", "Dov")


@pytest.mark.parametrize("line", ["I'm Kit, hi all", "hi everyone, I'm Kit", "Kit! Hello"])
def test_chat_around_a_name_is_no_part_of_it(play, line):
    game = play("night-watch")
    game.type(line)
    assert game.view.names[0] == "Kit"
