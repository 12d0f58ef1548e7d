"""The panels that commands ask for: help, topics, the map, or any by its title."""

from bunker_tui.engine.panels import Bullets, Grid, Map, Panel
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld

_WITH_UNDO = (
    ("undo", "take back a turn"),
    ("oops", "take back a misread line, and pick another reading"),
)
_WITHOUT_MENU = (
    ("again", "repeat your last action (g)"),
    ("topics", "what is worth asking about now"),
)
_WITH_SAVES = (
    ("/save NAME", "make a bookmark; the game also saves itself every turn"),
    ("/load NAME", "go on from a save; load alone lists them"),
    ("transcript", "write the story so far to a text file"),
    ("restart", "start again; this game stays saved"),
)


def help_panels(world: AnyWorld, view: View, has_saves: bool) -> list[Panel]:
    titles = " ".join(f"/{panel.title.lower()}" for panel in world.presenter.panels(view)[1:])
    rows = (
        *(_WITH_UNDO if world.can_undo else ()),
        *(() if world.has_menu else _WITHOUT_MENU),
        (titles, "show that panel"),
        ("hint", "a nudge; ask again for more"),
        *(_WITH_SAVES if has_saves else ()),
        ("quit", "stop for now"),
    )
    return [*world.presenter.help(view), Panel("Commands", (Grid((), rows),))]


def panels_by_title(world: AnyWorld, view: View) -> dict[str, Panel]:
    panels = (*world.presenter.help(view), *world.presenter.panels(view))
    return {panel.title.lower(): panel for panel in panels}


def map_panel(world: AnyWorld, view: View) -> Panel:
    """In a game without rooms, the main panel is the nearest thing to a map."""
    panels = world.presenter.panels(view)
    maps = [panel for panel in panels if any(isinstance(block, Map) for block in panel.blocks)]
    return (maps or panels)[0]


def topics_panel(world: AnyWorld, view: View) -> Panel:
    topics = tuple(world.presenter.topics(view))
    return Panel("Topics", (Bullets(topics, "Nothing, here and now."),))
