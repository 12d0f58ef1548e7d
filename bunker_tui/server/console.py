"""The commands that whoever runs a host can type at it."""

from collections.abc import Callable

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import listed, one_line
from bunker_tui.server.host import Host

STOP = "quit anyway"
HELP = """\
Type here:
  seats        who is here, and who is being waited for
  bot SEAT     a bot plays that seat until its guest comes back
  revoke SEAT  ends that seat's link, and prints a new one
  links        prints the links again
  quit         stops the host, as Ctrl+C does. The game stays saved"""


class Console:
    def __init__(self, host: Host, print_links: Callable[[], None]) -> None:
        self._host = host
        self._print_links = print_links

    async def run(self, line: str) -> str | None:
        """Returns what to tell, or None if the host is to stop. Raises BunkerError."""
        host = self._host
        match one_line(line).lower().removeprefix("/").split():
            case []:
                return ""
            case ["quit" | "exit" | "q"]:
                at_risk = await host.run(host.game.match.would_lose_turns)
                return (
                    f'The latest turns are not saved. Type "{STOP}" to stop.' if at_risk else None
                )
            case words if words == STOP.split():
                return None
            case ["seats"]:
                return await host.run(self._seats)
            case ["links"]:
                self._print_links()
                return ""
            case ["bot", seat]:
                await host.run(lambda: host.game.hand_to_bot(self._checked(seat)))
                return f"A bot plays seat {seat} until its guest joins or types."
            case ["revoke", seat]:
                await host.revoke(self._checked(seat))
                self._print_links()
                return f"Seat {seat} has a new link, and the old one no longer works."
        return HELP

    def _checked(self, seat: str) -> str:
        if seat not in self._host.game.seats:
            known = listed(list(self._host.game.seats))
            raise BunkerError(f'No guest has the seat "{seat}". The guests\' seats are {known}.')
        return seat

    def _seats(self) -> str:
        """Whoever runs the host may be playing too, so this tells only what every guest knows."""
        game, lines = self._host.game, []
        for seat in game.seats:
            where = "here" if seat in game.present else "away"
            facts = [where, *["played by a bot"] * (seat in game.match.absent)]
            if all(seat in game.match.view(other).waiting for other in game.seats):
                facts.append("waited for")
            lines.append(f"  {seat}  {game.name_of(seat)}: {', '.join(facts)}")
        return "\n".join(lines)
