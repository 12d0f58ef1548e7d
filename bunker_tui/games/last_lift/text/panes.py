"""The panes, for a resident and for a watcher."""

from collections.abc import Iterator

from bunker_tui.engine.panels import Bar, Bars, Block, Bullets, Grid, Panel, Prose
from bunker_tui.engine.placeholders import capital
from bunker_tui.files.text import counted
from bunker_tui.games.common.events import grade
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving.ledger import MOST_REPUTATION
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import ARCHIVE, GONE, MISSING, STORE
from bunker_tui.games.last_lift.text.briefing import thoughts
from bunker_tui.games.last_lift.text.menu import readiness
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.trust import cohesion
from bunker_tui.games.last_lift.view import REGARD_STEP, LiftView, WatchView

_SUSPECT = 25


def resident_panes(schema: WorldSchema, view: LiftView) -> list[Panel]:
    names = Names(schema, view.puzzle)
    air = Bar("Air", view.air / schema.numbers.most_air, f"{view.air} of {schema.numbers.most_air}")
    wanted = tuple(need(names, view, item) for item in names.puzzle.needs)
    main = (
        Bars((*_gauges(schema, view), air)),
        Grid((), wanted),
        Prose(f"{_prospect(schema, view)}\n{_threat(schema, view)}"),
    )
    return [
        Panel("Clock", main),
        Panel("People", tuple(map(Prose, people(schema, view)))),
        Panel("Things", tuple(_things(names, view))),
        Panel("Thoughts", (Bullets(tuple(thoughts(schema, view))),)),
    ]


def watcher_panes(schema: WorldSchema, view: WatchView) -> list[Panel]:
    first = next(iter(view.views.values()))
    names = Names(schema, first.puzzle)
    prospects = tuple(
        (names.all(survivors, "Nobody"), f"{chance}%", f"{difficulty}" if survivors else "")
        for survivors, chance, difficulty in view.prospects
    )
    main = (Bars(_gauges(schema, first)), Grid(("Gets out", "Odds", "Guilt"), prospects))
    trust = {seat: own.trust for seat, own in view.views.items()}
    minds = [
        block
        for seat, own in view.views.items()
        for block in (Prose(names(seat)), Bullets(tuple(thoughts(schema, own))))
    ]
    holdings = tuple(_holdings(names, own, view.answers) for own in view.views.values())
    return [
        Panel("Clock", (*main, Prose(_threat(schema, first)))),
        Panel("Trust", trust_blocks(schema, trust)),
        Panel("Things", (Bullets((*holdings, _store(names, first))),)),
        Panel("Thoughts", tuple(minds)),
    ]


def summary(schema: WorldSchema, view: LiftView) -> list[str]:
    """What a resident's panes show, in sentences."""
    names = Names(schema, view.puzzle)
    return [
        clock(schema, view),
        standing(schema, view),
        f"You hold {names.all(view.inventory)}. {_store(names, view)}",
        *people(schema, view),
    ]


def clock(schema: WorldSchema, view: LiftView) -> str:
    minutes = view.left * schema.numbers.minutes
    return f"{minutes} minutes left, and power at {view.power}%. {_threat(schema, view)}"


def standing(schema: WorldSchema, view: LiftView) -> str:
    return f"Your air is {view.air} of {schema.numbers.most_air}. {needs(schema, view)}"


def needs(schema: WorldSchema, view: LiftView) -> str:
    names = Names(schema, view.puzzle)
    each = [need(names, view, item) for item in names.puzzle.needs]
    listed = ", ".join(f"{name.lower()} ({status})" for name, status in each)
    return f"The lift needs: {listed}. {_prospect(schema, view)}."


def watcher_standing(schema: WorldSchema, view: WatchView) -> str:
    names = Names(schema, next(iter(view.views.values())).puzzle)
    chances = [f"{names.all(each.survivors, 'nobody')} {each.chance}%" for each in view.prospects]
    trust = [
        f"{names(seat)} in {names(other)} {amount / 100:.2f}"
        for seat, own in view.views.items()
        for other, amount in own.trust.items()
    ]
    return f"Who gets out: {', '.join(chances)}.\nTrust: {', '.join(trust)}."


def whereabouts(names: Names, view: LiftView, thing: str) -> str:
    place = view.places.get(thing, GONE)
    return {
        view.seat: "You have it, and it is used for you when it is needed.",
        STORE: "It is in the store.",
        MISSING: "It was stolen from you.",
        GONE: "There is none to be had.",
    }.get(place, f"{names(place)} has it.")


