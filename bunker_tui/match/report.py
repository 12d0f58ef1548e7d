"""What happened in a game, for a person or a program."""

from typing import Any

from bunker_tui.engine.panels import Grid, Panel, Prose
from bunker_tui.engine.study import Times
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import counted
from bunker_tui.match.match import Match
from bunker_tui.match.restoring import match_from
from bunker_tui.match.seat import Seat
from bunker_tui.narrator.plain import passages_text
from bunker_tui.storage.history import passages_of
from bunker_tui.storage.journal import newest_first
from bunker_tui.storage.records import Entry, LineEntry, Turn, Undo
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.slot import Slot


def guard_secrets(match: Match, spoilers: bool) -> None:
    if match.world.has_secrets and not spoilers and not match.over:
        raise BunkerError("This game is not over, and this would show its secrets. Add --spoilers.")


class Report:
    def __init__(self, slot: Slot, spoilers: bool = False, world: str | None = None) -> None:
        self._name = slot.name
        self._save, damaged, _ = recover(slot)
        self.notices = [f"{path} is damaged. This is what can still be read." for path in damaged]
        self.match = match_from(self._save, self._save.state, slot.save, world)
        self._seat = Seat(self.match, self.match.latest_seat)
        guard_secrets(self.match, spoilers)
        self.entries: list[Entry] = []
        if self.match.world.study:
            return
        if reach := self._save.journal:
            self.entries = [*newest_first(slot.journal, reach)][::-1]
        elif not damaged:
            self.notices.append(f"{slot.save} has no journal, so its turns can't be listed.")

    def record(self) -> dict[str, Any]:
        match, save = self.match, self._save
        if match.world.study:
            times = Times(save.created.isoformat(), save.played.isoformat())
            return match.world.study.record(match.state, match.setup, times)
        view = self._seat.view
        return {
            "name": self._name,
            "world": save.world.id,
            "seed": save.seed,
            "created": save.created.isoformat(),
            "played": save.played.isoformat(),
            "seconds": save.seconds,
            "turn": view.turn,
            "room": view.room,
            "phase": view.phase,
            "flags": view.flags,
            "inventory": view.inventory,
            "ending": view.ending.id if view.ending else None,
            "hash": self._seat.hash,
            "turns": self._turns(),
        }

    def panels(self) -> list[Panel]:
        match = self.match
        if match.world.study:
            return list(match.world.study.story(match.state))
        view, minutes = self._seat.view, counted(round(self._save.seconds / 60), "minute")
        facts = (
            ("Played", f"{counted(view.turn, 'turn')}, {minutes}"),
            ("Ending", view.ending.title if view.ending else "none yet"),
            ("Last in", view.title),
        )
        panels = [Panel(f"{match.world.identity.title}: {self._name}", (Grid((), facts),))]
        for turn in self._turns():
            typed = [f"> {turn['typed']}"] if turn["typed"] else []
            marks = [word for word in ("refused", "undone") if turn[word]]
            action = " ".join(v for k, v in turn["action"].items() if k in _NAMING)
            title = f"Turn {turn['turn']}: {action}" + (f" ({', '.join(marks)})" if marks else "")
            panels.append(Panel(title, (Prose("\n".join([*typed, turn["text"]])),)))
        return panels

    def _turns(self) -> list[dict[str, Any]]:
        turns: list[dict[str, Any]] = []
        standing: list[dict[str, Any]] = []
        typed = None
        for index, entry in enumerate(self.entries):
            if isinstance(entry, LineEntry):
                typed = entry.typed
            elif isinstance(entry, Undo) and standing:
                standing.pop()["undone"] = True
            elif isinstance(entry, Turn):
                told = [entry, *_retelling(entry, self.entries[index + 1 : index + _NEARBY])]
                turn: dict[str, Any] = {
                    "typed": typed if entry.by == "line" else None,
                    "action": entry.action.to_table(),
                    "refused": not entry.ok,
                    "undone": False,
                    "changes": [c.model_dump() for c in entry.changes if c.at[:1] != ("said",)],
                    "hash": entry.hash,
                    "text": passages_text(passages_of(told)),
                }
                turns.append({"turn": len(standing) + 1, **turn})
                standing.append(turns[-1])
                typed = None
        for turn in turns:  # A game that began at a bookmark does not count from one.
            turn["turn"] += self._seat.view.turn - len(standing)
        return turns


_NAMING = ("verb", "target", "second", "intent")
_NEARBY = 50


def _retelling(turn: Turn, following: list[Entry]) -> list[Entry]:
    return [entry for entry in following if getattr(entry, "retells", None) == turn.hash][:1]
