"""From an intent and the nouns of a line to the moves that it may mean."""

import re
from collections.abc import Sequence

from bunker_tui.engine.vocabulary import Mention, Noun
from bunker_tui.games.last_lift.legality import (
    PRICED,
    STEP_OF,
    WITH_ITEM,
    WITH_TARGET,
    legal_moves,
)
from bunker_tui.games.last_lift.reading.questions import denied, negated, wonders
from bunker_tui.games.last_lift.schema import Named, WorldSchema
from bunker_tui.games.last_lift.state import Move
from bunker_tui.games.last_lift.terms import STORE, Step, Verb
from bunker_tui.games.last_lift.text.menu import shortlist
from bunker_tui.games.last_lift.view import LiftView

CHARACTER, THING, OPTION = "character", "thing", "option"

_BARGAIN = re.compile(r"\b(if|for|in return|in exchange|and (you|i))\b")
_MINE = re.compile(r"\bmy (own |fake |false )?$")
_TAKE_THIS = re.compile(r"\W+(please )?take\b")
"""After a name, as in "Suvi, take the fuse"."""
_AGREEING = (Verb.SHARE, Verb.GIVE, Verb.OFFER)
"""Said in answer to a request, these mean yes."""
_SAID_WITH_NOT = (Verb.REFUSE, Verb.TALK, Verb.ACCUSE, Verb.CHECK, Verb.WAIT, Verb.RECONCILE)
"""A negation does not turn these round: "I don't believe you" still accuses."""


def nouns(book: WorldSchema, view: LiftView) -> tuple[Noun, ...]:
    def noun(name: str, named: Named, kind: str, more: Sequence[str] = ()) -> Noun:
        return Noun(name, named.name, (*named.phrases, *more), kind)

    found = [noun(seat, book.resident[seat], CHARACTER) for seat in view.others]
    if view.matter and view.step == Step.DILEMMA:
        options = book.dilemma[view.matter.item].option
        return (*found, *(Noun(name, o.label, o.phrases, OPTION) for name, o in options.items()))
    clues = book.puzzle[view.puzzle].clue
    found += [noun(name, clue, THING, book.story.clue_words) for name, clue in clues.items()]
    return (*found, *(noun(name, thing, THING) for name, thing in book.thing.items()))


def meant(
    book: WorldSchema, view: LiftView, intent: str, mentions: Sequence[Mention], line: str
) -> list[Move]:
    """The legal moves that fit. If none does, the likeliest illegal one, to be told why."""
    legal = legal_moves(book, view)
    kinds = book.intent[intent].verbs if intent in book.intent else ()
    for_later = any(STEP_OF[verb] == Step.MOVE for verb in kinds)
    if view.step == Step.DILEMMA:
        return _options(book, legal, mentions, line, for_later)
    people = [mention.noun.id for mention in mentions if mention.noun.kind == CHARACTER]
    spans: dict[int, list[str]] = {}
    for mention in mentions:
        if mention.noun.kind == THING:
            spans.setdefault(mention.start, []).append(mention.noun.id)
    own = [start for start in spans if _MINE.search(line[:start])]
    for start in own:  # "My number" is the one that they began with.
        spans[start] = [name for name in spans[start] if _began_with(view, name)] or spans[start]
    things = list(spans.values())
    verbs = [v for v in _verbs(book, view, intent, people, things) if STEP_OF[v] == view.step]
    pressed = people and mentions[0].start == 0 and _TAKE_THIS.match(line, mentions[0].end)
    if pressed and view.step == Step.MOVE and things and things[0][0] in view.inventory:
        verbs = [Verb.GIVE]
    if kinds and not verbs and view.matter and (view.step == Step.GATE or not for_later):
        return legal  # It is some kind of answer, though not one of these.
    if len(things) > 1 and _BARGAIN.search(line) and {Verb.ASK, Verb.GIVE} & set(verbs):
        verbs.insert(0, Verb.OFFER)
    legal = [m for m in legal if not m.price or all(m.price in spans[start] for start in own)]
    for verb in verbs:
        if fits := [move for move in legal if move.verb == verb and _fits(move, people, things)]:
            return _unless_doubtful(book, view, _narrowed(book, view, fits, things), legal, line)
    return [_nearest(view, verbs[0], people, things)] if verbs else []


def _unless_doubtful(
    book: WorldSchema, view: LiftView, fits: list[Move], legal: list[Move], line: str
) -> list[Move]:
    """There is no undo, so "don't give her the fuse" and "why should I?" lead to a question."""
    turned = fits[0].verb not in _SAID_WITH_NOT and negated(line)
    if view.step != Step.MOVE:
        return legal if turned or wonders(book, fits[0].verb, line) else fits
    return [*fits, Move(Verb.WAIT)] if turned else fits


