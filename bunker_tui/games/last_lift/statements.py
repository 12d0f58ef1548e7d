"""What the reader needs to know of a view, and the moves that a statement may then mean."""

from collections.abc import Iterator, Sequence

from bunker_tui.engine.vocabulary import TEXT, Noun, Scope, Slot, Statement
from bunker_tui.games.last_lift.actions import completions
from bunker_tui.games.last_lift.legality import refusal
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.schema_text import IntentText
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import AIR, FAVOURS, LiftStep, LiftVerb, Reason
from bunker_tui.games.last_lift.text.menu import shortlist
from bunker_tui.games.last_lift.verbs import PRICED, STEP_OF, WITH_ITEM, WITH_TARGET, WORDS
from bunker_tui.games.last_lift.view import LiftView

CHARACTER, THING, OPTION = "character", "thing", "option"
SLOTS = {
    CHARACTER: Slot(CHARACTER),
    "about": Slot(CHARACTER),
    THING: Slot(THING),
    "give": Slot(THING),
    "get": Slot(THING),
    OPTION: Slot(OPTION),
    "anything": Slot(TEXT),
}
_TIMELY = 0.14
"""The reader's bonus for an intent that answers what has just been asked."""
_WRONG_NOUN = (Reason.NOT_YOURS, Reason.NOT_THEIRS, Reason.KNOWN, Reason.WHICH)


def scope(schema: WorldSchema, view: LiftView) -> Scope:
    """The nouns and intents that mean something to the seat now."""
    decision, step = view.decision, view.step
    nouns = [
        Noun(s, r.name, r.phrases, CHARACTER)
        for s, r in schema.resident.items()
        if s in view.others
    ]
    if decision and step == LiftStep.DILEMMA:
        options = schema.dilemma[decision.item].option
        nouns += [Noun(name, each.label, each.phrases, OPTION) for name, each in options.items()]
    else:
        clues, any_clue = schema.puzzle[view.puzzle].clue, schema.story.clue_words
        nouns += [Noun(name, each.name, (*each.phrases, *any_clue)) for name, each in clues.items()]
        nouns += [Noun(name, each.name, each.phrases) for name, each in schema.thing.items()]
    intents = {name: text for name, text in schema.intent.items() if _is_heard(text, step)}
    answers = [
        name
        for name, text in intents.items()
        if decision and text.verbs[:1] and STEP_OF[text.verbs[0]] == step
    ]
    return Scope(
        tuple(nouns),
        held=(*view.inventory, *sorted(view.notes)),
        listeners=tuple(view.others),
        intents=frozenset(intents),
        favoured=dict.fromkeys(answers, _TIMELY),
    )


def addressed(view: LiftView, statement: Statement) -> str:
    """The other resident whom a statement is said to, or done to, if it names one."""
    named = (*statement.slots.get(CHARACTER, ()), statement.addressee)
    return next((seat for seat in named if seat in view.others), "")


def named_items(statement: Statement) -> list[str]:
    return [item for slot in ("get", THING, "give") for item in statement.slots.get(slot, ())]


def moves_for(schema: WorldSchema, view: LiftView, statement: Statement) -> list[LiftMove]:
    """The legal moves that fit. If none does, the statement taken at its word, to be told why."""
    intent = schema.intent[statement.intent]
    parts = [
        part
        for verb in intent.verbs
        if STEP_OF[verb] == view.step
        for part in _partial_moves(view, intent, verb, statement)
    ]
    for part in parts:
        if fits := completions(schema, view, part):
            return _narrowed(schema, view, part, fits)
    return [_filled_in(view, part) for part in parts[:1]]


def likeliest(schema: WorldSchema, view: LiftView, moves: Sequence[LiftMove]) -> list[LiftMove]:
    """Of the readings of a name that fits several nouns: the legal ones, or the best refusal."""
    reasons = {move: refusal(schema, view, move) for move in moves}
    if legal := [move for move, reason in reasons.items() if reason is None]:
        return shortlist(schema, view, legal) or legal
    return sorted(reasons, key=lambda move: reasons[move] in _WRONG_NOUN)[:1]


def _is_heard(intent: IntentText, step: LiftStep) -> bool:
    """A move that has to wait is still heard, to say so. At the gate there is no later."""
    steps = {STEP_OF[verb] for verb in intent.verbs}
    if step == LiftStep.MOVE and intent.untimely:
        return True
    return not steps or step in steps or (LiftStep.MOVE in steps and step != LiftStep.GATE)


def _partial_moves(
    view: LiftView, intent: IntentText, verb: LiftVerb, statement: Statement
) -> Iterator[LiftMove]:
    """The move as far as the statement fills it in, and then any other way round to read it."""
    target = addressed(view, statement) if verb in WITH_TARGET else ""
    if verb in WORDS and statement.addressee in view.others:
        target = statement.addressee
    elif verb in WORDS and (about := statement.one("about")) in view.others:
        target = view.third(about)
    items = named_items(statement)
    if verb == LiftVerb.CHOOSE:
        options = set(statement.slots.get(OPTION, ()))
        yield LiftMove(verb, item=options.pop() if len(options) == 1 else "")
    elif verb in PRICED:
        yield from (LiftMove(verb, target, *sides) for sides in _sides(view, intent, statement))
    elif verb not in WITH_ITEM:
        # "Give her the crowbar" is no answer about the fuse.
        terms = (view.decision.item, view.decision.price) if view.decision else ()
        if verb == intent.verbs[0] or view.step == LiftStep.GATE or set(items) <= set(terms):
            yield LiftMove(verb, target)
    elif verb == intent.verbs[0] or items or intent.favour:
        ordered = items[::-1] if verb in (LiftVerb.BID, LiftVerb.PROMISE) else items
        for item in [*ordered, *filter(None, [intent.favour])] or [""]:
            yield LiftMove(verb, target, item)


def _sides(view: LiftView, intent: IntentText, statement: Statement) -> list[tuple[str, str]]:
    """What is wanted and what is paid. Who has what can put right a line that was misread."""
    items = named_items(statement)
    if len(items) > 1:
        return [(items[0], items[-1]), (items[-1], items[0])]
    item = items[0] if items else ""
    other = item if intent.loan else intent.favour
    sides = (
        [(other, item), (item, other)]
        if "give" in statement.slots
        else [(item, other), (other, item)]
    )
    # "Your number" fits every clue, so it must stay on the side where it was said.
    is_sided = item and item not in view.places and THING not in statement.slots
    return sides[:1] if is_sided else sides


def _narrowed(
    schema: WorldSchema, view: LiftView, part: LiftMove, fits: list[LiftMove]
) -> list[LiftMove]:
    """Where the statement leaves a side open, it means what the menu would list."""
    if not part.item and part.verb not in (LiftVerb.COUNTER, LiftVerb.BID):
        fits = [move for move in fits if move.item not in FAVOURS] or fits
    fits = shortlist(schema, view, fits) or fits
    if part.verb not in PRICED or part.price:
        return fits
    # Nothing but a clue is paid without having been named.
    clues = [move for move in fits if move.price in view.notes]
    return clues or [*fits, fits[0]._replace(verb=LiftVerb.ASK, price="")]


def _filled_in(view: LiftView, part: LiftMove) -> LiftMove:
    """With likely guesses for what was not named, so that a refusal is about what was."""
    if part.verb in WITH_TARGET and not part.target:
        has = (s for s in view.others if part.item in (*view.told[s], *view.things_at(s)))
        part = part._replace(target=next(has, next(iter(view.others))))
    if part.verb in PRICED:
        return part._replace(item=part.item or view.told[part.target][0], price=part.price or AIR)
    return part
