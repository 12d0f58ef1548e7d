import json

import pytest

from tests.player import TO_SUCCESS

FIELDS = (
    "turn actions text ask options by hint error room phase flags inventory ending hash saved"
    " seat waiting"
)


@pytest.fixture
def talk(bunker):
    """The replies to some requests, the opening first. A string is sent as it is."""

    def run(*requests, args=("play",)):
        lines = [each if isinstance(each, str) else json.dumps(each) for each in requests]
        done = bunker(*args, "--json", input="".join(f"{line}\n" for line in lines))
        assert (done.returncode, "Traceback" in done.stderr) == (0, False)
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        assert len(replies) == len(requests) + 1
        assert all(reply.keys() >= set(FIELDS.split()) for reply in replies)
        return replies

    return run


def test_a_game_is_won_then_resumed_and_undone(talk):
    replies = talk(*({"text": line} for line in TO_SUCCESS))
    assert replies[1]["actions"] == [
        {"verb": "go", "target": "control_room", "intent": None, "ok": True}
    ]
    assert (replies[1]["by"], replies[-2]["by"]) == ("grammar", "words")
    assert all(reply["saved"] for reply in replies)
    opening, undone = talk({"text": "undo"}, args=("resume",))
    assert (opening["ending"], opening["hash"]) == ("success", replies[-1]["hash"])
    assert (undone["actions"], undone["hash"]) == ([], replies[-2]["hash"])


def test_an_observation_holds_the_panes_and_changes_nothing(talk):
    _, walked, observed, wrong = talk({"text": "east"}, {"observe": True}, {"observe": 1})
    seen = observed["observation"]
    assert (walked["observation"], observed["hash"]) == (None, walked["hash"])
    assert [panel["title"] for panel in seen["panels"]][:3] == ["Control Room", "Map", "Notes"]
    exits = seen["panels"][0]["blocks"][-1]
    assert (exits["kind"], exits["links"][0]["action"]["target"]) == ("links", "living_quarters")
    assert seen["features"]["room.control_room"] == 1
    assert '"observe"' in wrong["error"]


def test_an_observation_is_that_of_the_seat_named(talk):
    args = ("play", "last-lift", "--seed", "1", "--seat", "strategist,survivor")
    _, own, other = talk(
        *({"observe": True, "seat": s} for s in ("survivor", "mediator")), args=args
    )
    assert own["observation"]["features"]["seat.survivor"] == 1
    assert (other["observation"], "do not hold" in other["error"]) == (None, True)


def test_the_reward_comes_once_the_game_is_over(talk):
    won = talk(*({"text": line} for line in (*TO_SUCCESS, "go outside")))
    assert [reply["reward"] for reply in won[-2:]] == [None, 1]
    assert talk({"action": {"verb": "say", "intent": "give_up"}})[-1]["reward"] == 0


def test_parse_and_legal_change_nothing(talk):
    opening, parsed, asks, legal, yes = talk(
        {"parse": "e. read logs"}, {"parse": "I give up"}, {"legal": True}, {"text": "yes"}
    )
    assert [action["target"] for action in parsed["actions"]] == ["control_room", "sensor_logs"]
    assert "ok" not in parsed["actions"][0]
    assert (asks["ask"], asks["options"][0]["intent"]) == ("confirm", "give_up")
    assert {"verb": "go", "target": "control_room", "intent": None} in legal["options"]
    assert parsed["hash"] == asks["hash"] == legal["hash"] == opening["hash"]
    assert yes["ending"] is None


def test_a_question_holds_what_was_done_before_it_and_a_valid_action(talk):
    _, asked = talk({"text": "go east. I give up"})
    assert (asked["ask"], [a["verb"] for a in asked["actions"]]) == ("confirm", ["go"])
    assert talk({"action": asked["options"][0]})[1]["ending"] == "resignation"


def test_a_bad_request_gets_an_error_and_play_goes_on(talk):
    bad = [
        *("", "nonsense", "[1]", "7", '"text"', "{}", "[" * 100_000, "x" * 3_000_000),
        *({"text": 5}, {"text": "a", "legal": True}, {"legal": False}, {"text": "x" * 2_001}),
        *({"action": "go"}, {"action": {"verb": 1}}, {"action": {"verb": "go", "to": "east"}}),
        {"action": {"verb": "look", "args": {"n": 1.5}}},
        {"action": {"verb": "look", "seat": "2"}},
        {"action": {"verb": "say", "words": "x" * 9_000}},
        {"parse": "wait. " * 21},
    ]
    *replies, last = talk(*bad, '\ufeff{"text": "EAST \\ud800"}\r')
    assert all(reply["error"] and reply["turn"] == 0 for reply in replies[1:])
    assert (last["error"], last["room"]) == (None, "control_room")


def test_an_action_that_the_world_does_not_know_is_a_refused_turn(talk):
    actions = [{"verb": "fly"}, {"verb": "take", "target": "moon"}, {"verb": "say", "intent": "x"}]
    replies = talk(*({"action": action} for action in actions), args=("play", "--no-save"))
    assert [(r["turn"], r["actions"][0]["ok"]) for r in replies[1:]] == [
        (1, False),
        (2, False),
        (3, False),
    ]
    assert not replies[0]["saved"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_each_line_of_a_text_is_a_command(talk, end):
    text = end.join(["", "east", "", "read the logs", "west", ""])
    _, parsed, played = talk({"parse": text}, {"text": text})
    for reply in (parsed, played):
        assert [action["verb"] for action in reply["actions"]] == ["go", "examine", "go"]


def test_a_response_in_night_watch_is_its_first_line_that_is_not_empty(talk, bunker):
    text = "\r\n  \r\nAda ada@example.org\r\nSent from my bunk"
    _, reply = talk({"text": text}, args=("play", "night-watch", "--name", "w"))
    assert "were not read" in reply["text"]
    record = json.loads(bunker("report", "w", "--json", "--spoilers").stdout)
    assert record["players"][0]["name"] == "Ada"
    assert record["phase_updates"]["REGISTRATION"]["responses"]["1"] == {
        "from": "ada@example.org",
        "text": "Ada ada@example.org",
    }


@pytest.mark.parametrize("world", ["last-lift", "night-watch"])
def test_what_a_watcher_types_changes_nothing(talk, world):
    args = ("play", world, "--seat", "none", "--seed", "5")
    opening, *replies = talk({"parse": "look"}, {"text": "look"}, args=args)
    for reply in replies:
        assert (reply["hash"], reply["actions"]) == (opening["hash"], [])
        assert "You are watching" in reply["text"]


def test_a_resumed_game_leaves_the_keyboard_with_whoever_had_it(talk):
    register = {"action": {"verb": "register"}}
    *_, left = talk(register, register, args=("play", "night-watch", "--seat", "2", "--seat", "5"))
    assert (left["seat"], left["waiting"]) == ("5", ["2", "5"])
    (opening,) = talk(args=("resume",))
    assert (opening["seat"], opening["hash"]) == ("5", left["hash"])


def test_an_actions_words_have_the_limit_of_a_line(talk):
    _, past, at = talk(*({"action": {"verb": "say", "words": "x" * n}} for n in (2001, 2000)))
    assert "2,000" in past["error"]
    assert (past["turn"], at["turn"]) == (0, 1)


def test_a_line_with_a_slash_is_never_speech(talk):
    lines = ("east", "/undo 2", "/ undo", "/again please", "/oops my mistake", "/UNDO")
    _, _, *refused, undone = talk(*({"text": line} for line in lines))
    for reply in refused:
        assert (reply["turn"], "alone on the line" in reply["error"]) == (1, True)
    assert undone["turn"] == 0
