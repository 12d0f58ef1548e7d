"""Commands for someone who is writing the world that they are playing."""

from typing import TYPE_CHECKING

from bunker_tui.engine.panels import Grid, Panel
from bunker_tui.engine.rules import MisfitError
from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import load_world

if TYPE_CHECKING:
    from bunker_tui.client.session import Session

_SCORES_SHOWN = 4


def debug(session: "Session", argument: str) -> None:
    if session.world.group and session.game.held:
        raise BunkerError("/debug would show the other seats' secrets.")
    session.debugging = not session.debugging
    if session.debugging:
        session.reply.panels.append(debug_panel(session))
    session.notify(f"Debugging is {'on: /debug again ends it' if session.debugging else 'off'}.")


def debug_panel(session: "Session") -> Panel:
    """The last reading and its scores, the rules that fired, and the state."""
    rows = []
    plan, moves = session.last_played
    if plan and plan.reading:
        rows.append(("read by", str(plan.reading.by)))
        scores = plan.reading.scores[:_SCORES_SHOWN]
        rows += [("scores", ", ".join(f"{n} {score:.2f}" for n, score in scores))] if scores else []
    for action, _, outcome, _ in moves:
        parts = (action.verb, action.target, action.second, action.intent)
        rows.append(("action", " ".join(filter(None, parts))))
        rows.append(("rule", outcome.rule or "none: the verb's usual result"))
        rows += [("refused", outcome.refusal)] if outcome.refusal else []
    rows.append(("phase", session.view.phase))
    delta = {"flags": [], **session.world.rules.delta(session.game.state)}
    rows += [(key, _flat(value) or "none") for key, value in delta.items() if key != "said"]
    return Panel("Debug", (Grid((), tuple(rows)),))


def reload(session: "Session", argument: str) -> None:
    """A world that no longer loads, or no longer fits, leaves the game as it was."""
    before = session.world.identity
    world = load_world(before.folder)
    if world.identity.id != before.id or type(world.rules) is not type(session.world.rules):
        raise BunkerError(f'That folder no longer holds the world "{before.id}".')
    try:
        session.game.change_world(world)
    except MisfitError as error:
        raise BunkerError(f"The world was not reloaded. {error}") from error
    session.listen()
    if session.recording:
        session.recording.note_world()
    session.settle()
    changed = world.identity.fingerprint != before.fingerprint
    session.notify(
        f"Reloaded {world.identity.title}{'' if changed else ', which has not changed'}."
    )


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_flat(item)}" for key, item in value.items())
    return ", ".join(map(_flat, value)) if isinstance(value, list) else str(value)
