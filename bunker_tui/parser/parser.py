"""A typed line to a Reading: by grammar where it can be, and otherwise by its meaning."""

from collections.abc import Sequence
from dataclasses import replace

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.parser import talk
from bunker_tui.parser.answers import picked
from bunker_tui.parser.commands import LONGEST_COMMAND, command
from bunker_tui.parser.curiosity import what_for, wondering
from bunker_tui.parser.grammar import first_command
from bunker_tui.parser.lexicon import Lexicon
from bunker_tui.parser.menus import MenuLine
from bunker_tui.parser.parse import Sure
from bunker_tui.parser.phrasing import phrasings
from bunker_tui.parser.plain import plain_command
from bunker_tui.parser.reading import Guess, Reader, Reading
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.speech.decision import MOST_OFFERS, effect, runners_up
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.parser.talk import Utterance
from bunker_tui.parser.verbs import TO_SOMEONE
from bunker_tui.parser.words import Line, unmarked, words_of

_EMPTY = 'Type a command or say something. "help" shows how.'
_NONSENSE = 'That was not understood. Try a command such as "look", a plain sentence, or "help".'
_DOUBT_OF_GUARDED = 0.6
_WONDERING = 0.3
"""What an intent has to score, to beat the thing that a question names."""
_NO_SUBJECT = 'More about what? Name a subject, or type "topics" for some.'


