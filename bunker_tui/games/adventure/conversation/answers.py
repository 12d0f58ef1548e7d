"""Every character's answers, and which of them the conversation has open."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bunker_tui.games.adventure.conversation.arguments import disputed
from bunker_tui.games.adventure.gated import Gated
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import ALWAYS, Answer, OpenQuestion
from bunker_tui.games.adventure.state import State

_LIKELY = 0.04
_AWAITED = 0.1


class Context(NamedTuple):
    """What a reader needs in order to understand a line that leans on the one before."""

    available: frozenset[str]
    """Of the answers that exist only at times, those that do now."""
    favoured: Mapping[str, float]
    """A bonus for each answer or point that is likely to be wanted next."""
    expected: Mapping[str, str]
    """For an open question: the answers for `yes`, `no` and `otherwise`."""
    subject: str | None
    """What a pronoun refers to."""
    speaker: str | None
    """The character who was last spoken with."""


def replies_to(question: OpenQuestion) -> list[str]:
    return [n for n in (question.yes, question.no, *question.expects, question.otherwise) if n]


class AnswerIndex:
    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        self.answers: dict[str, Answer] = {}
        self.speakers: dict[str, str] = {}
        for speaker, character in queries.characters.items():
            self.answers |= character.answers
            self.speakers |= dict.fromkeys(character.answers, speaker)
        self._following: dict[str, list[str]] = defaultdict(list)
        replies: set[str] = set()
        for name, answer in self.answers.items():
            for before in answer.after:
                self._following[before].append(name)
            replies.update(replies_to(answer.ask) if answer.ask else ())
        standalone = {n: a for n, a in self.answers.items() if not a.after and n not in replies}
        self._gated = [name for name, answer in standalone.items() if answer.when is not ALWAYS]
        self._at_times = Gated(queries, ((name, standalone[name].when) for name in self._gated))
        self.always = frozenset(standalone).difference(self._gated)
        """The answers that exist whatever the state."""
        self._objections = [(disputed(n), p.met_by) for n, p in queries.adventure.points.items()]
        self._awaited = lru_cache(maxsize=1)(self._awaited_under)
        self._positions = Gated(
            queries, ((p, p.when) for p in queries.adventure.positions.values())
        )
        raised = ((n, a.raised) for n, a in self.answers.items() if a.raised is not None)
        self._raised = Gated(queries, raised)

    def context(self, state: State) -> Context:
        said = state.said
        last, asking = self.answers.get(said.answer or ""), self.answers.get(said.question or "")
        is_heard = asking and self.speakers[str(said.question)] in self._queries.listeners(state)
        question = asking.ask if asking and is_heard else None
        near = [name for cue in said.cues for name in self._following.get(cue, ())]
        near = self._existing([*near, *(replies_to(question) if question else ())], state)
        expected = {kind: name for kind, name in question or () if name in near}
        held = self._positions.holding(state)
        sought = {point for position in held for way in position.falls_to for point in way}
        return Context(
            frozenset([*self._at_times.holding(state), *near]),
            dict.fromkeys(
                [*sorted(sought - state.flags), *(last.leads_to if last else ())], _LIKELY
            )
            | dict.fromkeys([*near, *self._awaited(state.flags)], _AWAITED),
            expected,
            said.topic,
            said.speaker,
        )

    def next_untold(self, answer: Answer, state: State) -> str | None:
        """The first answer that this one leads to and that the player has not had."""
        ahead = [name for name in answer.leads_to if name in self.always or name in self._gated]
        return next((n for n in self._existing(ahead, state) if n not in state.said.told), None)

    def to_raise(self, state: State) -> str | None:
        """What a listener would bring up, given the chance. Nothing, while an objection stands."""
        if self._awaited_under(state.flags):
            return None
        untold = [name for name in self._raised.holding(state) if name not in state.said.told]
        listeners = self._queries.listeners(state) if untold else ()
        heard = [name for name in untold if self.speakers[name] in listeners]
        return next(iter(self._existing(heard, state)), None)

    def _awaited_under(self, flags: frozenset[str]) -> list[str]:
        """The points that would meet an objection which stands."""
        return [point for flag, met in self._objections if flag in flags for point in met]

    def _existing(self, names: list[str], state: State) -> list[str]:
        return [name for name in names if self._queries.holds(self.answers[name].when, state)]
