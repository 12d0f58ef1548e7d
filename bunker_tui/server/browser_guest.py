"""Run by the host for each browser: the guest's screen, drawn to a page instead of a terminal."""

import os
from contextlib import suppress

from bunker_tui.files.errors import BunkerError
from bunker_tui.server.guest import GuestSession
from bunker_tui.server.host_connection import HostConnection
from bunker_tui.server.wire import LINK_VARIABLE
from bunker_tui.tui.guest_app import GuestApp
from bunker_tui.tui.themes import THEMES

if __name__ == "__main__":
    with suppress(BunkerError):  # The page says that the connection has ended.
        session = GuestSession(HostConnection(os.environ[LINK_VARIABLE]))
        GuestApp(session, THEMES[0].name).run_to_end()
