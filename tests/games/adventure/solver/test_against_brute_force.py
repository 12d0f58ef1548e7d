"""The solver must say of a small world just what typing every line in every state shows."""

import os
from itertools import count, product

import pytest

from bunker_tui.client.walkthrough import Typist
from bunker_tui.files.schema import dotted
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.reasons import rule_key
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.typeable import Typeable
from tests.games.adventure.solver.brute_force import BruteForce, is_plainly_large, key_of
from tests.games.adventure.solver.small_worlds import ROOMS, Drawing, Furnished, loaded
from tests.player import parser_for

WORLDS = int(os.environ.get("SMALL_WORLDS", "20"))
MOST_STATES = int(os.environ.get("SMALL_WORLD_STATES", "100"))


def small_world(drawing, number):
    """The first of this number's series that is small enough, and has something to search."""
    seeds = count(number * 1000)
    while True:
        world = loaded(document := drawing(next(seeds)).document())
        if is_plainly_large(world, MOST_STATES):
            continue
        brute = BruteForce(world, document, MOST_STATES)
        if brute.whole and len(brute.states) > 10:
            spared = BruteForce(world, document, 10**6, sparing=True) if brute.timers else brute
            return world, brute, {start: brute.unintended(start, spared) for start in brute.starts}


def played(world, route):
    state = world.rules.start(route.setup)
    for action in route.actions:
        state, _ = world.rules.execute(state, action)
    return state


def reported(proof, words):
    return {problem.where for problem, _ in proof.findings if words in problem.message}


@pytest.mark.parametrize(
    ("drawing", "number"),
    [*product([Drawing], range(WORLDS)), *product([Furnished], range(WORLDS // 2))],
)
def test_the_solver_agrees_with_brute_force(drawing, number):
    world, brute, unintended = small_world(drawing, number)
    typist = Typist(world, parser_for(world))
    proof = world.guide.prove(typist.can_type)
    assert proof.complete
    assert_same_states(world, brute, unintended, proof, typist)
    assert_same_parts_out_of_reach(world, brute, proof, typist)
    assert_same_way_into_a_dead_end(world, brute, unintended, proof)
    assert_hints_win_wherever_that_is_possible(world, brute, typist)


def assert_same_states(world, brute, unintended, proof, typist):
    states = dead_ends = mistakes = 0
    for start in brute.starts:
        tracer = Tracer(world.rules, [brute.states[start]])
        row = Model(tracer, Typeable(tracer, typist.can_type)).variables.row
        reached = brute.reached_from([start])
        dead = {row(brute.states[number]) for number in reached & brute.dead_ends()}
        assert dead.isdisjoint(row(brute.states[number]) for number in reached & brute.winnable())
        states += len({row(brute.states[number]) for number in reached})
        dead_ends += len(dead)
        mistakes += len({row(brute.states[number]) for number in unintended[start]})
    assert (proof.states, proof.dead_ends) == (states, mistakes)
    assert proof.intended_losses == dead_ends - mistakes


def assert_same_parts_out_of_reach(world, brute, proof, typist):
    assert set(proof.endings) == {state.ending for state in brute.states} - {None}
    for ending, route in proof.endings.items():
        assert played(world, route).ending == ending
        assert all(line.is_understood for line in typist.walkthrough(route))
    unvisited = set(ROOMS).difference(*(state.visited for state in brute.states))
    assert reported(proof, "never get here") == {f"rooms.{room}" for room in unvisited}
    idle = set(range(len(world.rules.book.rules))) - brute.fired
    places = {dotted(rule_key(world.rules.book, number)) for number in idle}
    assert reported(proof, "can never fire") == places


def assert_same_way_into_a_dead_end(world, brute, unintended, proof):
    routes = [route for problem, route in proof.findings if "dead end" in problem.message]
    dead = brute.dead_ends()
    fair = [start for start in brute.starts if start not in dead]
    assert bool(routes) == any(unintended[start] for start in fair)
    assert bool(reported(proof, "game can't be won")) == (len(fair) < len(brute.starts))
    for route in routes:
        assert brute.numbers[key_of(played(world, route))] in set().union(*unintended.values())
    if (
        routes
        and not any(rule.intended_loss for rule in brute.book.rules)
        and not brute.book.has_chance
    ):
        start = brute.numbers[key_of(world.rules.start(routes[0].setup))]
        assert len(routes[0].actions) == brute.distance(start, dead)


def assert_hints_win_wherever_that_is_possible(world, brute, typist):
    winnable = brute.winnable()
    for number in range(0, len(brute.states), 1 + len(brute.states) // 12):
        state = brute.states[number]
        for _ in range(20 * len(brute.states)):
            if (action := world.guide.advise(state, typist.can_type).action) is None:
                break
            assert typist.line(world.rules.view(state, "player"), action).is_understood
            state, _ = world.rules.execute(state, action)
        assert action is None
        if not brute.book.has_chance:
            assert (state.ending == "won") == (number in winnable)
        assert state.ending == "won" or brute.numbers[key_of(state)] not in winnable
