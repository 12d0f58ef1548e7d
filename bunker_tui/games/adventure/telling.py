"""Turns a worked-out turn into events, and remembers what was said so that it is not repeated."""

from collections.abc import Iterable, Mapping

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.engine.outcome import Event, Style
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.action_args import actor_of, text_of
from bunker_tui.games.adventure.figures import figures
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, message
from bunker_tui.games.adventure.schema import Text
from bunker_tui.games.adventure.state import PLAYER, Said, State
from bunker_tui.games.adventure.turn import Beat
from bunker_tui.games.adventure.verbs.moving import exits_named
from bunker_tui.games.adventure.wandering import wanderer_of

REMEMBERED_TEXTS = 200


def listed_here(queries: WorldQueries, state: State, seen: list[str]) -> list[str]:
    """Of what is seen in a room, what is worth naming: no scenery, nothing in someone's pocket."""
    scenery, characters = queries.scenery, queries.characters
    return [
        name
        for name in seen
        if name not in scenery and queries.place(state, name) not in characters
    ]


def dark_text(queries: WorldQueries, state: State) -> Text:
    """What stands for the room's description in the dark."""
    return (*queries.rooms[state.room].dark_description, *queries.messages["darkness"])


class Telling:
    """Collects the events of one turn."""

    def __init__(self, queries: WorldQueries, said: Said, action: Action | None = None) -> None:
        self.events: list[Event] = []
        self._queries = queries
        self._takes = said.takes
        self._facts: dict[str, str] = {}
        if action is not None:
            named = (
                ("thing", action.target),
                ("second", action.second),
                ("actor", actor_of(action)),
            )
            self._facts = {key: queries.the(n) for key, n in named if n in queries.objects}
            self._facts |= {"text": text} if (text := text_of(action)) is not None else {}

    def line(
        self,
        kind: str,
        line: Narration,
        state: State,
        style: Style = Style.STORY,
        after: State | None = None,
    ) -> None:
        """The state chooses the wording. Its figures come from `after`, if that is given."""
        index = self._queries.variant(line.text, state)
        if index is None:
            return
        wordings = line.text[index].text
        take = self._next_take(f"{line.key} {index}" if index else line.key, len(wordings))
        facts = {**self._facts, **figures(self._queries, after or state, wordings), **line.facts}
        self.events.append(Event(kind, wordings, take, facts, style))

    def beat(self, beat: Beat) -> None:
        result, before, after = beat
        kind, style = ("refused", Style.REFUSAL) if result.refusal else ("told", Style.STORY)
        for line in result.lines:
            self.line(kind, line, before, style, after)
        if result.shows:
            self._contents(after, result.shows)
        if result.looks or after.room != before.room:
            self.room(after)
        elif after is not before and self._queries.is_dark(before) != self._queries.is_dark(after):
            self._light_changed(after)
        if after is not before:
            self._changes(beat)

    def room(self, state: State, heading: Style = Style.HEADING, body: Style = Style.STORY) -> None:
        queries = self._queries
        room = queries.rooms[state.room]
        self.events.append(Event("looked", (room.name,), style=heading))
        is_dark = queries.is_dark(state)
        if is_dark:
            self.line(
                "looked", Narration(f"{state.room} dark", dark_text(queries, state)), state, body
            )
        else:
            self.line("looked", Narration(state.room, room.description), state, body)
        for number, detail in enumerate(() if is_dark else room.details):
            if queries.holds(detail.when, state):
                self.line(
                    "looked", Narration(f"{state.room} detail {number}", (detail,)), state, body
                )
        if state.aboard:
            told = f"aboard_{queries.things[state.aboard].enterable}"
            self._message("looked", told, state, body, thing=queries.the(state.aboard))
        if things := listed_here(queries, state, queries.in_sight(state)):
            told = "things_by_touch" if is_dark else "things_here"
            names = ", ".join(map(queries.name, things))
            self._message("looked", told, state, Style.SURVEY, things=names)
        if exits := exits_named(queries, state):
            self._message("looked", "exits_here", state, Style.SURVEY, exits=exits)

    def said(self, said: Said, before: State, after: State, action: Action, accepted: bool) -> Said:
        """The memory after this turn, with what "it" and "tell me more" now refer to."""
        it, subject, previous = said.it, said.subject, said.previous
        if action.target in self._queries.things and action.verb != GO:
            it = action.target
            subject = action.target if accepted else subject
        if accepted and action.verb == SAY:
            about = action.second if action.second in self._queries.objects else None
            subject = about if action.intent == OTHER else action.intent
        if after.room != before.room:
            subject, previous = None, before.room
        return said._replace(takes=self._takes, it=it, subject=subject, previous=previous)

    def _changes(self, beat: Beat) -> None:
        queries = self._queries
        result, before, after = beat
        changes = result.changes
        assert changes is not None
        if after.room != before.room:
            for name in queries.contents(after, after.room):
                if name in queries.characters and queries.place(before, name) == before.room:
                    self._message(
                        "followed", "follows", after, Style.STORY, thing=queries.the(name)
                    )
        if result.rule and (wanderer := wanderer_of(result.rule)):
            self._wandered(wanderer, before, after)
        for flag in changes.set:
            if flag not in before.flags and (note := queries.adventure.flags[flag].note):
                self._message("flag_set", "noted", after, Style.NOTE, note=note)
        for name, place in changes.move.items() if result.rule else ():
            if place == PLAYER and not queries.carried(before, name):
                self._message("thing_gained", "gained", after, Style.NOTE, thing=queries.the(name))
        self._numbers(changes.trust, before, after)
        if after.over and after.ending and not before.over:
            self._ending(after.ending, after)

    def _numbers(self, trusting: Iterable[str], before: State, after: State) -> None:
        queries = self._queries
        for name in trusting:
            if step := queries.trust(after, name) - queries.trust(before, name):
                told = "trust_up" if step > 0 else "trust_down"
                self._message("trust_changed", told, after, Style.NOTE, thing=queries.the(name))
        if queries.points and (step := queries.score(after) - queries.score(before)):
            told = "score_up" if step > 0 else "score_down"
            self._message("score_changed", told, after, Style.NOTE, points=str(abs(step)))

    def _ending(self, name: str, state: State) -> None:
        ending = self._queries.adventure.endings[name]
        for number, detail in enumerate(ending.details):
            self.line("ended", Narration(f"{name} detail {number}", (detail,)), state)
        self.line("ended", Narration(f"{name} epilogue", ending.epilogue), state)
        if self._queries.points:
            self._message("ended", "final_score", state, Style.NOTE)
        self._message("ended", "ending", state, Style.HEADING, title=ending.title)

    def _light_changed(self, state: State) -> None:
        if self._queries.is_dark(state):
            self._message("darkened", "now_dark", state, Style.STORY)
        else:
            self.room(state)

    def _wandered(self, name: str, before: State, after: State) -> None:
        queries = self._queries
        start, end = queries.place(before, name), queries.place(after, name)
        if start == end or after.room not in (start, end):
            return
        way = next((way for way, exit in queries.exits(after).items() if exit.to == end), "")
        told = "arrives" if end == after.room else "leaves_by" if way else "leaves"
        self._message("wandered", told, after, Style.STORY, thing=queries.the(name), direction=way)

    def _contents(self, state: State, name: str) -> None:
        queries = self._queries
        holds = queries.things[name].holds if name in queries.things else None
        if holds and not (queries.shut(state, name) or queries.is_dark(state)):
            inside = listed_here(queries, state, queries.contents(state, name))
            if inside:
                facts = {"thing": queries.the(name), "things": listed([*map(queries.the, inside)])}
                self._message("looked", f"contents_{holds}", state, Style.STORY, **facts)

    def _message(self, kind: str, name: str, state: State, style: Style, /, **facts: str) -> None:
        self.line(kind, message(self._queries, name, **facts), state, style)

    def _next_take(self, key: str, wordings: int) -> int:
        if wordings == 1:
            return 0
        take = self._takes.get(key, 0)
        self._takes = _remembering(self._takes, key, take + 1 if take + 1 < wordings else 1)
        return take


def _remembering(takes: Mapping[str, int], key: str, take: int) -> dict[str, int]:
    updated = {**takes, key: take}
    if len(updated) > REMEMBERED_TEXTS:
        del updated[next(iter(updated))]
    return updated
