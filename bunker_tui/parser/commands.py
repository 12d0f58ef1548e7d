"""One command: its wrappers, its verb, and any slips in its spelling."""

from collections.abc import Iterator

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.parser import english
from bunker_tui.parser.english import Tone
from bunker_tui.parser.lexicon import EXAMINE, INVENTORY, LOOK
from bunker_tui.parser.movement import go_to, movement
from bunker_tui.parser.nouns import CHARACTER, ROOM, Fit, names
from bunker_tui.parser.objects import Phrase
from bunker_tui.parser.parse import Parse, Sure, asking, better, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.spelling import corrections
from bunker_tui.parser.words import MARKS, QUOTE, Phrases, Words

LONGEST_COMMAND = 32
"""In words. It bounds the work on a long line, which can only be speech."""
_MOST_SLIPS = 3
_LAST_WORDS = frozenset(phrase[-1] for phrase in english.CLOSERS)
_QUESTIONS = Phrases(
    (f"{what} {where}", None)
    for what in ("whats", "what is", "see whats", "see what is")
    for where in ("in", "on", "inside", "under", "behind", "written on")
)


def command(words: Words, scene: Scene) -> Parse | None:
    """None when the words are no command. A reading that involves a guess has a gloss."""
    if len(words) > LONGEST_COMMAND:
        return None
    found = _wrapped(words, scene)
    if found and found.sure is Sure.CERTAIN:
        return found
    for respelt in _respellings(words, scene):
        other = _wrapped(respelt, scene)
        if other and (other.actions or found is None):
            sure = Sure.LIKELY if other.actions else Sure.DOUBTFUL
            # A respelling that explains every word beats a guess that skips some.
            pair = (other.at_most(sure), found)
            found = better(*pair) if other.sure is Sure.CERTAIN else better(*reversed(pair))
            if other.sure is Sure.CERTAIN:
                break
    if found and found.reading.actions:
        gloss = ", ".join(map(scene.label, found.reading.actions))
        return Parse(found.reading._replace(gloss=gloss), found.sure)
    return found


def _wrapped(words: Words, scene: Scene) -> Parse | None:
    """Tries the words as they stand, and then without each opener and closer in turn."""
    is_question = words[-1:] == ("?",)
    words = _trimmed(tuple([word for word in words if word != QUOTE]))
    found, tone = None, Tone.PLAIN
    while words:
        for core in _without_closers(words):
            parse = _bare(core, scene, nouns=tone is Tone.PLAIN and not is_question)
            found = better(found, parse and _toned(parse, core, tone, is_question))
            if found and found.sure is Sure.CERTAIN:
                return found
        opener = english.OPENERS.longest(words)
        if opener is None:
            break
        words = _trimmed(words[opener[0] :])
        tone = max(tone, opener[1], key=lambda each: each.value)
    return found


def _trimmed(words: Words) -> Words:
    start, end = 0, len(words)
    while start < end and words[start] in MARKS:
        start += 1
    while start < end and words[end - 1] in MARKS:
        end -= 1
    return words[start:end]


def _without_closers(words: Words) -> Iterator[Words]:
    while words:
        yield words
        if words[-1] not in _LAST_WORDS:
            return
        sizes = (size for size in (3, 2, 1) if words[-size:] in english.CLOSERS)
        words = _trimmed(words[: -next(sizes, len(words))])


def _toned(parse: Parse, words: Words, tone: Tone, is_question: bool) -> Parse:
    """ "Let me see the pod" is a command, but "let me leave" and "I'll smash it" are talk."""
    if tone is Tone.PLAIN and (not is_question or words[0] in ("what", "whats", "where")):
        return parse
    action = parse.actions[0] if parse.actions else None
    if action is None:
        is_clear = not is_question and words[0] not in english.CONVERSATIONAL_VERBS
        is_clear = is_clear and words[0] not in english.VIOLENT_VERBS and len(words) > 1
    elif action.verb == SAY:
        is_clear = False
    elif tone is Tone.TOLD:
        is_clear = action.target is not None or action.verb in (LOOK, INVENTORY)
    elif action.verb == GO:
        is_clear = action.target not in DIRECTIONS or action.target not in ("in", "out")
    elif action.target is None or parse.reading.choices:
        is_clear = action.verb in (LOOK, INVENTORY) or len(words) > 1
    else:
        is_clear = words[0] not in english.VIOLENT_VERBS
    is_for_listener = tone is Tone.ASKED and not (action and action.verb in (GO, LOOK, EXAMINE))
    return parse if is_clear and not is_for_listener else parse.at_most(Sure.DOUBTFUL)


