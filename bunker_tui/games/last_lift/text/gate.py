"""The odds at the gate, as far as one resident can tell, and in words."""

from collections.abc import Mapping

from bunker_tui.files.text import listed
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.phrases import Phrase
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import LiftStep, LiftVerb
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.view import LiftView

_RUSH, _BACK, _STAY = LiftVerb.RUSH, LiftVerb.BACK, LiftVerb.STAY
_CASES: dict[LiftVerb, Phrase] = {_STAY: "case_stay", _RUSH: "case_rush", _BACK: "case_back"}


def readiness(schema: WorldSchema, view: LiftView) -> int:
    """The seat's chance at the panel with full power, if no clue of theirs is false."""
    return odds.readiness(schema, schema.puzzle[view.puzzle], view.inventory, len(view.notes))


def doubt(schema: WorldSchema, view: LiftView) -> str:
    """What to add to that chance while a clue is unchecked."""
    return schema.say("if_true") * any(not note.sure for note in view.notes.values())


def chance_out(
    schema: WorldSchema, view: LiftView, rider: str, choices: Mapping[str, LiftVerb]
) -> int:
    """After these choices: the viewer's chance of getting out if they rush, or else the rider's."""
    rushers = [seat for seat, verb in choices.items() if verb == _RUSH]
    backers = [seat for seat, verb in choices.items() if verb == _BACK]
    hold = odds.inside(schema, view.capacity) + sum(
        view.strength(schema, s) for s in (rider, *backers)
    )
    rushing = [view.strength(schema, seat) for seat in rushers]
    puzzle = schema.puzzle[view.puzzle]
    chances = odds.gate_chances(schema, puzzle, hold, rushing, backed=bool(backers))
    if view.seat not in rushers:
        return round(100 * chances[0])
    restart = readiness(schema, view) if view.capacity == 1 else 100
    return round(restart * chances[1 + rushers.index(view.seat)])


def choice_odds(schema: WorldSchema, view: LiftView, verb: LiftVerb) -> str:
    """The odds of one choice at the gate, over whatever the other outsider may do."""
    return _span(schema, list(_by_third(schema, view, verb).values()))


def holding_odds(schema: WorldSchema, view: LiftView) -> str:
    """What the seat's chance would be if it started the lift now and was rushed."""
    # With two places only the companion's can be rushed, and at a gate the lift is taken.
    if view.capacity > 1 or view.step == LiftStep.GATE:
        return ""
    chances = [chance for _, _, chance in _when_rushed(schema, view)]
    return schema.say("gate_hold", chance=_span(schema, chances))


def gate_briefing(schema: WorldSchema, view: LiftView) -> str:
    """All the odds, for a seat at a gate that is closing."""
    assert view.decision
    names, say = Names(schema, view.puzzle, view.seat), schema.say
    rider, outside = view.decision.seats[-1], view.decision.waiting
    inside, stall = odds.inside(schema, view.capacity), names.puzzle.stall
    lines = [
        say(
            "gate_strengths",
            rider=names.or_you(rider),
            hold=inside + view.strength(schema, rider),
            inside=inside,
            outsiders=", ".join(f"{names.or_you(s)} {view.strength(schema, s)}" for s in outside),
            jam=schema.numbers.jam,
        ),
        say("gate_stall", stall=stall) * bool(stall),
    ]
    if view.seat == rider:
        cases = [
            say(case, chance=chance, who=names(who), whom=names(view.third(who)))
            for case, who, chance in _when_rushed(schema, view, outside)
        ]
        lines.append(say("gate_inside", cases=listed(cases)))
    elif view.seat in outside:
        if view.capacity == 1:
            ready = readiness(schema, view)
            lines.append(say("gate_restart", chance=ready, doubt=doubt(schema, view)))
        cases = [
            say(case, chance=chance, who=names(view.third(rider)), rider=names(rider))
            for case, chance in _by_third(schema, view, _RUSH).items()
        ]
        lines.append(say("gate_rush", cases=listed(cases)))
    return "\n".join(filter(None, lines))


def _by_third(schema: WorldSchema, view: LiftView, verb: LiftVerb) -> dict[Phrase, int]:
    """The odds of the viewer's choice, for each thing that the other outsider may do."""
    assert view.decision
    rider, mine = view.decision.seats[-1], {view.seat: verb}
    if len(view.decision.waiting) == 1:
        return {"case_alone": chance_out(schema, view, rider, mine)}
    return {
        case: chance_out(schema, view, rider, mine | {view.third(rider): theirs})
        for theirs, case in _CASES.items()
    }


def _when_rushed(
    schema: WorldSchema, view: LiftView, outside: tuple[str, ...] = ()
) -> list[tuple[Phrase, str, int]]:
    """For the viewer as rider: each way of being rushed, by whom, and the chance of getting out."""
    outside = outside or tuple(view.others)
    cases: list[tuple[Phrase, str, dict[str, LiftVerb]]]
    cases = [("case_rush", seat, {seat: _RUSH}) for seat in outside]
    if len(outside) > 1:
        cases += [("case_backed", s, {s: _RUSH, view.third(s): _BACK}) for s in outside]
        cases.append(("case_both", outside[0], dict.fromkeys(outside, _RUSH)))
    return [(case, who, chance_out(schema, view, view.seat, made)) for case, who, made in cases]


def _span(schema: WorldSchema, chances: list[int]) -> str:
    low, high = min(chances), max(chances)
    return schema.say("span", low=low, high=high) if low < high else f"{low}%"
