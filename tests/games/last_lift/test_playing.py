"""A person in one seat: the menu, questions, the panes, and saving."""

import json

import pytest

from bunker_tui.files.errors import BunkerError
from bunker_tui.narrator.plain import panels_text
from tests.games.last_lift.scenario import MEDIATOR, SEATS, Scenario, setup, world

# The Mediator has the fuse and the second number, Stratton the first and Suvi the third.
KEYPAD = 24


@pytest.fixture
def medina(play):
    return play("last-lift", seed=KEYPAD, seats=MEDIATOR)


def as_the_bot(player):
    player.reply = player.session.act(world().bot(player.view, player.session.match.setup.seed))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("look", "first number (Stratton knows)"),
        ("inventory", "You hold the fuse."),
        ("how much air have I got?", "Your air is 8 of 8."),
        ("what does the crowbar do?", "It is in the store."),
        ("who is Suvi", "pipe fitter"),
        ("what's in the store?", "the crowbar (wins fights"),
        ("who has the third number?", "Third number: Suvi knows."),
        ("how do I win?", "The lift makes one trip"),
        ("what is stress", "From 5 up"),
    ],
)
def test_a_question_is_answered_and_takes_no_time(medina, line, answer):
    assert answer in medina.type(line)
    assert (medina.view.round, medina.view.waiting) == (1, (MEDIATOR,))


def test_a_refusal_says_why_and_takes_no_time(medina):
    assert "below 70% power" in medina.type("start the lift")
    assert "You don't have the crowbar" in medina.type("give Suvi the crowbar")
    assert medina.view.round == 1


@pytest.mark.parametrize("seat", SEATS)
def test_a_game_is_played_to_its_end_by_numbers_alone(play, seat):
    player = play("last-lift", seed=11, seats=seat, options={"capacity": "2"})
    for _ in range(80):
        player.type("yes" if player.ask == "confirm" else "1")
        assert all(each.outcome.ok for each in player.reply.moves)
        if player.view.over:
            break
    assert player.view.ending.wins == (seat in player.view.survivors)


@pytest.mark.parametrize("seat", SEATS)
def test_a_game_is_played_to_its_end_by_hints_alone(play, seat):
    player = play("last-lift", seed=3, seats=seat)
    assert "The lift still needs" in player.type("hint")
    for _ in range(80):
        if player.view.over:
            break
        hint = world().presenter.hint(player.view)
        assert "{" not in "".join(hint)
        view = player.view
        player.type(hint.command)
        assert world().presenter.label(view, player.actions[0]).startswith(hint.command)
    assert player.view.over


def test_a_hint_never_tells_a_person_to_freeze_or_to_give_up():
    game = Scenario().play(by="")
    game["strategist"].stress = 9
    assert game.rate("strategist", "overthink") == 0
    game.skip_to(5).equip("survivor").play(survivor="escape")
    game[MEDIATOR].trust["survivor"] = 100
    assert game.rate(MEDIATOR, "rush") == 100


def test_when_two_think_of_the_same_trade_it_is_made_once():
    game = Scenario().play(
        mediator="offer survivor clue-c clue-b", survivor="offer mediator clue-b clue-c"
    )
    game.play(survivor="accept")
    assert (game.state.round, game.kinds().count("traded")) == (2, 1)
    assert "too late" not in game.told("survivor")


def test_the_panes_show_the_clock_things_and_regard(medina):
    shown = panels_text(world().presenter.panels(medina.view))
    for fact in (
        "60 min",
        "Threat:",
        "Fuse",
        "Stratton knows",
        "Suvi seems neutral",
        "your own",
    ):
        assert fact in shown


def test_the_end_tells_what_the_player_never_found_out():
    def ending(*moves):
        game = Scenario().play(survivor="lie mediator clue-c")
        for each in moves:
            game.play(mediator=each)
        assert "lied" not in game.told(MEDIATOR)
        return game.skip_to(1).play().told(MEDIATOR)

    assert "In round 1, Suvi lied to you about the third number." in ending()
    assert "never knew" not in ending("check")


def test_two_games_do_not_read_alike(play):
    def speeches(seed):
        player, said = play("last-lift", seed=seed), []
        while not player.view.over:
            as_the_bot(player)
            said += [p.text for p in player.reply.passages if p.speaker in ("Medina", "Suvi")]
        return said

    first, second = speeches(1), speeches(2)
    assert len(set(first)) > 0.9 * len(first) > 10
    assert len(set(first) & set(second)) < len(first) / 2


@pytest.mark.parametrize("options", [{}, {"capacity": "2", "learn": "survivor"}])
def test_a_game_resumed_at_every_turn_ends_as_one_that_never_stopped(play, options):
    steady = play("last-lift", seed=4, options=options)
    stopping = play("last-lift", saving=True, seed=4, options=options)
    sealed = 0
    while not steady.view.over:
        as_the_bot(steady)
        as_the_bot(stopping.resume())
        sealed += bool(stopping.session.match.state.sealed)
        assert (stopping.text, stopping.hash) == (steady.text, steady.hash)
    assert sealed > 5
    assert stopping.state == steady.state


def test_json_replies_hold_nothing_of_a_clue_that_the_seat_lacks(bunker):
    state = world().rules.start(setup(KEYPAD))
    clues = world().rules.schema.puzzle["code"].clue
    values = {clue: clues[clue].values[index] for clue, index in state.layout.answers.items()}
    requests = [{"text": "/things"}, {"legal": True}, {"action": {"verb": "inventory"}}]
    requests.append({"action": {"verb": "take", "target": "crowbar"}})
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = bunker("play", "last-lift", "--seed", KEYPAD, "--seat", MEDIATOR, "--json", input=lines)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    shown = json.dumps([reply | {"hash": ""} for reply in replies])
    assert [clue for clue, value in values.items() if f": {value} (" in shown] == ["clue-b"]
    assert {"verb": "take", "target": "crowbar"}.items() <= replies[4]["actions"][0].items()
    assert (len(replies[4]["actions"]), replies[4]["seat"]) == (1, MEDIATOR)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"options": {"capacity": "3"}}, '"capacity" is 1 or 2, not "3"'),
        ({"options": {"capacty": "2"}}, 'Did you mean "capacity"'),
        ({"options": {"learn": "medaitor"}}, 'Did you mean "mediator"'),
        ({"options": {"model": "survivor"}}, "Add --ai"),
        ({"seats": "captain"}, "strategist, mediator, survivor, none"),
    ],
)
def test_a_bad_option_or_seat_gets_a_clear_message(play, asked, message):
    with pytest.raises(BunkerError, match=message):
        play("last-lift", **asked)
