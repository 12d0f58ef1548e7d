"""A line in a group game: its first statement, and the moves that the game makes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.vocabulary import Stance, Statement
from bunker_tui.language import small_words as small
from bunker_tui.language.address import WHISPER, framed, hailed
from bunker_tui.language.chains import Cut, cuts
from bunker_tui.language.decision import Verdict, decide, effect, needs_confirming
from bunker_tui.language.examples import YES, written
from bunker_tui.language.names import CHARACTER, Mention
from bunker_tui.language.patterns import PatternMatcher, Values, from_menu
from bunker_tui.language.reading import MOST_OFFERS, Evidence, Reader, Reading
from bunker_tui.language.scene import Scene
from bunker_tui.language.slots import assign, fillings, mask
from bunker_tui.language.stance import is_retracted, stance_of
from bunker_tui.language.tokens import Line, Words, unmarked, without_slang

_MOST_CUTS = 2
_HALF = 0.35
"""What each half of a line must score, to be a statement of its own."""
_WHOLE_LEAD = 0.05
"""How much nearer to an example the whole line must be than its halves, to stay whole."""


class Moves(NamedTuple):
    """What the game makes of a clause, read as one intent."""

    actions: tuple[Action, ...]
    rest: str = ""
    """The clause again, for the names of a list that its slot had no room for."""


class GroupLine:
    def __init__(self, text: str, scene: Scene, to: str | None = None, private: bool = False):
        self.scene = scene
        self._typed = self._text = text.strip()
        frame = framed(Line(self._text), scene)
        if frame and frame.frame == WHISPER and frame.listener and frame.words:
            self._text, to, private = frame.words, frame.listener, True
        self._line = Line(self._text)
        hail = frame if frame and frame.listener else hailed(self._line, scene)
        self._addressee = to or (hail.listener if hail else None)
        self._private = private
        self._words = self._respelt(self._line.words)
        self._masked = mask(self._words, scene, self._addressee)
        self._stance = stance_of(self._masked.words)

    @cached_property
    def ranking(self) -> list[Evidence]:
        scope = self.scene.scope
        among = None if scope.intents is None else scope.intents | {OTHER}
        return self.scene.speech.rank(self._masked.words, among, scope.favoured)

    def settle(self) -> Reading | None:
        """The reading, if it takes no ranking."""
        scene = self.scene
        if not self._typed:
            invitation = scene.presenter.invitation(scene.view).rstrip(".")
            return Reading(Reader.GRAMMAR, message=f'{invitation}. "help" shows how to play.')
        if reading := from_menu(self._typed, scene) or self._by_pattern():
            return reading
        for intent in scene.speech.owners(self._masked.words):
            is_asked = self._words[-1] == "?" and self._stance is Stance.ASKED
            is_fit = not is_asked or self._stance in scene.vocabulary.intents[intent].stances
            if scene.allows(intent) and is_fit and (moves := self._moves(intent)).actions:
                return self._reading(moves, scene.speech.reader)
        return None

    def read(self) -> Reading:
        return self.settle() or self._in_parts() or self._decided(self._verdict)

    def meaning(self, intent: str) -> Reading:
        """The reading of the line with an intent that a model has chosen."""
        return self._decided(Verdict(intent))._replace(by=Reader.MODEL)

    def alternatives(self, taken: Reading) -> tuple[Action, ...]:
        return taken.others

    @cached_property
    def _verdict(self) -> Verdict:
        intents, words = self.scene.vocabulary.intents, self._masked.words
        verdict = decide(self.ranking, words, intents, self.scene.speech.reader)
        return Verdict(OTHER, verdict.offers) if is_retracted(words) else verdict

    def _respelt(self, words: Words) -> Words:
        """Word for word, so that each keeps its place in the typed text."""
        mended = self.scene.respelt(words)
        return mended if len(mended) == len(words) else words

    def _by_pattern(self) -> Reading | None:
        matcher = PatternMatcher(self._line, self._words, self.scene, self._addressee)
        for name, intent in self.scene.vocabulary.intents.items():
            for pattern in intent.commands if self.scene.allows(name) else ():
                values = matcher.match(pattern)
                if values is not None and (actions := self._actions(name, values)):
                    return self._reading(Moves(actions), Reader.GRAMMAR)._replace(gloss="")
        return None

    def _decided(self, verdict: Verdict) -> Reading:
        scene, by = self.scene, self.scene.speech.reader
        meant = self._moves(verdict.intent) if verdict.intent and self.ranking else Moves(())
        offered = (action for name in verdict.offers for action in self._moves(name).actions[:2])
        offers = tuple({each: 0 for each in offered if each not in meant.actions})[:MOST_OFFERS]
        if meant.actions:
            reading = self._reading(meant, by)._replace(others=offers)
            intent = scene.vocabulary.intents.get(str(verdict.intent))
            if intent and reading.actions and needs_confirming(intent, self.ranking, by):
                reading = reading._replace(confirm=f"{reading.gloss.rstrip('.?')}?")
        elif offers and verdict.intent != OTHER and not self._untimely(verdict.intent):
            question = "Which do you mean?" if offers[1:] else "Do you mean this?"
            reading = Reading(by, choices=offers, message=question)
        else:
            reading = Reading(by, message=self._advice(verdict.intent or verdict.offers[0]))
        scores = tuple((each.id, min(max(each.score, 0.0), 1.0)) for each in self.ranking)
        return reading._replace(scores=scores)

    def _reading(self, moves: Moves, by: Reader) -> Reading:
        if moves.actions[1:]:
            return Reading(by, choices=moves.actions, message="Which do you mean?", rest=moves.rest)
        return Reading(by, moves.actions, gloss=self.scene.label(moves.actions[0]), rest=moves.rest)

    def _moves(self, name: str) -> Moves:
        vocabulary = self.scene.vocabulary
        intent = vocabulary.intents.get(name)
        examples = written(intent, vocabulary) if intent else ()
        values: Values = []
        left: Sequence[Mention] = ()
        for run, slot in assign(self._masked, examples, vocabulary.slots):
            ids = run.of_kind(vocabulary.slots[slot].kind)
            has_room = vocabulary.slots[slot].many or not ids[1:]
            values += [(slot, each) for each in (ids if has_room else ids[:1])]
            left = left if has_room else run.names
        line = self._line
        rest = f"{line.typed(0, left[0].start)} {line.typed(left[1].start)}" if left else ""
        return Moves(self._actions(name, values), self._carried_over(rest.strip()))

    def _actions(self, intent: str, values: Values) -> tuple[Action, ...]:
        presenter, view = self.scene.presenter, self.scene.view
        statements = [
            Statement(intent, slots, self._stance, self._addressee, self._private, self._text)
            for slots in fillings(values)
        ]
        found = [action for each in statements for action in presenter.actions_for(view, each)]
        found = list(presenter.likeliest(view, found)) if statements[1:] and found else found
        # Actions that differ only in their arguments hash alike, but are not equal.
        return tuple({replace(each, words=each.words or self._text): 0 for each in found})

    def _in_parts(self) -> Reading | None:
        """The first of two statements, or the one half of a line that makes a move."""
        whole, intents = self._verdict, self.scene.vocabulary.intents
        if not self.ranking:
            return None
        if self._stance in (Stance.SUPPOSED, Stance.POSTPONED) and whole.intent != OTHER:
            return None
        for cut in islice(self._cuts(), _MOST_CUTS) if not is_retracted(self._words) else ():
            texts = (self._line.typed(0, cut.end), self._completed(cut))
            first, second = (
                GroupLine(t, self.scene, self._addressee, self._private) for t in texts
            )
            qualified = "but" in self._words[cut.end : cut.rest] or second._stance is Stance.ASKED
            if first._verdict.intent == YES and qualified:
                continue  # "Yes, but give a false one" is no plain yes.
            if self._is_bargain(cut):
                continue
            if first._is_move and second._is_move:
                nearest = min(half.ranking[0].nearest for half in (first, second))
                one, two = (intents[str(half._verdict.intent)] for half in (first, second))
                is_same = effect(one) == effect(two) and second._people <= first._people
                if not is_same and self.ranking[0].nearest < nearest + _WHOLE_LEAD:
                    return first.read()._replace(rest=self._carried_over(texts[1]))
            elif first._is_move != second._is_move:
                move, aside = (first, second) if first._is_move else (second, first)
                is_hedged = aside._stance in (Stance.SUPPOSED, Stance.POSTPONED, Stance.REPORTED)
                # A denial in one half is no denial of the other.
                is_rival = aside._stance is Stance.DENIED and (
                    aside._masked.runs or whole.intent == OTHER
                )
                if not is_hedged and (is_rival or whole.intent is None):
                    reading = move.read()
                    gloss = reading.gloss and f'{reading.gloss}; "{aside._text}" makes no move'
                    return reading._replace(gloss=gloss)
        return None

    def _is_bargain(self, cut: Cut) -> bool:
        """Whether the halves are the sides of one deal: "give me the fuse and I'll back you"."""
        best = self.scene.vocabulary.intents.get(self.ranking[0].id)
        is_conditional = best and best.id != OTHER and Stance.SUPPOSED in best.stances
        return bool(is_conditional) and self._words[cut.rest : cut.rest + 2] == ("i", "will")

    @property
    def _people(self) -> set[str]:
        runs = (run for run in self._masked.runs if not run.is_pronoun)
        return {name for run in runs for ids in run.of_kind(CHARACTER) for name in ids}

    @cached_property
    def _is_move(self) -> bool:
        intent, _, score = self._verdict
        return intent not in (None, OTHER) and score >= _HALF and bool(self._moves(str(intent))[0])

    def _cuts(self) -> Iterator[Cut]:
        """The firmest first, and none inside a list of names or beside a hail."""
        spans = [(run.names[0].start, run.names[-1].end) for run in self._masked.runs]
        for cut in sorted(cuts(self._words), key=lambda cut: (not cut.is_firm, cut.rest - cut.end)):
            ends = [(0, cut.end), (cut.rest, len(unmarked(self._words[cut.rest :])) + cut.rest)]
            is_inside = any(start < cut.end < end for start, end in spans)
            is_lead_in = small.FILLERS.issuperset(unmarked(self._words[: cut.end]))
            if not (is_inside or is_lead_in) and not any(part in spans for part in ends):
                yield cut

    def _completed(self, cut: Cut) -> str:
        """The second half, with what it leaves out: "Dov is good but Edda isn't" lacks "good"."""
        text, words = self._line.typed(cut.rest), unmarked(without_slang(self._words[cut.rest :]))
        last = words[-2] if words[1:] and words[-1] in ("not", "too") else words[-1:] and words[-1]
        verbs = [at for at, word in enumerate(self._words[: cut.end]) if word in small.AUXILIARIES]
        if last not in small.AUXILIARIES or not verbs:
            return text
        start = verbs[-1] + 1 + (self._words[verbs[-1] + 1] == "not")
        stated = text.rstrip(" .!").removesuffix(" too")
        return f"{stated} {self._line.typed(start, cut.end)}" if start < cut.end else text

    def _carried_over(self, text: str) -> str:
        """Text for a later reading, which is still whispered, and still to the same person."""
        noun = self.scene.noun(self._addressee) if text else None
        if noun is None or self._private:
            return f"{WHISPER} {noun.name}, {text}" if noun else text
        line = Line(text)
        is_to_you = any(small.PERSONS.get(word) == "you" for word in line.words)
        return f"{noun.name}, {text}" if is_to_you and not hailed(line, self.scene) else text

    def _untimely(self, intent: str | None) -> str:
        return self.scene.presenter.untimely(self.scene.view, intent) if intent else ""

    def _advice(self, name: str) -> str:
        presenter, view = self.scene.presenter, self.scene.view
        problem = "That doesn't read as a move."
        if name != OTHER:
            problem = f"That reads as {self.scene.vocabulary.intents[name].label}"
            if why := self._untimely(name):
                return f"{problem}. {why}"
            problem += ", but it doesn't fit a move that you have now."
        if not presenter.menu(view):
            return f"{problem} {presenter.invitation(view).rstrip('.')}."
        return f"{problem} Say it another way, naming who or what you mean, or type a menu number."
