"""Reads a move that an agent gives as text, as a language model would."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from bunker_tui.client.screening import screened
from bunker_tui.engine.action import Action
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.env.observer import LegalActions
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import as_sentences

if TYPE_CHECKING:
    from bunker_tui.language.parser import Parser


class LineReader:
    def __init__(self, world: AnyWorld) -> None:
        self._world = world

    def chosen(self, text: str, legal: LegalActions) -> Action | str:
        """The action whose number or label this is, or else the line. Raises BunkerError."""
        line = as_sentences(screened(text))
        number = line.removesuffix(".")
        for each, listed in legal.listed.items():
            names = (str(each), listed["label"], f"{each}. {listed['label']}")
            if {line.casefold(), number} & {name.casefold() for name in names}:
                return legal.by_number[each]
        if number.isdecimal():
            raise BunkerError(f"{number[:20]} is not the number of a legal action.")
        return line

    def read(self, line: str, view: View) -> tuple[Sequence[Action], str]:
        """The actions of the line's first command, and anything to say about the reading."""
        reading = self._parser.read(line, view)
        options = [self._world.presenter.label(view, action) for action in reading.choices]
        rest = [f'Not done: "{reading.rest}"'] if reading.rest else []
        return reading.actions, "\n".join(filter(None, [reading.message, *options, *rest]))

    @cached_property
    def _parser(self) -> "Parser":
        """Made at the first line. It uses the sentence model if that is here, and fetches none."""
        from bunker_tui.language.parser import Parser
        from bunker_tui.language.speech import Speech

        return Parser(self._world, Speech(self._world.vocabulary, steady=True))
