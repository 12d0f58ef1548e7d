"""What follows a verb: a noun, a list of them or "all", and perhaps a second object."""

from collections.abc import Iterator
from itertools import groupby

from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser import english
from bunker_tui.parser.lexicon import EXAMINE, LOOK, TAKE
from bunker_tui.parser.movement import go_to
from bunker_tui.parser.nouns import CHARACTER, ROOM, Fit, Match, best_match, could_be_name, the
from bunker_tui.parser.parse import Parse, Sure, asking, better, declining, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.verbs import LOOKING, OF_HELD, TO_SOMEONE, TypedVerb
from bunker_tui.parser.words import Words

_OF_THIS_PLACE = english.THIS_PLACE | english.ARTICLES | english.PREPOSITIONS | {"whole"}
_ALL_AROUND = english.phrase_set(
    "around me, about me, round me, all around, all around me, all round"
)
_MOST_LOOKED_AT = 3
"""Each costs a turn, and a room has a dozen things or more."""
_ONE_AT_A_TIME = 'Examine things one at a time. "look" describes the whole room.'


def with_objects(verb: TypedVerb, words: Words) -> Parse | None:
    """None when the words after the verb go on with a sentence."""
    if not words:
        return verb.alone()
    if _is_of_this_place(verb, words):
        return doing(Action(LOOK if verb.id == EXAMINE else verb.id))
    if verb.meant.target == "none":
        examine = verb.scene.lexicon.vocabulary.verbs.get(EXAMINE) if verb.id == LOOK else None
        return with_objects(verb._replace(meant=examine), words) if examine else None
    found = verb.request(words)
    if found is None and (found := _targets(verb, words, None)) and verb.may_be_talk(words):
        found = found.at_most(Sure.DOUBTFUL)
    paired = None
    for target, second in _pairs(verb, words):
        paired = better(paired, _paired(verb, target, second))
    if paired and not verb.scene.find(words):
        # Where a thing is taken from hardly matters, but who is given it does.
        is_aside = verb.id == TAKE or verb.meant.second == "none"
        found = better(paired, found) if is_aside else paired
    if words[0] in english.PREPOSITIONS and words[1:] and words[1] != "with":
        found = better(found, with_objects(verb, words[1:]))
    return found or verb.unknown(words)


def _is_of_this_place(verb: TypedVerb, words: Words) -> bool:
    if verb.typed[0] == LOOK and (*verb.typed[1:], *words) in _ALL_AROUND:
        return True
    takes_no_noun = verb.meant.target != "needed" or verb.id == EXAMINE
    return takes_no_noun and words[-1] in english.THIS_PLACE and _OF_THIS_PLACE.issuperset(words)


def _pairs(verb: TypedVerb, words: Words) -> Iterator[tuple[Words, Words]]:
    """Each way to divide the words between a target and a second object."""
    links = verb.meant.links
    if verb.id not in LOOKING:
        links += tuple(link for link in ("with", "using") if link not in links)
    for at in range(1, len(words) - 1):
        for link in links:
            end = at + link.count(" ") + 1
            if " ".join(words[at:end]) == link and words[end:]:
                yield words[:at], words[end:]
    for at in range(1, len(words)) if verb.id in TO_SOMEONE else ():
        match = verb.scene.find(words[:at])
        if match and match.nouns[0].kind == CHARACTER and words[at] not in links:
            yield words[at:], words[:at]


def _paired(verb: TypedVerb, target: Words, second: Words) -> Parse | None:
    """Two names with a link between them make a command, even when one of them names nothing."""
    other = verb.match(second)
    if other and (found := _targets(verb, target, other)):
        return found.at_most(verb.sureness(other))
    if other:
        missing = verb.unknown(target)
    elif target[0] in english.EVERYTHING or verb.match(target):
        missing = verb.unknown(second)
    else:
        return verb.unknown(second) and verb.unknown(target)
    is_figure = target in english.PRONOUNS and not other  # "Put it in perspective."
    return missing and missing._replace(sure=Sure.DOUBTFUL if is_figure else Sure.LIKELY)


def _targets(verb: TypedVerb, words: Words, other: Match | None) -> Parse | None:
    if words[0] in english.EVERYTHING and not best_match(words, verb.scene.scope.nouns):
        return _everything(verb, words[1:], other)
    return _one(verb, words, other) or _several(verb, words, other)


