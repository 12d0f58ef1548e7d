"""Has a language model speak for a character. Its reply is shown whole, or not at all."""

from collections.abc import Sequence

from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.presenter import Knowledge
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.text import lines_of
from bunker_tui.llm.client import ModelClient
from bunker_tui.narrator.english import said_back, sentences_of
from bunker_tui.narrator.model_check import ReplyCheck, mentions
from bunker_tui.narrator.model_prompt import PlayedTurn, Understanding, fixed_names, prompt_for

_SPARE_CHARACTERS = 600
"""A speech may be twice as long as the author's, and this much more."""


class Retelling:
    """One turn, with the speeches of its first speaker put into a model's words."""

    def __init__(self, world: AnyWorld, turn: PlayedTurn, understanding: Understanding) -> None:
        self._world, self._turn, self._understanding = world, turn, understanding

    def passages(self, client: ModelClient) -> list[Passage]:
        """The whole turn in order. It is as authored if the model or any of its sentences fails."""
        world, turn = self._world, self._turn
        passages, places = list(turn.passages), self._speech_places()
        if not places or turn.view.over:  # An epilogue stays its author's.
            return passages
        speeches = [passages[at] for at in places]
        knowledge = world.presenter.knowledge(turn.view, speeches[0].speaker)
        asked = prompt_for(world, turn, speeches, knowledge, self._understanding)
        reply = client.narrate(asked.instructions, asked.background, asked.data)
        lines = _split(reply or "", speeches)
        if len(lines) == len(speeches) and self._is_fit(lines, speeches, asked.check, knowledge):
            for at, line in zip(places, lines, strict=True):
                passages[at] = passages[at]._replace(text=line)
        return passages

    def _speech_places(self) -> list[int]:
        presenter, view = self._world.presenter, self._turn.view
        voiced = presenter.briefing(view).voices.keys() - {presenter.name(view)}
        spoken = [
            (at, passage.speaker)
            for at, passage in enumerate(self._turn.passages)
            if passage.style is Style.SPEECH
            and passage.speaker in voiced
            and passage.seen_by(view.seat)
        ]
        return [at for at, speaker in spoken if speaker == spoken[0][1]]

    def _is_fit(
        self, lines: list[str], speeches: list[Passage], check: ReplyCheck, knowledge: Knowledge
    ) -> bool:
        cast, names = self._world.vocabulary.cast, fixed_names(self._world, self._turn.view)
        for line, authored in zip(lines, (speech.text for speech in speeches), strict=True):
            is_long = len(line) > 2 * len(authored) + _SPARE_CHARACTERS
            if is_long or any(mentions(authored, n) and not mentions(line, n) for n in names):
                return False
        if knowledge.awaits_reply and "?" in speeches[-1].text and "?" not in lines[-1]:
            return False
        said = [sentence for line in lines for sentence in sentences_of(line)]
        if any(
            s.startswith(tuple(f"{name}:" for name in cast)) or not check.passes(s) for s in said
        ):
            return False
        supplied = self._steps_in(said, knowledge)
        authored_sentences = [s for speech in speeches for s in sentences_of(speech.text)]
        return not supplied or supplied <= self._steps_in(authored_sentences, knowledge)

    def _steps_in(self, sentences: list[str], knowledge: Knowledge) -> set[str]:
        """The steps of an argument that the player could take just by saying these back."""
        if not knowledge.steps:
            return set()
        read, view = self._understanding.intents, self._turn.view
        return {i for s in sentences for i in read(said_back(s), view) if i in knowledge.steps}


def _split(reply: str, speeches: Sequence[Passage]) -> list[str]:
    """A line for each speech, without the name that models like to put in front."""
    lines = []
    for line in lines_of(reply):
        name, colon, spoken = line.partition(":")
        is_own = colon and name.strip("* ").casefold() == speeches[0].speaker.casefold()
        lines.append(spoken.lstrip("* ") if is_own else line)
    lines, last = list(filter(None, lines)), len(speeches) - 1
    return [*lines[:last], " ".join(lines[last:])] if len(lines) > last else lines
