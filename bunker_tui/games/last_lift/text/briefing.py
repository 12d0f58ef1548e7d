"""A resident's briefing: what is on their mind, from their own view and at a bounded length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bunker_tui.engine.placeholders import filled
from bunker_tui.files.text import counted
from bunker_tui.games.common.events import grade
from bunker_tui.games.last_lift.bots import learning, tactics
from bunker_tui.games.last_lift.legality import legal_moves
from bunker_tui.games.last_lift.odds import REGARD_STEP
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Deed, LiftMove, ResidentMemory
from bunker_tui.games.last_lift.terms import DeedKind, LiftVerb
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.view import LiftView

MOST_THOUGHTS = 9


def thoughts(schema: WorldSchema, view: LiftView) -> list[str]:
    thinker = _Thoughts(schema, view)
    concerns = {"evidence": thinker.evidence, "people": thinker.people, "danger": thinker.danger}
    found = list(concerns[schema.resident[view.seat].minds]())
    found += thinker.change_of_tactic()
    if view.mind:
        found += thinker.experience(view.mind)
    return found[:MOST_THOUGHTS]


def passing_thought(schema: WorldSchema, view: LiftView) -> str:
    """One of them, a different one each round."""
    found = thoughts(schema, view)
    return found[(view.round - 1) % len(found)]


class _Thoughts:
    """Words one resident's concerns."""

    def __init__(self, schema: WorldSchema, view: LiftView) -> None:
        self.schema = schema
        self.view = view
        self.text = schema.thoughts
        self.names = Names(schema, view.puzzle)

    def evidence(self) -> Iterator[str]:
        view, names = self.view, self.names
        things = names.all(view.inventory)
        yield self._say(self.text.resources, things=things, clues=len(view.notes), power=view.power)
        lacking = [n for n in names.puzzle.needs if not view.has(n)]
        yield self._say(
            self.text.lacking if lacking else self.text.ready, lacking=names.all(lacking)
        )
        failures = [
            deed
            for deed in view.log
            if (deed.seat == view.seat and self.schema.deed[deed.kind].failed)
            or (deed.target == view.seat and deed.kind in (DeedKind.REFUSED, DeedKind.EXPOSED))
        ]
        yield self._latest(failures, self.text.failure, self.text.no_failure)

    def people(self) -> Iterator[str]:
        view, story = self.view, self.schema.story
        for other, seems in view.others.items():
            trust = grade(story.regard, view.trust[other], 0, 100)
            regard = grade(story.regard, seems.regard * REGARD_STEP, 0, 100)
            lines = self.text.mutual if trust == regard else self.text.relations
            yield self._say(lines, other=self.names(other), trust=trust, regard=regard)
        nerves = grade(story.nerves, view.stress, 0, self.schema.numbers.most_stress)
        yield self._say(self.text.stress, nerves=nerves)
        conflicts = [deed for deed in view.log if self.schema.deed[deed.kind].sort == "conflict"]
        yield self._latest(conflicts, self.text.conflict, self.text.no_conflict)

    def danger(self) -> Iterator[str]:
        view = self.view
        threat = self.schema.threat[view.threat]
        yield self._say(
            self.text.threat,
            threat=threat.name,
            shield=self.names(threat.shield),
            air=view.air,
            minutes=view.left * self.schema.numbers.minutes,
        )
        calls = learning.close_calls(self.schema, view.log, view.seat)
        yield self._latest(calls, self.text.close_call, self.text.no_close_call)

    def change_of_tactic(self) -> Iterator[str]:
        so_far, tactic = tactics.experience(self.schema, self.view), self.schema.tactic
        failed = [name for name, count in so_far.failures.items() if count >= tactics.PATIENCE]
        if failed and so_far.tactic not in failed and not self.view.attended:
            old, new = tactic[failed[-1]].text, tactic[so_far.tactic].text
            count = so_far.failures[failed[-1]]
            yield self._say(self.text.new_tactic, old=old, new=new, count=count)

    def experience(self, mind: ResidentMemory) -> Iterator[str]:
        schema, lessons = self.schema, self.view.lessons
        _, plan, tries, survived = learning.plan(schema, mind)
        text = schema.learning.plan[plan].text
        yield self._say(self.text.plan, plan=text, tries=tries, survived=survived)
        for assessed in learning.assessments(schema, mind)[:1]:
            yield self._danger(assessed)
        here = learning.situation(schema, self.view)
        moves = {
            learning.key(here, move.verb, move.item): f"{move.verb} {self._taken(move)}".strip()
            for move in legal_moves(schema, replace(self.view, waiting=(self.view.seat,)))
        }
        for name in [name for name in learning.principles(lessons) if name in moves][:1]:
            chance, usual = map(round, learning.estimates(schema, mind)[name])
            yield self._say(self.text.principle, move=moves[name], chance=chance, usual=usual)
        for name in [name for name in moves if lessons.get(name) == learning.DROPPED][:1]:
            yield self._say(self.text.dropped, move=moves[name])

    def _danger(self, assessed: learning.Assessment) -> str:
        if assessed.needs:
            danger, helps = self.schema.threat[assessed.danger].name, self.names(assessed.needs)
        else:
            remedy = self.schema.learning.remedy[DeedKind(assessed.danger)]
            danger, helps = remedy.danger, remedy.helps
        odds = {"severity": assessed.severity, "likelihood": assessed.likelihood}
        return self._say(self.text.danger, danger=danger, helps=helps, **odds)

    def _taken(self, move: LiftMove) -> str:
        """The part of a move that a strategy keeps beside its verb."""
        return (
            self.names(move.item)
            if move.verb == LiftVerb.TAKE
            else move.item * (move.verb == LiftVerb.CHOOSE)
        )

    def _latest(self, deeds: Sequence[Deed], some: Sequence[str], none: Sequence[str]) -> str:
        worded = [deed for deed in deeds if self.schema.deed[deed.kind].recalled]
        if not worded:
            return self._say(none)
        deed, facts = worded[-1], self.names.facts(worded[-1])
        if self.view.seat in (deed.seat, deed.target):
            facts |= {"who": "I"} if self.view.seat == deed.seat else {"whom": "me"}
        what = filled(self.schema.deed[deed.kind].recalled, facts)
        return self._say(some, count=counted(len(deeds), "setback"), round=deed.round, what=what)

    def _say(self, lines: Sequence[str], **facts: object) -> str:
        return filled(lines[(self.view.round + self.view.round // 6) % len(lines)], facts)
