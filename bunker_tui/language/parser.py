"""The way in: a typed line to a Reading, in any game."""

from collections.abc import Sequence
from dataclasses import replace

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.language.adventure import AdventureLine
from bunker_tui.language.group import GroupLine
from bunker_tui.language.phrasing import phrasings
from bunker_tui.language.reading import Reading
from bunker_tui.language.replies import picked
from bunker_tui.language.scene import Lexicon, Scene
from bunker_tui.language.speech import Speech
from bunker_tui.language.verbs import TO_SOMEONE


class Parser:
    """What `it` and "why?" refer to is in the view. Only `them` is remembered here."""

    def __init__(self, world: AnyWorld, speech: Speech) -> None:
        self._presenter = world.presenter
        self._lexicon = Lexicon(world.vocabulary, speech)
        self._has_verbs = bool(world.vocabulary.verbs)
        self.them: tuple[str, ...] = ()

    def line(self, text: str, view: View) -> AdventureLine | GroupLine:
        scene = self._scene(view)
        return AdventureLine(text, scene) if self._has_verbs else GroupLine(text, scene)

    def read(self, line: str, view: View) -> Reading:
        """The line's first command, with whatever follows it in `rest`."""
        return self._noted(self.line(line, view).read())

    def settle(self, line: str, view: View) -> Reading | None:
        """As `read`, but None for a line that would have to be ranked."""
        reading = self.line(line, view).settle()
        return reading and self._noted(reading)

    def alternatives(self, line: str, view: View, taken: Reading) -> tuple[Action, ...]:
        """What else the line may have meant, for `oops`."""
        return self.line(line, view).alternatives(taken)

    def pick(self, line: str, view: View, choices: Sequence[Action]) -> Action | None:
        """The answer to "which?". None when the line is no answer, and should be read afresh."""
        return picked(line, choices, self._scene(view))

    def phrase(self, view: View, action: Action) -> str:
        """A line that reads as the action. If none does, the most natural way to put it."""
        scene = self._scene(view)
        wanted = replace(action, seat="")
        if self._has_verbs and wanted.verb == SAY and wanted.target is None:
            wanted = replace(wanted, target=scene.listener(wanted.intent or OTHER))
        is_unaimed = wanted.verb in TO_SOMEONE and not (wanted.second or "actor" in wanted.args)
        if self._has_verbs and is_unaimed:
            wanted = replace(wanted, second=scene.listener())
        for line in phrasings(wanted, scene):
            found = self.line(line, view).settle()
            actions = found.actions if found and not found.rest else ()
            if [replace(each, seat="") for each in actions] == [wanted]:
                return line
        return next(phrasings(wanted, scene))

    def _scene(self, view: View) -> Scene:
        return Scene(self._lexicon, self._presenter, view, self.them)

    def _noted(self, reading: Reading) -> Reading:
        if reading.actions[1:]:
            self.them = tuple(action.target for action in reading.actions if action.target)
        return reading
