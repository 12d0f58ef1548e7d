"""Whatever goes wrong, the turn applies once, finishes offline, and the player is told."""

from itertools import cycle

import pytest

from bunker_tui.llm import faults
from tests.llm.server import KEYS, Hang, Page, Says, picks

FREE = "tell me, what year would you say it is by now"
ECHO = f'{{"error": {{"message": "Wrong key: {" ".join(KEYS.values())}"}}}}'
FAULTS = {
    "wrong key": (Page(401, ECHO), "refused the key in"),
    "long retry-after": (Page(429, headers={"retry-after": 3600}), "rate limit"),
    "overloaded": (Page(529), "overloaded (529)"),
    "server error": (Page(500, "<h1>Oops</h1>", kind="text/html"), "error 500"),
    "unknown model": (Page(404), "does not know that model"),
    "redirect": (Page(307, headers={"location": "/elsewhere"}), "error 307"),
    "hang": (Hang(), "took longer than its limit"),
    "dropped": (Says("It is nearly", "drop"), "dropped the connection"),
    "ended early": (Says("It is nearly", "early"), "stopped in the middle"),
    "error event": (Says("It is nearly", "error"), "stopped in the middle"),
    "out of tokens": (Says("It is nearly", "length"), "stopped in the middle"),
    "refusal": (Says("I will not help with that.", "refusal"), "declined"),
    "empty": (Says(""), "empty answer"),
    "key in the answer": (Says(f"It is {KEYS['OPENAI']}. So there."), "can't be read"),
    "web page": (Page(200, "<!doctype html><p>Sign in", kind="text/html"), "can't be read"),
    "bad json": (Page(200, "event: message_start\ndata: {oh\n\n"), "can't be read"),
}
PARSER_FAULTS = {
    "prose": ("They are asking the date.", "can't be read"),
    "half an object": ('{"id": "give_', "can't be read"),
    "another shape": ('{"id": ["give_up"]}', "can't be read"),
    "no such action": (picks("do:open:sesame"), "does not exist"),
    "an action of another room": (picks("do:examine:sensor_logs"), "does not exist"),
}


def notices(game):
    return [passage.text for passage in game.reply.passages if passage.style == "notice"]


def limit(fault):
    return {"first_word_seconds": 0.1} if isinstance(fault, Hang) else {}


@pytest.mark.parametrize("name", FAULTS | PARSER_FAULTS)
def test_a_failing_parser(with_model, play, server, ai, name):
    server.choice, cause = (FAULTS | PARSER_FAULTS)[name]
    game, offline = with_model(ai=ai, **limit(server.choice)), play()
    game.type(FREE)
    (told,) = notices(game)
    assert cause in told and "offline" in told and "dummy" not in told
    assert game.text == f"{offline.type(FREE)}\n{told}"
    assert (game.hash, game.view.turn, game.reply.by) == (offline.hash, 1, "words")
    assert len(server.calls) <= 1  # No second try, and no narrator to wait for as well.


@pytest.mark.parametrize("name", FAULTS)
def test_a_failing_narrator(with_model, play, server, ai, name):
    server.speech, cause = FAULTS[name]
    game, offline = with_model(ai=ai, **limit(server.speech)), play()
    game.type("east", "read the logs")
    (told,) = notices(game)
    assert cause in told and "offline" in told and "dummy" not in told
    assert game.text == f"{offline.type('east', 'read the logs')}\n{told}"
    assert (game.hash, game.view.turn) == (offline.hash, 2)
    assert len(server.calls) <= 1


def test_a_stream_that_stalls_is_cut_off_at_the_limit_for_a_whole_reply(with_model, server, ai):
    server.speech = Says("Let me see. It is", later=" late.")
    game = with_model(ai=ai, reply_seconds=0.5)
    game.act("say", intent="ask_date")
    assert "HAVEN: It is 2084" in game.text and "limit of 0.5 s" in notices(game)[0]


def test_a_server_that_has_gone(with_model, server, ai):
    game = with_model(ai=ai)
    server.stop()
    assert "It is 2084" in game.type(FREE) and "can't be reached" in notices(game)[0]


def test_a_model_that_keeps_failing_is_reported_once_and_rested(with_model, server, monkeypatch):
    now = 0.0
    monkeypatch.setattr(faults, "monotonic", lambda: now)
    server.choice = Page(529)
    game = with_model()
    told = [text for _ in range(10) if game.type(FREE) for text in notices(game)]
    assert (len(told), len(server.calls), game.view.turn) == (1, faults.FAILURES_BEFORE_REST, 10)
    assert game.session.models.status == "claude: resting"

    now += faults.FIRST_REST
    game.type(FREE)
    now += faults.FIRST_REST  # The second rest is twice as long.
    game.type(FREE)
    assert len(server.calls) == faults.FAILURES_BEFORE_REST + 1 and not notices(game)

    now += faults.FIRST_REST
    server.choice = picks("ask_date")
    assert "I hear you" in game.type(FREE)
    server.choice = Page(529)
    game.type(FREE)
    assert notices(game)


def test_a_working_parser_does_not_hide_a_failing_narrator(with_model, server):
    server.speech = Page(529)
    game = with_model()
    game.type(*[FREE] * 10)
    assert len(server.speeches) == faults.FAILURES_BEFORE_REST


@pytest.mark.parametrize("name", ["wrong key", "long retry-after"])
def test_a_service_that_says_to_stay_away_is_not_asked_again(with_model, server, name):
    server.choice = FAULTS[name][0]
    game = with_model()
    assert "tried again in 15 minutes" in game.type(FREE)
    game.type(FREE, FREE)
    assert len(server.calls) == 1


def test_the_same_command_twenty_times_with_a_flaky_model(with_model, play, server):
    answers = cycle(["Quite so.", Page(529), "The door opens.", Says("Well", "drop"), "Yes."])
    server.speech = lambda call: next(answers)
    game, offline = with_model(), play()
    for each in (game, offline):
        each.type("east", "read the logs")
    for _ in range(20):
        assert "Noted: The outside sensors" in game.type("undo", "read the logs")
        assert game.hash == offline.hash
    assert len(server.calls) == 21
