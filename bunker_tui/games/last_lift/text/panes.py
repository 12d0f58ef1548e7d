"""A resident's panes, and the same facts as sentences."""

from collections.abc import Iterator

from bunker_tui.engine.panels import Bar, Bars, Block, Bullets, Grid, Panel, Prose
from bunker_tui.engine.placeholders import capital
from bunker_tui.files.text import counted
from bunker_tui.games.common.events import grade
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.odds import REGARD_STEP
from bunker_tui.games.last_lift.phrases import Phrase
from bunker_tui.games.last_lift.resolving.ledger import MOST_REPUTATION
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import ARCHIVE, BACKING, GONE, MISSING, STORE
from bunker_tui.games.last_lift.text.briefing import thoughts
from bunker_tui.games.last_lift.text.gate import holding_odds, readiness
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.view import LiftView

_SUSPECT = 25


def resident_panes(schema: WorldSchema, view: LiftView) -> list[Panel]:
    names, say, most = Names(schema, view.puzzle), schema.say, schema.numbers.most_air
    air = Bar(say("air"), view.air / most, say("air_level", air=view.air, most_air=most))
    main = (
        Bars((*gauges(schema, view), air)),
        Grid((), tuple(need(names, view, item) for item in names.puzzle.needs)),
        Prose(f"{_prospect(schema, view)}\n{threat(schema, view)}"),
    )
    return [
        Panel(say("clock_pane"), main),
        Panel(say("people_pane"), tuple(map(Prose, people(schema, view)))),
        Panel(say("things_pane"), tuple(_things(names, view))),
        Panel(say("thoughts_pane"), (Bullets(tuple(thoughts(schema, view))),)),
    ]


def summary(schema: WorldSchema, view: LiftView) -> list[str]:
    """What a resident's panes show, in sentences."""
    names = Names(schema, view.puzzle)
    held = schema.say("you_hold", things=names.all(view.inventory))
    return [
        clock(schema, view),
        standing(schema, view),
        f"{held} {store(names, view)}",
        *people(schema, view),
    ]


def clock(schema: WorldSchema, view: LiftView) -> str:
    time = schema.say("clock", minutes=view.left * schema.numbers.minutes, power=view.power)
    return f"{time} {threat(schema, view)}"


def own_air(schema: WorldSchema, view: LiftView) -> str:
    return schema.say("your_air", air=view.air, most_air=schema.numbers.most_air)


def standing(schema: WorldSchema, view: LiftView) -> str:
    """The seat's air, and how near it is to starting the lift."""
    return f"{own_air(schema, view)} {needs(schema, view)}"


def needs(schema: WorldSchema, view: LiftView) -> str:
    names = Names(schema, view.puzzle)
    each = [need(names, view, item) for item in names.puzzle.needs]
    listed = ", ".join(f"{name.lower()} ({status})" for name, status in each)
    return f"{schema.say('needs', needs=listed)} {_prospect(schema, view)}"


def need(names: Names, view: LiftView, item: str) -> tuple[str, str]:
    """Something that the lift needs, and how the seat stands with it."""
    say, place = names.schema.say, view.places.get(item)
    knowers = [seat for seat in view.others if item in view.told[seat]]
    if note := view.notes.get(item):
        status = say("known" if note.sure else "unchecked")
    elif place is None:
        who = names.all(knowers, "nobody")
        status = say("both_know" if len(knowers) > 1 else "one_knows", who=who)
    else:
        statuses: dict[str, Phrase] = {view.seat: "yours", MISSING: "stolen"}
        status = say(statuses.get(place, "held"), who=names(place, "nobody"))
    return capital(names.short(item)), status


def whereabouts(names: Names, view: LiftView, thing: str) -> str:
    place = view.places.get(thing, GONE)
    phrases: dict[str, Phrase] = {
        view.seat: "with_you",
        STORE: "in_store",
        MISSING: "was_stolen",
        GONE: "gone",
    }
    return names.schema.say(phrases.get(place, "with_them"), who=names(place))


