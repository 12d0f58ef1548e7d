"""How an adventure looks: the room, the map, the notes and what is carried."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.engine.outcome import Event, Style
from bunker_tui.engine.panels import Art, Block, Bullets, Grid, Link, Links, Panel, Prose
from bunker_tui.engine.presenter import Briefing, Knowledge, Presenter
from bunker_tui.engine.vocabulary import Exit, Noun, Scope, Vocabulary
from bunker_tui.games.adventure.action_args import actor_of, text_of
from bunker_tui.games.adventure.chart import Chart
from bunker_tui.games.adventure.conversation.debate import Debate
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.schema import ALWAYS
from bunker_tui.games.adventure.state import PLAYER
from bunker_tui.games.adventure.view import AdventureView

_COMMANDS = (
    ("look", "describe the room again (l)"),
    ("examine THING", "look closely, or read it (x)"),
    ("north, east, up…", "walk (n, e, u), or: go to ROOM"),
    ("take, drop, open…", "also put, unlock, wear, give, show"),
    ("use THING on THING", "try one thing on another"),
    ("inventory", "what you are carrying (i)"),
    ("anything else", "is said aloud, in your own words"),
    ("why? tell me more", "go on with the last subject"),
)
_BRIEFED_NOTES = 40
_CONVERSATIONS_KEPT = 8


class AdventurePresenter(Presenter[AdventureView]):
    def __init__(self, rules: AdventureRules, nouns: dict[str, Noun], words: Vocabulary) -> None:
        self._queries = rules.queries
        people = rules.queries.characters.items()
        self._answers = {
            name: rules.book.answers[name].union(rules.answers.always.intersection(who.answers))
            for name, who in people
        }
        self._conversing = frozenset(
            n for n, who in people if who.answers or who.follow_ups.unknown
        )
        self._nouns = nouns
        self._words = words
        self._chart = Chart(rules.queries)
        self._last_scope: tuple[AdventureView, Scope] | None = None
        self._answerable = lru_cache(_CONVERSATIONS_KEPT)(self._answerable_by)
        self._trusting = {name for rule in rules.book.rules for name in rule.trust}

    def panels(self, view: AdventureView) -> Sequence[Panel]:
        here = [self._link(name, view) for name in view.listed]
        exits = [Link(way, Action(GO, room)) for way, room in view.exits.items()]
        room: list[Block] = [Art(view.art)] if view.art else []
        room.append(Prose("\n".join(part.strip() for part in view.description)))
        room += [Links(label, tuple(links)) for label, links in (("Here", here), ("Exits", exits))]
        held = Links("", tuple(self._link(name, view) for name in view.held))
        goal = [Prose(f"Goal: {view.goal}", is_heading=True)] if view.goal else []
        notes = Bullets(self._notes(view), "Nothing yet. Look around, and ask.")
        return [
            Panel(view.title, tuple(room)),
            Panel("Map", (self._chart.map(view),)),
            Panel("Notes", (*goal, notes)),
            Panel("Carrying", (held if view.held else Prose("Nothing."),)),
            *([_argument_panel(view.debate)] if self._queries.adventure.points else []),
        ]

    def scope(self, view: AdventureView) -> Scope:
        last = self._last_scope  # A turn asks more than once.
        if last is None or last[0] is not view:
            last = self._last_scope = (view, self._scope(view))
        return last[1]

    def _scope(self, view: AdventureView) -> Scope:
        names = dict.fromkeys([*view.held, *view.seen, *view.listeners])
        context = view.context
        answers, intents = self._answerable(view.listeners, context.available, view.dormant)
        return Scope(
            nouns=tuple(map(self._nouns.__getitem__, names)),
            held=view.held,
            exits=tuple([Exit(way, room) for way, room in view.exits.items()]),
            listeners=view.listeners,
            answers=answers,
            intents=intents,
            it=view.it,
            subject=view.subject,
            previous=view.previous,
            holders=view.holders,
            aboard=view.aboard,
            is_dark=view.is_dark,
            final=view.final,
            favoured=context.favoured,
            conversing=self._conversing,
            topic=context.subject,
            expected=context.expected,
            you=context.speaker,
        )

    def _answerable_by(
        self, listeners: tuple[str, ...], available: frozenset[str], dormant: frozenset[str]
    ) -> tuple[dict[str, frozenset[str]], frozenset[str]]:
        """What each listener can answer, and what any can. It is large, and seldom changes."""
        people = self._queries.characters
        answers = {
            name: self._answers[name].union(people[name].answers.keys() & available) - dormant
            for name in listeners
        }
        return answers, frozenset([OTHER]).union(*answers.values())

    def label(self, view: AdventureView, action: Action) -> str:
        text = text_of(action)
        if (actor := actor_of(action)) in self._nouns:
            order = self.label(view, replace(action, args={}))
            return f"tell {self._named(str(actor))} to {order}"
        if action.verb == SAY and text:
            return f'saying "{text}"' if action.target else f'say "{text}"'
        if action.verb == SAY:
            if answer := self._words.intents.get(str(action.args.get("answer"))):
                return f'saying "{answer.examples[0]}"' if answer.examples else "answering"
            if action.second in self._nouns:
                return f"asking about {self._queries.the(action.second)}"
            return self._words.intents.get(action.intent or "", self._words.intents[OTHER]).label
        if action.verb == GO:
            ways = [way for way, room in view.exits.items() if room == action.target]
            if ways or action.target not in self._queries.rooms:
                return f"go {ways[0] if ways else action.target or 'on'}"
            return f"go to {self._named(action.target)}"
        verb = self._words.verbs.get(action.verb)
        parts = [verb.phrases[0] if verb and verb.phrases else action.verb]
        if text and action.verb != "set":
            parts += [text, "on"] if action.target else [text]
        if action.target:
            parts.append("yourself" if action.target == PLAYER else self._named(action.target))
        if text and action.verb == "set":
            parts += ["to", text]
        if action.second:
            parts += [verb.links[0] if verb and verb.links else "with", self._named(action.second)]
        return " ".join(parts)

    def needs_reading(self, action: Action, told: str) -> bool:
        """A character's reply shows how speech was taken, and its label could name an argument."""
        nouns = [self._nouns[it] for it in (action.target, action.second) if it in self._nouns]
        named = all(noun.name.casefold().rpartition(" ")[2] in told.casefold() for noun in nouns)
        return action.verb != SAY and not named

    def in_passing(self, events: Sequence[Event], room: str) -> Sequence[Event]:
        through = Event("passed", ("via {room}",), 0, {"room": self._named(room)}, Style.READING)
        return [
            through if event.kind == "looked" else event
            for event in events
            if event.kind not in ("looked", "followed")
            or (event.kind == "looked" and event.style is Style.HEADING)
        ]

    def help(self, view: AdventureView) -> Sequence[Panel]:
        own = self._queries.adventure.story.help.strip()
        return [Panel("Playing", (*([Prose(own)] if own else []), Grid((), _COMMANDS)))]

    def invitation(self, view: AdventureView) -> str:
        return self._queries.adventure.story.invitation

    def topics(self, view: AdventureView) -> Sequence[str]:
        return list(dict.fromkeys(view.topics))

    def remembered(self, view: AdventureView) -> Sequence[Noun]:
        return [self._nouns[name] for name in (*self._chart.known(view), *self._met(view))]

    def route(self, view: AdventureView, room: str) -> Sequence[str]:
        return self._chart.route(view, room)

    def briefing(self, view: AdventureView) -> Briefing:
        queries = self._queries
        facts = [f"The player is in: {view.title}. {' '.join(view.description).strip()}"]
        if view.held:
            facts.append(f"The player carries: {', '.join(map(queries.name, view.held))}.")
        facts += [f"The player has learned: {note}" for note in self._notes(view)[-_BRIEFED_NOTES:]]
        prompts = next((p.prompts for p in queries.adventure.phase if p.id == view.phase), {})
        return Briefing(
            tuple(facts),
            {queries.name(name): queries.characters[name].persona for name in view.listeners},
            {queries.name(name): prompts[name] for name in view.listeners if name in prompts},
        )

    def knowledge(self, view: AdventureView, speaker: str) -> Knowledge:
        return view.knowledge(next(n for n in view.listeners if self._queries.name(n) == speaker))

    def unmet(self, view: AdventureView) -> Sequence[str]:
        known = {
            *self._chart.known(view),
            *self._met(view),
            *view.held,
            *view.seen,
            *view.listeners,
        }
        usable = {phrase for name in known for phrase in self._nouns[name].phrases}
        return [
            noun.name
            for name, noun in self._nouns.items()
            if name not in known
            and noun.phrases[0] not in usable
            and not (name in self._queries.things and self._queries.things[name].scenery)
        ]

    def unrevealed(self, view: AdventureView) -> Sequence[str]:
        flags = self._queries.adventure.flags.items()
        return [p for name, flag in flags if name not in view.flags for p in flag.reveals]

    def _met(self, view: AdventureView) -> list[str]:
        """What stood in plain sight in the rooms visited, or has been left in one."""
        queries = self._queries
        lit = [room for room in sorted(view.visited) if queries.rooms[room].dark is None]
        written = [name for room in lit for name in queries.written_in(room)]
        return [
            name
            for name in dict.fromkeys([*written, *view.left])
            if name in queries.characters or queries.things[name].visible is ALWAYS
        ]

    def _notes(self, view: AdventureView) -> tuple[str, ...]:
        flags = self._queries.adventure.flags
        notes = [flag.note for name, flag in flags.items() if flag.note and name in view.flags]
        for name, trust in view.trust.items():
            if name in self._trusting:
                character = self._queries.characters[name]
                notes.append(f"{character.name}'s trust: {trust} of {character.max_trust}.")
        if view.score is not None:
            notes.append(f"Score: {view.score} of {self._queries.max_score}.")
        return tuple(note[0].upper() + note[1:] for note in notes)

    def _link(self, name: str, view: AdventureView) -> Link:
        remark = " (worn)" if name in view.worn else ""
        if name == view.aboard:
            remark = f" (you are {self._queries.things[name].enterable} it)"
        return Link(self._queries.name(name) + remark, Action("examine", name))

    def _named(self, name: str) -> str:
        return self._queries.the(name) if name in self._nouns else name


def _argument_panel(debate: Debate) -> Panel:
    titles = ("Still held", "Disputed", "Granted", "Given up")
    lists = (debate.held, debate.disputed, debate.granted, debate.given_up)
    blocks: list[Block] = []
    for title, items in zip(titles, lists, strict=True):
        blocks += [Prose(f"{title}:", is_heading=True), Bullets(items)] if items else []
    empty = (Prose("Nothing has been granted or disputed."),)
    return Panel("Argument", tuple(blocks) or empty, pinned=debate.under_way)
