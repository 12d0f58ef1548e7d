"""The exact grammar: a verb and its objects, or a way to go, between any polite words."""

from collections.abc import Iterator

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.language import small_words as small
from bunker_tui.language.command import LIKELY, POSSIBLE, Command, better, doing
from bunker_tui.language.movement import movement
from bunker_tui.language.names import could_be_name
from bunker_tui.language.objects import with_objects
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import MARKS, QUOTE, STOPS, Words, stem
from bunker_tui.language.verbs import EXAMINE, LOOK, TAKE, TypedVerb

LONGEST_COMMAND = 40
_PLAIN, _WISHED, _CONTINUED = "plain", "wished", "continued"
_HARMLESS = (GO, LOOK, EXAMINE, TAKE, "open", "inventory")
_LONGEST_CLOSER = max(map(len, small.CLOSERS))


def command(words: Words, scene: Scene) -> Command | None:
    """None when the words are a sentence of another kind."""
    if len(words) > LONGEST_COMMAND or words[:1] == (QUOTE,):
        return None
    found = _as_spelt(words, scene)
    if found and not found.reading.unknown and not found.is_guess:
        return found
    respelt = scene.respelt(words)
    mended = _as_spelt(respelt, scene) if respelt != words else None
    if mended is None or mended.reading.unknown:
        return found
    return better(mended._replace(is_guess=True), found)


def starts_command(words: Words, scene: Scene) -> bool:
    """Whether the words open as a command does, whatever things are here by then."""
    return any(
        scene.lexicon.verbs.longest(words, start)
        or small.FRAMES.longest(words, start)
        or small.DIRECTIONS.longest(words, start)
        for start, _ in _openings(words)
    )


def _as_spelt(words: Words, scene: Scene) -> Command | None:
    is_question = words[-1:] == ("?",) and words[0] not in small.QUESTION_WORDS
    words = tuple([word for word in words if word not in small.NOISE and word != QUOTE])
    best = None
    for start, tone in _openings(words):
        for end in _closings(words, start):
            found = _bare(_uninflected(words[start:end], start, scene), tone, scene)
            is_plain = tone != _WISHED and not is_question
            is_way_out = words[start:end] in small.INTERJECTIONS
            if found and not is_plain and (is_way_out or not _is_harmless(found, scene)):
                found = found.at_most(LIKELY if found.reading.actions else POSSIBLE)
            if found and found.is_certain and not found.reading.unknown:
                return found
            best = better(best, found)
    return best


def _is_harmless(found: Command, scene: Scene) -> bool:
    """Whether it handles something in sight, in a way that could be no threat or request."""
    first = next(iter(found.reading.actions), None)
    near = {*(noun.id for noun in scene.scope.nouns), *(exit.room for exit in scene.scope.exits)}
    return first is not None and first.verb in _HARMLESS and first.target in (*near, None)


def _openings(words: Words) -> Iterator[tuple[int, str]]:
    """Each place where the command may start, and the tone of the words before it."""
    start, tone = 0, _PLAIN
    while start < len(words):
        yield start, tone
        opener = small.OPENERS.longest(words, start)
        if opener is None:
            return
        start, tone = opener[0], opener[1] if tone == _PLAIN else tone
        while start < len(words) and words[start] in MARKS:
            start += 1


def _closings(words: Words, start: int) -> Iterator[int]:
    end = len(words)
    while end > start:
        if words[end - 1] in MARKS:
            end -= 1
            continue
        if STOPS.isdisjoint(words[start:end]):
            yield end
        cuts = range(max(end - _LONGEST_CLOSER, start + 1), end)
        cut = next((at for at in cuts if words[at:end] in small.CLOSERS), None)
        if cut is None and not words[end - 1].endswith("ly"):
            return
        end = end - 1 if cut is None else cut


def _uninflected(words: Words, start: int, scene: Scene) -> Words:
    """For "try opening the chest"."""
    if start and words[0].endswith("ing"):
        return (scene.lexicon.verb_stems.get(stem(words[0]), words[0]), *words[1:])
    return words


def _bare(words: Words, tone: str, scene: Scene) -> Command | None:
    if words[1:] and (stock := scene.speech.stock_verb(words)):
        return doing(Action(stock))
    best = None
    for verb, objects in _verbs(words, scene):
        if tone == _CONTINUED and not objects and verb.meant.target == "needed":
            objects = ("it",)
        best = better(best, with_objects(verb, objects))
        if best and best.is_certain and not best.reading.unknown:
            return best
    return better(movement(words, scene, has_subject=tone != _PLAIN), best)


def _verbs(words: Words, scene: Scene) -> Iterator[tuple[TypedVerb, Words]]:
    """Each verb that the words may have, and what is left for its objects."""
    orders = [words]
    if len(words) > 2 and words[-1] in small.PARTICLES and words[-2] not in small.ARTICLES:
        # "Pick the lamp up", and "pull the chest open".
        joined = (words[0], words[-1], *words[1:-1])
        if scene.lexicon.verbs.whole(joined[:2]):
            orders.append(joined)
        elif scene.lexicon.verbs.whole(words[:1]):
            orders.append(joined[1:])
    if words[0] == "use" and "to" in words and could_be_name(words[1 : words.index("to")]):
        at = words.index("to")
        orders.append((*words[at + 1 :], "with", *words[1:at]))
    for order in orders:
        for end, verb in scene.lexicon.verbs.at(order):
            if verb.id not in (GO, SAY) and not verb.text:
                yield TypedVerb(verb, order[:end], scene), order[end:]
