"""What holds in every game, however it is played."""

import tomllib
from dataclasses import replace
from itertools import permutations

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.engine.action import Action
from bunker_tui.engine.hashing import state_hash, view_hash
from bunker_tui.engine.outcome import WATCHER
from bunker_tui.games.last_lift.terms import LiftVerb
from bunker_tui.games.last_lift.verbs import WORDS
from tests.games.last_lift.scenario import (
    CLUES,
    MEDIATOR,
    SEATS,
    STRATEGIST,
    Scenario,
    schema,
    setup,
    told,
    wild_game,
    world,
)

RULES, PRESENTER = world().rules, world().presenter
DISGUISES = {"share": "lie", "offer": "bluff", "accept": "cheat", "search": "check"}


def for_games(count):
    def decorate(test):
        games = given(seed=st.integers(0, 2**32), capacity=st.sampled_from([1, 2]))
        return settings(max_examples=count, deadline=None, derandomize=True)(games(test))

    return decorate


def perceived(state, seat, events=()):
    """All that a seat is given: its view and hash, panes, menu, legal actions, prompt and log."""
    view = RULES.view(state, seat)
    shown = (PRESENTER.panels, PRESENTER.menu, PRESENTER.briefing, RULES.legal, view_hash)
    return [view, *(show(view) for show in shown), told(events, seat)]


def steps(seed, capacity):
    """Each state in which nothing is sealed yet, the actions made in it, and the next such.

    Free words take effect in the order said, so a step that has one in its midst is left out."""
    actions = []
    for state, action, after, _ in wild_game(seed, capacity):
        if not state.sealed:
            first, actions, spoken = state, [], False
        actions.append(action)
        spoken |= action.verb in WORDS or bool(state.proposals)
        if not after.sealed and not spoken:
            yield first, actions, after


def resolved(state, actions):
    """The state and events after them, or None if one is refused."""
    events = []
    for action in actions:
        state, outcome = RULES.execute(state, action)
        if not outcome.ok:
            return None
        events += outcome.events
    return state, events


@for_games(40)
def test_capacity_holds_and_nothing_is_held_twice(seed, capacity):
    for before, _, state, _ in wild_game(seed, capacity):
        views = [RULES.view(state, seat) for seat in SEATS]
        held = [thing for view in views for thing in view.inventory]
        stored = [thing for thing, place in views[0].places.items() if place == "store"]
        assert len(held + stored) == len({*held, *stored})
        assert state.holders.keys() == before.holders.keys()
        assert all(0 <= view.air <= 8 for view in views)
        assert all(0 <= trust <= 100 for view in views for trust in view.trust.values())
        assert len(set(state.survivors)) == (capacity if state.ended == "escape" else 0)
    assert state.ended
    assert state.round <= state.layout.rounds


@for_games(12)
def test_sealed_choices_resolve_the_same_in_any_order(seed, capacity):
    for state, actions, after in steps(seed, capacity):
        for order in permutations(actions):
            reached = state
            for action in order:
                reached, _ = RULES.execute(reached, action)
            assert reached == after


@for_games(5)
def test_a_sealed_choice_shows_only_that_it_was_made(seed, capacity):
    for state, action, after, outcome in wild_game(seed, capacity):
        if action.seat in state.sealed or action.seat not in after.sealed:
            continue
        legal = RULES.legal(RULES.view(state, action.seat))
        other, events = resolved(state, [each for each in legal if each.verb not in WORDS][-1:])
        for seat in set(SEATS) - {action.seat}:
            assert perceived(other, seat, events) == perceived(after, seat, outcome.events)


@for_games(8)
def test_nothing_depends_on_a_clue_that_the_seat_has_not_learned(seed, capacity):
    turns = list(wild_game(seed, capacity))
    start, seat = turns[0][0], SEATS[seed % 3]
    clue = next(clue for clue in CLUES if clue not in start.people[seat].notes)
    values = schema().puzzle[start.layout.puzzle].clue[clue].values
    answer = (start.layout.answers[clue] + 1) % len(values)
    twin = start.copy(*SEATS)
    twin.layout = twin.layout._replace(answers=twin.layout.answers | {clue: answer})
    for person in twin.people.values():
        if clue in person.notes:
            person.notes[clue] = person.notes[clue]._replace(value=answer)
    assert told(RULES.opening(twin), seat) == told(RULES.opening(start), seat)
    for _, action, after, outcome in turns:
        twin, events = resolved(twin, [action])
        if any(deed.kind == "learned" and deed.item == clue for deed in after.logs[seat]):
            assert RULES.view(twin, seat) != RULES.view(after, seat)
            break
        assert perceived(twin, seat, events) == perceived(after, seat, outcome.events)


