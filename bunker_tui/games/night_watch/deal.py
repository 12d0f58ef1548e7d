"""The deal, which the seed and the number of seats decide."""

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.roles import (
    CLASSES,
    COUNTS,
    EVIL_MEET_FROM,
    GOOD,
    TOWNSFOLK,
    Role,
)
from bunker_tui.games.night_watch.state import Deal


def dealt(seed: int, seats: int) -> Deal:
    chance = Chance(seed, "deal")
    roles = chance.shuffled(
        role
        for pool, count in zip(CLASSES.values(), COUNTS[seats], strict=True)
        for role in chance.shuffled(pool)[:count]
    )
    spare = chance.shuffled(r for r in GOOD if r not in roles and r is not Role.SLEEPWALKER)
    dream = next(role for role in spare if role in TOWNSFOLK) if Role.SLEEPWALKER in roles else None
    bluffs = [role for role in spare if role is not dream][:3] if seats >= EVIL_MEET_FROM else []
    decoy = chance.pick([seat for seat, role in enumerate(roles, 1) if role in GOOD])
    return Deal(tuple(roles), decoy, dream, tuple(bluffs))
