"""How a bot changes its plan within one game, when the one that it has keeps failing."""

from collections import defaultdict
from typing import NamedTuple

from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import LiftVerb
from bunker_tui.games.last_lift.view import LiftView

PATIENCE = 2
"""The failures after which a tactic is given up."""
_COMMITMENT = 10
_DISCOURAGEMENT = 14

Tally = defaultdict[tuple[str, str], int]
"""Deeds, counted by their kind and by the other resident in them."""


class Experience(NamedTuple):
    """What a resident has done in this game, and what has been done to them."""

    did: Tally
    met: Tally
    failures: dict[str, int]
    """By tactic, in the order in which the resident tries them."""

    @property
    def tactic(self) -> str:
        """The first that has not been given up, or else the one that has failed least."""
        failures = self.failures
        return min(failures, key=lambda name: max(failures[name], PATIENCE - 1), default="")


def experience(schema: WorldSchema, view: LiftView) -> Experience:
    seat = view.seat
    did: Tally = defaultdict(int)
    met: Tally = defaultdict(int)
    own: dict[str, int] = defaultdict(int)
    rebuffs: dict[str, int] = defaultdict(int)
    for deed in view.log:
        if deed.seat == seat:
            did[deed.kind, deed.target] += 1
            own[deed.kind] += 1
        elif deed.target == seat:
            met[deed.kind, deed.seat] += 1
            rebuffs[deed.kind] += 1
    failures = dict.fromkeys(schema.resident[seat].tactics, 0)
    for name in failures:
        for kind in schema.tactic[name].failures:
            failures[name] += own[kind]
        for kind in schema.tactic[name].rebuffs:
            failures[name] += rebuffs[kind]
    return Experience(did, met, failures)


def leanings(schema: WorldSchema, so_far: Experience) -> dict[LiftVerb, int]:
    """What to add to each verb: more for the present tactic, and less for those given up."""
    present, leaning = so_far.tactic, {}
    for name, failures in so_far.failures.items():
        lean = _COMMITMENT if name == present else 0
        lean -= _DISCOURAGEMENT * failures if failures >= PATIENCE else 0
        leaning.update(dict.fromkeys(schema.tactic[name].verbs, lean))
    return leaning
