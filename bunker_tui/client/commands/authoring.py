"""Commands for someone who is writing the world that they are playing."""

from collections.abc import Iterable

from bunker_tui.engine.panels import Grid, Panel
from bunker_tui.engine.rules import MisfitError
from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import load_world
from bunker_tui.language.reading import Reading
from bunker_tui.match.match import Match
from bunker_tui.match.seat import ActionResult

_SCORES_SHOWN = 4


def debug_panel(match: Match, reading: Reading | None, moves: Iterable[ActionResult]) -> Panel:
    """The last reading and its scores, the rules that fired, and the state."""
    rows = []
    if reading:
        rows.append(("read by", str(reading.by)))
        scores = reading.scores[:_SCORES_SHOWN]
        rows += [("scores", ", ".join(f"{n} {score:.2f}" for n, score in scores))] if scores else []
    for action, outcome in moves:
        parts = (action.verb, action.target, action.second, action.intent, _flat(action.args))
        rows.append(("action", " ".join(filter(None, parts))))
        rows.append(("rule", outcome.rule or "none: the verb's usual result"))
        rows += [("refused", outcome.refusal)] if outcome.refusal else []
    rows.append(("phase", match.view(match.latest_seat).phase))
    delta = {"flags": [], **match.world.rules.delta(match.state)}
    rows += [(key, _flat(value) or "none") for key, value in delta.items() if key != "said"]
    return Panel("Debug", (Grid((), tuple(rows)),))


def reload_world(match: Match) -> str:
    """Returns a notice. A world that no longer loads, or fits, leaves the game as it was."""
    before = match.world.identity
    world = load_world(before.folder)
    if world.identity.id != before.id or type(world.rules) is not type(match.world.rules):
        raise BunkerError(f'That folder no longer holds the world "{before.id}".')
    try:
        match.change_world(world)
    except MisfitError as error:
        raise BunkerError(f"The world was not reloaded. {error}") from error
    changed = world.identity.fingerprint != before.fingerprint
    return f"Reloaded {world.identity.title}{'' if changed else ', which has not changed'}."


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_flat(item)}" for key, item in value.items())
    return ", ".join(map(_flat, value)) if isinstance(value, list) else str(value)
