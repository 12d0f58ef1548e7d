"""Has a language model reword a character's speech, and lets it through a sentence at a time."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.text import one_line
from bunker_tui.llm.calls import ModelError, SkippedError, prompt
from bunker_tui.llm.client import Client
from bunker_tui.narrator.model_check import Check, mentions
from bunker_tui.narrator.model_claims import SENTENCE_END
from bunker_tui.narrator.plain import passage_text

RECENT_PASSAGES = 12

_RECENT_CHARACTERS = 400
_SPARE_CHARACTERS = 600
_STORY = (Style.STORY, Style.SPEECH, Style.NOTE, Style.HEADING, Style.REFUSAL, Style.TYPED)
_ECHOES = (Style.TYPED, Style.REFUSAL)
"""A name in one of these may be only the player's guess."""
_NOT_SPEECH = re.compile(r"\{\s*\"|```|<(!doctype|html|think)", re.IGNORECASE)
_LINE_END = "\n"


class _UnfitError(Exception):
    """The model's words must give way to the author's."""


class Retelling:
    """One turn's passages, as one seat sees them. The first voiced speaker's are reworded."""

    def __init__(
        self, world: AnyWorld, view: View, passages: Sequence[Passage], opening: Sequence[Passage]
    ) -> None:
        self._world, self._view, self._passages, self._opening = world, view, passages, opening
        self._briefing = world.presenter.briefing(view)
        voiced = self._briefing.voices.keys() - {world.presenter.name(view)}
        spoken = {
            at: passage.speaker
            for at, passage in enumerate(passages)
            if passage.style is Style.SPEECH
            and passage.speaker in voiced
            and passage.seen_by(view.seat)
        }
        self._speaker = next(iter(spoken.values()), "")
        self._speeches = [at for at, speaker in spoken.items() if speaker == self._speaker]
        # In a game of secrets, who and what a speech names is the very information.
        nouns = world.presenter.scope(view).nouns if world.has_secrets else ()
        self._fixed = [noun.name for noun in nouns]

    def passages(
        self, client: Client, action: Action, brief: str, recent: Sequence[Passage]
    ) -> Iterator[Passage]:
        """The whole turn in order. A speech that fails is given as authored, as are later ones."""
        done = 0
        if self._speeches and not self._view.over:  # An epilogue stays its author's.
            check, voice, data = self._request(action, brief, recent)
            with (
                suppress(ModelError, SkippedError, _UnfitError),
                closing(_sentences(client.stream(voice, data))) as sentences,
            ):
                for at in self._speeches:
                    yield from self._passages[done:at]
                    done = at
                    yield from self._reworded(at, sentences, check)
                    done = at + 1
        yield from self._passages[done:]

    def _reworded(self, at: int, sentences: Iterable[str], check: Check) -> Iterator[Passage]:
        authored, said = self._passages[at], ""
        for sentence in sentences:
            if sentence == _LINE_END:
                if said and at != self._speeches[-1]:
                    break
                continue
            if not (sentence := self._bare(sentence)):
                continue
            too_long = len(said + sentence) > 2 * len(authored.text) + _SPARE_CHARACTERS
            if too_long or not self._is_speech(sentence) or not check.passes(sentence):
                raise _UnfitError
            yield authored._replace(text=sentence, joins=bool(said))
            said += f" {sentence}"
        kept = (mentions(said, name) for name in self._fixed if mentions(authored.text, name))
        if not said or not all(kept):
            raise _UnfitError

    def _bare(self, sentence: str) -> str:
        """Without the name that models like to put in front."""
        name, colon, spoken = sentence.partition(":")
        is_own = colon and name.strip("* ").casefold() == self._speaker.casefold()
        return spoken.lstrip("* ") if is_own else sentence

    def _is_speech(self, sentence: str) -> bool:
        name, colon, _ = sentence.partition(":")
        return not (_NOT_SPEECH.match(sentence) or (colon and name in self._world.vocabulary.cast))

    def _request(
        self, action: Action, brief: str, recent: Sequence[Passage]
    ) -> tuple[Check, str, dict[str, Any]]:
        """The check for the answer, the speaker's prompt, and the data: all free of spoilers."""
        presenter, view, briefing = self._world.presenter, self._view, self._briefing
        turn = self._seen(self._passages)
        speeches = [self._passages[at].text for at in self._speeches]
        check = Check("\n".join(turn), "\n".join(briefing.facts))
        check.keep_secret(presenter.unrevealed(view))
        told = self._seen(p for p in (*self._opening, *recent) if p.style not in _ECHOES)
        check.keep_unnamed(presenter.unmet(view), "\n".join(told))
        free = check.spoiler_free
        voice = free(prompt(briefing.prompts.get(self._speaker, "character")))
        earlier = [free(text[:_RECENT_CHARACTERS]) for text in self._seen(recent)]
        data = {
            "speaker": self._speaker,
            "persona": free(briefing.voices[self._speaker]),
            "facts": briefing.facts,
            "recent": list(filter(None, earlier))[-RECENT_PASSAGES:],
            "player": free(action.words or presenter.label(view, action)),
            "turn": turn,
            "brief": free(brief),
            "speeches": speeches,
        }
        check.believe(brief)
        check.forbid(name for name in self._fixed if not mentions("\n".join(speeches), name))
        return check, voice, data

    def _seen(self, passages: Iterable[Passage]) -> list[str]:
        seat = self._view.seat
        return [passage_text(p) for p in passages if p.style in _STORY and p.seen_by(seat)]


def _sentences(pieces: Generator[str]) -> Generator[str]:
    """Whole sentences and line ends. The last waits until the answer has ended as it should."""
    held = ""
    with closing(pieces):
        for piece in pieces:
            *lines, held = (held + piece).split("\n")
            for line in lines:
                yield from map(one_line, SENTENCE_END.split(line))
                yield _LINE_END
            *sentences, held = SENTENCE_END.split(held)
            yield from map(one_line, sentences)
    yield one_line(held)
