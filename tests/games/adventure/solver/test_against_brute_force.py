"""The solver must say of a small world just what trying every action in every state shows."""

import os
from itertools import count

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.tracing import Tracer
from tests.games.adventure.solver.small_worlds import ROOMS, BruteForce, Drawing, loaded

WORLDS = int(os.environ.get("SMALL_WORLDS", "20"))
MOST_STATES = int(os.environ.get("SMALL_WORLD_STATES", "100"))


def small_world(number):
    """The first of this number's series that is small enough, and has something to search."""
    worlds = (loaded(Drawing(seed).document()) for seed in count(number * 1000))
    searched = ((world, BruteForce(world, MOST_STATES)) for world in worlds)
    return next((w, brute) for w, brute in searched if brute.whole and len(brute.states) > 10)


def played(world, state, actions):
    for action in actions:
        state, _ = world.rules.execute(state, action)
    return state


def reported(proof, words):
    return {problem.where for problem, _ in proof.findings if words in problem.message}


@pytest.mark.parametrize("number", range(WORLDS))
def test_the_solver_agrees_with_brute_force(number):
    world, brute = small_world(number)
    proof = world.guide.prove()
    assert proof.complete
    assert_same_states(world, brute, proof)
    assert_same_parts_out_of_reach(world, brute, proof)
    assert_same_way_into_a_dead_end(world, brute, proof)
    assert_hints_win_wherever_that_is_possible(world, brute)


def assert_same_states(world, brute, proof):
    row = Model(Tracer(world.rules.queries), world.rules.book).variables.row
    assert proof.states == len({row(state) for state in brute.states})
    dead = {row(brute.states[number]) for number in brute.dead_ends()}
    assert proof.dead_ends == len(dead)
    assert dead.isdisjoint(row(brute.states[number]) for number in brute.winnable())


def assert_same_parts_out_of_reach(world, brute, proof):
    assert set(proof.endings) == {state.ending for state in brute.states} - {None}
    for ending, actions in proof.endings.items():
        assert played(world, brute.states[0], actions).ending == ending
    unvisited = set(ROOMS).difference(*(state.visited for state in brute.states))
    assert reported(proof, "never get here") == {f"rooms.{room}" for room in unvisited}
    rules = enumerate(world.rules.book.rules, 1)
    idle = {f"rule[{number}]" for number, rule in rules if id(rule) not in brute.fired}
    assert reported(proof, "can never fire") == idle


def assert_same_way_into_a_dead_end(world, brute, proof):
    ways = [way for problem, way in proof.findings if "dead end" in problem.message]
    dead = brute.dead_ends()
    assert bool(ways) == bool(dead and brute.winnable())
    if ways:
        assert len(ways[0]) == min(brute.depths[number] for number in dead)
    for way in ways:
        state = played(world, brute.states[0], way)
        assert state._replace(turn=0, said=brute.states[0].said) in [brute.states[n] for n in dead]


def assert_hints_win_wherever_that_is_possible(world, brute):
    winnable = brute.winnable()
    for number in range(0, len(brute.states), 1 + len(brute.states) // 12):
        state = brute.states[number]
        for _ in brute.states:
            action = world.guide.advise(state).action
            if not isinstance(action, Action):
                break
            state = played(world, state, [action])
        assert action is None
        assert (state.ending == "won") == (number in winnable)
