"""A line in an adventure: a command by the grammar, a roundabout command, or speech."""

from dataclasses import replace
from functools import cached_property

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Stance
from bunker_tui.files.limits import COMMANDS_IN_A_LINE
from bunker_tui.language import talk
from bunker_tui.language.address import SAY as SAYING
from bunker_tui.language.address import Utterance, addressed
from bunker_tui.language.chains import Cut, cuts, first_command, first_cut, is_too_long
from bunker_tui.language.command import LIKELY, POSSIBLE, Command
from bunker_tui.language.decision import effect
from bunker_tui.language.examples import sentence
from bunker_tui.language.final import final_intent
from bunker_tui.language.grammar import command
from bunker_tui.language.hearing import Heard, hear
from bunker_tui.language.literals import offered_code, password, typed_literal
from bunker_tui.language.names import THING, Fit, the
from bunker_tui.language.paraphrase import paraphrase
from bunker_tui.language.reading import MOST_OFFERS, Reader, Reading
from bunker_tui.language.remarks import first_remark
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import stance_of
from bunker_tui.language.tokens import Line, unmarked, without_slang
from bunker_tui.language.verbs import EXAMINE, LOOK, TAKE, TypedVerb

_EMPTY = 'Type a command or say something. "help" shows how.'
_OVER_A_COMMAND = 0.6
"""The least that an argument must score to win over a command, so that none is made by chance."""
_OVER_A_REFUSAL = 0.35


