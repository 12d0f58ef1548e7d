"""The commands that a sentence may hold: each verb in it, with the thing or place that follows."""

from collections.abc import Iterator

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser import cues, english
from bunker_tui.parser.commands import command
from bunker_tui.parser.lexicon import EXAMINE, INVENTORY, LOOK, TAKE
from bunker_tui.parser.mentions import is_topic, named_in
from bunker_tui.parser.movement import described_room, go_to
from bunker_tui.parser.nouns import CHARACTER, ROOM, best_match, stems
from bunker_tui.parser.parse import Parse, Sure, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import MARKS, STOPS, Words, words_of

_REACH = 6
"""How many words may lie between a verb and what it is done to."""
_SAID = cues.SPOKEN | english.QUESTION_WORDS | english.VIOLENT_VERBS | {"any"}
_INWARD = english.word_set("in inside closer closely")
_MOST_STRAYS = 2
_BREAKS = MARKS | english.JOINERS | {"so"}
_AROUND = english.THIS_PLACE | {"about", "bearings"}
_AIMLESS = _AROUND | cues.LEADS | english.ARTICLES | english.SENTENCE_WORDS - {"outside"}
_NOT_AS_TYPED = english.VIOLENT_VERBS | english.CONVERSATIONAL_VERBS | cues.LEADS | {"get"}
"""Threats, requests to a listener, and verbs too loose to go by."""


