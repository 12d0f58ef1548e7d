"""Passages and panels as plain lines, for screen readers, pipes and transcripts."""

from collections.abc import Iterable, Iterator

from bunker_tui.engine import panels as p
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage


def passage_text(passage: Passage) -> str:
    match passage.style:
        case Style.TYPED:
            return f"> {passage.text}"
        case Style.READING:
            return f"({passage.text})"
        case Style.THOUGHT if passage.speaker:
            return f"{passage.speaker} thinks: {passage.text}"
    return f"{passage.speaker}: {passage.text}" if passage.speaker else passage.text


def passages_text(passages: Iterable[Passage]) -> str:
    return "\n".join(map(passage_text, passages))


def panels_text(panels: Iterable[p.Panel]) -> str:
    return "\n\n".join(
        "\n".join([panel.title, *(line for block in panel.blocks for line in _lines(block))])
        for panel in panels
    )


def _lines(block: p.Block) -> Iterable[str]:
    match block:
        case p.Prose(text):
            return [text]
        case p.Links(label, links) if links:
            names = ", ".join(link.text for link in links)
            return [f"{label}: {names}" if label else names]
        case p.Bullets(items, empty):
            return [f"- {item}" for item in items] or [empty][: bool(empty)]
        case p.Grid(columns, rows):
            return _aligned([columns, *rows] if columns else list(rows))
        case p.Bars(bars):
            return _aligned([(bar.label, bar.text) for bar in bars])
        case p.Map():
            return _map_lines(block)
        case p.Circle(chairs):
            return _aligned([(c.name + " (you)" * c.own, c.note, c.state) for c in chairs])
    return []


def _aligned(rows: list[tuple[str, ...]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    return [("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


def _map_lines(chart: p.Map) -> Iterator[str]:
    names = {it.id: "somewhere new" if it.name == "?" else it.name for it in chart.places}
    for place in sorted(chart.places, key=lambda place: not place.here):
        ways = [f"{w.direction} to {names[w.end]}" for w in chart.ways if w.start == place.id]
        if ways or place.here:
            here = " (you are here)" if place.here else ""
            yield f"- {place.name}{here}: {', '.join(ways) or 'no known exits'}"