def _bare(words: Words, scene: Scene, *, nouns: bool) -> Parse | None:
    found = None
    for phrase, objects in _verbs(words, scene):
        found = better(found, phrase.read(objects))
        if found and found.sure is Sure.CERTAIN:
            return found
    going = movement(words, scene)
    found = better(going, found) if going and going.sure is Sure.CERTAIN else better(found, going)
    if found and found.actions and found.sure > Sure.DOUBTFUL:
        return found
    found = better(found, _tool_first(words, scene) or _question(words, scene))
    return better(found, _noun_alone(words, scene)) if nouns else found


def _verbs(words: Words, scene: Scene) -> Iterator[tuple[Phrase, Words]]:
    """Each verb that the words may start with, and what is left for its objects."""
    for typed, verb in scene.lexicon.verbs.starting(words[0]):
        if words[: len(typed)] == typed:
            yield Phrase(verb, typed, scene), words[len(typed) :]
        elif len(typed) == 2 and typed[1] in english.PARTICLES and typed[1] in words[2:]:
            # "Pick the lamp up", "prise the lid open with the bar".
            at = words.index(typed[1], 2)
            if at == len(words) - 1 or words[at + 1] in english.INSTRUMENT_LINKS:
                yield Phrase(verb, typed, scene), words[1:at] + words[at + 1 :]


def _tool_first(words: Words, scene: Scene) -> Parse | None:
    """ "Use the key to open the box" is "open the box with the key"."""
    if words[0] != "use" or "to" not in words[2:-1]:
        return None
    at = words.index("to", 2)
    if scene.find(words[1:at]) is None:
        return None
    return _bare((*words[at + 1 :], "with", *words[1:at]), scene, nouns=False)


def _question(words: Words, scene: Scene) -> Parse | None:
    """ "What's in the box", "what does the sign say"."""
    if opening := _QUESTIONS.longest(words):
        name = words[opening[0] :]
    elif words[:2] in (("what", "does"), ("what", "do")) and words[-1] == "say":
        name = words[2:-1]
    else:
        return None
    return None if name[:1] in (("you",), ("that",)) else _noun_alone(name, scene, go=False)


def _noun_alone(words: Words, scene: Scene, *, go: bool = True) -> Parse | None:
    match = scene.find(words) if words not in english.PRONOUNS or not go else None
    if match is None or match.nouns[0].kind == CHARACTER:
        return None
    first = match.nouns[0]
    if first.kind == ROOM:
        if first.id == scene.view.room:
            return doing(Action(LOOK), sure=Sure.LIKELY if match.fit > Fit.PART else Sure.DOUBTFUL)
        sure = Sure.LIKELY if go and match.fit >= Fit.EXACT else Sure.DOUBTFUL
        return go_to(first, scene).at_most(sure)
    is_clear = match.fit >= Fit.HEAD and first in scene.scope.nouns
    sure = Sure.LIKELY if is_clear else Sure.DOUBTFUL
    actions = [Action(EXAMINE, noun.id) for noun in match.nouns]
    if len(actions) > 1:
        return asking("Which do you mean?", actions, sure)
    return doing(*actions, sure=sure)


def _respellings(words: Words, scene: Scene) -> Iterator[Words]:
    """The words with every slip mended, in the likeliest few ways."""
    real = scene.lexicon.real_words
    if real.issuperset(words):
        return
    nouns = [*scene.known, *(request.noun for request in scene.lexicon.vocabulary.requests)]
    named = list(dict.fromkeys(word for noun in nouns for word in names(noun.phrases).words))
    slips = [at for at, word in enumerate(words) if word not in real and word not in named]
    if not 0 < len(slips) <= _MOST_SLIPS:
        return
    verbs = scene.lexicon.first_words
    options = {
        at: corrections(words[at], [*named, *verbs] if at else [*verbs, *named]) for at in slips
    }
    for rank in range(min(max(map(len, options.values())), _MOST_SLIPS)):
        mended = {at: found[min(rank, len(found) - 1)] for at, found in options.items() if found}
        yield tuple(mended.get(at, word) for at, word in enumerate(words))
