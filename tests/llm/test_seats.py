"""A model in the group games: holding a seat, reading lines and wording speech."""

from itertools import cycle
from random import Random

import pytest

from bunker_tui.client.replay import Replay
from bunker_tui.match import model_seats
from bunker_tui.storage.journal import read_journal
from bunker_tui.storage.records import Turn
from tests.llm.server import Page, picks
from tests.player import Player

TABLES = {"last-lift": {"model": "mediator"}, "night-watch": {"model": "2", "seats": "5"}}


@pytest.fixture(params=TABLES)
def world(request):
    return request.param


@pytest.fixture
def watch(with_model, world):
    request = {"seed": 4, "seats": "none", "options": TABLES[world]}
    return lambda: with_model(world, saving=True, request=request)


def journal(game):
    return game.session.match.recording.writer.slot.journal


def movers(game, seat):
    turns = [it for it in read_journal(journal(game)).entry.values() if isinstance(it, Turn)]
    return [turn.by for turn in turns if turn.action.seat == seat]


def any_move(seed=0):
    chance = Random(seed)
    return lambda call: picks(chance.choice(list(call.data["actions"])))


def test_a_model_plays_a_seat_to_the_end_and_the_game_replays(watch, server, world):
    server.choice = any_move()
    game = watch()
    assert game.view.over and server.calls
    assert movers(game, TABLES[world]["model"]) == ["model"] * len(server.calls)
    assert Replay(journal(game)).first_difference() is None


def test_an_illegal_or_missing_answer_falls_back_to_the_bot(watch, server, world):
    answers = cycle([any_move(), lambda call: picks("do:fly"), any_move(), lambda call: Page(500)])
    server.choice = lambda call: next(answers)(call)
    game = watch()
    assert movers(game, TABLES[world]["model"])[:4] == ["model", "fallback"] * 2
    assert game.view.over and "A bot moves in its place" in game.text
    assert Replay(journal(game)).first_difference() is None


def test_a_model_that_never_answers_leaves_the_game_to_the_bots(watch, play, server, world):
    server.choice = Page(529)
    game = watch()
    options = {key: value for key, value in TABLES[world].items() if key != "model"}
    bots = play(world, seed=4, seats="none", options=options)
    story = [passage for passage in game.reply.passages if passage.style != "notice"]
    assert story == bots.reply.passages and len(game.reply.passages) == len(story) + 1
    assert set(movers(game, TABLES[world]["model"])) == {"fallback"}


def test_a_seat_is_told_its_own_view_and_nothing_else(with_model, server, world):
    """That a view holds no secret is shown by each game's own tests."""
    seat, game, asked = TABLES[world]["model"], None, []

    def answer(call):
        if game:
            asked.append((call.data, game.session.match.state))
        return any_move()(call)

    server.choice = answer
    game = with_model(world, request={"seed": 4, "options": TABLES[world]})
    for _ in range(4):
        game.session.act(game.session.client.seat.legal()[0])
    rules, presenter = game.session.world.rules, game.session.world.presenter
    assert asked
    for data, state in asked:
        view = rules.view(state, seat)
        assert data.pop("facts") == list(presenter.briefing(view).facts)
        labels = [presenter.label(view, action) for action in rules.legal(view)]
        assert list(data.pop("actions").values()) == labels and not data


def test_a_game_with_a_model_in_a_seat_stops_saved_and_can_go_on(watch, server, saves, monkeypatch):
    monkeypatch.setattr(model_seats, "monotonic", lambda: 60 * 11 * len(server.calls))
    server.choice = any_move()
    game = watch()
    assert len(server.calls) == 3 and not game.view.over
    assert "stops after 30 minutes" in game.text and game.session.match.recording.name in game.text
    game.session.close()
    resumed = Player(saves).resume()
    resumed.session.close()
    assert resumed.view.over and "none is in use" in resumed.text


def test_a_free_line_is_read_by_the_model(with_model, server):
    server.choice = picks("do:search")
    game = with_model("last-lift", request={"seed": 3})
    game.type("time I had a rummage through those mouldy boxes")
    assert (game.reply.by, game.ask, len(server.choices)) == ("model", "confirm", 1)
    game.type("yes")
    assert game.actions[0].verb == "search"


def test_a_speech_must_name_whom_the_author_named_and_no_one_else(with_model, play, server):
    def registered(speech):
        server.speech = lambda call: "\n".join([speech, *call.data["speeches"][1:]])
        game = with_model("night-watch", request={"seed": 3})
        game.type("Robin")
        return game.text

    authored = play("night-watch", seed=3).type("Robin").split("\n")[0]
    assert "Robin" in authored
    assert authored not in registered("Do sit down, Robin.")
    assert authored in registered("Do sit down.")
    assert "looks like" not in registered("Robin, someone looks like the Coroner.")


def test_nothing_is_reworded_when_people_share_the_keyboard(with_model, server):
    game = with_model("night-watch", request={"seed": 3, "seats": "1,2"})
    game.type("Robin", "Sam")
    assert game.view.phase != "registration" and "Sam" in game.text and not server.calls