class Sentence:
    def __init__(self, words: Words, scene: Scene) -> None:
        self._words = words
        self._scene = scene
        self._named = list(named_in(words, scene))
        self._is_of_a_topic = any(is_topic(words, each, scene) for each in self._named)

    @property
    def words_named(self) -> int:
        return sum(each.end - each.start for each in self._named)

    def deeds(self) -> Iterator[tuple[int, Parse]]:
        """Each command that the line may hold, with where its verb is."""
        for at in range(len(self._words)):
            for parse in self._starting(at):
                actions = parse.reading.actions if parse else ()
                verbs = self._scene.lexicon.vocabulary.verbs
                if parse and actions and actions[0].verb != SAY and actions[0].verb in verbs:
                    yield at, parse

    def is_plain(self, at: int, action: Action) -> bool:
        """Whether the line opens with an order, and names nothing that is a subject of talk."""
        is_order = not (self._words[at] in english.QUESTION_WORDS or self._words[at].endswith("ed"))
        is_one_sentence = STOPS.isdisjoint(self._words[:-1]) and self._clause_end(0) > at
        return is_one_sentence and is_order and not self._is_of_a_topic and action.verb != cues.WAIT

    def is_only(self, at: int, action: Action) -> bool:
        """Whether the line holds a bodily deed, and next to nothing else."""
        words, scene = self._words, self._scene
        is_going = action.verb == GO
        if scene.noun(action.target) not in (scene.known if is_going else scene.scope.nouns):
            return False
        if not is_going and self._may_be_said(at, action):
            return False
        named = {place for each in self._named for place in range(each.start, each.end)}
        rest = [word for place, word in enumerate(words) if place not in named and place != at]
        strays = [word for word in rest if word not in cues.INCIDENTAL and word[-2:] != "ly"]
        strays = [word for word in strays if not english.WAYS.starting(word)]
        others = [each for each in self._named if each.noun.id != action.target]
        is_clause = not cues.STATING.isdisjoint(strays) and not (is_going and "where" in words)
        others = [each for each in others if words[each.start] not in english.PERSONS]
        has_topic = not is_going and any(is_topic(words, each, scene) for each in others)
        return len(strays) <= _MOST_STRAYS and not is_clause and not has_topic

    def _may_be_said(self, at: int, action: Action) -> bool:
        """A request, a question, a threat, a wish to see beyond a door, or a manner of speaking."""
        verb, onward = self._words[at], self._words[at + 1 :]
        if (verb, *onward[:1]) == ("check", "out"):
            return False
        is_past_it = not {"out", "through"}.isdisjoint(onward) and self._scene.is_asked_for(
            action.target
        )
        # Scenery answers to many loose words: the walls may be "the house".
        noun = self._scene.noun(action.target)
        is_aside = (
            noun is not None
            and noun.scenery
            and set(stems(words_of(noun.name))).isdisjoint(stems(self._words))
        )
        return is_past_it or is_aside or not _SAID.isdisjoint(_forms(verb))

    def _starting(self, at: int) -> Iterator[Parse | None]:
        words, scene = self._words, self._scene
        if cues.COMING.longest(words, at) and (thing := self._stowed(at)):
            yield self._done(TAKE, thing)
        if words[at] in english.TOWARD and cues.STATING.isdisjoint(words[1:]):
            yield self._bound(at)
        if words[at] in cues.HAVING and self._is_of_belongings(at):
            yield doing(Action(INVENTORY))
        if words[at] in ("any", "anything") or (
            words[at] in ("what", "whats") and self._is_led(at)
        ):
            yield self._question(at)
        if not self._is_led(at) or any(each.start < at < each.end for each in self._named):
            return
        for form in _forms(words[at]):
            said = (*words[:at], form, *words[at + 1 :])
            # The longest cue that fits: to bring up the logs is not to bring them.
            cued = (self._cued(verb, end) for end, verb in cues.CUES.at(said, at))
            yield next(filter(None, cued), None)
            if form not in _NOT_AS_TYPED and scene.lexicon.verbs.starting(form):
                yield self._as_typed(said[at : self._clause_end(at)])
        # "I swing the locker open", whatever the verb.
        clause = words[at : self._clause_end(at)]
        is_doing = words[at] not in _AIMLESS or words[at] in ("want", "get")
        if clause[2:] and is_doing and cues.OPEN in (clause[1], clause[-1]):
            yield self._cued(cues.OPEN, at + 1)

    def _stowed(self, at: int) -> Noun | None:
        things = [each.noun for each in self._named if each.end <= at and each.noun.kind != ROOM]
        is_asked = self._words[0] in english.QUESTION_WORDS or self._words[0] in ("is", "are", "do")
        is_loose = bool(things) and things[0].id not in self._scene.scope.held
        return things[0] if is_loose and not is_asked else None

    def _bound(self, at: int) -> Parse | None:
        """A line that starts with a way and ends in a room: "out of here and into the hall"."""
        last = self._named[-1] if self._named else None
        if last is None or last.noun.kind != ROOM or not 0 < last.start - at <= 2:
            return None
        return go_to(last.noun, self._scene) if self._words[0] in english.PARTICLES else None

    def _cued(self, verb: str, end: int) -> Parse | None:
        onward = self._words[end : self._clause_end(end)]
        if verb == GO:
            return self._going(end, onward)
        if verb == cues.WAIT:
            is_interjection = self._words[end : end + 1] == (",",) and self._words[-1] == "?"
            return None if self._named or is_interjection else doing(Action(verb))
        if verb == INVENTORY:
            return doing(Action(verb))
        if verb != cues.OPEN and onward[-1:] == (cues.OPEN,):
            return None
        noun = self._object(end, onward, is_exact=verb != EXAMINE)
        if verb == EXAMINE and noun and noun.kind == ROOM:
            return doing(Action(LOOK)) if noun.id == self._scene.view.room else None
        if verb == EXAMINE and noun is None and not _AROUND.isdisjoint(onward):
            return doing(Action(LOOK)) if _AIMLESS.issuperset(onward) else None
        # "Keep the door shut" and "give me the readings" take nothing.
        last = self._words[end - 1]
        is_loose = last in cues.LOOSE or (self._is_of_a_topic and last in cues.SPOKEN)
        if verb == TAKE and noun and (onward[:1] == ("to",) or (is_loose and not noun.portable)):
            return None
        return self._done(verb, noun) if noun and noun.kind != ROOM else None

    def _object(self, end: int, onward: Words, *, is_exact: bool) -> Noun | None:
        """The first thing named after a verb, or the one that `it` looks back to."""
        is_joined = self._words[end - 2 : end - 1] in (("and",), ("a",))
        is_implied = is_joined and _INWARD.issuperset(onward)
        if is_implied or not {"it", "them"}.isdisjoint(onward[:3]):
            earlier = (each for each in reversed(self._named) if each.end < end)
            return next(
                (each.noun for each in earlier if self._words[each.start] not in english.BODY), None
            )
        reach = end + min(len(onward), _REACH + 1)
        later = [each for each in self._named if end <= each.start < reach]
        if not later:
            return None
        first = later[0]
        between = self._words[end : first.start]
        # "Take the sword from the chest" does not take the chest.
        if is_exact and not english.PLACINGS.isdisjoint(between[1:]):
            return None
        is_part = self._words[first.end - 1] in english.PARTS and not is_exact
        return later[1].noun if is_part and later[1:] else first.noun

    def _going(self, end: int, onward: Words) -> Parse | None:
        scene = self._scene
        # What is left, as in "leave the shed shut", is not gone to.
        is_left = self._words[end - 1] in ("leave", "exit") and onward[:1] == ("the",)
        after = end + 2 * is_left
        rooms = [
            each.noun for each in self._named if each.noun.kind == ROOM and each.start >= after
        ]
        if rooms := [room for room in rooms if room.id != scene.view.room]:
            return go_to(rooms[0], scene)
        for at in range(len(onward)):
            way = english.WAYS.longest(onward, at)
            if way and way[1] not in english.NOT_ONLY_WAYS and len(onward[at]) > 1:
                return doing(scene.step(way[1]))
        if room := described_room(onward, scene):
            return go_to(room, scene)
        # "The room of control".
        if ROOM in onward:
            told = onward[onward.index(ROOM) + 1 :]
            told = tuple(word for word in told if word not in english.PREPOSITIONS)
            match = best_match(told, scene.of_kind(ROOM))
            if match and len(match.nouns) == 1:
                return go_to(match.nouns[0], scene)
        is_back = not {"back", "steps"}.isdisjoint(onward) and english.RETRACING.issuperset(onward)
        return command(("back",), scene) if is_back else None

    def _question(self, at: int) -> Parse | None:
        """Of what a thing says or holds, or of what there is to see."""
        onward = self._words[at : self._clause_end(at)]
        things = [each for each in self._named if each.start > at and each.noun.kind != ROOM]
        if things and things[0].end <= at + len(onward):
            first = things[0]
            beside = (*self._words[at : first.start], *onward[first.end - at :])
            return self._done(EXAMINE, first.noun) if cues.SHOWING & set(beside) else None
        is_of_sight = not {"see", "look", "visible"}.isdisjoint(onward)
        return doing(Action(LOOK)) if is_of_sight and _AROUND & set(onward) else None

    def _as_typed(self, clause: Words) -> Parse | None:
        """A clause that the grammar can read, once it stands alone with its verb in plain form."""
        parse = command(clause, self._scene) if clause[1:] else None
        actions = parse.actions if parse and parse.sure is Sure.CERTAIN else ()
        things = [noun.id for noun in self._scene.scope.nouns if noun.kind != CHARACTER]
        return parse if actions and actions[0].target in things else None

    def _done(self, verb: str, noun: Noun) -> Parse | None:
        meant = noun.synonyms.get(verb, verb)
        requests = self._scene.lexicon.vocabulary.requests
        if any((each.verb, each.noun.id) == (meant, noun.id) for each in requests):
            return None
        return doing(Action(meant, noun.id)) if noun.kind != CHARACTER else None

    def _is_of_belongings(self, at: int) -> bool:
        is_mine = not {"i", "im", "my", "me"}.isdisjoint(self._words)
        return is_mine and all(each.start <= at < each.end for each in self._named)

    def _is_led(self, at: int) -> bool:
        """Whether the clause has had only such words as come before the verb of a command."""
        if any(each.end == at - 1 for each in self._named) and self._words[at - 1] == "to":
            return True  # "Tug the lid to open it."
        for word in reversed(self._words[:at]):
            if word in _BREAKS:
                return True
            if word not in cues.LEADS and not word.endswith("ly"):
                return False
        return True

    def _clause_end(self, start: int) -> int:
        words = self._words
        return next((at for at in range(start, len(words)) if words[at] in _BREAKS), len(words))


def _forms(word: str) -> Words:
    """The word, and what it may be the -s, -ed or -ing form of."""
    if word.endswith("ing"):
        return (word, word[:-3], word[:-3] + "e", word[:-4])
    if word.endswith("ed"):
        return (word, word[:-1], word[:-2], word[:-3])
    if word.endswith("s"):
        return (word, word[:-1], word[:-2], word[:-3] + "y")
    return (word,)
