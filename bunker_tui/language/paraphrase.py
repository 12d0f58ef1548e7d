"""Roundabout commands: the names are masked, the verb is ranked, and the names go back in."""

from typing import NamedTuple

from bunker_tui.engine.action import GO, OTHER, Action
from bunker_tui.engine.vocabulary import Noun, Stance
from bunker_tui.language import small_words as small
from bunker_tui.language.command import POSSIBLE, Command, declining, doing
from bunker_tui.language.english import data
from bunker_tui.language.examples import BACK, without_articles
from bunker_tui.language.movement import go_back, go_on, go_to, home_of
from bunker_tui.language.names import (
    CHARACTER,
    ROOM,
    THING,
    Fit,
    Mention,
    key_of,
    mentions,
    stems,
    the,
)
from bunker_tui.language.objects import is_belongings
from bunker_tui.language.reading import Evidence, Reader
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import stance_of
from bunker_tui.language.tokens import MARKS, Words, unmarked
from bunker_tui.language.verbs import LOOK, TAKE, TO_SOMEONE, TypedVerb

_WAY = "way"
_LEAST_SCORE = {Reader.WORDS: 0.25, Reader.MEANING: 0.25}
_LEAST_NEAREST = {Reader.WORDS: 0.25, Reader.MEANING: 0.45}
_UNNAMED_NEAREST = {Reader.WORDS: 0.35, Reader.MEANING: 0.55}
"""A line that names nothing here has to be closer to an example."""
_LONGEST_UNNAMED = 14
_LONGEST = 24
_WELL = 0.5
_SHARED_NAME = 0.25
"""What a line gains as speech merely by naming a thing that is much talked of."""
_ALIKE = 0.85


class Paraphrase(NamedTuple):
    command: Command | None = None
    is_figure: bool = False
    """The line is much like a stock figure of speech or remark."""
    beats_refusal: bool = False
    """It names something here, or is very like an example."""


def paraphrase(words: Words, scene: Scene, as_speech: float) -> Paraphrase:
    """`as_speech` is how near the line is to an example of speech."""
    if len(words) > _LONGEST:
        return Paraphrase()
    words = scene.respelt(tuple(word for word in words if word not in small.NOISE))
    found = _named(words, scene)
    if not found and len(unmarked(words)) > _LONGEST_UNNAMED:
        return Paraphrase()
    masked = list(words)
    for start, end, nouns in reversed(found):
        masked[start:end] = [f"{{{nouns[0].kind}}}"]
    ranking = scene.speech.rank_verbs(
        without_articles(tuple(masked)), _possible(words, found, scene)
    )
    best, by = ranking[0], scene.speech.reader
    if best.id == OTHER:
        is_figure = best.nearest >= _UNNAMED_NEAREST[by] and best.score >= 2 * _LEAST_SCORE[by]
        return Paraphrase(None if is_figure else _unknown_verb(words, found), is_figure)
    verb = scene.vocabulary.verbs.get(best.id)
    is_named = bool(found) and (verb is None or verb.target != "none" or verb.id == LOOK)
    is_named = is_named and not _is_statement(words, found, scene)
    is_talk = not is_named and best.nearest < _ALIKE * as_speech
    if is_talk or not _is_meant(best, words, is_named, by):
        return Paraphrase(_unknown_verb(words, found))
    if best.id == TAKE and words[: found[0].start][-2:].count("from"):
        return Paraphrase()  # What is taken from it is nothing here.
    if best.id == GO and _only_names_here(words, found, scene):
        return Paraphrase()
    can_be_asked = not scene.scope.conversing.isdisjoint(scene.scope.listeners)
    if best.id == GO and can_be_asked and stance_of(words) is Stance.ASKED:
        return Paraphrase()
    command = _filled(best.id, found, scene)
    reading = command.reading._replace(by=by)
    strength = best.score + _SHARED_NAME * (is_named and best.score >= _WELL)
    return Paraphrase(Command(reading, strength, True), False, is_named or best.score >= _WELL)


def _is_meant(best: Evidence, words: Words, is_named: bool, by: Reader) -> bool:
    is_close = best.nearest >= (_LEAST_NEAREST if is_named else _UNNAMED_NEAREST)[by]
    is_put_so = stance_of(words) is Stance.ASSERTED or best.alike >= _ALIKE * best.nearest
    return is_close and is_put_so and best.score >= _LEAST_SCORE[by]


def _only_names_here(words: Words, found: list[Mention], scene: Scene) -> bool:
    """Whether a line names just the present room, with no word of leaving it: "a fine kitchen"."""
    is_here = bool(found) and all(n.id == scene.view.room for each in found for n in each.nouns)
    return is_here and small.DEPARTING.isdisjoint(words)


def _is_statement(words: Words, found: list[Mention], scene: Scene) -> bool:
    """Whether the listener or a thing is its subject: "you need a key", "the lamp is out"."""
    start = next((at for at, word in enumerate(words) if word not in small.FILLERS | MARKS), 0)
    is_of_thing = words[start] in small.ARTICLES and found[0].start == start + 1
    return bool(scene.scope.listeners) and (words[start] in small.YOU or is_of_thing)


