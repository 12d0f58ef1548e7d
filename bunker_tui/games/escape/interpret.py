"""From an intent and the nouns of a line to the moves that it may mean."""

import re
from collections.abc import Sequence

from bunker_tui.engine.vocabulary import Mention, Noun
from bunker_tui.games.escape.legality import (
    PRICED,
    STEP_OF,
    WITH_ITEM,
    WITH_TARGET,
    legal_moves,
)
from bunker_tui.games.escape.menu import shortlist
from bunker_tui.games.escape.schema import Book, Named
from bunker_tui.games.escape.state import Move
from bunker_tui.games.escape.terms import STORE, Step, Verb
from bunker_tui.games.escape.view import LiftView

CHARACTER, THING, OPTION = "character", "thing", "option"

_NEGATION = re.compile(r"\b(no|not|never|dont|wont|cant|refuse)\b|n['’]t\b")
_AGREEING = (Verb.SHARE, Verb.GIVE)
"""Said in answer to a request, these mean yes."""


def nouns(book: Book, view: LiftView) -> tuple[Noun, ...]:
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
    book: Book, view: LiftView, intent: str, mentions: Sequence[Mention], line: str
) -> list[Move]:
    """The legal moves that fit. If none does, the likeliest illegal one, to be told why."""
    legal = legal_moves(book, view)
    if view.step == Step.DILEMMA:
        return _options(legal, mentions, line)
    people = [mention.noun.id for mention in mentions if mention.noun.kind == CHARACTER]
    spans: dict[int, list[str]] = {}
    for mention in mentions:
        if mention.noun.kind == THING:
            spans.setdefault(mention.start, []).append(mention.noun.id)
    things = list(spans.values())
    verbs = _verbs(book, view, intent, people, things)
    for verb in verbs:
        if fits := [move for move in legal if move.verb == verb and _fits(move, people, things)]:
            return _narrowed(book, view, fits, things)
    return [_nearest(view, verbs[0], people, things)] if verbs else []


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
    return Move(verb, target if verb in WITH_TARGET else "", item, price)


def _verbs(
    book: Book, view: LiftView, intent: str, people: list[str], things: list[list[str]]
) -> list[Verb]:
    """The intent's verbs, those of this step first, and adjusted to where things really are."""
    verbs = list(book.intent[intent].verbs) if intent in book.intent else []
    if view.step == Step.OFFER and any(verb in _AGREEING for verb in verbs):
        verbs = [Verb.ACCEPT]
    elif view.step == Step.INVITE and people:
        verbs = [Verb.INVITE]
    elif view.step == Step.GATE and (Verb.ESCAPE in verbs or Verb.FORCE in verbs):
        verbs = [Verb.RUSH]
    elif view.step == Step.CLAIM and Verb.TAKE in verbs:
        verbs = [Verb.INSIST]
    elif Verb.LIE in verbs and len(things) > 1:
        verbs = [Verb.BLUFF, *verbs]
    elif Verb.TAKE in verbs and people:
        verbs = [Verb.STEAL, *verbs]
    elif verbs in ([Verb.ASK], [Verb.STEAL]) and things and view.places.get(things[0][0]) == STORE:
        verbs = [Verb.TAKE]
    return sorted(verbs, key=lambda verb: STEP_OF[verb] != view.step)


def _fits(move: Move, people: list[str], things: list[list[str]]) -> bool:
    if move.target and people and move.target not in people:
        return False
    if move.verb not in WITH_ITEM:
        return True
    return all(move.item in names or move.price in names for names in things)


def _narrowed(book: Book, view: LiftView, fits: list[Move], things: list[list[str]]) -> list[Move]:
    """Where the line leaves a side open, it means what the menu would list."""
    if fits[0].verb in PRICED and things and all(len(names) > 1 for names in things):
        clue_for_clue = [m for m in fits if m.item in things[0] and m.price in things[0]]
        fits = clue_for_clue or fits
    return shortlist(book, view, fits) or fits


def _options(legal: list[Move], mentions: Sequence[Mention], line: str) -> list[Move]:
    """The option named most. "I won't open it" names one and means another, so that is asked."""
    named = [mention.noun.id for mention in mentions if mention.noun.kind == OPTION]
    if not named or _NEGATION.search(line):
        return legal
    most = max(map(named.count, named))
    return [move for move in legal if named.count(move.item) == most]
