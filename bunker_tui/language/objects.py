"""What follows a verb: a noun, a list of them or "all", and perhaps a second object."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bunker_tui.engine.action import Action
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.language import small_words as small
from bunker_tui.language.command import CERTAIN, LIKELY, POSSIBLE, Command, better, declining, doing
from bunker_tui.language.names import (
    CHARACTER,
    ROOM,
    Fit,
    Match,
    best_match,
    could_be_name,
    key_of,
    the,
)
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import Words
from bunker_tui.language.verbs import EXAMINE, LOOK, OF_HELD, TAKE, TO_SOMEONE, TypedVerb

PLAYER = "player"
_MOST_LOOKED_AT = 3
"""Each costs a turn, and a room has a dozen things or more."""


def with_objects(verb: TypedVerb, words: Words) -> Command | None:
    """None when the words after the verb go on with a sentence."""
    if not words:
        return verb.alone()
    bare = words[1:] if words[0] in small.ARTICLES else words
    is_place = not small.THIS_PLACE.isdisjoint((bare, (*verb.typed[1:], *words)))
    if is_place and (verb.id == EXAMINE or verb.meant.target != "needed"):
        return doing(Action(LOOK if verb.id == EXAMINE else verb.id))
    if is_belongings(words, verb.scene) or (words[0] == "me" and verb.id in (TAKE, *TO_SOMEONE)):
        return None
    if verb.meant.target == "none":
        examine = verb.scene.vocabulary.verbs.get(EXAMINE) if verb.id == LOOK else None
        return with_objects(verb._replace(meant=examine), words) if examine else None
    if words in small.SELF and verb.id == EXAMINE and not verb.scene.find(words):
        return doing(Action(EXAMINE, PLAYER))
    found = _request(verb, words) or _targets(verb, words, ())
    if found and not found.is_guess and not found.reading.unknown:
        return found
    for target, second in _pairs(verb, words):
        found = better(_paired(verb, target, second), found)
    if words[0] in small.PREPOSITIONS and words[1:]:
        found = better(found, with_objects(verb, words[1:]))
    return found or _unknown(verb, words)


def is_belongings(words: Words, scene: Scene) -> bool:
    """Whether "my pockets" or "my bag" stands for the inventory, and not for a thing."""
    if words[:-1] not in ((), ("my",)) or words[-1] not in small.BELONGINGS:
        return False
    match = scene.find(words)
    return not match or not (match.nouns[0].portable or match.nouns[0].phrases[0] == words[-1])


def _request(verb: TypedVerb, words: Words) -> Command | None:
    """A command that is speech in any room, unless something here fits the words better."""
    for request in verb.scene.vocabulary.requests:
        if request.noun.synonyms.get(verb.id, verb.id) == request.verb:
            match = best_match(words, [request.noun, *verb.scene.scope.nouns])
            if match and match.fit >= Fit.HEAD and request.noun in match.nouns:
                return verb.on([request.noun])
    return None


def _pairs(verb: TypedVerb, words: Words) -> Iterator[tuple[Words, Words]]:
    """Each way to divide the words between a target and a second object."""
    links = [tuple(link.split()) for link in (*verb.meant.links, "with", "using")]
    for at in range(1, len(words) - 1):
        for link in links:
            if words[at : at + len(link)] == link and words[at + len(link) :]:
                yield words[:at], words[at + len(link) :]
    for at in range(1, len(words)) if verb.id in TO_SOMEONE else ():
        match = verb.scene.find(words[:at])
        if match and match.nouns[0].kind == CHARACTER and words[at] not in small.PREPOSITIONS:
            yield words[at:], words[:at]


def _paired(verb: TypedVerb, target: Words, second: Words) -> Command | None:
    """Two names with a link between them make a command, even when one of them names nothing."""
    if is_belongings(second, verb.scene):
        return None
    if other := _match(second, verb.scene):
        found = _targets(verb, target, other.nouns)
        if found is None and (missing := _unknown(verb, target)):
            found = missing if verb.is_figurative else missing._replace(strength=CERTAIN)
        return found and _judged(found, verb, other)
    missing = _unknown(verb, second) if _targets(verb, target, ()) else None
    if missing and verb.id in TO_SOMEONE:
        return missing._replace(strength=CERTAIN)
    return missing and missing.at_most(LIKELY)


def _targets(verb: TypedVerb, words: Words, seconds: Sequence[Noun]) -> Command | None:
    scene = verb.scene
    if words in small.PLURAL_PRONOUNS and scene.them:
        nouns = [noun for name in scene.them if (noun := scene.noun(name))]
        return verb.on(nouns, seconds)
    if words[0] in small.EVERYTHING and not best_match(words, scene.scope.nouns):
        return _everything(verb, words[1:], seconds)
    return _one(verb, words, seconds) or _several(verb, words, seconds)


def _one(verb: TypedVerb, words: Words, seconds: Sequence[Noun]) -> Command | None:
    scene = verb.scene
    match = _match(words, scene)
    if match is None and verb.id == EXAMINE and could_be_name(words) and words[1:]:
        # A part of a thing stands for the thing: "the lamp wick".
        whole = best_match(words[:-1], scene.scope.nouns)
        is_other = key_of(words) in scene.lexicon.name_keys
        match = Match(whole.nouns, Fit.GUESSED) if whole and not is_other else None
    if match is None or (match.nouns[0].kind == ROOM and verb.id != EXAMINE):
        return None
    if match.nouns[0].id == scene.view.room:
        return _judged(doing(Action(LOOK)), verb, match)
    if match.nouns[0].kind == ROOM:
        message = f'You would have to be there. Try "go to {the(match.nouns[0])}".'
        return declining(message).at_most(POSSIBLE)
    found = _judged(verb.on_one_of(match.nouns, seconds), verb, match)
    # "Drop it", in the midst of talk.
    is_stale = words in small.PRONOUNS and not scene.is_it_fresh
    return found.at_most(POSSIBLE) if is_stale and verb.id != EXAMINE else found


def _match(words: Words, scene: Scene) -> Match | None:
    """What the words name, or else may name: "the dusty pod", "the logs on the desk"."""
    if match := scene.find(words):
        return match
    at = next((at for at, word in enumerate(words) if at and word in small.PREPOSITIONS), 0)
    holder = (
        at and not is_belongings(words[at + 1 :] or words, scene) and scene.find(words[at + 1 :])
    )
    if holder and words[at] != "to":
        is_part = words[at] == "of" and could_be_name(words[:at])
        match = _match(words[:at], scene) or (holder if is_part else None)
        return match and Match(match.nouns, Fit.GUESSED)
    # "A hazmat suit" is not whatever suit is here.
    if not could_be_name(words) or words[0] == "a" or key_of(words) in scene.lexicon.name_keys:
        return None
    for at in range(1, len(words)):
        match = best_match(words[at:], scene.scope.nouns)
        if match and match.fit >= Fit.HEAD:
            return Match(match.nouns, Fit.GUESSED)
    return None


def _judged(found: Command, verb: TypedVerb, match: Match) -> Command:
    """The command, as firmly as its noun was named."""
    is_here = match.nouns[0] in verb.scene.scope.nouns or match.nouns[0].kind == ROOM
    if verb.is_figurative and not (is_here and match.fit >= Fit.HEAD):
        return found.at_most(POSSIBLE)
    if match.fit >= Fit.HEAD:
        return found
    return found._replace(is_guess=True) if verb.id == EXAMINE else found.at_most(LIKELY)


def _several(verb: TypedVerb, words: Words, seconds: Sequence[Noun]) -> Command | None:
    parts = _listed(words)
    last = verb.scene.find(parts[-1]) if parts else None
    is_hail = last and last.nouns[0].kind == CHARACTER and "and" not in words
    if len(parts) < 2 or is_hail:
        return None
    if verb.id == "use" and len(parts) == 2 and not seconds:
        return _paired(verb, *parts)
    found: list[Command] = []
    for at, part in enumerate(parts):
        one = _one(verb, part, seconds)
        if one is None:
            return _unknown(verb, part) if found and all(map(could_be_name, parts)) else None
        if not one.reading.actions:
            # The other nouns wait, as a command of their own, for the answer about this one.
            waiting = " and ".join(" ".join(each) for each in (*parts[:at], *parts[at + 1 :]))
            second = (verb.meant.links[:1] or ("with",)) + (seconds[0].name,) if seconds else ()
            rest = " ".join((*verb.typed, waiting, *second))
            return one._replace(reading=one.reading._replace(rest=rest))
        found.append(one)
    actions = dict.fromkeys(action for one in found for action in one.reading.actions)
    return doing(*actions).at_most(min(one.strength for one in found))


def _everything(verb: TypedVerb, words: Words, seconds: Sequence[Noun]) -> Command | None:
    scene = verb.scene
    at = next((at for at in range(len(words)) if small.EXCEPT.longest(words, at)), len(words))
    nouns = _among(words[:at], scene)
    if nouns is None:
        return None
    if verb.id == EXAMINE and len(nouns) > _MOST_LOOKED_AT:
        return declining('Examine things one at a time. "look" describes the whole room.')
    if verb.id not in (TAKE, EXAMINE, *OF_HELD):
        return declining(f"You can only {verb.name} one thing at a time.").at_most(POSSIBLE)
    left_out = list(seconds)
    after = small.EXCEPT.longest(words, at)
    for part in _listed(words[after[0] :]) if after else ():
        if not (match := scene.find(part)):
            return _unknown(verb, part)
        left_out += match.nouns
    if chosen := [noun for noun in verb.sensible(nouns) if noun not in left_out]:
        return verb.on(chosen, seconds)
    if len(nouns) == 1 and words and not after and words[0] not in small.PREPOSITIONS - {"of"}:
        return verb.on(nouns, seconds)  # The rules say why "all the logs" can't be had.
    return declining(f"There is nothing here to {verb.name}.")


def _among(words: Words, scene: Scene) -> list[Noun] | None:
    """What "all" covers, given the words after it: "all the keys", "all from the chest"."""
    things = [noun for noun in scene.scope.nouns if noun.kind != CHARACTER]
    words = words[1:] if words[:1] == ("of",) else words
    if not words or words in small.PRONOUNS or words in small.THIS_PLACE:
        return things
    if words[0] not in small.PREPOSITIONS:
        return [noun for noun in things if best_match(words, [noun])] or None
    holder = scene.find(words[2:] if words[1:2] == ("of",) else words[1:])
    holders = scene.scope.holders
    return [n for n in things if holders.get(n.id) == holder.nouns[0].id] if holder else None


def _unknown(verb: TypedVerb, words: Words) -> Command | None:
    """For words that name nothing. None if they are no name, but the rest of a sentence."""
    if words in small.PRONOUNS:
        message = f'It isn\'t clear what "{words[0]}" means. Name it.'
        return declining(message, words[0]).at_most(
            POSSIBLE if verb.scene.scope.subject or verb.is_figurative else CERTAIN
        )
    if not could_be_name(words):
        return None
    name = [word for word in words if word not in small.ARTICLES]
    speller = verb.scene.speech.speller
    odd = next((word for word in name if not speller.is_real(word)), name[-1])
    is_talked_of = speller.is_real(name[-1]) and key_of(words) not in verb.scene.lexicon.name_keys
    strength = POSSIBLE if verb.is_figurative else LIKELY if is_talked_of else CERTAIN
    told = "It is too dark to find any" if verb.scene.scope.is_dark else "You see no"
    return declining(f'{told} "{" ".join(name)}" here.', odd).at_most(strength)


def _listed(words: Words) -> list[Words]:
    runs = groupby(words, key=lambda word: word in ("and", ","))
    return [tuple(run) for is_mark, run in runs if not is_mark]
