"""What follows a verb: its target or targets, and a second object."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.vocabulary import Noun, Verb
from bunker_tui.parser import english
from bunker_tui.parser.lexicon import DROP, EXAMINE, INVENTORY, LOOK, TAKE
from bunker_tui.parser.nouns import (
    CHARACTER,
    ROOM,
    Fit,
    Match,
    best_match,
    could_be_name,
    stems,
    the,
)
from bunker_tui.parser.parse import Parse, Sure, asking, better, declining, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Words

_LOOKING = frozenset({LOOK, EXAMINE, "search", "read"})
_OF_ONESELF = _LOOKING | {"touch", "smell", "hug"}
_OF_HELD = frozenset({DROP, "put", "give", "show", "throw", "wear", "remove"})
_TO_SOMEONE = frozenset({"give", "show"})
_OF_PEOPLE = frozenset({"talk"})
_LIST_MARKS = ("and", ",")


class Phrase(NamedTuple):
    """A verb as it was typed, ready to take its objects."""

    verb: Verb
    typed: Words
    scene: Scene

    def read(self, words: Words) -> Parse | None:
        if not words:
            return self._alone()
        if self._is_of_this_place(words):
            return doing(Action(LOOK if self.verb.id == EXAMINE else self.verb.id))
        if self.verb.target == "none":
            examine = self.scene.lexicon.vocabulary.verbs.get(EXAMINE)
            is_look = self.verb.id == LOOK and examine is not None
            return self._replace(verb=examine).read(words) if is_look and examine else None
        found = self._request(words)
        if found is None and (found := self._with(words, None)) and self._may_be_request(words):
            found = found.at_most(Sure.DOUBTFUL)
        paired = None
        for target, second in self._pairs(words):
            paired = better(paired, self._with(target, second))
        if paired and not self.scene.find(words):
            # Where a thing is taken from hardly matters, but who is given it does.
            is_aside = self.verb.id == TAKE or self.verb.second == "none"
            found = better(paired, found) if is_aside else paired
        if words[0] in english.PREPOSITIONS and words[1:]:
            found = better(found, self.read(words[1:]))
        return found or self._unknown(words)

    def _is_of_this_place(self, words: Words) -> bool:
        if self.verb.target == "needed" and self.verb.id != EXAMINE:
            return False
        if words[-1] not in english.THIS_PLACE or words[-1] == "about":
            return words in (("about",), ("around", "me")) and self.verb.id == LOOK
        small = (english.THIS_PLACE, english.ARTICLES, english.PREPOSITIONS, ("whole",))
        return all(any(word in group for group in small) for word in words)

    def _alone(self) -> Parse:
        if self.verb.target != "needed":
            return doing(Action(self.verb.id))
        sure = Sure.DOUBTFUL if self._is_conversational or self._can_request else Sure.LIKELY
        nouns = self._sensible([noun for noun in self.scene.scope.nouns if noun.kind != ROOM])
        if not nouns:
            return declining(f"There is nothing here to {self._name}.", sure=sure)
        if len(nouns) == 1:
            return self._acts(nouns, None).at_most(sure)
        choices = [self._action(noun, None) for noun in nouns]
        return asking(f"What do you want to {self._name}?", choices, sure)

    def _request(self, words: Words) -> Parse | None:
        """A command that is speech in any room, unless something here fits the words better."""
        scope = self.scene.scope
        for request in self.scene.lexicon.vocabulary.requests:
            noun = request.noun
            if noun.synonyms.get(self.verb.id, self.verb.id) != request.verb:
                continue
            if words in english.PRONOUNS and self.scene.is_subject(noun):
                return doing(self._action(noun, None))
            match = best_match(words, [noun, *scope.nouns])
            if match and match.fit >= Fit.HEAD and noun in match.nouns:
                return doing(self._action(noun, None))
            named = (best_match((word,), [noun]) for word in words)
            is_in_part = any(part and part.fit >= Fit.EXACT for part in named)
            if is_in_part and could_be_name(words) and not self.scene.find(words):
                return doing(self._action(noun, None), sure=Sure.DOUBTFUL)
        return None

    def _may_be_request(self, words: Words) -> bool:
        """For "open it" in the midst of talk, and "open" with something that is talked about."""
        if not self._can_request:
            return False
        if words in english.PRONOUNS:
            return not self.scene.is_it_fresh
        return "".join(stems(words)) in self.scene.lexicon.topics

    def _pairs(self, words: Words) -> Iterator[tuple[Words, Words]]:
        """Each way to divide the words between a target and a second object."""
        links = self.verb.links
        if self.verb.id not in _LOOKING:
            links += tuple(link for link in ("with", "using") if link not in links)
        for at in range(1, len(words) - 1):
            for link in links:
                end = at + link.count(" ") + 1
                if " ".join(words[at:end]) == link and words[end:]:
                    yield words[:at], words[end:]
        if self.verb.id in _TO_SOMEONE:
            for at in range(1, len(words)):
                match = self.scene.find(words[:at])
                if match and match.nouns[0].kind == CHARACTER and words[at] not in self.verb.links:
                    yield words[at:], words[:at]

    def _with(self, target: Words, second: Words | None) -> Parse | None:
        other = self._match(second) if second else None
        if second and other is None:
            return self._unknown(second) if self._match(target) else None
        if target[0] in english.EVERYTHING and not best_match(target, self.scene.scope.nouns):
            found = self._everything(target[1:], other)
        else:
            found = self._one(target, other) or self._several(target, other)
        return found.at_most(self._sureness(other)) if found and other else found

    def _match(self, words: Words) -> Match | None:
        if words[0] in english.PERSONS and (words[1:] or self.verb.id not in _OF_ONESELF):
            return None
        if match := self.scene.find(words):
            return match
        if words[0] == "your" and (match := self.scene.find(words[1:])):
            return Match(match.nouns, Fit.GUESSED)
        return self.scene.guess(words, parts=self.verb.id in _LOOKING)

    def _one(self, words: Words, other: Match | None) -> Parse | None:
        match = self._match(words)
        if match is None:
            return None
        nouns = list(match.nouns)
        if nouns[0].kind == ROOM and len(nouns) == 1:
            return self._of_room(nouns[0], match.fit)
        if len(nouns) > 1:
            nouns = self._sensible(nouns) or nouns
        sure = self._sureness(match)
        if len(nouns) > 1:
            second = other.nouns[0] if other else None
            return asking("Which do you mean?", [self._action(n, second) for n in nouns], sure)
        found = self._acts(nouns, other)
        is_request = bool(found.actions) and found.actions[0].verb == SAY
        return found.at_most(Sure.DOUBTFUL if is_request and sure < Sure.CERTAIN else sure)

    def _of_room(self, room: Noun, fit: Fit) -> Parse | None:
        if self.verb.id not in _LOOKING:
            return None
        sure = Sure.CERTAIN if fit >= Fit.HEAD else Sure.DOUBTFUL
        if room.id == self.scene.view.room:
            return doing(Action(LOOK), sure=sure)
        return declining(f'You would have to be there. Try "go to {the(room)}".', sure=sure)

    def _several(self, words: Words, other: Match | None) -> Parse | None:
        parts = _listed(words)
        if len(parts) < 2:
            return None
        found = [self._one(part, other) for part in parts]
        for part, parse in zip(parts, found, strict=True):
            if parse is None:
                is_list = found[0] is not None and all(map(could_be_name, parts))
                return self._unknown(part) if is_list else None
        parses = [parse for parse in found if parse]
        if unclear := next((parse for parse in parses if not parse.reading.actions), None):
            return unclear
        actions = [action for parse in parses for action in parse.actions]
        return doing(*actions, sure=min(parse.sure for parse in parses))

    def _everything(self, words: Words, other: Match | None) -> Parse | None:
        at = next((i for i, word in enumerate(words) if word in english.EXCEPT), len(words))
        nouns = self._among(words[:at])
        if nouns is None:
            return None
        left_out = _ids(other.nouns) if other else []
        for part in _listed(tuple(word for word in words[at + 1 :] if word != "for")):
            match = self.scene.find(part)
            if match is None:
                return self._unknown(part)
            left_out += _ids(match.nouns)
        nouns = [noun for noun in self._sensible(nouns) if noun.id not in left_out]
        if self.verb.id not in _OF_HELD | _LOOKING | {TAKE}:
            return declining(f"You can only {self._name} one thing at a time.", sure=Sure.DOUBTFUL)
        if not nouns:
            return declining(f"There is nothing here to {self._name}.", sure=Sure.CERTAIN)
        return self._acts(nouns, other)

    def _among(self, words: Words) -> list[Noun] | None:
        """What "all" covers, given the words after it: "all the keys", "all of it"."""
        things = [noun for noun in self.scene.scope.nouns if noun.kind not in (ROOM, CHARACTER)]
        words = words[1:] if words[:1] == ("of",) else words
        if not words or words in english.PRONOUNS or words[-1] in ("here", "items", "things"):
            return things
        if words[0] in english.PREPOSITIONS:
            return things if self.scene.find(words[1:]) or could_be_name(words[1:]) else None
        return [noun for noun in things if best_match(words, [noun])] or None

    def _acts(self, nouns: Sequence[Noun], other: Match | None) -> Parse:
        if other is None and self.verb.second != "needed":
            return doing(*(self._action(noun, None) for noun in nouns))
        seconds = list(other.nouns) if other else self._seconds(nouns)
        if len(seconds) == 1:
            actions = (self._action(noun, seconds[0]) for noun in nouns)
            return doing(*actions, sure=Sure.CERTAIN if other else Sure.LIKELY)
        if not seconds:
            return doing(self._action(nouns[0], None), sure=Sure.LIKELY)
        link = "".join(self.verb.links[:1])
        whom = "whom" if self.verb.id in _TO_SOMEONE else "what"
        question = f"{self._name.capitalize()} {the(nouns[0])} {link} {whom}?"
        return asking(question, [self._action(nouns[0], noun) for noun in seconds], Sure.LIKELY)

    def _seconds(self, targets: Sequence[Noun]) -> list[Noun]:
        scope = self.scene.scope
        nouns = [noun for noun in scope.nouns if noun not in targets and noun.kind != ROOM]
        if self.verb.id in _TO_SOMEONE:
            return [noun for noun in nouns if noun.kind == CHARACTER]
        if self.verb.links and self.verb.links[0] in english.INSTRUMENT_LINKS:
            return [noun for noun in nouns if noun.id in scope.held]
        return [noun for noun in nouns if noun.kind != CHARACTER]

    def _action(self, noun: Noun, second: Noun | None) -> Action:
        verb = noun.synonyms.get(self.verb.id, self.verb.id)
        if self.typed == ("go", "through") and (noun.portable or noun.name.endswith("s")):
            verb = EXAMINE
        for request in self.scene.lexicon.vocabulary.requests:
            if (request.verb, request.noun.id) == (verb, noun.id) and second is None:
                return Action(SAY, self.scene.listener(request.intent), request.intent)
        return Action(verb, noun.id, second=second.id if second else None)

    def _sensible(self, nouns: Sequence[Noun]) -> list[Noun]:
        held = self.scene.scope.held
        if self.verb.id == TAKE:
            return [noun for noun in nouns if noun.portable and noun.id not in held]
        if self.verb.id in _OF_HELD:
            return [noun for noun in nouns if noun.id in held]
        return [noun for noun in nouns if (noun.kind == CHARACTER) == (self.verb.id in _OF_PEOPLE)]

    def _sureness(self, match: Match) -> Sure:
        if self.typed[0] in english.REPAIRING_VERBS and match.nouns[0].id not in self._here:
            return Sure.DOUBTFUL
        if match.fit >= Fit.HEAD:
            return Sure.CERTAIN
        return Sure.DOUBTFUL if self._is_conversational else Sure.LIKELY

    def _unknown(self, words: Words) -> Parse | None:
        if words in english.SELF and self.verb.id in _LOOKING:
            return doing(Action(INVENTORY), sure=Sure.LIKELY)
        if words in english.PRONOUNS:
            sure = Sure.DOUBTFUL if self._is_conversational or self._can_request else Sure.LIKELY
            return declining(f'It isn\'t clear what "{words[0]}" means. Name it.', words[0], sure)
        if not could_be_name(words):
            return None
        name = [word for word in words if word not in english.ARTICLES]
        is_talk = self._is_conversational and name[-1] in self.scene.lexicon.spoken_words
        message = f'You see no "{" ".join(name)}" here.'
        odd = next((word for word in name if not self.scene.knows(word)), name[-1])
        return declining(message, odd, Sure.DOUBTFUL if is_talk else Sure.LIKELY)

    @property
    def _here(self) -> list[str]:
        return _ids(self.scene.scope.nouns)

    @property
    def _is_conversational(self) -> bool:
        return self.typed[0] in english.CONVERSATIONAL_VERBS

    @property
    def _can_request(self) -> bool:
        return self.verb.id in self.scene.lexicon.request_verbs

    @property
    def _name(self) -> str:
        return self.verb.phrases[0]


def _ids(nouns: Sequence[Noun]) -> list[str]:
    return [noun.id for noun in nouns]


def _listed(words: Words) -> list[Words]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word in _LIST_MARKS:
            parts.append([])
        else:
            parts[-1].append(word)
    return [tuple(part) for part in parts if part]
