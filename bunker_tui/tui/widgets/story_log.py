"""The log: passages that rewrap on resize, and follow new text unless the reader has scrolled."""

from collections.abc import Collection, Iterable

from rich.console import Group
from rich.text import Text
from textual.strip import Strip

from bunker_tui.engine.outcome import Style
from bunker_tui.engine.panels import Art, Panel
from bunker_tui.engine.passage import Passage
from bunker_tui.tui.drawing.blocks import draw_block
from bunker_tui.tui.drawing.passages import draw_passage, stands_apart
from bunker_tui.tui.widgets.lines import Lines

_KEPT = 500
_PANEL_ROWS = 40
_ROOMY = 30


class StoryLog(Lines):
    def __init__(self, entries: Iterable[Passage | Panel] = (), follows: bool = True) -> None:
        super().__init__()
        self._entries: list[tuple[Passage | Panel, list[Strip]]] = []
        self._follows = follows
        self._following = follows
        self.answers = False
        """Whether it holds replies to a player, who should hear if the last one is cut off."""
        self.crowded = False
        """Whether it shares its column with a menu, so that a small screen has no rows to spare."""
        for entry in entries:
            self._keep(entry)

    @property
    def shape(self) -> object:
        return self.room, self.app.theme, self.crowded, self._tight

    @property
    def _tight(self) -> bool:
        return self.crowded and self.screen.size.height < _ROOMY

    def on_resize(self) -> None:
        self.call_after_refresh(self._keep_up)

    def add(self, entry: Passage | Panel) -> None:
        self._keep(entry)
        if self._following:  # Dropping lines above a reader would move their place.
            del self._entries[:-_KEPT]
        self.set_strips([strip for _, strips in self._entries for strip in strips])

    def _keep(self, entry: Passage | Panel) -> None:
        if isinstance(entry, Passage) and entry.style is Style.SURVEY:
            return
        previous = self._entries[-1][0] if self._entries else None
        drawable = self.is_mounted and self.room > 0
        self._entries.append((entry, self._drawn(entry, previous) if drawable else []))

    def remove_texts(self, texts: Collection[str]) -> None:
        kept = [it for it in self._entries if not _has_text(it[0], texts)]
        if len(kept) < len(self._entries):
            self._entries = kept
            self.redraw()

    def has_in_sight(self, texts: Collection[str]) -> bool:
        """Whether any of them is in the last screenful."""
        rows = 0
        for entry, strips in reversed(self._entries):
            if rows >= self.size.height:
                break
            if _has_text(entry, texts):
                return True
            rows += len(strips)
        return False

    def clear(self) -> None:
        self._entries.clear()
        self._following = self._follows
        self.set_strips([])

    def follow(self) -> None:
        self._following = True
        self._keep_up()

    def page(self, direction: int) -> None:
        self.scroll_relative(y=direction * max(self.size.height - 2, 1), animate=False)

    @property
    def more_below(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    @property
    def cuts_reply(self) -> bool:
        """Whether the last reply is longer than the log can show at once."""
        return self.answers and self._last_reply_rows() > self.size.height

    def show_reply_from_start(self) -> None:
        top = self.virtual_size.height - self._last_reply_rows() - 1
        self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def draw(self) -> list[Strip]:
        entries = [entry for entry, _ in self._entries]
        pairs = zip(entries, [None, *entries], strict=False)
        self._entries = [(entry, self._drawn(entry, previous)) for entry, previous in pairs]
        return [strip for _, strips in self._entries for strip in strips]

    def set_strips(self, strips: list[Strip]) -> None:
        following = self._following
        super().set_strips(strips)
        self._following = following
        self._keep_up()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = self._follows and new_value >= self.max_scroll_y
        self._mark_more()

    def _keep_up(self) -> None:
        if self._following:
            self.scroll_to(y=self.max_scroll_y, animate=False, immediate=True, force=True)
        self._mark_more()

    def _mark_more(self) -> None:
        if self.more_below:
            self.border_subtitle = (
                "more below: Enter or PgDn" if self.answers else "more below: PgDn"
            )
        else:
            self.border_subtitle = "began above: PgUp" if self.cuts_reply else ""

    def _last_reply_rows(self) -> int:
        rows = -1
        for entry, strips in reversed(self._entries):
            if isinstance(entry, Passage) and entry.style is Style.TYPED:
                break
            rows += len(strips)
        return rows

    def _drawn(self, entry: Passage | Panel, previous: Passage | Panel | None) -> list[Strip]:
        inks = self.inks
        after = Passage(Style.STORY, "") if isinstance(previous, Panel) else previous
        if isinstance(entry, Passage):
            passage, strips = entry, self.strips_of(draw_passage(entry, inks, self.crowded))
        else:
            passage = Passage(Style.HEADING, entry.title)
            blocks = [block for block in entry.blocks if not isinstance(block, Art)]
            drawn = [draw_block(block, self.room, _PANEL_ROWS, inks) for block in blocks]
            spaced = [part for drawing in drawn for part in (Text(), drawing)][1:]
            strips = self.strips_of(Group(draw_passage(passage, inks), *spaced))
        spared = self._tight and passage.style not in (Style.TYPED, Style.HEADING)
        return [Strip([]), *strips] if stands_apart(passage, after) and not spared else strips


def _has_text(entry: Passage | Panel, texts: Collection[str]) -> bool:
    return isinstance(entry, Passage) and entry.text in texts