@for_games(15)
def test_a_bystander_cannot_tell_a_lie_from_the_truth(seed, capacity):
    for state, actions, _ in steps(seed, capacity):
        for honest in (action for action in actions if action.verb in DISGUISES):
            sly = [replace(a, verb=DISGUISES[a.verb]) if a is honest else a for a in actions]
            outcomes = [resolved(state, actions), resolved(state, sly)]
            if outcomes[1] is None or any(_comes_out(state, after) for after, _ in outcomes):
                continue
            partner = state.matters[0].seats[0] if honest.verb == "accept" else honest.target
            for seat in set(SEATS) - {honest.seat, partner}:
                first, second = (perceived(after, seat, events) for after, events in outcomes)
                assert first == second


def _comes_out(before, after):
    """Whether a clue was put to the test, or copied, so that its truth had an effect."""
    tests = ("exposed", "mistaken", "peeked", "failed", "started", "cornered")
    return any(deed.kind in tests for deed in after.history[len(before.history) :])


def test_the_target_of_a_lie_sees_only_another_value():
    views = [
        Scenario().play(survivor=f"{verb} mediator clue-c").view(MEDIATOR)
        for verb in ("share", "lie")
    ]
    assert views[0].notes["clue-c"].value != views[1].notes["clue-c"].value
    first, second = (replace(v, notes={}, log=[d._replace(amount=0) for d in v.log]) for v in views)
    assert first == second


def test_a_victim_cannot_tell_which_of_two_absentees_was_the_thief():
    for left in (10, 9, 8):
        games = [
            Scenario().skip_to(left).play(mediator="take mask", **moves)
            for moves in (
                {"strategist": "steal mediator fuse", "survivor": "search"},
                {"strategist": "search", "survivor": "steal mediator fuse"},
            )
        ]
        assert games[0].state.holders["fuse"] == STRATEGIST
        first, second = (perceived(game.state, MEDIATOR, game.events) for game in games)
        assert first == second


@for_games(6)
def test_a_state_survives_being_written_as_toml(seed, capacity):
    for _, _, state, _ in list(wild_game(seed, capacity))[seed % 4 :: 4]:
        restored = RULES.restore(tomllib.loads(tomli_w.dumps(RULES.delta(state))), setup())
        assert restored == state
        assert state_hash(RULES.delta(restored)) == state_hash(RULES.delta(state))


@for_games(10)
def test_every_wording_has_its_facts_filled_in(seed, capacity):
    for _, _, _, outcome in wild_game(seed, capacity):
        assert not any("{" in told(outcome.events, seat) for seat in (*SEATS, WATCHER))


NAMES = st.sampled_from(
    [None, "", "nonsense", "store", "fuse", "mask", "sip", "air", "backing", *SEATS, *CLUES]
)
STATES = [state for seed in (1, 2) for state, *_ in wild_game(seed, seed)]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(
    st.sampled_from(range(len(STATES))),
    st.builds(
        Action,
        st.sampled_from([*map(str, LiftVerb), "dance"]),
        target=NAMES,
        second=NAMES,
        args=st.dictionaries(st.sampled_from(["give", "by"]), NAMES | st.integers() | st.just([])),
        seat=st.sampled_from([*SEATS, WATCHER]),
    ),
)
def test_any_action_is_taken_or_refused_and_a_refusal_changes_only_the_turn(index, action):
    state = STATES[index]
    before = RULES.delta(state)
    after, outcome = RULES.execute(state, action)
    assert RULES.delta(state) == before
    assert "{" not in told(outcome.events, action.seat)
    PRESENTER.label(RULES.view(state, action.seat), action)
    if not outcome.ok and action.seat in SEATS:
        after.people[action.seat].turns -= 1
        assert after == state
