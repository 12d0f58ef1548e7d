"""A reply holds only what its seat knows, and a request reaches the seat that it names."""

import json

import pytest


@pytest.fixture
def ask(bunker):
    """The replies to some requests, without the opening."""

    def run(args, *requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        done = bunker("play", *args.split(), "--json", "--no-save", input=lines)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()][1:]

    return run


def act(seat, verb, target=None):
    return {"action": {"verb": verb, "target": target, "seat": seat}}


def test_the_next_seats_reply_holds_nothing_of_a_poisoning(ask):
    registering = act("2", "register"), act("1", "register")
    *_, reply = ask("night-watch --seed 10 --seat 1,2", *registering, act("1", "poison", "3"))
    assert reply["seat"] == "2" and reply["error"] is None
    assert reply["actions"] == [] and "poison" not in reply["text"].lower()


def test_a_refusal_is_told_to_the_seat_that_was_refused(ask):
    registered, again = ask("night-watch --seed 10 --seat 1,2", *[act("1", "register")] * 2)
    assert registered["seat"] == "2"
    assert (again["seat"], again["actions"][0]["ok"]) == ("1", False)


def test_the_next_seats_reply_holds_nothing_of_a_sealed_move(ask):
    (reply,) = ask("last-lift --seed 3 --seat mediator,survivor", {"text": "search"})
    assert reply["actions"] == [] and "> search" not in reply["text"]


def test_what_the_rules_refuse_is_not_listed_as_legal(play):
    game = play("relay")
    game.type("south", "north", "north")
    listed = {(action.verb, action.target) for action in game.legal}
    assert ("examine", "handset") in listed and ("drop", "handset") not in listed
    assert not game.act("drop", "handset")


def test_a_seat_on_any_request_picks_that_seat(ask):
    requests = [{"legal": True}, {"parse": "Robin"}, {"text": "Robin"}, {"legal": True}]
    replies = ask("night-watch --seed 3 --seat 1,4", *(it | {"seat": 4} for it in requests))
    assert [reply["seat"] for reply in replies] == ["4"] * 4
    assert replies[0]["options"] and replies[2]["actions"][0]["ok"]
    assert replies[3]["options"] == []


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"legal": True, "seat": "4"}, 'You do not hold the seat "4"'),
        ({"legal": True, "seet": "1"}, 'Did you mean "seat"?'),
        ({"text": "Robin", "seat": ["1"]}, '"seat" is text'),
        (act("2", "register") | {"seat": "1"}, "its action is not"),
    ],
)
def test_a_wrong_seat_or_key_is_an_error_and_takes_no_turn(ask, request_, cause):
    before, reply = ask("night-watch --seed 3 --seat 1,2", {"legal": True}, request_)
    assert cause in (reply["error"] or "") and reply["hash"] == before["hash"]


def test_one_persons_role_is_out_of_sight_on_a_tall_terminal(terminal):
    screen = terminal("play", "night-watch", "--seat", "1,2", "--seed", "3", "--plain", rows=100)
    screen.wait_for("Press Enter to hide")
    screen.send("\r")
    screen.wait_for("Pass the keyboard")
    hidden = screen.output.partition(b"Press Enter to hide")[2].partition(b"Pass the keyboard")[0]
    assert hidden.count(b"\n") >= 100
