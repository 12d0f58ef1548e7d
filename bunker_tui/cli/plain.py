"""Play line by line, with no colour, cursor movement or box art."""

import io
import shutil
import sys
import textwrap
from contextlib import suppress
from queue import SimpleQueue

from bunker_tui.cli.printing import warn
from bunker_tui.cli.sitting import sitting
from bunker_tui.client.launch import FrontEndCapabilities, Launch, Opener
from bunker_tui.client.reply import Reply
from bunker_tui.client.session import Session
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.narrator.plain import panels_text, passage_text

_WIDEST = 90
_BLANK_LINES_TO_HIDE = 60


def play_plain(launch: Launch, opener: Opener) -> int:
    live = sys.stdin.isatty()
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Whatever the locale says, a script that is piped in is UTF-8.
        sys.stdin.reconfigure(encoding=None if live else "utf-8", errors="replace")
    with sitting(launch, opener, FrontEndCapabilities(covers=True, live=live)) as session:
        PlainGame(session, live).run()
    if session.recording and session.saved:
        warn(f'Saved as "{session.recording.name}". `bunker resume` goes on from here.')
    return 0


def _ask(prompt: str) -> str:
    # Given the prompt, input() would leave a signal that came as it printed until the next line.
    print(prompt, end="", flush=True)
    return input()


class PlainGame:
    def __init__(self, session: Session, live: bool) -> None:
        self._session = session
        self._live = live
        self._wraps = sys.stdout.isatty()
        self._at_prompt = False
        self._offered = False
        self._column: int | None = None
        """How far a speech has got along its last line, which is left open for more."""
        self._news: SimpleQueue[str] = SimpleQueue()
        session.show = self._show
        # Held until the next prompt, so that news never lands in a half-typed line.
        session.listening.tell = self._news.put

    def run(self) -> None:
        session = self._session
        self._print(session.world.identity.title + "\n")
        self._finish(session.open())
        if session.reply.wish == "quit" or (session.view.over and not session.game.held):
            return
        session.listening.prepare(session.speech)
        with suppress(EOFError):
            while True:
                reply = self._pass_keyboard() if session.cover else self._take_line()
                self._end_speech()
                if reply.wish == "quit":
                    return
                self._finish(reply)
        print()

    def _take_line(self) -> Reply:
        while not self._news.empty():
            warn(self._news.get())
        line = _ask("\n> ")
        self._at_prompt = True
        return self._session.type(line)

    def _pass_keyboard(self) -> Reply:
        _ask("\nPress Enter to hide the screen.")
        print("\n" * (_BLANK_LINES_TO_HIDE if self._wraps else 0))
        _ask(f"Pass the keyboard to {self._session.cover}, then press Enter.")
        print()
        return self._session.hand_over()

    def _show(self, passage: Passage) -> None:
        at_prompt, self._at_prompt = self._at_prompt, False
        if not passage.joins:
            self._end_speech()
        if at_prompt and not self._live:  # A terminal shows the line as it is typed.
            print(passage.text if passage.style is Style.TYPED else "")
        if passage.style is Style.NOTICE:
            sys.stdout.flush()
            warn(passage.text)
        elif passage.style is Style.SPEECH and self._session.models:
            self._speak(passage.text if passage.joins else passage_text(passage))
        elif not (at_prompt and passage.style is Style.TYPED):
            self._print(passage_text(passage))

    def _speak(self, text: str) -> None:
        """Prints a streamed sentence where the one before it ended."""
        done = "" if self._column is None else "x" * self._column + " "
        lines = self._wrapped(done + text)
        self._column = len(lines.rpartition("\n")[2])
        print(lines[len(done) - 1 :] if done else lines, end="", flush=True)

    def _end_speech(self) -> None:
        if self._column is not None:
            self._column = None
            print()

    def _finish(self, reply: Reply) -> None:
        session, view = self._session, self._session.view
        self._end_speech()
        if reply.panels:
            self._print(panels_text(reply.panels))
        menu = () if session.ask or session.cover else session.world.presenter.menu(view)
        if menu:
            self._print("\n".join(f"  {n}. {choice.label}" for n, choice in enumerate(menu, 1)))
        if view.over and not self._offered and session.game.held:
            undo = "" if session.world.group else "undo, "
            sequel = view.ending.sequel if view.ending else ""
            more = f" The story goes on: type /new {sequel}" if sequel else ""
            self._print(f"\nYou can {undo}restart, write a transcript, or quit.{more}")
        self._offered = view.over

    def _print(self, text: str) -> None:
        print(self._wrapped(text), flush=self._live or self._session.models is not None)

    def _wrapped(self, text: str) -> str:
        if not self._wraps:
            return text
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
        return "\n".join(textwrap.fill(line, max(width, 20)) for line in text.split("\n"))