def trust_blocks(schema: WorldSchema, trust: dict[str, dict[str, int]]) -> tuple[Block, ...]:
    seats = list(schema.resident)
    rows = tuple(
        (
            schema.resident[seat].name,
            *("-" if other == seat else f"{trust[seat][other] / 100:.2f}" for other in seats),
        )
        for seat in seats
    )
    columns = ("Trusts", *(schema.resident[seat].name[:4] for seat in seats))
    return Grid(columns, rows), Prose(f"Cohesion {cohesion(trust):.2f}")


def _gauges(schema: WorldSchema, view: LiftView) -> tuple[Bar, Bar]:
    left = 0 if view.over and not view.survivors else view.left
    return (
        Bar("Time", left / (view.round + view.left - 1), f"{left * schema.numbers.minutes} min"),
        Bar("Power", view.power / 100, f"{view.power}%"),
    )


def _prospect(schema: WorldSchema, view: LiftView) -> str:
    floor, ready = schema.numbers.power_floor, readiness(schema, view)
    if view.power < floor:
        return f"Start chance: {odds.start_chance(ready, floor)}% at {floor}% power"
    return f"Start chance now: {odds.start_chance(ready, view.power)}%"


def _threat(schema: WorldSchema, view: LiftView) -> str:
    if view.over:
        return ""
    threat, stage = schema.threat[view.threat], schema.stage_at(view.left)
    reach = "everyone" if stage.everyone else "one of you"
    shield = Names(schema, view.puzzle).short(threat.shield)
    return f"Threat: {threat.name}, -{stage.harm} air to {reach}. Shield: {shield}."


def need(names: Names, view: LiftView, item: str) -> tuple[str, str]:
    """What the lift needs, and how the seat stands with it."""
    place = view.places.get(item)
    knowers = [seat for seat in view.others if item in view.told[seat]]
    if note := view.notes.get(item):
        status = "known" if note.sure else "unchecked"
    elif place is None:
        status = "both know" if len(knowers) > 1 else f"{names.all(knowers, 'nobody')} knows"
    else:
        statuses = {view.seat: "yours", MISSING: "stolen!"}
        status = statuses.get(place) or f"{names(place, 'nobody')} has it"
    return capital(names.short(item)), status


def people(schema: WorldSchema, view: LiftView) -> Iterator[str]:
    yield from (person(schema, view, seat) for seat in view.others)
    repute = grade(schema.story.repute, view.reputation, -MOST_REPUTATION, MOST_REPUTATION + 1)
    yield f"Stress {view.stress}. You are {repute}."


def person(schema: WorldSchema, view: LiftView, seat: str) -> str:
    names, other = Names(schema, view.puzzle), view.others[seat]
    regard = grade(schema.story.regard, other.regard * REGARD_STEP, 0, 100)
    remarks = {
        f"Owes you {counted(other.owes, 'favour')}.": other.owes,
        f"You owe {counted(view.owes.get(seat, 0), 'favour')}.": seat in view.owes,
        "Bears you a grudge.": other.grudge,
        "Has wronged you.": seat in view.grudges,
        "You have your suspicions.": view.suspicion.get(seat, 0) >= _SUSPECT,
    }
    clues = counted(len(view.told[seat]), "clue")
    has = ", ".join([f"Air {other.air}", clues, *map(names.short, view.things_at(seat))])
    said = " ".join(remark for remark, holds in remarks.items() if holds)
    return f"{names(seat)} seems {regard} toward you. {has}. {said}".strip()


def noted(names: Names, view: LiftView, clue: str) -> str:
    note, sources = view.notes[clue], {view.seat: "your own", ARCHIVE: "found"}
    source = sources.get(note.source) or f"from {names(note.source)}"
    doubt = "" if note.sure else ", unchecked"
    return f"{capital(names.short(clue))}: {names.value(clue, note.value)} ({source}{doubt})"


def _things(names: Names, view: LiftView) -> Iterator[Block]:
    held = [f"{capital(names.short(t))}: {names.schema.thing[t].about}" for t in view.inventory]
    held += [noted(names, view, clue) for clue in names.puzzle.clue if clue in view.notes]
    yield Bullets(tuple(held))
    yield Prose(f"{_store(names, view)}\n{capital(names.puzzle.name)}: {names.puzzle.about}")


def _store(names: Names, view: LiftView) -> str:
    return f"In the store: {names.all(view.things_at(STORE))}."


def _holdings(names: Names, view: LiftView, answers: dict[str, int]) -> str:
    clues = [
        names(clue) + " (false)" * (note.value != answers[clue])
        for clue, note in sorted(view.notes.items())
    ]
    held = ", ".join([*map(names, view.inventory), *clues])
    return f"{names(view.seat)}, air {view.air}, stress {view.stress}: {held}."
