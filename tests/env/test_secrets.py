"""An observation never changes with a secret that its seat doesn't know.

Most tests play to a random point, and there change the secrets in a copy of the state.
"""

from copy import copy, deepcopy
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.games.last_lift.layout import lay_out
from bunker_tui.games.last_lift.state import LiftMove, Note
from bunker_tui.games.last_lift.terms import LiftVerb
from bunker_tui.games.night_watch.moves import Finding
from bunker_tui.games.night_watch.roles import EVIL, MoveType, Role
from tests.env.playing import play_at_random, shared_env

examples = settings(max_examples=15, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 10**6)


def played(world, seed, steps):
    env = shared_env(world)
    for _ in play_at_random(env, seed, steps):
        pass
    return env._episode


def given_to(game, seat, state):
    """All that the seat's agent would get, were the game in this state."""
    game = copy(game)
    game.state, game._observed, game._rules = state, {}, {}
    return {key: it.tolist() for key, it in game.observe(seat).items()}, game.info(seat)


def with_other_roles(state, me, chance):
    """The same public game, with what the seat can't know dealt afresh."""
    roles = list(state.deal.roles)
    is_evil = roles[me - 1] in EVIL
    unknown = [
        at for at, role in enumerate(roles) if at != me - 1 and not (is_evil and role in EVIL)
    ]
    for at, role in zip(
        unknown, chance.sample([roles[at] for at in unknown], len(unknown)), strict=True
    ):
        roles[at] = role
    deal = state.deal._replace(roles=tuple(roles), decoy=chance.randint(1, len(roles)))
    if roles[me - 1] is not Role.MIMIC:
        deal = deal._replace(bluffs=tuple(chance.sample(list(Role), 3)))
    own = str(me)
    phases = [
        phase._replace(
            responses={seat: move for seat, move in phase.responses.items() if seat == own},
            findings={s: it if s == own else Finding(number=2) for s, it in phase.findings.items()},
            poisoned=chance.randint(1, len(roles)),
            deeds=(),
        )
        for phase in state.phases
    ]
    whispers = {
        at: move if me in (move.by, *move.to) else move._replace(verb=MoveType.CONFESS)
        for at, move in state.whispers.items()
    }
    sealed = [
        move if move.by == me else move._replace(verb=MoveType.ABSTAIN) for move in state.sealed
    ]
    return state._replace(
        deal=deal,
        phases=tuple(phases),
        whispers=whispers,
        sealed=tuple(sealed),
        seed=chance.getrandbits(30),
    )


@examples
@given(seeds, st.integers(7, 150), seeds)
def test_night_watch(seed, steps, other):
    game = played("night-watch", seed, steps)
    for seat in game.moves if game.to_move else ():
        changed = with_other_roles(game.state, int(seat), Random(other))
        assert given_to(game, seat, changed) == given_to(game, seat, game.state)


def with_other_secrets(schema, state, me, chance):
    changed = deepcopy(state)
    changed.seed = chance.getrandbits(30)
    future = lay_out(schema, changed.seed, state.capacity).layout.threats * 2
    changed.layout = state.layout._replace(
        answers={clue: chance.randrange(3) for clue in state.layout.answers},
        threats=state.layout.threats[: state.round] + future[: state.left - 1],
    )
    changed.people[me].robbers = ()
    for seat, person in changed.people.items():
        if seat != me:
            person.notes = {clue: Note(me, chance.randrange(3)) for clue in person.notes}
            person.stress, person.suspicion = chance.randrange(9), {me: chance.randrange(9)}
            person.trust |= {third: chance.randint(-5, 5) for third in person.trust if third != me}
            if seat in changed.sealed:
                changed.sealed[seat] = LiftMove(LiftVerb.SIPHON, me)
    changed.matters = tuple(
        it if me in it.seats else it._replace(bluff=not it.bluff) for it in changed.matters
    )
    return changed


@examples
@given(seeds, st.integers(0, 60), seeds)
def test_last_lift(seed, steps, other):
    game = played("last-lift", seed, steps)
    for seat in game.moves if game.to_move else ():
        changed = with_other_secrets(game._world.rules.schema, game.state, seat, Random(other))
        assert given_to(game, seat, changed) == given_to(game, seat, game.state)


@examples
@given(seeds, st.integers(0, 40), seeds)
def test_what_lies_in_a_room_that_has_not_been_seen(seed, steps, other):
    game = played("relay", seed, steps)
    queries, state, chance = game._world.rules.queries, game.state, Random(other)
    unseen = [room for room in queries.rooms if room not in state.visited]
    moved = {
        name: chance.choice(unseen)
        for name, thing in queries.things.items()
        if thing.portable and queries.place(state, name) in unseen
    }
    changed = state._replace(places={**state.places, **moved})
    assert moved
    assert given_to(game, "player", changed) == given_to(game, "player", state)


@examples
@given(seeds, seeds, seeds)
def test_two_deals_tell_the_same_story_until_the_roles_are_given_out(seed, other, moves):
    stories = []
    for each in (seed, other):
        env = shared_env("night-watch")
        env.reset(seed=each)
        for _ in range(moves % 6):
            env.step({"verb": "register"})
        stories.append(env.infos)
    assert stories[0] == stories[1]


@examples
@given(seeds)
def test_a_sealed_choice_is_no_news_to_the_others(seed):
    env, stories = shared_env("last-lift"), []
    for move in ({"verb": "wait"}, {"verb": "siphon", "target": "mediator"}, {"verb": "search"}):
        env.reset(seed=seed)
        env.step(move)
        if not env.infos["strategist"]["refusal"]:
            stories.append((env.infos["mediator"], env.infos["survivor"]))
    assert len(stories) > 1
    assert all(story == stories[0] for story in stories)


def test_the_seed_is_not_told_since_it_foretells_every_secret():
    for world in ("last-lift", "night-watch"):
        env = shared_env(world)
        env.reset(seed=987654)
        assert "987654" not in str(env.infos)


def test_a_secret_of_the_seats_own_does_change_its_observation():
    game = played("night-watch", 1, 10)
    changed = with_other_roles(game.state, 1, Random(0))
    others = [seat for seat in game.moves if seat != "1"]
    assert any(given_to(game, it, changed) != given_to(game, it, game.state) for it in others)
