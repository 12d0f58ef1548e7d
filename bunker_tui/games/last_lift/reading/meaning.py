"""From an intent and the nouns of a line to the moves that it may mean."""

import re
from collections.abc import Sequence

from bunker_tui.engine.vocabulary import Mention, Noun
from bunker_tui.games.last_lift.legality import legal_moves
from bunker_tui.games.last_lift.reading.questions import denied, negated, wonders
from bunker_tui.games.last_lift.schema import Named, WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import STORE, LiftStep, LiftVerb
from bunker_tui.games.last_lift.text.menu import shortlist
from bunker_tui.games.last_lift.verbs import PRICED, STEP_OF, WITH_ITEM, WITH_TARGET
from bunker_tui.games.last_lift.view import LiftView

CHARACTER, THING, OPTION = "character", "thing", "option"

_BARGAIN = re.compile(r"\b(if|for|in return|in exchange|and (you|i))\b")
_MINE = re.compile(r"\bmy (own |fake |false )?$")
_TAKE_THIS = re.compile(r"\W+(please )?take\b")
"""After a name, as in "Suvi, take the fuse"."""
_AGREEING = (LiftVerb.SHARE, LiftVerb.GIVE, LiftVerb.OFFER)
"""Said in answer to a request, these mean yes."""
_SAID_WITH_NOT = (
    LiftVerb.REFUSE,
    LiftVerb.TALK,
    LiftVerb.ACCUSE,
    LiftVerb.CHECK,
    LiftVerb.WAIT,
    LiftVerb.RECONCILE,
)
"""A negation does not turn these round: "I don't believe you" still accuses."""


def nouns(schema: WorldSchema, view: LiftView) -> tuple[Noun, ...]:
    def noun(name: str, named: Named, kind: str, more: Sequence[str] = ()) -> Noun:
        return Noun(name, named.name, (*named.phrases, *more), kind)

    found = [noun(seat, schema.resident[seat], CHARACTER) for seat in view.others]
    if view.decision and view.step == LiftStep.DILEMMA:
        options = schema.dilemma[view.decision.item].option
        return (*found, *(Noun(name, o.label, o.phrases, OPTION) for name, o in options.items()))
    clues = schema.puzzle[view.puzzle].clue
    found += [noun(name, clue, THING, schema.story.clue_words) for name, clue in clues.items()]
    return (*found, *(noun(name, thing, THING) for name, thing in schema.thing.items()))


def meant(
    schema: WorldSchema, view: LiftView, intent: str, mentions: Sequence[Mention], line: str
) -> list[LiftMove]:
    """The legal moves that fit. If none does, the likeliest illegal one, to be told why."""
    legal = legal_moves(schema, view)
    kinds = schema.intent[intent].verbs if intent in schema.intent else ()
    for_later = any(STEP_OF[verb] == LiftStep.MOVE for verb in kinds)
    if view.step == LiftStep.DILEMMA:
        return _options(schema, legal, mentions, line, for_later)
    people = [mention.noun.id for mention in mentions if mention.noun.kind == CHARACTER]
    spans: dict[int, list[str]] = {}
    for mention in mentions:
        if mention.noun.kind == THING:
            spans.setdefault(mention.start, []).append(mention.noun.id)
    own = [start for start in spans if _MINE.search(line[:start])]
    for start in own:  # "My number" is the one that they began with.
        spans[start] = [name for name in spans[start] if _began_with(view, name)] or spans[start]
    things = list(spans.values())
    verbs = [v for v in _verbs(schema, view, intent, people, things) if STEP_OF[v] == view.step]
    pressed = people and mentions[0].start == 0 and _TAKE_THIS.match(line, mentions[0].end)
    if pressed and view.step == LiftStep.MOVE and things and things[0][0] in view.inventory:
        verbs = [LiftVerb.GIVE]
    if kinds and not verbs and view.decision and (view.step == LiftStep.GATE or not for_later):
        return legal  # It is some kind of answer, though not one of these.
    if len(things) > 1 and _BARGAIN.search(line) and {LiftVerb.ASK, LiftVerb.GIVE} & set(verbs):
        verbs.insert(0, LiftVerb.OFFER)
    legal = [m for m in legal if not m.price or all(m.price in spans[start] for start in own)]
    for verb in verbs:
        if fits := [move for move in legal if move.verb == verb and _fits(move, people, things)]:
            return _unless_doubtful(
                schema, view, _narrowed(schema, view, fits, things), legal, line
            )
    return [_nearest(view, verbs[0], people, things)] if verbs else []


