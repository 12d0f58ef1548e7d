"""What `again` repeats."""

from dataclasses import replace

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld


def repeatable(world: AnyWorld, view: View, action: Action) -> Action:
    """The action as `again` means it: a walk goes on the same way, not to the same room."""
    for direction, room in world.presenter.scope(view).exits if action.verb == GO else ():
        if room == action.target:
            return replace(action, target=direction)
    return action
