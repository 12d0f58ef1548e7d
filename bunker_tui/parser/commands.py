"""One command: its wrappers, its verb, and any slips in its spelling."""

from collections.abc import Iterator

from bunker_tui.engine.action import GO, SAY
from bunker_tui.parser import english
from bunker_tui.parser.english import Tone
from bunker_tui.parser.figures import is_figure
from bunker_tui.parser.glances import asked_of, noun_alone, question
from bunker_tui.parser.idioms import plainly, without_ing
from bunker_tui.parser.lexicon import EXAMINE, INVENTORY, LOOK
from bunker_tui.parser.movement import movement
from bunker_tui.parser.nouns import ROOM, Fit, best_match, stems
from bunker_tui.parser.objects import with_objects
from bunker_tui.parser.parse import Parse, Sure, better
from bunker_tui.parser.respelling import respellings
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.verbs import TypedVerb
from bunker_tui.parser.words import MARKS, Words, unmarked

LONGEST_COMMAND = 32
"""In words. It bounds the work on a long line, which can only be speech."""
_LONGEST_GUESS = 5
"""A longer command with words unaccounted for is more likely a sentence."""
_SHORT_NAME = 3
_SHORT_WORD = 4
_LAST_WORDS = frozenset(phrase[-1] for phrase in english.CLOSERS)
_ENDS_OF_IDIOMS = english.BELONGINGS | {"here", "around", ROOM}


def command(words: Words, scene: Scene) -> Parse | None:
    """None when the words are no command. A reading that involves a guess has a gloss."""
    if len(words) > LONGEST_COMMAND or is_figure(words, scene):
        return None
    found = _wrapped(words, scene)
    if found and found.sure is Sure.CERTAIN:
        return found
    for respelt in respellings(words, scene):
        other = _wrapped(respelt, scene)
        if other is None:
            continue
        # A respelling that explains every word beats a guess that skips some.
        if other.sure is Sure.CERTAIN and other.actions:
            found = other.at_most(Sure.DOUBTFUL if _is_thin(words, respelt) else Sure.LIKELY)
            break
        if _is_a_room(respelt, scene):
            found = better(found, other)
        has_verb = len(words) > 1 and respelt[0] in scene.lexicon.first_words
        if has_verb or (len(words) <= _SHORT_NAME and max(map(len, words)) > _SHORT_WORD):
            found = better(found, other if has_verb else other.at_most(Sure.DOUBTFUL))
    if found and found.reading.actions:
        actions = found.reading.actions
        gloss = ", ".join(map(scene.label, actions[-1:] if actions[0].verb == GO else actions))
        return Parse(found.reading._replace(gloss=gloss), found.sure)
    return found


def _is_a_room(words: Words, scene: Scene) -> bool:
    match = best_match(words, scene.of_kind(ROOM)) if words[1:] else None
    return match is not None and match.fit >= Fit.EXACT


def _is_thin(typed: Words, respelt: Words) -> bool:
    """A lone short word with one letter changed is as likely to be some other word."""
    one, other = "".join(typed), "".join(respelt)
    is_changed = len(one) == len(other) and sorted(one) != sorted(other)
    return is_changed and len(unmarked(typed)) == 1 and len(one) <= _SHORT_WORD


def _wrapped(words: Words, scene: Scene) -> Parse | None:
    """Tries the words as they stand, and then without each opener and closer in turn."""
    is_question = words[-1:] == ("?",)
    words = _trimmed(tuple([word for word in words if word not in english.NOISE]))
    is_brief = not english.SHORT_SPELLS.isdisjoint(words[-1:])
    found, tone = None, Tone.PLAIN
    while words:
        for core in _without_closers(words):
            parse = _idiomatic(core, scene, nouns=tone is Tone.PLAIN and not is_question)
            if parse and parse.sure is Sure.LIKELY and _is_rambling(core):
                parse = parse.at_most(Sure.DOUBTFUL)
            # "I'll wait" may be a promise, but "I'll wait a bit" is only a turn.
            felt = Tone.TOLD if is_brief and core == ("wait",) and tone is Tone.WISHED else tone
            found = better(found, parse and _toned(parse, core, felt, is_question))
            if found and found.sure is Sure.CERTAIN:
                return found
        opener = _opener(words)
        if opener is None:
            break
        words = without_ing(_trimmed(words[opener[0] :]), scene.lexicon)
        tone = max(tone, opener[1])
    return found


def _is_rambling(words: Words) -> bool:
    return len(stems(words)) > _LONGEST_GUESS and not asked_of(words)