def _unless_doubtful(
    schema: WorldSchema, view: LiftView, fits: list[LiftMove], legal: list[LiftMove], line: str
) -> list[LiftMove]:
    """There is no undo, so "don't give her the fuse" and "why should I?" lead to a question."""
    turned = fits[0].verb not in _SAID_WITH_NOT and negated(line)
    if view.step != LiftStep.MOVE:
        return legal if turned or wonders(schema, fits[0].verb, line) else fits
    return [*fits, LiftMove(LiftVerb.WAIT)] if turned else fits


def _began_with(view: LiftView, clue: str) -> bool:
    return clue in view.notes and view.notes[clue].source == view.seat


def _nearest(
    view: LiftView, verb: LiftVerb, people: list[str], things: list[list[str]]
) -> LiftMove:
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
    return LiftMove(verb, target if verb in WITH_TARGET else "", item, price)


def _verbs(
    schema: WorldSchema, view: LiftView, intent: str, people: list[str], things: list[list[str]]
) -> list[LiftVerb]:
    """The intent's verbs, adjusted to where things really are."""
    verbs = list(schema.intent[intent].verbs) if intent in schema.intent else []
    if view.decision and view.step == LiftStep.OFFER and any(verb in _AGREEING for verb in verbs):
        # Naming anything else would be a new offer, which has to wait.
        terms = (view.decision.item, view.decision.price)
        verbs = [LiftVerb.ACCEPT] * all(any(name in terms for name in names) for names in things)
    elif view.step == LiftStep.OFFER and LiftVerb.INSIST in verbs and not people:
        verbs = [LiftVerb.REFUSE]  # "It's mine."
    elif view.step == LiftStep.INVITE and people:
        verbs = [LiftVerb.INVITE]
    elif view.step == LiftStep.GATE and (LiftVerb.ESCAPE in verbs or LiftVerb.FORCE in verbs):
        verbs = [LiftVerb.RUSH]
    elif view.step == LiftStep.CLAIM and LiftVerb.TAKE in verbs:
        verbs = [LiftVerb.INSIST]
    elif view.step == LiftStep.CLAIM and LiftVerb.GIVE in verbs:
        verbs = [LiftVerb.YIELD]
    elif LiftVerb.LIE in verbs and len(things) > 1:
        verbs = [LiftVerb.BLUFF, *verbs]
    elif LiftVerb.TAKE in verbs and people:
        verbs = [LiftVerb.STEAL, *verbs]
    elif (
        verbs in ([LiftVerb.ASK], [LiftVerb.STEAL])
        and things
        and view.places.get(things[0][0]) == STORE
    ):
        verbs = [LiftVerb.TAKE]
    return verbs


def _fits(move: LiftMove, people: list[str], things: list[list[str]]) -> bool:
    if move.target and people and move.target not in people:
        return False
    if move.verb not in WITH_ITEM:
        return True
    return all(move.item in names or move.price in names for names in things)


def _narrowed(
    schema: WorldSchema, view: LiftView, fits: list[LiftMove], things: list[list[str]]
) -> list[LiftMove]:
    """Where the line leaves a side open, it means what the menu would list."""
    if fits[0].verb in PRICED and things and all(len(names) > 1 for names in things):
        clue_for_clue = [m for m in fits if m.item in things[0] and m.price in things[0]]
        fits = clue_for_clue or fits
    fits = shortlist(schema, view, fits) or fits
    if (
        len(fits) == 1
        and fits[0].price in schema.thing
        and not any(fits[0].price in n for n in things)
    ):
        # Nobody should give a thing away without having named it.
        return [*fits, fits[0]._replace(verb=LiftVerb.ASK, price="")]
    return fits


def _options(
    schema: WorldSchema,
    legal: list[LiftMove],
    mentions: Sequence[Mention],
    line: str,
    for_later: bool,
) -> list[LiftMove]:
    """The option named most. "I won't open it" names one and means another, so that is asked."""
    options = [mention for mention in mentions if mention.noun.kind == OPTION]
    if for_later and not options:
        return []
    ruled_out = {mention.noun.id for mention in options if denied(mention, line)}
    named = [mention.noun.id for mention in options if mention.noun.id not in ruled_out]
    to_someone = len(options) < len(mentions)  # "Share my number with Suvi."
    unsure = (negated(line) and not ruled_out) or wonders(schema, LiftVerb.CHOOSE, line)
    if not named or to_someone or unsure:
        return legal
    most = max(map(named.count, named))
    return [move for move in legal if named.count(move.item) == most]
