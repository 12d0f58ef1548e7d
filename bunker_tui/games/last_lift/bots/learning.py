"""What a resident takes from one game to the next, and what it makes of that."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import Any, NamedTuple

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import CloseCall, Deed, ResidentMemory, State, Strategy
from bunker_tui.games.last_lift.terms import DeedKind, LiftStep, LiftVerb
from bunker_tui.games.last_lift.view import LiftView

ANY = "any"
"""The situation of a lesson that holds in all of them."""
PLAN = "plan"
"""The situation under which whole plans are tallied."""
NERVE = f"{ANY}/nerve"
RESOLVE = f"{ANY}/resolve"
DROPPED = -1000
_READY = 50
BY_ITEM = (LiftVerb.TAKE, LiftVerb.CHOOSE)


class Assessment(NamedTuple):
    danger: str
    severity: int
    """The share of the games in which it happened that this resident did not survive."""
    likelihood: int
    helps: LiftVerb
    needs: str
    """The thing that the remedy takes, if any."""


def situation(schema: WorldSchema, view: LiftView) -> str:
    if view.step != LiftStep.MOVE:
        return view.step.value
    ready = odds.readiness(schema, schema.puzzle[view.puzzle], view.inventory, len(view.notes))
    return f"{view.phase}-{'ready' if ready >= _READY else 'short'}"


def key(situation: str, verb: LiftVerb, item: str) -> str:
    return f"{situation}/{verb}:{item}" if verb in BY_ITEM else f"{situation}/{verb}"


def sway(lessons: Mapping[str, int], situation: str, verb: LiftVerb, item: str) -> int:
    total = lessons.get(f"{ANY}/{verb}", 0) + lessons.get(key(situation, verb, item), 0)
    return total + lessons.get(key(ANY, verb, item), 0) if verb in BY_ITEM else total


def read_mind(schema: WorldSchema, table: Mapping[str, Any]) -> ResidentMemory:
    """The entries are in order of importance, so a file with too many loses its last."""
    most = schema.learning
    return ResidentMemory(
        table.get("games", 0),
        table.get("survived", 0),
        tuple(Strategy(**entry) for entry in table.get("strategies", ())[: most.strategies]),
        tuple(CloseCall(**entry) for entry in table.get("close_calls", ())[: most.close_calls]),
    )


def remembered(
    schema: WorldSchema, mind: ResidentMemory, state: State, seat: str
) -> ResidentMemory:
    """A mind after one more game: the most important entries first, and the least dropped."""
    lived = int(seat in state.survivors)
    tallies = {(s.situation, s.move): s for s in mind.strategies}
    for tried in state.people[seat].tried:
        where, _, move = tried.partition("/")
        _, _, tries, survived = tallies.get((where, move), (where, move, 0, 0))
        if tries >= schema.learning.horizon:
            tries, survived = tries // 2, survived // 2
        tallies[where, move] = Strategy(where, move, tries + 1, survived + lived)
    calls = {call.danger: call for call in mind.close_calls}
    for danger in _dangers(schema, state, seat):
        _, games, fatal = calls.get(danger, (danger, 0, 0))
        calls[danger] = CloseCall(danger, games + 1, fatal + 1 - lived)
    strategies = sorted(tallies.values(), key=_importance)
    ranked = sorted(calls.values(), key=lambda call: (-call.games - call.fatal, call))
    return ResidentMemory(
        mind.games + 1,
        mind.survived + lived,
        tuple(strategies[: schema.learning.strategies]),
        tuple(ranked[: schema.learning.close_calls]),
    )


def plan(schema: WorldSchema, mind: ResidentMemory) -> Strategy:
    """The plan for the next game: the best so far, allowing for how little some were tried."""
    tallies = {s.move: s for s in mind.strategies if s.situation == PLAN}
    plans = [tallies.get(name, Strategy(PLAN, name, 0)) for name in schema.learning.plan]

    def promise(tally: Strategy) -> float:
        hope = schema.learning.curiosity / sqrt(tally.tries + 1)
        return 100 * (tally.survived + 1) / (tally.tries + 2) + hope

    return max(plans, key=promise)


def estimates(schema: WorldSchema, mind: ResidentMemory) -> dict[str, tuple[float, float]]:
    """For each strategy, its chance of survival, and the usual chance in its situation."""
    totals: dict[str, tuple[int, int]] = {}
    for strategy in mind.strategies:
        tries, survived = totals.get(strategy.situation, (0, 0))
        totals[strategy.situation] = (tries + strategy.tries, survived + strategy.survived)
    prior = schema.learning.prior
    chances = {}
    for where, move, tries, survived in mind.strategies:
        usual = 100 * totals[where][1] / totals[where][0]
        chances[f"{where}/{move}"] = ((100 * survived + prior * usual) / (tries + prior), usual)
    return chances


def assessments(schema: WorldSchema, mind: ResidentMemory) -> list[Assessment]:
    """The dangers that it has met, the gravest first."""
    found = []
    for danger, games, fatal in mind.close_calls:
        if danger in schema.threat:
            helps, needs = LiftVerb.TAKE, schema.threat[danger].shield
        elif danger in schema.learning.remedy:
            helps, needs = schema.learning.remedy[DeedKind(danger)].verb, ""
        else:
            continue
        likelihood = 100 * games // max(games, mind.games)
        found.append(Assessment(danger, 100 * fatal // games, likelihood, helps, needs))
    return sorted(found, key=lambda assessed: -assessed.severity * assessed.likelihood)


def lessons(schema: WorldSchema, mind: ResidentMemory) -> dict[str, int]:
    """What to add to each strategy's score. One that has only ever failed is DROPPED."""
    learning = schema.learning
    sways = {}
    for name, (chance, usual) in estimates(schema, mind).items():
        lesson = round((chance - usual) * learning.gain / 100)
        sways[name] = max(-learning.sway, min(learning.sway, lesson))
    for where, move, tries, survived in mind.strategies:
        if tries >= learning.evidence and not survived and sways[f"{where}/{move}"] < 0:
            sways[f"{where}/{move}"] = DROPPED
    for assessed in assessments(schema, mind):
        name = key(ANY, assessed.helps, assessed.needs)
        wary = assessed.severity * assessed.likelihood * learning.caution // 10_000
        sways[name] = max(sways.get(name, 0), wary)
    chosen = learning.plan[plan(schema, mind).move]
    for verb, weight in chosen.weights.items():
        sways[f"{ANY}/{verb}"] = sways.get(f"{ANY}/{verb}", 0) + weight
    return sways | {NERVE: chosen.nerve, RESOLVE: chosen.resolve}


def principles(lessons: Mapping[str, int]) -> list[str]:
    """The strategies that beat the usual result, the best first."""
    good = [name for name, worth in lessons.items() if worth > 0 and not name.startswith(f"{ANY}/")]
    return sorted(good, key=lambda name: (-lessons[name], name))


def close_calls(schema: WorldSchema, log: Iterable[Deed], seat: str) -> list[Deed]:
    return [
        deed
        for deed in log
        if (deed.kind == DeedKind.FELLED and deed.seat == seat)
        or (deed.kind in schema.learning.remedy and deed.target == seat)
    ]


def _importance(strategy: Strategy) -> tuple[bool, int, Strategy]:
    """Plans first, then whatever came up most and worked most."""
    return strategy.situation != PLAN, -strategy.tries - strategy.survived, strategy


def _dangers(schema: WorldSchema, state: State, seat: str) -> list[str]:
    calls = close_calls(schema, state.logs[seat], seat)
    return sorted(
        {deed.item if deed.kind == DeedKind.FELLED else deed.kind.value for deed in calls}
    )
