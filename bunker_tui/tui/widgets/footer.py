"""The row of keys at the foot of a screen."""

from textual.screen import Screen
from textual.widgets import Footer


class SteadyFooter(Footer):
    """Built again only when its keys change. Textual's own is, slowly, whenever focus moves."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)
        self._built_for: object = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        keys = [(it.binding, it.enabled) for it in screen.active_bindings.values()]
        shown = [(binding, enabled) for binding, enabled in keys if binding.show]
        if shown != self._built_for:
            # Textual builds nothing while the window is out of focus.
            self._built_for = shown if self.app.app_focus else None
            super().bindings_changed(screen)
