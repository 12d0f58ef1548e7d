"""The commands that need the whole match or the player's files, and so are not for a guest."""

from collections.abc import Callable

from bunker_tui.client.client import Client
from bunker_tui.client.commands import saves
from bunker_tui.client.commands.authoring import debug_panel, reload_world
from bunker_tui.client.commands.parsing import Command
from bunker_tui.client.front_end import UNSAVED, FrontEndCapabilities
from bunker_tui.client.reply import Reply
from bunker_tui.files.errors import BunkerError
from bunker_tui.match.loader import GameLoader
from bunker_tui.match.match import Match
from bunker_tui.match.setup import parse_options


class CommandRunner:
    def __init__(self, loader: GameLoader, capabilities: FrontEndCapabilities) -> None:
        self._loader = loader
        self._capabilities = capabilities
        self._debugging = False

    def run(self, match: Match, client: Client, reply: Reply) -> Match | None:
        """Carries out `reply.command`, or leaves it there if it is the front end's to do.

        Returns the match to go on in, having closed this one, if the command leaves it.
        """
        command, reply.command = reply.command, None
        assert command is not None
        if opener := self._opener(match, client, command):
            if command.confirmed or not match.would_lose_turns():
                restarts = command.name == "restart" or not command.argument
                return _switch(match, opener(), restarts)
            client.confirm(command, UNSAVED, reply)
        elif command.name == "save":
            self._save(match, client, command, reply)
        elif command.name == "load" and command.argument:
            reply.notify("You are playing that game now.")
        elif command.name == "load" and not self._capabilities.screens:
            reply.panels.append(saves.saves_panel(self._loader.store))
        elif command.name == "transcript":
            reply.notify(saves.write_transcript(match, client.seat.name))
        elif command.name == "reload":
            match.notices.append(reload_world(match))
        elif command.name == "debug":
            self._toggle_debugging(match, client, reply)
        elif command.name == "quit" and self._asks_before_quitting(match, command):
            client.confirm(command, UNSAVED, reply)
        else:
            reply.command = command
        return None

    def add_debugging(self, match: Match, client: Client, reply: Reply) -> None:
        played = reply.moves or (reply.line and not reply.hint and not reply.panels)
        if self._debugging and played and not match.world.has_secrets:
            reply.panels.append(debug_panel(match, *client.last_played))

    def _opener(self, match: Match, client: Client, command: Command) -> Callable[[], Match] | None:
        """How to open the game that a command leaves this one for."""
        loader, name = self._loader, command.argument
        if command.name == "restart" or (command.name == "new" and not name):
            return lambda: loader.again(match, parse_options(name.split()))
        if command.name == "new":
            ending = client.seat.view.ending
            carried = ending.sequel_options if ending and ending.sequel == name.lower() else ()
            return lambda: loader.sequel(name, dict(carried))
        if command.name == "load" and name:
            is_open = match.recording and loader.store.find(name) == match.recording.writer.slot
            return None if is_open else lambda: loader.resume(name)
        return None

    def _asks_before_quitting(self, match: Match, command: Command) -> bool:
        return self._capabilities.live and not command.confirmed and match.would_lose_turns()

    def _save(self, match: Match, client: Client, command: Command, reply: Reply) -> None:
        if self._capabilities.screens and not command.argument:
            reply.command = Command("save", saves.suggested_name(match))
            return
        slot = saves.bookmark_slot(self._loader.store, match, command.argument)
        if slot.files() and not command.confirmed:
            question = f'There is already a bookmark "{slot.name}". Replace it?'
            client.confirm(command, question, reply)
        else:
            reply.notify(saves.write_bookmark(self._loader.store, match, slot))

    def _toggle_debugging(self, match: Match, client: Client, reply: Reply) -> None:
        if match.world.has_secrets and match.held:
            raise BunkerError("/debug would show the other seats' secrets.")
        self._debugging = not self._debugging
        if self._debugging:
            reply.panels.append(debug_panel(match, *client.last_played))
        reply.notify(f"Debugging is {'on: /debug again ends it' if self._debugging else 'off'}.")


def _switch(left: Match, following: Match, restarts: bool) -> Match:
    left.close()
    if left.recording and not left.saved:
        following.notices.append(f'The latest turns of "{left.recording.name}" could not be saved.')
    elif left.recording and restarts:
        kept = f'A new game. The last is still saved, as "{left.recording.name}".'
        following.notices.append(kept)
    return following
