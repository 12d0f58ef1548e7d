"""Keeps what is new in a pinned panel where it can be seen."""

from itertools import pairwise

from bunker_tui.engine.panels import Block, Bullets, Panel


def newest_first(panel: Panel, earlier: Panel | None) -> Panel:
    """A pinned panel's lists lead with what is new, since their ends may be out of sight."""
    if not (panel.pinned and earlier):
        return panel
    place = {item: number for number, item in enumerate(_items(earlier))}
    blocks = list(panel.blocks)
    for index, (heading, block) in enumerate(pairwise(panel.blocks), 1):
        if isinstance(block, Bullets):
            ranked = sorted((place.get((heading, it), -1), at) for at, it in enumerate(block.items))
            blocks[index] = block._replace(items=tuple(block.items[at] for _, at in ranked))
    return panel._replace(blocks=tuple(blocks))


def down_to_news(panel: Panel, earlier: Panel | None) -> Panel | None:
    """The panel as far as the new items of the first list that has any."""
    old = _items(earlier) if earlier else []
    for index, (heading, block) in enumerate(pairwise(panel.blocks), 1):
        items = block.items if isinstance(block, Bullets) else ()
        if new := tuple(item for item in items if (heading, item) not in old):
            return panel._replace(blocks=(*panel.blocks[:index], Bullets(new)))
    return None


def _items(panel: Panel) -> list[tuple[Block, str]]:
    """Every item of a panel's lists, with the heading that it is under."""
    pairs = pairwise(panel.blocks)
    return [(head, item) for head, it in pairs if isinstance(it, Bullets) for item in it.items]
