"""One game as a record and as a story, and what its residents remember of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.panels import Bullets, Panel, Prose
from bunker_tui.engine.placeholders import capital
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Memory, Study, Summary, Times
from bunker_tui.files.text import counted
from bunker_tui.games.common.deltas import to_delta
from bunker_tui.games.last_lift.bots import learning
from bunker_tui.games.last_lift.bots.memory import check_memory
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Deed, State
from bunker_tui.games.last_lift.summary import LiftSummary
from bunker_tui.games.last_lift.terms import LEARN, STORE, DeedKind
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.text.watching import trust_blocks
from bunker_tui.games.last_lift.trust import cohesion


class LiftStudy(Study[State]):
    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema

    def record(self, state: State, setup: Setup, times: Times) -> dict[str, Any]:
        schema, layout = self.schema, state.layout
        puzzle = schema.puzzle[layout.puzzle]
        trust = _trust(state)
        pairs = len(trust) * (len(trust) - 1)
        dealt = {item for held in layout.holdings.values() for item in held}
        return {
            "seed": state.shown_seed,
            "capacity": state.capacity,
            "rounds": state.round,
            "ended": state.ended.value if state.ended else None,
            "survivors": list(state.survivors),
            "hash": state_hash(to_delta(state)),
            "setup": {
                "puzzle": layout.puzzle,
                "scarcity": layout.scarcity,
                "dilemma": next(iter(layout.dilemmas), None),
                "dilemmas": list(layout.dilemmas),
                "needs": list(puzzle.needs),
                "holdings": {seat: list(layout.holdings[seat]) for seat in state.people},
                STORE: sorted(thing for thing in state.holders if thing not in dealt),
                "time_limit": layout.rounds,
            },
            "events": [self._event(deed) for deed in state.history if deed.verb],
            "consequences": [
                self._event(deed)
                for deed in state.history
                if not deed.verb and schema.deed[deed.kind].sort
            ],
            "trust": {
                seat: {other: trust[seat][other] / 100 for other in trust if other != seat}
                for seat in trust
            },
            "cohesion": round(cohesion(trust), 3),
            "cohesion_by_round": [round(total / pairs / 100, 3) for total in state.bonds],
            "reputation": {seat: person.reputation for seat, person in state.people.items()},
            "learners": [seat for seat in state.people if seat in state.minds],
            "fallbacks": {seat: list(state.people[seat].fallbacks) for seat in state.models},
        }

    def story(self, state: State) -> Sequence[Panel]:
        schema, layout = self.schema, state.layout
        names = Names(schema, layout.puzzle)
        setting = f"{names.puzzle.name}, {schema.scarcity[layout.scarcity].name}."
        setting = capital(setting) if state.shown_seed is None else f"Seed {state.seed}: {setting}"
        held = [f"{names(s)} began with {names.all(layout.holdings[s])}." for s in state.people]
        rounds: dict[int, list[str]] = {}
        for deed in state.history:
            if told := self._told(names, deed):
                rounds.setdefault(deed.round, []).append(told)
        result = f"After {counted(state.round, 'round')}, {names.all(state.survivors, 'nobody')}"
        result += " got out." if state.ended else " has got out yet."
        stood_in = [
            Prose(f"The bot chose for {names(seat)}'s model {counted(len(rounds_), 'time')}.")
            for seat in state.models
            if (rounds_ := state.people[seat].fallbacks)
        ]
        return [
            Panel(schema.world.title, (Prose(setting), Bullets(tuple(held)))),
            *(Panel(f"Round {n}", (Bullets(tuple(told)),)) for n, told in rounds.items()),
            Panel("Result", (Prose(result), *stood_in, *trust_blocks(schema, _trust(state)))),
        ]

    def summary(self, runs: int) -> Summary:
        return LiftSummary(self.schema, runs)

    def learns(self, options: Mapping[str, Any]) -> bool:
        return bool(options.get(LEARN))

    def learn(self, memory: Memory, state: State) -> Memory:
        learned = dict(memory)
        for seat in state.minds:
            mind = learning.read_mind(self.schema, memory.get(seat, {}))
            learned[seat] = to_delta(learning.remembered(self.schema, mind, state, seat))
        return learned

    def with_memory(self, given: Mapping[str, str]) -> dict[str, str]:
        return {LEARN: ",".join(self.schema.resident), **given}

    def checked_memory(self, memory: Memory, source: object) -> Memory:
        check_memory(self.schema, memory, source)
        return memory

    def _event(self, deed: Deed) -> dict[str, Any]:
        effect = self.schema.deed[deed.kind]
        return {
            "round": deed.round,
            "seat": deed.seat,
            "verb": str(deed.verb) or None,
            "target": deed.target or deed.item or None,
            "ok": not effect.failed,
            "stance": str(effect.stance),
            "outcome": str(deed.kind),
            "item": deed.item or None,
            "for": deed.price or None,
            "sort": effect.sort or None,
            "trust": deed.trust / 100,
        }

    def _told(self, names: Names, deed: Deed) -> str:
        if deed.kind == DeedKind.POSED:
            return self.schema.dilemma[deed.price].text
        if deed.kind == DeedKind.HAZARD:
            return self.schema.threat[deed.item].strike[0]
        return "" if deed.kind == DeedKind.AWAY else names.witnessed(deed)


def _trust(state: State) -> dict[str, dict[str, int]]:
    return {seat: person.trust for seat, person in state.people.items()}