def _named(words: Words, scene: Scene) -> list[Mention]:
    """The things here, the known rooms and the directions that a line names, in order."""
    found = []
    for start, end, nouns in mentions(words, [*scene.scope.nouns, *scene.of_kind(ROOM)], Fit.PART):
        match = scene.find(words[start:end])
        is_verb = scene.lexicon.verbs.whole(words[start:end]) or small.LEAVING.whole(words[:end])
        is_first = end == 1 and not (small.ARTICLES | small.PARTICLES).isdisjoint(words[1:2])
        is_led = start and words[start - 1] in small.ARTICLES | small.TOWARD
        if is_belongings(words[start:end], scene) or stems(words[start:end]) == (ROOM,):
            continue
        longer = words[max(start - 1, 0) : end]
        if key_of(longer) in scene.lexicon.name_keys and not scene.find(longer):
            continue  # "Hazmat suit" is not whatever suit is here.
        if match and (is_led or (match.fit >= Fit.HEAD and not (is_verb or is_first))):
            rooms = tuple(noun for noun in nouns if noun.kind == ROOM)
            is_goal = rooms and "to" in words[max(start - 2, 0) : start]
            found.append(Mention(start, end, rooms if is_goal else match.nouns))
    taken = {at for each in found for at in range(each.start, each.end)}
    for at, word in enumerate(words):
        way = small.DIRECTIONS.longest(words, at)
        is_particle = word in small.SENTENCE_WORDS or (len(word) == 1 and words[at + 1 :])
        if way and at not in taken and not is_particle:
            found.append(Mention(at, way[0], (Noun(way[1], way[1], (), _WAY),)))
            taken.update(range(at, way[0]))
    if scene.is_it_fresh and not found and "it" in words[1:] and (it := scene.find(("it",))):
        found.append(Mention(words.index("it", 1), words.index("it", 1) + 1, it.nouns))
    return sorted(found)


def _possible(words: Words, found: list[Mention], scene: Scene) -> set[str]:
    """The verbs for which the line names enough."""
    has_object = any(each.nouns[0].kind in (THING, CHARACTER) for each in found)
    verbs = scene.vocabulary.verbs.values()
    alone = (verb.id for verb in verbs if verb.target != "needed" and verb.id in data("verbs"))
    is_onward = any(words[at : at + 2] in small.GOING_ON for at in range(len(words)))
    going = [GO] if found or is_onward else []
    return {
        OTHER,
        BACK,
        *going,
        *alone,
        *(v.id for v in verbs if has_object and v.target != "none"),
    }


def _filled(verb_id: str, found: list[Mention], scene: Scene) -> Command:
    objects = [each.nouns for each in found if each.nouns[0].kind in (THING, CHARACTER)]
    places = [each.nouns for each in found if each.nouns not in objects]
    if verb_id in (GO, BACK) or (verb_id == LOOK and places and places[0][0].kind == ROOM):
        return _going(verb_id, places, objects, scene)
    verb = TypedVerb(scene.vocabulary.verbs[verb_id], (), scene)
    if verb.meant.target == "none" or not objects:
        return doing(Action(verb_id))
    # Whoever is addressed is no target, and what is held is likelier to be the tool.
    objects = sorted(
        {nouns[0].id: nouns for nouns in objects}.values(),
        key=lambda nouns: nouns[0].kind == CHARACTER,
    )
    if verb.meant.links[:1] == ("with",):
        objects.sort(key=lambda nouns: nouns[0].id in scene.scope.held)
    seconds = [
        nouns
        for nouns in objects[1:]
        if (nouns[0].kind == CHARACTER) == (verb_id in TO_SOMEONE)
        and (verb.meant.second == "needed" or any(n[0].id in scene.scope.held for n in objects))
        and verb.meant.second != "none"
    ]
    if verb_id in TO_SOMEONE and not seconds and (listener := scene.noun(scene.listener())):
        seconds = [(listener,)]
    return verb.on_one_of(objects[0], seconds[0] if seconds else ())


def _going(
    verb_id: str, places: list[tuple[Noun, ...]], objects: list[tuple[Noun, ...]], scene: Scene
) -> Command:
    for nouns in reversed(places):
        if nouns[0].kind == _WAY:
            return doing(scene.step(nouns[0].id))
        if any(room.id != scene.view.room for room in nouns):
            return go_to(nouns, scene)
    if verb_id == LOOK:
        return doing(Action(LOOK))
    room = home_of(objects[-1], scene) if objects else None
    if room and room.id != scene.view.room:
        return go_to([room], scene)
    return go_back(scene) if verb_id == BACK else go_on(scene, scene.scope.previous)


def _unknown_verb(words: Words, found: list[Mention]) -> Command | None:
    """For "frob the lamp", which is no remark."""
    words = unmarked(words)
    if len(found) != 1 or found[0].nouns[0].kind != THING or words[0] in small.SENTENCE_WORDS:
        return None
    start, end, nouns = found[0]
    is_object = start == 1 + (words[1:2] == ("the",)) and end == len(words)
    if not is_object or words[0] in small.ARTICLES | small.FILLERS:
        return None
    message = f'You can\'t "{words[0]}" {the(nouns[0])}. Try another verb, or examine it.'
    return declining(message, words[0]).at_most(POSSIBLE)
