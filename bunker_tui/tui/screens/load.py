"""The list of saves: load, rename or delete one, or narrow the list to one world."""

import asyncio
from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from bunker_tui.client.commands.saves import LISTING_COLUMNS, listing_row
from bunker_tui.files.errors import BunkerError
from bunker_tui.storage.save_store import Listing, SaveStore
from bunker_tui.tui.screens.dialogs import AskText, Choose, Dialog, choices, framed

_WIDTHS = (22, 12, 5, 14, 16)


def _line(cells: tuple[str, ...]) -> Content:
    fitted = (
        Content(cell)
        .truncate(width - (width != _WIDTHS[-1]), ellipsis=True)
        .truncate(width, pad=True)
        for cell, width in zip(cells, _WIDTHS, strict=True)
    )
    return Content("").join(fitted)


class LoadScreen(Dialog[str]):
    """Dismissed with the name of the save to load."""

    BINDINGS = [
        Binding("r", "rename", show=False),
        Binding("d,delete", "delete", show=False),
        Binding("w", "next_world", show=False),
    ]

    def __init__(self, store: SaveStore) -> None:
        super().__init__(classes="tall")
        self._store = store
        self._all: list[Listing] = []
        self._shown: list[Listing] = []
        self._world = ""
        self._list = choices({})
        self._remark = Static(id="remark", markup=False)

    def compose(self) -> ComposeResult:
        keys = "Enter loads · R renames · D deletes · W by world · Esc closes"
        heads = Static(_line(LISTING_COLUMNS), id="heads")
        yield framed("Saves", keys, heads, self._list, self._remark)

    def on_mount(self) -> None:
        self._change(lambda: None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        listing = self._shown[event.option_index]
        if listing.problem:
            self._remark.update(listing.problem)
        else:
            self.dismiss(listing.slot.name)

    def action_next_world(self) -> None:
        worlds = ["", *sorted({it.save.world.id for it in self._all if it.save})]
        at = worlds.index(self._world) if self._world in worlds else -1
        self._world = worlds[(at + 1) % len(worlds)]
        self._fill()

    def action_rename(self) -> None:
        if (index := self._list.highlighted) is not None:
            slot = self._shown[index].slot
            self.app.push_screen(
                AskText("Rename", f'A new name for "{slot.name}":', slot.name),
                lambda name: self._change(lambda: name and self._store.rename(slot, name)),
            )

    def action_delete(self) -> None:
        if (index := self._list.highlighted) is not None:
            slot = self._shown[index].slot
            self.app.push_screen(
                Choose(f'Delete "{slot.name}"?', {"no": "Keep it", "yes": "Delete it for good"}),
                lambda to: self._change(lambda: self._store.delete(slot) if to == "yes" else None),
            )

    def _change(self, change: Callable[[], object]) -> None:
        """Makes a change on disk, then lists the saves again."""

        async def run() -> None:
            problem = ""
            try:
                await asyncio.to_thread(change)
            except BunkerError as error:
                problem = str(error)
            self._all = await asyncio.to_thread(self._store.listings)
            self._fill(problem)

        self.run_worker(run())

    def _fill(self, problem: str = "") -> None:
        world = self._world
        self._shown = [
            it for it in self._all if not world or (it.save and it.save.world.id == world)
        ]
        self._list.set_options(_line(listing_row(listing)) for listing in self._shown)
        self._list.highlighted = 0 if self._shown else None
        where = f"Saves of {world}." if world else f"In {self._store.folder}"
        self._remark.update(problem or (where if self._all else "There are no saves yet."))
