"""Play line by line, with no colour, cursor movement or box art."""

import io
import os
import shutil
import sys
import textwrap
from contextlib import suppress
from queue import SimpleQueue

from bunker_tui.cli.printing import warn
from bunker_tui.cli.stopping import cleaning_up
from bunker_tui.client.display import Display
from bunker_tui.client.front_end import BaseSession
from bunker_tui.client.reply import Reply
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.text import listed
from bunker_tui.narrator.plain import panels_text, passage_text

_WIDEST = 90
_PUBLIC_PASSAGES = 12
_FEWEST_BLANK_LINES = 60
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def play_plain(session: BaseSession) -> int:
    live = sys.stdin.isatty()
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Whatever the locale says, a script that is piped in is UTF-8.
        sys.stdin.reconfigure(encoding=None if live else "utf-8", errors="replace")

    def close() -> None:
        session.close()
        if farewell := session.farewell():
            warn(farewell)

    with cleaning_up(close):
        PlainGame(session, live).run()
    return 0


def _hide_screen() -> None:
    """Blank lines serve a terminal of any kind. One that can is also told to forget the past."""
    rows = max(os.get_terminal_size().lines, _FEWEST_BLANK_LINES)
    can_erase = os.environ.get("TERM", "dumb") != "dumb"
    print("\n" * rows + _ERASE_SCREEN_AND_SCROLLBACK * can_erase, end="")


def _ask(prompt: str) -> str:
    # Given the prompt, input() would leave a signal that came as it printed until the next line.
    print(prompt, end="", flush=True)
    return input()


class PlainGame:
    def __init__(self, session: BaseSession, live: bool) -> None:
        self._session = session
        self._live = live
        self._wraps = sys.stdout.isatty()
        self._at_prompt = False
        self._offered = False
        self._news: SimpleQueue[str] = SimpleQueue()
        session.show = self._show
        # Held until the next prompt, so that news never lands in a half-typed line.
        session.announce = self._news.put

    def run(self) -> None:
        session = self._session
        self._print(session.display().title + "\n")
        reply = session.open()
        display = self._finish(reply)
        if reply.quits or (display.over and display.watching):
            return
        session.prepare()
        with suppress(EOFError):
            while True:
                reply = self._pass_keyboard(display) if display.cover else self._take_line()
                if reply.quits:
                    return
                display = self._finish(reply)
        print()

    def _take_line(self) -> Reply:
        while not self._news.empty():
            warn(self._news.get())
        line = _ask("\n> ")
        self._at_prompt = True
        return self._session.type(line)

    def _pass_keyboard(self, display: Display) -> Reply:
        _ask("\nPress Enter to hide the screen.")
        if self._wraps:
            _hide_screen()
        print()
        if self._live:
            self._talk_in_public(display)
        else:
            _ask(f"Pass the keyboard to {display.cover}, then press Enter.")
        print()
        return self._session.hand_over()

    def _talk_in_public(self, display: Display) -> None:
        """Until the next person wants the screen to themselves."""
        heard = display.public_talk[-_PUBLIC_PASSAGES:]
        while True:
            for passage in heard:
                self._show(passage)
            self._print(
                f"\nPass the keyboard to {display.cover}, then press Enter."
                " Or type, to talk in front of everyone."
            )
            if not (line := _ask("> ").strip()):
                return
            heard = self._session.type_in_public(line).passages
            display = self._session.display()

    def _show(self, passage: Passage) -> None:
        at_prompt, self._at_prompt = self._at_prompt, False
        if at_prompt and not self._live:  # A terminal shows the line as it is typed.
            print(passage.text if passage.style is Style.TYPED else "")
        if passage.style is Style.NOTICE:
            sys.stdout.flush()
            warn(passage.text)
        elif not (at_prompt and passage.style is Style.TYPED):
            self._print(passage_text(passage))

    def _finish(self, reply: Reply) -> Display:
        display = self._session.display()
        if reply.panels:
            self._print(panels_text(reply.panels))
        self._print_choices(display)
        if display.over and not self._offered and not display.watching:
            self._print(_ways_on(display))
        self._offered = display.over
        return display

    def _print_choices(self, display: Display) -> None:
        if display.menu and not (display.ask or display.cover):
            self._print("\n".join(f"  {n}. {label}" for n, label in enumerate(display.menu, 1)))

    def _print(self, text: str) -> None:
        print(self._wrapped(text), flush=self._live or self._session.uses_model)

    def _wrapped(self, text: str) -> str:
        if not self._wraps:
            return text
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
        return "\n".join(textwrap.fill(line, max(width, 20)) for line in text.split("\n"))


def _ways_on(display: Display) -> str:
    ways = ["undo"] * display.can_undo + ["restart", "write a transcript"] * display.has_saves
    sequel = display.ending.sequel if display.ending and display.has_saves else ""
    more = f" The story goes on: type /new {sequel}" if sequel else ""
    offers = "".join(f"\n{it.label}: type /restart {it.setting}" for it in display.offers)
    return f"\nYou can {listed([*ways, 'quit'], 'or')}.{more}{offers}"