def _opener(words: Words) -> tuple[int, Tone] | None:
    """Where the longest ends, and its tone. "Keep talking" asks for more, and has none."""
    found = [*english.OPENERS.at(words)]
    for end, tone in english.ONGOING.at(words) if words not in english.FOLLOW_UPS else ():
        if "".join(words[end : end + 1]).endswith("ing"):
            found.append((end, tone))
    return max(found, default=None)


def _trimmed(words: Words) -> Words:
    start, end = 0, len(words)
    while start < end and words[start] in MARKS:
        start += 1
    while start < end and words[end - 1] in MARKS:
        end -= 1
    return words[start:end]


def _without_closers(words: Words) -> Iterator[Words]:
    while words:
        # Fists are no tool, even where a thing is found in one.
        if words[-3:-1] != ("with", "my") or words[-3:] not in english.CLOSERS:
            yield words
        if words[-1] not in _LAST_WORDS:
            return
        sizes = (size for size in (4, 3, 2, 1) if words[-size:] in english.CLOSERS)
        words = _trimmed(words[: -next(sizes, len(words))])


def _toned(parse: Parse, words: Words, tone: Tone, is_question: bool) -> Parse | None:
    """A wish to see something is a command. A wish to leave, or to smash something, is talk."""
    if tone is Tone.PLAIN and (not is_question or words[0] in english.QUESTION_WORDS):
        return parse
    action = parse.actions[0] if parse.actions else None
    if action is None:
        is_clear = not is_question and words[0] in english.LOOKING_VERBS and len(words) > 1
    elif action.verb == SAY or (parse.reading.choices and len(words) == 1):
        is_clear = False
    elif action.verb in (LOOK, EXAMINE, INVENTORY):
        is_clear = True
    elif action.verb == GO:
        is_crossing = "out" in words or not english.THRESHOLDS.isdisjoint((words[0], words[-1]))
        is_clear = tone is Tone.TOLD or not (is_crossing or words == (GO,))
    elif tone is Tone.TOLD and words[0] == "feel" and english.ARTICLES.isdisjoint(words):
        return None
    elif action.target is None:
        is_clear = tone is Tone.TOLD and words[0] not in english.CONVERSATIONAL_VERBS
    else:
        is_threat = tone is Tone.WISHED and words[0] in english.VIOLENT_VERBS
        is_clear = tone is not Tone.ASKED and not is_threat
    return parse if is_clear else parse.at_most(Sure.DOUBTFUL)


def _idiomatic(words: Words, scene: Scene, *, nouns: bool) -> Parse | None:
    """A world's own verbs and nouns come before any idiom, but for a few common endings."""
    found = _bare(words, scene, nouns=nouns)
    may_be_idiom = words[-1] in _ENDS_OF_IDIOMS or words[-2:] == ("my", "pocket")
    if found and found.sure is Sure.CERTAIN and not may_be_idiom:
        return found
    plain = plainly(words, scene.lexicon)
    meant = _bare(plain, scene, nouns=False) if plain else None
    if plain and meant and meant.sure < Sure.CERTAIN and plain[0] not in (LOOK, GO):
        # "Run the numbers" is not about a thing that isn't here.
        meant = meant.at_most(Sure.DOUBTFUL)
    return better(meant, found)


def _bare(words: Words, scene: Scene, *, nouns: bool) -> Parse | None:
    found = _tool_first(words, scene)
    for verb, objects in _verbs(words, scene):
        found = better(found, with_objects(verb, objects))
        if found and found.sure is Sure.CERTAIN:
            return found
    going = movement(words, scene)
    found = better(going, found) if going and going.sure is Sure.CERTAIN else better(found, going)
    if found and found.actions and found.sure is Sure.CERTAIN:
        return found
    found = better(question(words, scene), found)
    return better(found, noun_alone(words, scene)) if nouns else found


def _verbs(words: Words, scene: Scene) -> Iterator[tuple[TypedVerb, Words]]:
    """Each verb that the words may start with, and what is left for its objects."""
    for typed, verb in scene.lexicon.verbs.starting(words[0]):
        if words[: len(typed)] == typed:
            yield TypedVerb(verb, typed, scene), words[len(typed) :]
        elif len(typed) == 2 and typed[1] in english.PARTICLES and typed[1] in words[2:]:
            # "Pick the lamp up", "prise the lid open with the bar".
            at = words.index(typed[1], 2)
            if at == len(words) - 1 or words[at + 1] in verb.links:
                yield TypedVerb(verb, typed, scene), words[1:at] + words[at + 1 :]


def _tool_first(words: Words, scene: Scene) -> Parse | None:
    """Reads "use the key to open the box" as "open the box with the key"."""
    if words[0] != "use" or "to" not in words[2:-1]:
        return None
    at = words.index("to", 2)
    if scene.find(words[1:at]) is None:
        return None
    return _bare((*words[at + 1 :], "with", *words[1:at]), scene, nouns=False)