def _began_with(view: LiftView, clue: str) -> bool:
    return clue in view.notes and view.notes[clue].source == view.seat


def _nearest(view: LiftView, verb: Verb, people: list[str], things: list[list[str]]) -> Move:
    """The line taken at its word, never swapping in a thing that it did not name."""
    item, price = things[0][0] if things else "", ""
    if verb in PRICED and things:
        mine = next(
            (names for names in things if len(names) == 1 and view.has(names[0])), things[0]
        )
        theirs = next((names for names in things if names is not mine), [""])
        price = next(filter(view.has, mine), mine[0])
        item = next((name for name in theirs if not view.has(name)), theirs[0])
    holder = view.places.get(item) or next((s for s in view.others if item in view.told[s]), "")
    target = people[0] if people else holder if holder in view.others else next(iter(view.others))
    if price in view.notes and not item:  # "My number for hers."
        item = next((clue for clue in view.told[target] if clue != price), "")
    return Move(verb, target if verb in WITH_TARGET else "", item, price)


def _verbs(
    book: WorldSchema, view: LiftView, intent: str, people: list[str], things: list[list[str]]
) -> list[Verb]:
    """The intent's verbs, adjusted to where things really are."""
    verbs = list(book.intent[intent].verbs) if intent in book.intent else []
    if view.matter and view.step == Step.OFFER and any(verb in _AGREEING for verb in verbs):
        # Naming anything else would be a new offer, which has to wait.
        terms = (view.matter.item, view.matter.price)
        verbs = [Verb.ACCEPT] * all(any(name in terms for name in names) for names in things)
    elif view.step == Step.OFFER and Verb.INSIST in verbs and not people:
        verbs = [Verb.REFUSE]  # "It's mine."
    elif view.step == Step.INVITE and people:
        verbs = [Verb.INVITE]
    elif view.step == Step.GATE and (Verb.ESCAPE in verbs or Verb.FORCE in verbs):
        verbs = [Verb.RUSH]
    elif view.step == Step.CLAIM and Verb.TAKE in verbs:
        verbs = [Verb.INSIST]
    elif view.step == Step.CLAIM and Verb.GIVE in verbs:
        verbs = [Verb.YIELD]
    elif Verb.LIE in verbs and len(things) > 1:
        verbs = [Verb.BLUFF, *verbs]
    elif Verb.TAKE in verbs and people:
        verbs = [Verb.STEAL, *verbs]
    elif verbs in ([Verb.ASK], [Verb.STEAL]) and things and view.places.get(things[0][0]) == STORE:
        verbs = [Verb.TAKE]
    return verbs


def _fits(move: Move, people: list[str], things: list[list[str]]) -> bool:
    if move.target and people and move.target not in people:
        return False
    if move.verb not in WITH_ITEM:
        return True
    return all(move.item in names or move.price in names for names in things)


def _narrowed(
    book: WorldSchema, view: LiftView, fits: list[Move], things: list[list[str]]
) -> list[Move]:
    """Where the line leaves a side open, it means what the menu would list."""
    if fits[0].verb in PRICED and things and all(len(names) > 1 for names in things):
        clue_for_clue = [m for m in fits if m.item in things[0] and m.price in things[0]]
        fits = clue_for_clue or fits
    fits = shortlist(book, view, fits) or fits
    if (
        len(fits) == 1
        and fits[0].price in book.thing
        and not any(fits[0].price in n for n in things)
    ):
        # Nobody should give a thing away without having named it.
        return [*fits, fits[0]._replace(verb=Verb.ASK, price="")]
    return fits


def _options(
    book: WorldSchema, legal: list[Move], mentions: Sequence[Mention], line: str, for_later: bool
) -> list[Move]:
    """The option named most. "I won't open it" names one and means another, so that is asked."""
    options = [mention for mention in mentions if mention.noun.kind == OPTION]
    if for_later and not options:
        return []
    ruled_out = {mention.noun.id for mention in options if denied(mention, line)}
    named = [mention.noun.id for mention in options if mention.noun.id not in ruled_out]
    to_someone = len(options) < len(mentions)  # "Share my number with Suvi."
    unsure = (negated(line) and not ruled_out) or wonders(book, Verb.CHOOSE, line)
    if not named or to_someone or unsure:
        return legal
    most = max(map(named.count, named))
    return [move for move in legal if named.count(move.item) == most]
