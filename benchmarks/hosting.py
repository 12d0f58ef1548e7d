"""How long a move takes to reach every guest of a hosted game.

    python -m benchmarks.hosting [GAMES]

A real host saves to disk, and ten guests hold every seat of Night Watch over loopback. Each guest
fetches what a screen would when it is told of news. A move's time runs from its being sent until
the last guest for whom it is news has the new text, panels and menu.
"""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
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
        self.updated = 0.0
        self.thread = ThreadPoolExecutor(1)
        self.session.on_news = lambda: self.thread.submit(self._fetch)

    def _fetch(self) -> None:
        self.session.poll()
        self.updated = time.perf_counter()

    def settle(self) -> None:
        """Returns once any news that the host has already sent has been fetched."""
        self.session.complete("")
        self.thread.submit(lambda: None).result()


def game(seed: int) -> list[tuple[float, int]]:
    """Each move's seconds, and how many guests it reached."""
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
            if not (movers := [it for it in guests if it.session.display().menu]):
                break
            session = chance.choice(movers).session
            display = session.display()
            line = str(chance.randint(1, len(display.menu)))
            if len(display.menu) > 5 and not display.ask and chance.random() < 0.3:
                line = chance.choice(SENTENCES).format(chance.randint(1, GUESTS))
            sent = time.perf_counter()
            session.type(line)
            answered = time.perf_counter()
            time.sleep(SECONDS_BETWEEN_MOVES)
            if session.display().ask == "confirm":
                session.type("no")
            for guest in guests:
                guest.settle()
            if reached := [guest.updated for guest in guests if guest.updated > sent]:
                moves.append((max(answered, *reached) - sent, len(reached) + 1))
    return moves


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"BUNKER_SAVES": f"{home}/saves", "BUNKER_CONFIG": f"{home}/config"}
        moves = [move for seed in range(games) for move in game(seed)]
    times = [1_000 * seconds for seconds, _ in moves]
    to_all = sum(reached == GUESTS for _, reached in moves)
    print(f"{len(moves)} moves, of which {to_all} were news to all {GUESTS} guests")
    p95 = quantiles(times, n=20)[-1]
    print(f"median {median(times):.0f} ms, 95th percentile {p95:.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
