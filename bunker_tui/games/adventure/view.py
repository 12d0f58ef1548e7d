"""What the player of an adventure can see and knows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from bunker_tui.engine.outcome import Question
from bunker_tui.engine.placeholders import filled
from bunker_tui.engine.presenter import Knowledge
from bunker_tui.engine.view import Ending, View
from bunker_tui.games.adventure.conversation.answers import AnswerIndex, Context
from bunker_tui.games.adventure.conversation.debate import Debate, DebateViewer
from bunker_tui.games.adventure.conversation.knowledge import knowledge_of
from bunker_tui.games.adventure.figures import figures
from bunker_tui.games.adventure.gated import Gated
from bunker_tui.games.adventure.options import REMEMBERS
from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import ALWAYS, Text
from bunker_tui.games.adventure.state import PLAYER, WORN, State
from bunker_tui.games.adventure.telling import dark_text, listed_here


@dataclass(frozen=True, slots=True, kw_only=True)
class AdventureView(View):
    room: str
    description: tuple[str, ...]
    art: str
    seen: tuple[str, ...]
    """Everything in sight in the room."""
    listed: tuple[str, ...]
    held: tuple[str, ...]
    """The inventory, with each container followed by what is in it."""
    worn: tuple[str, ...]
    holders: Mapping[str, str]
    """For the things in sight that are in or on something else."""
    listeners: tuple[str, ...]
    trust: Mapping[str, int]
    """Of the listeners."""
    topics: tuple[str, ...]
    dormant: frozenset[str]
    """The intents whose `when` does not hold."""
    final: frozenset[str]
    """The intents, other than arguments, that would end the story now."""
    exits: Mapping[str, str]
    visited: frozenset[str]
    found_ways: Mapping[str, bool]
    """The locked, blocked or once hidden exits that have been seen, and whether each is open."""
    left: tuple[str, ...]
    """Things and characters that have moved to rooms where the player has been."""
    it: str | None
    subject: str | None
    previous: str | None
    context: Context
    goal: str
    debate: Debate
    is_dark: bool
    aboard: str | None
    """The thing that the player is in or on."""
    score: int | None
    """None in a world that keeps no score."""
    knowledge: Callable[[str], Knowledge] = field(compare=False, repr=False)
    """What a listener may say now. It is worked out only when a model speaks for them."""


class Viewer:
    def __init__(
        self,
        queries: WorldQueries,
        answers: Mapping[str, frozenset[str]],
        index: AnswerIndex,
        questions: Mapping[str, Question],
    ) -> None:
        self._index = index
        self._questions = questions
        self._queries = queries
        self._gated = {
            name: ways
            for name, room in queries.rooms.items()
            if (
                ways := [
                    (way, exit)
                    for way, exit in room.exits.items()
                    if exit.locked or exit.when is not ALWAYS or exit.visible is not ALWAYS
                ]
            )
        }
        intents = queries.adventure.intents
        conditional = {n: it.when for n, it in intents.items() if it.when is not ALWAYS}
        self._conditional, self._awake = frozenset(conditional), Gated(queries, conditional.items())
        self._debates = DebateViewer(queries)
        ending_intents = [
            (name, rule.when)
            for rule in queries.adventure.rule
            for trigger in (rule.on if rule.end else ())
            for name in trigger.intent
            if name in intents and not intents[name].guarded
        ]
        self._ending_intents = Gated(queries, ending_intents)
        order = {name: number for number, name in enumerate(intents)}
        topics = {
            name: [
                (intents[intent].topic, intents[intent].topic_when)
                for intent in sorted(answered & order.keys(), key=order.__getitem__)
                if intents[intent].topic
            ]
            for name, answered in answers.items()
        }
        self._topics = {name: Gated(queries, its) for name, its in topics.items()}

    def view(self, state: State, seat: str) -> AdventureView:
        queries = self._queries
        room = queries.rooms[state.room]
        seen, is_dark = queries.in_sight(state), queries.is_dark(state)
        held = (*queries.seen_in(state, PLAYER), *queries.seen_in(state, WORN))
        listeners = queries.listeners(state)
        texts = [dark_text(queries, state)] if is_dark else [room.description, *zip(room.details)]
        description, *details = (self._lasting(text, state) for text in texts)
        return AdventureView(
            seat=seat,
            turn=state.turn,
            phase=queries.phase(state),
            title=room.name,
            waiting=() if state.over else (PLAYER,),
            ending=self._ending(state.ending, state) if state.ending else None,
            over=state.over,
            room=state.room,
            flags=tuple(sorted(state.flags)),
            inventory=tuple(sorted(held)),
            description=(description, *filter(None, details)),
            art="" if is_dark else self._lasting(room.art, state),
            seen=tuple(seen),
            listed=tuple(listed_here(queries, state, seen)),
            held=held,
            worn=tuple([name for name in held if queries.place(state, name) == WORN]),
            holders=queries.holders_of(state, seen),
            listeners=tuple(listeners),
            trust={name: queries.trust(state, name) for name in listeners},
            topics=tuple([it for name in listeners for it in self._topics[name].holding(state)]),
            dormant=self._conditional.difference(self._awake.holding(state)),
            final=frozenset(self._ending_intents.holding(state)),
            exits={way: exit.to for way, exit in queries.exits(state).items()},
            visited=state.visited,
            found_ways=self._found_ways(state),
            left=tuple(
                sorted([name for name, at in state.places.items() if self._is_known(at, state)])
            ),
            it=state.said.it,
            subject=state.said.subject,
            previous=state.said.previous,
            question=None if state.over else self._questions.get(state.said.asking_rule or ""),
            context=self._index.context(state),
            goal=self._lasting(queries.adventure.story.goal, state),
            debate=self._debates.debate(state),
            is_dark=is_dark,
            aboard=state.aboard,
            score=queries.score(state) if queries.points else None,
            knowledge=partial(knowledge_of, queries, self._index, state),
        )

    def _is_known(self, room: str, state: State) -> bool:
        """Whether the player can be taken to know what lies in a room."""
        return room in state.visited and self._queries.rooms[room].dark is None

    def _ending(self, name: str, state: State) -> Ending:
        ending = self._queries.adventure.endings[name]
        kept = [flag for flag, when in ending.carries.items() if self._queries.holds(when, state)]
        options = ((REMEMBERS, ",".join(kept)),) if kept else ()
        return Ending(name, ending.title, ending.wins, ending.sequel, options)

    def _lasting(self, text: Text, state: State) -> str:
        index = self._queries.variant(text, state)
        wording = "" if index is None else text[index].text[0]
        if "{" not in wording:
            return wording
        return filled(wording, figures(self._queries, state, (wording,)))

    def _found_ways(self, state: State) -> dict[str, bool]:
        queries = self._queries
        return {
            exit_id(room, way): not queries.locked(state, room, way)
            and queries.holds(exit.when, state)
            for room in state.visited
            for way, exit in self._gated.get(room, ())
            if queries.holds(exit.visible, state)
        }
