"""Expands points, arguments and positions into the intents, flags and rules that they stand for.

So the rules, saves, `check` and `hint` need to know nothing of them.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.schema import (
    ALWAYS,
    Adventure,
    Argument,
    Condition,
    DerivedRule,
    Flag,
    Intent,
    Point,
    Position,
    Rule,
    Trigger,
)


def disputed(point: str) -> str:
    """The flag that is set while a point's objection stands."""
    return f"{point}_disputed"


def derived_flags(adventure: Adventure) -> list[str]:
    objected = [name for name, point in adventure.points.items() if point.objection]
    return [
        *adventure.points,
        *map(disputed, objected),
        *map(_made, adventure.arguments),
        *adventure.positions,
    ]


def expanded(adventure: Adventure) -> Adventure:
    """The derived rules come after the author's own, which can therefore overrule them."""
    if not adventure.points:
        return adventure
    points = adventure.points
    characters = dict(adventure.characters)
    for name, point in points.items():
        if point.early:
            listener = characters[point.to]
            replies = {name: point.early, **listener.replies}
            characters[point.to] = listener.model_copy(update={"replies": replies})
    rules = [
        *(rule for entry in points.items() for rule in _weighing(*entry)),
        *(_objection_met(name, point) for name, point in points.items() if point.objection),
        *(r for entry in adventure.arguments.items() for r in _conclusions(*entry, adventure.rule)),
        *(_yielding(*entry) for entry in adventure.positions.items()),
    ]
    intents = {
        name: Intent.model_construct(
            label="making a point",
            examples=point.examples,
            guarded=True,
            when=ALWAYS if point.early else point.when,
        )
        for name, point in points.items()
    }
    return adventure.model_copy(
        update={
            "characters": characters,
            "flags": {**dict.fromkeys(derived_flags(adventure), Flag()), **adventure.flags},
            "intents": {**adventure.intents, **intents},
            "rule": (*adventure.rule, *rules),
        }
    )


def _weighing(name: str, point: Point) -> Iterator[DerivedRule]:
    """What comes of making a point, in the order in which the cases are tried."""
    said = (Trigger(intent=(name,), target=(point.to,)),)
    made = (*said, *point.also_on)

    def rule(case: str, when: Condition, **keys: Any) -> DerivedRule:
        when = _all_of(point.when, when)
        return _rule(f"{name} {case}", source=("points", name), when=when, **keys)

    for other in point.contradicts:
        yield rule("caught", Condition(flags=(other,)), on=said, clear=(other,), say=point.caught)
    yield rule("again", Condition(flags=(name,)), on=said, say=point.again or point.grant)
    standing = (disputed(name),) if point.objection else ()
    new = Condition(not_flags=(name, *standing, *point.contradicts))
    if point.objection:
        yield rule("objection", Condition(flags=standing), on=said, say=point.objection)
    if point.evidence is not None:
        yield rule("unproven", _all_of(new, _negated(point.evidence)), on=made, say=point.unproven)
    if point.objection:
        objects = Condition(any=tuple(v.when for v in point.objection), not_flags=point.met_by)
        keys = {"set": standing, "reset": point.reset, "say": point.objection}
        yield rule("objection", _all_of(new, objects), on=made, **keys)
    yield rule("grant", new, on=made, essential=not point.objection, **_granting(name, point))


def _objection_met(name: str, point: Point) -> DerivedRule:
    met = Condition(flags=(disputed(name),), any=_any_set([(p,) for p in point.met_by]))
    return _rule(
        f"{name} grant",
        source=("points", name),
        every_turn=True,
        when=_all_of(point.when, met),
        clear=(disputed(name),),
        **_granting(name, point),
    )


def _granting(name: str, point: Point) -> dict[str, Any]:
    changes = {"set": (name,), "reset": point.reset, "trust": point.trust}
    return {**changes, "say": point.grant, "grants": True}


def _conclusions(name: str, argument: Argument, rules: Iterable[Rule]) -> Iterator[DerivedRule]:
    """Each rule that the whole argument would set off, set off once by its last part."""
    complete = Condition(any=_any_set(argument.parts), not_flags=(_made(name),))
    for rule in concluding_rules(name, rules):
        keys: dict[str, Any] = dict(rule) | {
            "on": (),
            "every_turn": True,
            "when": _all_of(argument.when, _all_of(complete, rule.when)),
            "set": (*rule.set, _made(name)),
        }
        yield _rule(keys.pop("id") or name, source=("arguments", name), concludes=True, **keys)


def concluding_rules(intent: str, rules: Iterable[Rule]) -> list[Rule]:
    """The rules by which saying this changes something in place of the usual reply."""
    return [
        rule
        for rule in rules
        if changes_of(rule) and not rule.after and any(intent in on.intent for on in rule.on)
    ]


def _yielding(name: str, position: Position) -> DerivedRule:
    otherwise = () if position.falls_when is None else (position.falls_when,)
    fallen = Condition(any=(*_any_set(position.falls_to), *otherwise), not_flags=(name,))
    return _rule(
        name,
        source=("positions", name),
        every_turn=True,
        when=_all_of(position.when, fallen),
        set=(name, *position.set),
        move=position.move,
        say=position.yields,
        essential=True,
        concludes=True,
    )


def _rule(name: str, /, **keys: Any) -> DerivedRule:
    return DerivedRule.model_construct(id=name, **keys)


def _made(argument: str) -> str:
    return f"{argument}_made"


def _any_set(sets: Iterable[tuple[str, ...]]) -> tuple[Condition, ...]:
    return tuple(Condition(flags=points) for points in sets)


def _negated(when: Condition) -> Condition:
    return Condition.model_validate({"not": when})


def _all_of(one: Condition, other: Condition) -> Condition:
    if one is ALWAYS or other is ALWAYS:
        return other if one is ALWAYS else one
    if one.model_fields_set & other.model_fields_set <= {"flags", "not_flags"}:
        keys = {key: getattr(c, key) for c in (one, other) for key in c.model_fields_set}
        keys |= {"flags": one.flags + other.flags, "not_flags": one.not_flags + other.not_flags}
        return Condition.model_construct(**keys)
    return _negated(Condition(any=(_negated(one), _negated(other))))
