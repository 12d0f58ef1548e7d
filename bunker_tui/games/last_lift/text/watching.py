"""A watcher's panes, which show every secret."""

from bunker_tui.engine.panels import Bars, Block, Bullets, Grid, Panel, Prose
from bunker_tui.engine.placeholders import capital
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.text import panes
from bunker_tui.games.last_lift.text.briefing import thoughts
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.trust import Trust, cohesion
from bunker_tui.games.last_lift.view import LiftView, WatchView


def watcher_panes(schema: WorldSchema, view: WatchView) -> list[Panel]:
    first = next(iter(view.views.values()))
    names, say = Names(schema, first.puzzle), schema.say
    prospects = tuple(
        (capital(names.all(who, "nobody")), f"{chance}%", f"{difficulty}" if who else "")
        for who, chance, difficulty in view.prospects
    )
    main = (
        Bars(panes.gauges(schema, first)),
        Grid((say("gets_out"), say("odds"), say("guilt")), prospects),
        Prose(panes.threat(schema, first)),
    )
    trust = trust_blocks(schema, {seat: own.trust for seat, own in view.views.items()})
    minds = [
        block
        for seat, own in view.views.items()
        for block in (Prose(names(seat)), Bullets(tuple(thoughts(schema, own))))
    ]
    holdings = tuple(_holdings(names, own, view.answers) for own in view.views.values())
    return [
        Panel(say("clock_pane"), main),
        Panel(say("trust_pane"), (*trust, *map(Prose, panes.promises(names, first)))),
        Panel(say("things_pane"), (Bullets((*holdings, panes.store(names, first))),)),
        Panel(say("thoughts_pane"), tuple(minds)),
    ]


def watcher_standing(schema: WorldSchema, view: WatchView) -> str:
    """The odds and the trust table, in two lines."""
    names, say = Names(schema, next(iter(view.views.values())).puzzle), schema.say
    chances = [f"{names.all(each.survivors, 'nobody')} {each.chance}%" for each in view.prospects]
    pairs = [
        say("trust_pair", who=names(seat), whom=names(other), trust=f"{amount / 100:.2f}")
        for seat, own in view.views.items()
        for other, amount in own.trust.items()
    ]
    return f"{say('outlook', chances=', '.join(chances))}\n{say('trust', pairs=', '.join(pairs))}"


def trust_blocks(schema: WorldSchema, trust: Trust) -> tuple[Block, ...]:
    """The table of who trusts whom, and the group's cohesion."""
    seats = list(schema.resident)
    rows = tuple(
        (
            schema.resident[seat].name,
            *("-" if other == seat else f"{trust[seat][other] / 100:.2f}" for other in seats),
        )
        for seat in seats
    )
    columns = (schema.say("trusts"), *(schema.resident[seat].name[:4] for seat in seats))
    return Grid(columns, rows), Prose(schema.say("cohesion", cohesion=f"{cohesion(trust):.2f}"))


def _holdings(names: Names, view: LiftView, answers: dict[str, int]) -> str:
    say = names.schema.say
    clues = [
        names(clue) if note.value == answers[clue] else say("false_clue", clue=names(clue))
        for clue, note in sorted(view.notes.items())
    ]
    held = ", ".join([*map(names, view.inventory), *clues])
    return say("holdings", who=names(view.seat), air=view.air, stress=view.stress, held=held)
