"""Lines that ask, wonder or deny. There is no undo, so none may be taken for a move unasked."""

import re
from collections.abc import Sequence
from functools import cache

from bunker_tui.engine.vocabulary import Mention
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import LiftVerb, Topic
from bunker_tui.games.last_lift.text.looking import LOOK

_WEIGHING = (
    r"what (if|happens|would happen)|how (do|can|would|should) (i|we)|do (i|we)\b"
    r"|(is|would) it (\w+ ){1,3}to\b|(would|will|does|did|has) (?!(you|u|ya|i)\b)"
)
_WEIGHING_ANYWHERE = (
    r"\b(should (i|we)|why (would|should)|you think|i wonder|i might|maybe|perhaps)\b"
)
_QUESTION = (
    r"(whats?|who|how|why|when|where|which|is|was|am|(are|can) (?!(you|u|i)\b)\w+"
    r"|can i (trust|believe))\b"
)
_REMARK = (
    r"(?!i\b)((the|my|this|that|his|her) (\w+ )?)?\w+ (is|has|was|will|seems|looks|wants)\b"
    r"(?! you\b|[^,.;]*\bmine\b)[^,.;]*\W*$"
)
"""One clause about somebody or something else: "Suvi has a lot of air"."""
_NEGATION = re.compile(r"\b(not|never|dont|wont|cant|refuse to)\b|n['’]t\b")
_IDIOM = re.compile(
    r"(\b(dont|don['’]t) see )?\bwhy not\b|\bwhy (dont|don['’]t) (we|you)\b"
    r"|\b(wont|won['’]t|cant|can['’]t) you\b|\b(dont|don['’]t) mind\b"
    r"|, (because |since |so |as )?(it|she|he|they|there)\b[^,.;!?]*"
)
"""A "not" that denies nothing, and a reason given afterwards: "grab it, she won't mind"."""
_CLAUSE_END = re.compile(r"[,.;!?]|\bbut\b")

_ASKED_ALOUD = (LiftVerb.ASK, LiftVerb.OFFER, LiftVerb.TALK, LiftVerb.RECONCILE, LiftVerb.CHECK)
"""A question is the natural way to make these: "what's your number?"."""
_SAID_AS_REMARKS = (LiftVerb.TALK, LiftVerb.RECONCILE, LiftVerb.ACCUSE, LiftVerb.OFFER)


class _Openings:
    """How a line may start, after any filler words or the name of whoever runs the place."""

    def __init__(self, host: str) -> None:
        lead = rf"^(?:(?:so|ok|okay|hm+|wait|but|and|well|{re.escape(host.lower())})\W+)*"
        self.weighing = re.compile(rf"{lead}(?:{_WEIGHING})|{_WEIGHING_ANYWHERE}")
        self.question = re.compile(lead + _QUESTION)
        self.remark = re.compile(lead + _REMARK)


_openings = cache(_Openings)


def asks_about(schema: WorldSchema, intent: str, mentions: Sequence[Mention], line: str) -> bool:
    """Whether it only wants to know, like "what is the meter?"."""
    named = {mention.noun.id for mention in mentions}
    of_a_thing = bool(named) and named <= set(schema.thing) and line.startswith("what")
    return intent == LOOK or (
        of_a_thing and not _openings(schema.story.haven).weighing.search(line)
    )


def subject(schema: WorldSchema, mentions: Sequence[Mention], line: str) -> str | None:
    """The one resident, thing or clue that a question names, or else its topic."""
    named = {each.noun.id for each in mentions if each.noun.kind != "option"}
    if len(named) == 1:
        return named.pop()
    words = " ".join(re.findall(r"\w+", line))
    if words == "i":
        return Topic.INVENTORY.value
    for topic, phrases in schema.story.topics.items():
        if any(f" {phrase} " in f" {words} " for phrase in phrases):
            return topic.value
    return None


def only_muses(schema: WorldSchema, verb: LiftVerb, line: str) -> bool:
    """Whether the line remarks on the move, or wonders about it, and does not make it."""
    remarks = verb not in _SAID_AS_REMARKS and _openings(schema.story.haven).remark.search(line)
    return bool(remarks) or wonders(schema, verb, line)


def wonders(schema: WorldSchema, verb: LiftVerb, line: str) -> bool:
    """Whether the line only thinks about the move, like "should I steal it?"."""
    line, openings = _IDIOM.sub("", line), _openings(schema.story.haven)
    asks = verb not in _ASKED_ALOUD and openings.question.search(line)
    return bool(asks or openings.weighing.search(line))


def negated(line: str) -> bool:
    return bool(_NEGATION.search(_IDIOM.sub("", line)))


def denied(mention: Mention, line: str) -> bool:
    """Whether there is a negation in the mention's own clause."""
    before = _CLAUSE_END.split(line[: mention.start])[-1]
    after = _CLAUSE_END.split(line[mention.start :])[0]
    return negated(before + after) or "no" in before.split()