class Parser:
    """It keeps nothing between lines: what `it` and "why?" refer to is in the view."""

    def __init__(self, world: AnyWorld, speech: Speech) -> None:
        self._presenter = world.presenter
        self._lexicon = Lexicon(world.vocabulary)
        self._by_menu = not world.vocabulary.verbs
        self._speech = speech

    def read(self, line: str, view: View) -> Reading:
        """The line's first command, with whatever follows it in `rest`."""
        scene = self._scene(view)
        if self._by_menu:
            return MenuLine(line, scene, self._speech).read()
        found = self._by_grammar(line, scene)
        if isinstance(found, Reading):
            return found
        if found.fallback and not scene.scope.listeners:
            return found.fallback._replace(rest=found.rest)
        return self._by_meaning(found, self._guess(found, scene), scene)

    def settle(self, line: str, view: View) -> Reading | None:
        """As `read`, but None for free speech."""
        scene = self._scene(view)
        if self._by_menu:
            return MenuLine(line, scene, self._speech).settle()
        found = self._by_grammar(line, scene)
        return found if isinstance(found, Reading) else None

    def spoken(self, line: str, view: View, guess: Guess) -> Reading:
        """The reading of a line that `settle` left open, given what some reader made of it."""
        scene = self._scene(view)
        if self._by_menu:
            return MenuLine(line, scene, self._speech).meant(guess)
        found = self._by_grammar(line, scene)
        utterance = found if isinstance(found, Utterance) else Utterance(line.strip())
        return self._by_meaning(utterance, guess, scene)

    def alternatives(self, line: str, view: View, taken: Reading) -> tuple[Action, ...]:
        """What else the line may have meant, for `oops`. A command may have been speech."""
        scene = self._scene(view)
        if self._by_menu or not scene.scope.listeners:
            return taken.others
        spoken = next((each for each in taken.actions if each.verb == SAY), None)
        if not spoken and plain_command(line, scene):
            return ()
        found = self._by_grammar(line, scene)
        if not isinstance(found, Utterance):
            found = Utterance(spoken.words or line, spoken.target) if spoken else Utterance(line)
        intents = self._lexicon.vocabulary.intents
        guess = self._guess(found, scene)
        # Most commands are nothing like speech, and have no second reading.
        meant = runners_up(guess, intents) if spoken or guess.intent != OTHER else []
        known = (*taken.actions, *taken.others)
        seen = {effect(intents[each.intent]) for each in known if each.intent}
        fresh = (name for name in meant if effect(intents[name]) not in seen)
        return (*taken.others, *(talk.saying(name, found, scene) for name in fresh))[:MOST_OFFERS]

    def pick(self, line: str, view: View, choices: Sequence[Action]) -> Action | None:
        """The answer to "which?". None when the line is no answer, and should be read afresh."""
        return picked(line, choices, self._scene(view))

    def phrase(self, view: View, action: Action) -> str:
        """A line that reads as the action. If none does, the most natural way to put it."""
        scene = self._scene(view)
        wanted = replace(action, seat="")
        if wanted.verb == SAY and wanted.target is None and not self._by_menu:
            wanted = replace(wanted, target=scene.listener(wanted.intent or OTHER))
        if wanted.verb in TO_SOMEONE and wanted.second is None and not self._by_menu:
            wanted = replace(wanted, second=scene.listener(OTHER))
        for line in phrasings(wanted, scene):
            found = self.settle(line, view)
            actions = found.actions if found and not found.rest else ()
            if [replace(each, seat="") for each in actions] == [wanted]:
                return line
        return next(phrasings(wanted, scene))

    def _scene(self, view: View) -> Scene:
        return Scene(self._lexicon, self._presenter, view)

    def _guess(self, utterance: Utterance, scene: Scene) -> Guess:
        return self._speech.guess(utterance.words, scene.intents(utterance.listener), scene.secrets)

    def _by_grammar(self, text: str, scene: Scene) -> Reading | Utterance:
        is_example = self._example(text, scene) is not None
        if not is_example and (action := plain_command(text, scene)):
            return Reading(Reader.GRAMMAR, (action,))
        line = Line(text)
        # An example such as "open it" must not get in the way of a thing that was just handled.
        is_example = is_example and not ("it" in line.words and scene.is_it_fresh)
        if is_example and (reading := self._settled(Utterance(text.strip()), scene)):
            return reading
        if not unmarked(line.words):
            return Reading(Reader.GRAMMAR, message=_NONSENSE if text.strip() else _EMPTY)
        found = first_command(line, scene)
        if isinstance(found, Utterance) and (reading := self._settled(found, scene)):
            return reading._replace(rest=found.rest)
        return found

    def _example(self, text: str, scene: Scene, listener: str | None = None) -> str | None:
        intent = self._speech.exact(text)
        return intent if intent and scene.allows(intent, listener) else None

    def _settled(self, utterance: Utterance, scene: Scene) -> Reading | None:
        """Speech whose meaning takes no guessing."""
        words = words_of(utterance.words)
        intent = self._example(utterance.words, scene, utterance.listener)
        if intent in (None, OTHER) and (action := talk.follow_up(utterance, words, scene)):
            return talk.spoke(action, Reader.GRAMMAR, scene)
        if intent in (None, OTHER) and talk.lacks_subject(words, scene):
            return Reading(Reader.GRAMMAR, message=_NO_SUBJECT)
        if intent:
            return talk.spoke(talk.saying(intent, utterance, scene), self._speech.reader, scene)
        if utterance.listener:
            parse = command(words, scene)
            request = parse.actions[0] if parse and parse.sure is Sure.CERTAIN else None
            if request and request.intent:
                action = talk.saying(request.intent, utterance, scene)
                return talk.spoke(action, Reader.GRAMMAR, scene)
        return what_for(utterance, words, scene) or talk.about(utterance, words, scene)

    def _outweighs(self, guess: Guess, utterance: Utterance) -> bool:
        """Whether a line that could be a command is speech after all."""
        if guess.intent in (None, OTHER):
            return False
        intents = self._lexicon.vocabulary.intents
        meant = intents[str(guess.intent)]
        alike = [score for name, score in guess.scores if effect(intents[name]) == effect(meant)]
        # Nobody should win an argument by reaching for a thing that isn't here.
        is_refused = utterance.fallback is not None and not utterance.fallback.actions
        doubt = _DOUBT_OF_GUARDED if meant.guarded and is_refused else utterance.doubt
        return not alike or sum(alike) >= doubt

    def _by_meaning(self, utterance: Utterance, guess: Guess, scene: Scene) -> Reading:
        if utterance.fallback is None and (asked := wondering(utterance, scene)):
            utterance = utterance._replace(fallback=asked._replace(by=guess.by), doubt=_WONDERING)
        fallback = utterance.fallback
        meant = [intent for intent in guess.offers if intent != guess.intent]
        offers = tuple(talk.saying(intent, utterance, scene) for intent in meant)
        if fallback and not self._outweighs(guess, utterance):
            taken = [talk.saying(guess.intent, utterance, scene)] if guess.intent else []
            others = tuple(each for each in (*taken, *offers) if each.intent != OTHER)
            reading = fallback._replace(others=others[:MOST_OFFERS])
        elif guess.intent or (offers and not scene.scope.listeners):
            action = talk.saying(guess.intent or OTHER, utterance, scene)
            others = (*(fallback.actions[:1] if fallback else ()), *offers)
            reading = talk.spoke(action, guess.by, scene)._replace(others=others[:MOST_OFFERS])
        elif offers:
            choices = (*offers, talk.saying(OTHER, utterance, scene))[:MOST_OFFERS]
            reading = Reading(guess.by, choices=choices, message="What do you mean?")
        else:
            words = words_of(utterance.words)[:LONGEST_COMMAND]
            unknown = next((word for word in words if not scene.knows(word)), "")
            reading = Reading(guess.by, message=_NONSENSE, unknown=unknown)
        return reading._replace(rest=utterance.rest, scores=guess.scores)