def _one(verb: TypedVerb, words: Words, other: Match | None) -> Parse | None:
    match = verb.match(words)
    if match is None:
        return None
    nouns = list(match.nouns)
    if nouns[0].kind == ROOM:
        return _room(nouns[0], match.fit, verb) if verb.id in LOOKING else None
    if len(nouns) > 1:
        nouns = verb.sensible(nouns) or nouns
    sure = verb.sureness(match)
    if len(nouns) > 1:
        second = other.nouns[0] if other else None
        return asking("Which do you mean?", [verb.action(noun, second) for noun in nouns], sure)
    found = verb.on(nouns, other)
    is_request = found.actions[0].verb == SAY
    return found.at_most(Sure.DOUBTFUL if is_request and sure < Sure.CERTAIN else sure)


def _room(room: Noun, fit: Fit, verb: TypedVerb) -> Parse:
    scene = verb.scene
    sure = Sure.CERTAIN if fit >= Fit.HEAD else Sure.DOUBTFUL
    if room.id == scene.view.room:
        return doing(Action(LOOK), sure=sure)
    if verb.typed in (("check", "out"), ("check",), ("investigate",), ("look", "in")):
        return go_to(room, scene).at_most(sure)
    return declining(f'You would have to be there. Try "go to {the(room)}".', sure=sure)


def _several(verb: TypedVerb, words: Words, other: Match | None) -> Parse | None:
    parts = _listed(words)
    if len(parts) < 2:
        return None
    last = verb.scene.find(parts[-1])
    if last and last.nouns[0].kind == CHARACTER and words[-len(parts[-1]) - 1] == ",":
        return None  # "Open the hatch, Ada" is said to her.
    if verb.id == "use" and len(parts) == 2 and other is None:
        return _paired(verb, *parts)
    read = [_one(verb, part, other) for part in parts]
    found = [parse for parse in read if parse]
    if None in read:
        is_list = "and" in words and found and all(map(could_be_name, parts))
        return verb.unknown(parts[read.index(None)]) if is_list else None
    for at, parse in enumerate(found):
        if not parse.reading.actions:
            # The other nouns wait, as a command of their own, for the answer about this one.
            waiting = " and ".join(" ".join(part) for part in (*parts[:at], *parts[at + 1 :]))
            rest = "" if other else " ".join((*verb.typed, waiting))
            return Parse(parse.reading._replace(rest=rest), parse.sure)
    actions = [action for parse in found for action in parse.actions]
    return doing(*actions, sure=min(parse.sure for parse in found))


def _everything(verb: TypedVerb, words: Words, other: Match | None) -> Parse | None:
    at = next((at for at, word in enumerate(words) if word in english.EXCEPT), len(words))
    nouns = _among(words[:at], verb.scene)
    if nouns is None:
        return None
    if verb.id in LOOKING and len(nouns) > _MOST_LOOKED_AT:
        return declining(_ONE_AT_A_TIME, sure=Sure.CERTAIN)
    if verb.id not in {TAKE, *OF_HELD, *LOOKING}:
        return declining(f"You can only {verb.name} one thing at a time.", sure=Sure.DOUBTFUL)
    if verb.id == TAKE and (source := other or _source(words[:at], verb.scene)):
        holder = source.nouns[0]
        nouns = [noun for noun in nouns if verb.scene.is_within(noun, holder)]
        if not verb.sensible(nouns):
            return declining(f"You see nothing to take from {the(holder)}.", sure=Sure.CERTAIN)
    left_out = list(other.nouns) if other else []
    for part in _listed(tuple(word for word in words[at + 1 :] if word != "for")):
        match = verb.scene.find(part)
        if match is None:
            return verb.unknown(part)
        left_out += match.nouns
    if chosen := [noun for noun in verb.sensible(nouns) if noun not in left_out]:
        return verb.on(chosen, other)
    if len(nouns) == 1 and not words[at:] and verb.scene.find(words[words[:1] == ("of",) :]):
        return verb.on(nouns, other)  # The rules say why "all the logs" can't be had.
    return declining(f"There is nothing here to {verb.name}.", sure=Sure.CERTAIN)


def _source(words: Words, scene: Scene) -> Match | None:
    """The chest, in "all in the chest"."""
    is_placed = words[1:] and words[0] in english.PREPOSITIONS and words[0] != "of"
    return scene.find(words[1:]) if is_placed else None


def _among(words: Words, scene: Scene) -> list[Noun] | None:
    """What "all" covers, given the words after it: "all the keys", "all of it"."""
    things = [noun for noun in scene.scope.nouns if noun.kind != CHARACTER]
    words = words[1:] if words[:1] == ("of",) else words
    if not words or words in english.PRONOUNS or words[-1] in ("here", "items", "things"):
        return things
    if words[0] in english.PREPOSITIONS:
        return things if scene.find(words[1:]) else None
    return [noun for noun in things if best_match(words, [noun])] or None


def _listed(words: Words) -> list[Words]:
    runs = groupby(words, key=lambda word: word in ("and", ","))
    return [tuple(run) for is_mark, run in runs if not is_mark]
