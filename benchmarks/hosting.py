"""How long a move takes to reach every guest of a hosted game. Linux only.

    python -m benchmarks.hosting [GAMES]

A real host saves to disk, and ten guests hold every seat of Night Watch over loopback. Each guest
fetches what a screen would when it is told of news. A move's time runs from its being sent until
the last other guest has its text, and then until the last has the new panels and menu too.
The host's CPU time for all of that is given too, since a busy computer hardly changes it.
"""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

from bunker_tui.server.guest import GuestSession
from bunker_tui.server.host_connection import HostConnection
from tests.server.hosting import Hosting

GUESTS = 10
LINES_IN_A_GAME = 150
SECONDS_BETWEEN_MOVES = 0.25
SENTENCES = ("I don't trust seat {}", "seat {}, what is your role?", "I think seat {} is honest")


class Guest:
    def __init__(self, link: str) -> None:
        self.session = GuestSession(HostConnection(link))
        self.told = self.updated = 0.0
        self.session.show = self._note_text
        self.thread = ThreadPoolExecutor(1)
        self.session.on_news = lambda: self.thread.submit(self._fetch)

    def _note_text(self, passage: object) -> None:
        self.told = time.perf_counter()

    def _fetch(self) -> None:
        self.session.poll()
        self.updated = time.perf_counter()

    @property
    def can_move(self) -> bool:
        return bool(self.session.display().menu or self.session.display().ask)

    def settle(self) -> None:
        """Returns once any news that the host has already sent has been fetched."""
        self.session.complete("")
        self.thread.submit(lambda: None).result()


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def game(seed: int) -> list[tuple[float, float, float]]:
    """For each move that all were told of, the seconds for its text, for all, and of CPU."""
    seats = ",".join(str(seat) for seat in range(1, GUESTS + 1))
    args = ("night-watch", "--set", f"seats={GUESTS}", "--seat", seats, "--seed", seed)
    chance, moves = random.Random(seed), []
    with ExitStack() as stack:
        hosting = stack.enter_context(closing(Hosting(*args, "--offline")))
        guests = [Guest(link) for link in hosting.links.values()]
        for guest in guests:
            stack.callback(guest.session.close)
        time.sleep(5)  # The host loads its reader while people are still sitting down.
        for _ in range(LINES_IN_A_GAME):
            if not (movers := [it for it in guests if it.can_move]):
                break
            session = chance.choice(movers).session
            display = session.display()
            line = str(chance.randint(1, len(display.menu) or 1))
            if display.ask == "confirm":
                line = "yes"
            elif len(display.menu) > 5 and not display.ask and chance.random() < 0.3:
                line = chance.choice(SENTENCES).format(chance.randint(1, GUESTS))
            cpu, sent = cpu_seconds(hosting.process.pid), time.perf_counter()
            session.type(line)
            answered = time.perf_counter()
            time.sleep(SECONDS_BETWEEN_MOVES)
            for guest in guests:
                guest.settle()
            others = [guest for guest in guests if guest.session is not session]
            if all(guest.told > sent for guest in others):
                updated = max(answered, *(guest.updated for guest in others))
                told = max(guest.told for guest in others)
                moves.append((told - sent, updated - sent, cpu_seconds(hosting.process.pid) - cpu))
    return moves


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"BUNKER_SAVES": f"{home}/saves", "BUNKER_CONFIG": f"{home}/config"}
        moves = [move for seed in range(games) for move in game(seed)]
    print(f"{len(moves)} moves that all {GUESTS} guests were told of")
    names = ("the text", "panels and menus", "the host's CPU")
    for name, times in zip(names, zip(*moves, strict=True), strict=True):
        middle, slow = 1_000 * median(times), 1_000 * quantiles(times, n=20)[-1]
        print(f"  {name:<18}median {middle:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