class AdventureLine:
    """The first part of one line."""

    def __init__(self, text: str, scene: Scene) -> None:
        self.scene = scene
        self._whole = line = Line(text.strip())
        self._example = self._example_in(line)
        self._command: Command | None = None
        cut = Cut(len(line.words), len(line.words), True)
        if line.words and (not self._example or self._is_shadowed(line)):
            self._example = None
            self._command, cut = first_command(line.words, scene)
        if scene.vocabulary.exact_words and (first := next(cuts(line.words), None)):
            cut = first if first.is_firm and typed_literal(line, first.end, scene) else cut
        self._final = self._final_intent(line) if scene.scope.final else None
        self.rest = "" if self._final else line.typed(cut.rest)
        self._line = Line(line.typed(0, cut.end)) if self.rest else line

    @cached_property
    def utterance(self) -> Utterance:
        return addressed(self._line, self.scene) or Utterance(self._line.text)

    @cached_property
    def heard(self) -> Heard:
        return hear(self.utterance, self.scene)

    def settle(self) -> Reading | None:
        """The reading, if it takes no ranking."""
        if self._final:
            return talk.about_the_end(self._final, self.utterance, self.scene)
        reading = self._settled()
        return reading and self._with_rest(reading)

    def read(self) -> Reading:
        return self.settle() or self._first_remark() or self._with_rest(self._weighed())

    def meaning(self, intent: str) -> Reading:
        """The reading of the line as speech, with an intent that a model has chosen."""
        return self._with_rest(talk.spoke(intent, self.utterance, Reader.MODEL, self.scene))

    def alternatives(self, taken: Reading) -> tuple[Action, ...]:
        """What else the line may have meant. A command may have been speech."""
        is_spoken = any(action.verb == SAY for action in taken.actions)
        is_plain = self._command and self._command.is_certain and not self._command.is_guess
        if not self.scene.scope.listeners or (is_plain and not is_spoken):
            return taken.others
        if not is_spoken and self.heard.verdict.intent == OTHER:
            return taken.others
        intents = self.scene.vocabulary.intents
        seen = {effect(intents[a.intent]) for a in (*taken.actions, *taken.others) if a.intent}
        others = talk.runners_up(self.heard, self.scene)
        fresh = (each for each in others if effect(intents[str(each.intent)]) not in seen)
        return (*taken.others, *fresh)[:MOST_OFFERS]

    def _example_in(self, line: Line) -> str | None:
        # An example such as "open it" must not get in the way of a thing that was just handled.
        if "it" in line.words and self.scene.is_it_fresh:
            return None
        return talk.example(without_slang(line.words), self.scene)

    def _is_shadowed(self, line: Line) -> bool:
        """Whether the line is a mere answer's example, and also a plain command, which wins."""
        scene, name = self.scene, str(self._example)
        if not scene.vocabulary.intents[name].refines or name in scene.scope.favoured:
            return False
        found = command(line.words, scene)
        actions = found.reading.actions if found and found.is_certain else ()
        return any(action.verb in (GO, LOOK, EXAMINE, TAKE) for action in actions)

    def _final_intent(self, line: Line) -> str | None:
        """A line that may end the story is read whole, since any part of it can qualify that."""
        found = self._command
        actions = found.reading.actions if found and found.is_certain else ()
        things = {noun.id for noun in self.scene.of_kind(THING)}
        if speaker := self.scene.find(("me",)):  # "Open up for me" handles nothing.
            things -= {noun.id for noun in speaker.nouns}
        is_deed = any(each.verb in (LOOK, GO) or each.target in things for each in actions)
        is_deed = is_deed and not any(each.target in ("in", "out") for each in actions)
        if self._example or (is_deed and stance_of(line.words) is not Stance.POSTPONED):
            return None
        utterance = addressed(line, self.scene) or Utterance(line.text)
        return final_intent(sentence(utterance.words), self.scene, utterance.listener)

    def _settled(self) -> Reading | None:
        scene, line, found = self.scene, self._line, self._command
        if not unmarked(line.words):
            return Reading(Reader.GRAMMAR, message=talk.NONSENSE if line.text else _EMPTY)
        if len(self._whole.words) > COMMANDS_IN_A_LINE and is_too_long(self._whole.words, scene):
            message = f"A line may have at most {COMMANDS_IN_A_LINE} commands."
            self.rest = ""
            return Reading(Reader.GRAMMAR, message=message, past_limit=True)
        is_done = found and found.is_certain and found.reading.actions
        if not is_done and (action := self._literal()):
            return Reading(Reader.GRAMMAR, (action,))
        if self._example:
            return talk.settled(Utterance(line.text), scene)
        if found and found.is_certain and (is_done or not addressed(line, scene)):
            return self._shown(found)
        utterance = self.utterance
        if utterance.stranger:
            message = f'There is no "{utterance.stranger}" here to talk to.'
            return Reading(Reader.GRAMMAR, message=message, unknown=utterance.stranger.split()[-1])
        if not utterance.words:
            return self._incomplete()
        return self._order() or talk.settled(utterance, scene)

    def _literal(self) -> Action | None:
        line, scene = self._line, self.scene
        action = None if self._example else typed_literal(line, len(line.words), scene)
        if action is None and scene.vocabulary.passwords:
            action = password(line.words, self.utterance.listener, scene)
            action = action and replace(action, words=self.utterance.words)
        is_for_someone = self._example or self.utterance.listener or self.utterance.frame
        return action or (None if is_for_someone else offered_code(line, scene))

    def _incomplete(self) -> Reading:
        verb, noun = self.utterance.frame, self.scene.noun(self.scene.listener())
        noun = self.scene.noun(self.utterance.listener) or noun
        about = f"{the(noun) if noun else 'someone'} about " * (verb != SAYING)
        message = (
            f'{verb.capitalize()} what? Type "{verb} {about}something", or just your own words.'
        )
        return Reading(Reader.GRAMMAR, message=message)

    def _order(self) -> Reading | None:
        """A plain command put to a character: a request, or an order to one who takes them."""
        scene, (text, listener, *_) = self.scene, self.utterance
        words = Line(text).words
        if listener is None:
            return None
        takes_orders = listener in scene.vocabulary.takes_orders
        if takes_orders and words[1:2] == ("me",) and words[2:]:  # "Give me the key."
            words = (words[0], *words[2:])
        found = command(words, scene)
        if found is None or found.strength < LIKELY or not found.reading.actions:
            return None
        first = found.reading.actions[0]
        if first.intent:
            return talk.spoke(first.intent, self.utterance, Reader.GRAMMAR, scene)
        if not takes_orders or talk.example(unmarked(sentence(text)), scene, listener):
            return None
        ordered = (
            replace(each, second=None if each.second == listener else each.second)
            for each in found.reading.actions
        )
        return Reading(Reader.GRAMMAR, tuple(replace(a, args={"actor": listener}) for a in ordered))

    def _weighed(self) -> Reading:
        """The line as a command, unless it is a better match as speech."""
        scene, heard = self.scene, self.heard
        found = None if self.utterance.frame or self.utterance.listener else self._best_command()
        spoken = talk.reading_of(heard, scene)
        if found is None:
            return spoken
        needed, meant = found.strength, heard.verdict.intent or next(iter(heard.verdict.offers))
        if found.reading.unknown:
            needed = min(needed, _OVER_A_REFUSAL)
        if scene.lexicon.candidates[meant].guarded:
            needed = max(needed, _OVER_A_COMMAND)
        if heard.verdict.score >= needed and meant != OTHER and scene.scope.listeners:
            return spoken._replace(
                others=(*found.reading.actions[:1], *spoken.others)[:MOST_OFFERS]
            )
        others = (each for each in (*spoken.actions, *spoken.choices) if each.intent != OTHER)
        return self._shown(found)._replace(others=tuple(others)[:MOST_OFFERS], scores=spoken.scores)

    def _best_command(self) -> Command | None:
        scene, found = self.scene, self._command
        words = sentence(self.utterance.words)
        if found and found.reading.actions and found.strength >= LIKELY:
            return found
        match = scene.find(scene.respelt(("the", *unmarked(words)))) if unmarked(words) else None
        if match and match.nouns[0].kind == THING and match.fit >= Fit.HEAD and not found:
            examine = TypedVerb(scene.vocabulary.verbs[EXAMINE], (), scene)
            return examine.on_one_of(match.nouns).at_most(POSSIBLE)
        ranked = paraphrase(words, scene, max((e.nearest for e in self.heard.ranking), default=0))
        if ranked.is_figure and not (found and found.reading.actions):
            return None
        is_deed = ranked.command and not ranked.command.reading.unknown
        if is_deed and found and (ranked.beats_refusal or not found.reading.unknown):
            return ranked.command
        return found or ranked.command

    def _first_remark(self) -> Reading | None:
        is_all_speech = not self.rest and self.utterance.words == self._whole.text
        return first_remark(self._whole, self.heard, self.scene) if is_all_speech else None

    def _shown(self, found: Command) -> Reading:
        reading, scene = found.reading, self.scene
        if reading.actions and (intent := reading.actions[0].intent):
            return talk.spoke(intent, Utterance(self._line.text), reading.by, scene)
        if found.is_guess and reading.actions:
            return reading._replace(gloss=scene.label(reading.actions[-1]))
        return reading

    def _with_rest(self, reading: Reading) -> Reading:
        if not self.rest:
            return reading
        rest = ". ".join(filter(None, (reading.rest, self._without_repeat(reading))))
        return reading._replace(rest=rest)

    def _without_repeat(self, reading: Reading) -> str:
        """The rest, less a next part that only does the same again: "open it and read it"."""
        line = Line(self.rest)
        cut = first_cut(line.words)
        words = line.words[: cut.end]
        noun = self.scene.noun(reading.actions[-1].target) if reading.actions else None
        if noun is None or "it" not in words:
            return self.rest
        at = words.index("it")
        found = command((*words[:at], *sentence(noun.name), *words[at + 1 :]), self.scene)
        is_repeat = found and found.reading.actions == reading.actions[-1:]
        return line.typed(cut.rest) if is_repeat else self.rest
