"""The title screen. Whatever reads files is imported and run after its first frame."""

import asyncio
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from bunker_tui.client.launch import Opener
from bunker_tui.engine.offer import Offer
from bunker_tui.engine.outcome import WATCHER
from bunker_tui.files.folders import DEFAULT_WORLD, bundled
from bunker_tui.games.offers import offers_in

if TYPE_CHECKING:
    from bunker_tui.match.loader import GameLoader
    from bunker_tui.match.match import Match

_LOGO = """\
T   H   E

█▀▀▀▄ █   █ █▄  █ █  ▄▀ █▀▀▀▀ █▀▀▀▄
█▄▄▄▀ █   █ █▀▄ █ █▄▀   █▄▄▄  █▄▄▄▀
█   █ █   █ █ ▀▄█ █ ▀▄  █     █ ▀▄\u0020
▀▀▀▀   ▀▀▀  ▀   ▀ ▀   ▀ ▀▀▀▀▀ ▀   ▀"""
_TAGLINE = "One door. One mind in the way. Your own words."


@dataclass
class GameChosen(Message):
    opener: Opener


class TitleScreen(Screen[None]):
    def __init__(self, saves: Path, waiting: bool) -> None:
        """While `waiting` for a game that the command line named, it offers nothing."""
        super().__init__()
        self._saves = saves
        self._menu = OptionList(compact=True, markup=False)
        self._remark = Static(id="remark", markup=False)
        self._menu.display = not waiting
        if not waiting:
            self._glance()

    def compose(self) -> ComposeResult:
        yield Static(_LOGO, id="logo", markup=False)
        yield Static(_TAGLINE, id="tagline", markup=False)
        yield Vertical(self._menu, id="choices")
        yield self._remark

    def on_screen_resume(self) -> None:
        if self._menu.display:
            self.call_after_refresh(self.run_worker, self._offer_last_game)

    def wake(self) -> None:
        """Offers the menu again after a game, with its first entry chosen."""
        self._menu.display, self._menu.highlighted = True, None
        self._glance()
        self._menu.focus()
        self.remark("")

    def remark(self, text: str) -> None:
        self._remark.update(text)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.remark("")
        match event.option.id:
            case "continue":
                self._resume(None)
            case str(chosen) if chosen.startswith("new"):
                self._start(DEFAULT_WORLD, *chosen.split()[1:])
            case "worlds":
                self._choose_world()
            case "load":
                from bunker_tui.storage.save_store import SaveStore
                from bunker_tui.tui.screens.load import LoadScreen

                screen = LoadScreen(SaveStore(self._saves))
                self.app.push_screen(screen, lambda name: self._resume(name) if name else None)
            case action:
                self.call_later(self.run_action, f"app.{action}")

    @cached_property
    def _offers(self) -> list[Offer]:
        return offers_in(bundled("worlds") / DEFAULT_WORLD)

    def _glance(self) -> None:
        """Puts Continue first without reading a save, so that no entry moves under a quick key."""
        self._fill("" if any(self._saves.glob("*.toml")) else None)

    def _fill(self, last: str | None) -> None:
        """The highlight stays on its entry, since a key may be on its way."""
        was = self._menu.highlighted_option
        entries = {"continue": "Continue"} if last is not None else {}
        entries |= {"new": "New game"} | {f"new {it.setting}": it.label for it in self._offers}
        entries |= {"worlds": "More games", "load": "Load", "settings": "Settings", "quit": "Quit"}
        self._menu.set_options(Option(label, id=key) for key, label in entries.items())
        self._menu.highlighted = list(entries).index(was.id) if was and was.id in entries else 0

    async def _offer_last_game(self) -> None:
        last = await asyncio.to_thread(_last_game, self._saves)
        self._fill(last)
        if last and not self._remark.content:
            self.remark(last)

    def _choose_world(self) -> None:
        from bunker_tui.games.loader import bundled_headers
        from bunker_tui.tui.screens.dialogs import Choose

        options: dict[str, str | Content] = {}
        for header in bundled_headers():
            options[header.id] = Content.assemble((header.title, "bold"), f"\n{header.blurb}")
            for offer in offers_in(bundled("worlds") / header.id):
                options[f"{header.id} {offer.setting}"] = Content.styled(offer.label, "bold")
        for header in bundled_headers():
            if header.game != "adventure":
                options[f"{header.id} {WATCHER}"] = f"Watch the bots play {header.title}"
        dialog = Choose("More games", options)
        self.app.push_screen(
            dialog, lambda chosen: self._start(*chosen.split()) if chosen else None
        )

    def _start(self, world: str, manner: str = "") -> None:
        """`manner` is an offer's setting, or the seat of a watcher."""

        def opener(loader: "GameLoader") -> "Match":
            from bunker_tui.match.loader import Request
            from bunker_tui.match.setup import parse_options

            if manner == WATCHER:
                return loader.new(Request(world, seats=WATCHER))
            return loader.new(Request(world, options=parse_options(manner.split())))

        self.post_message(GameChosen(opener))

    def _resume(self, name: str | None) -> None:
        self.post_message(GameChosen(lambda loader: loader.resume(name)))


def _last_game(saves: Path) -> str | None:
    from bunker_tui.storage.save_store import SaveStore

    latest = SaveStore(saves).latest()
    if latest is None:
        return None
    turn = f", at turn {latest.save.turn}" if latest.save else ""
    return f"Last played: {latest.slot.name}{turn}"