def gauges(schema: WorldSchema, view: LiftView) -> tuple[Bar, Bar]:
    """Time and power."""
    left = 0 if view.over and not view.survivors else view.left
    minutes = schema.say("minutes", minutes=left * schema.numbers.minutes)
    return (
        Bar(schema.say("time"), left / (view.round + view.left - 1), minutes),
        Bar(schema.say("power"), view.power / 100, f"{view.power}%"),
    )


def threat(schema: WorldSchema, view: LiftView) -> str:
    """What may strike at the end of this round."""
    if view.over:
        return ""
    danger, stage = schema.threat[view.threat], schema.stage_at(view.left)
    shield = Names(schema, view.puzzle).short(danger.shield)
    phrase: Phrase = "threat_to_all" if stage.everyone else "threat"
    return schema.say(phrase, threat=danger.name, harm=stage.harm, shield=shield)


def people(schema: WorldSchema, view: LiftView) -> Iterator[str]:
    yield from (person(schema, view, seat) for seat in view.others)
    yield from promises(Names(schema, view.puzzle, view.seat), view)
    repute = grade(schema.story.repute, view.reputation, -MOST_REPUTATION, MOST_REPUTATION + 1)
    yield schema.say("yourself", stress=view.stress, repute=repute)


def person(schema: WorldSchema, view: LiftView, seat: str) -> str:
    names, say, other = Names(schema, view.puzzle), schema.say, view.others[seat]
    remarks: dict[Phrase, int] = {
        "owes_you": other.owes,
        "you_owe": view.owes.get(seat, 0),
        "grudge": other.grudge,
        "wronged_you": seat in view.grudges,
        "suspected": view.suspicion.get(seat, 0) >= _SUSPECT,
        "broke_word": other.broken,
        "real_threats": other.menace > 0,
        "empty_threats": other.menace < 0,
    }
    regard = grade(schema.story.regard, other.regard * REGARD_STEP, 0, 100)
    has = [counted(len(view.told[seat]), say("clue")), *map(names.short, view.things_at(seat))]
    seems = say("person", who=names(seat), regard=regard, air=other.air, has=", ".join(has))
    said = (say(key, favours=counted(n, say("favour"))) for key, n in remarks.items() if n)
    return " ".join((seems, *said))


def promises(names: Names, view: LiftView) -> Iterator[str]:
    """Each open pact, promise and threat."""
    for seat, target, item, due in view.promises:
        phrase: Phrase = "debt" if item else "menace"
        if item == BACKING:
            phrase = "pact" if view.promised(target, seat) else "backing"
        if phrase != "pact" or seat < target:
            who, whom = names.or_you(seat), names.or_you(target)
            yield names.schema.say(phrase, who=who, whom=whom, item=names(item), due=due)


def noted(names: Names, view: LiftView, clue: str) -> str:
    """A clue as it stands in the seat's notes."""
    say, note = names.schema.say, view.notes[clue]
    sources: dict[str, Phrase] = {view.seat: "own_note", ARCHIVE: "found_note"}
    source = say(sources.get(note.source, "told_note"), who=names(note.source))
    source += "" if note.sure else f", {say('unchecked')}"
    return say("note", clue=names.short(clue), value=names.value(clue, note.value), source=source)


def store(names: Names, view: LiftView) -> str:
    return names.schema.say("store", things=names.all(view.things_at(STORE)))


def _prospect(schema: WorldSchema, view: LiftView) -> str:
    floor = schema.numbers.power_floor
    chance = odds.start_chance(readiness(schema, view), max(floor, view.power))
    if view.power < floor:
        return schema.say("chance_later", chance=chance, floor=floor)
    return f"{schema.say('chance_now', chance=chance)} {holding_odds(schema, view)}".strip()


def _things(names: Names, view: LiftView) -> Iterator[Block]:
    held = [f"{capital(names.short(t))}: {names.schema.thing[t].about}" for t in view.inventory]
    held += [noted(names, view, clue) for clue in names.puzzle.clue if clue in view.notes]
    yield Bullets(tuple(held))
    yield Prose(f"{store(names, view)}\n{capital(names.puzzle.name)}: {names.puzzle.about}")
