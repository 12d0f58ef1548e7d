"""The benchmark's referee passes real games, and notices doctored ones."""

import pytest

from benchmarks.last_lift import faults
from bunker_tui.games.last_lift.state import Deed
from tests.games.last_lift.scenario import SEATS, record, wild_game

BROKEN = Deed(1, "broke", "mediator", "", "survivor", "wings")


def finished(seed, capacity=1):
    *_, (_, _, state, _) = wild_game(seed, capacity)
    return record(state), state


@pytest.mark.parametrize("capacity", [1, 2])
def test_wild_games_keep_the_rules(capacity):
    assert [fault for seed in range(15) for fault in faults(*finished(seed, capacity))] == []


@pytest.mark.parametrize(
    ("doctor", "fault"),
    [
        (lambda game, _: game.update(survivors=list(SEATS)), "carried too many"),
        (
            lambda game, _: game["events"].append(game["events"][0] | {"verb": "wait"}),
            "moved twice",
        ),
        (lambda game, _: game["events"][0].update(verb="force"), "force was played"),
        (lambda game, _: game["setup"]["needs"].append("wings"), "all that the lift needs"),
        (lambda _, state: setattr(state, "history", (*state.history, BROKEN)), "not open"),
        (lambda _, state: state.holders.update(wings="survivor"), "things did not end"),
    ],
)
def test_a_doctored_game_is_noticed(doctor, fault):
    game, state = finished(1)
    doctor(game, state)
    assert any(fault in found for found in faults(game, state))
