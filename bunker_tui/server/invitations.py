"""Each seat's secret, kept beside the saves so that links outlive the host's process."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

import tomli_w

from bunker_tui.files.errors import FileError, writing
from bunker_tui.files.limits import MEGABYTE
from bunker_tui.files.schema import Strict, validated
from bunker_tui.files.toml import read_toml
from bunker_tui.files.user_files import update_file

_SECRET_BYTES = 16


class _Stored(Strict):
    port: int = 0
    secrets: dict[str, str] = {}
    bots: list[str] = []


class Invitations:
    def __init__(self, saves: Path, game: str, seats: tuple[str, ...]) -> None:
        """`game` is the id in a save's header. A file that can't be read gives new links."""
        # Hashed, since a save may come from anywhere and its id is no file name.
        self._path = saves / ".hosting" / f"{hashlib.sha256(game.encode()).hexdigest()[:16]}.toml"
        stored = _Stored()
        with suppress(FileError):
            stored = validated(_Stored, read_toml(self._path, MEGABYTE), self._path)
        self.port = stored.port
        """The one that the game was last hosted on, or 0."""
        self.secrets = {seat: stored.secrets.get(seat) or _new_secret() for seat in seats}
        self.bots = set(stored.bots) & set(seats)
        """The seats that have been handed to bots."""

    def seat_of(self, secret: str) -> str | None:
        given = secret.encode(errors="replace")
        found = (
            s for s, own in self.secrets.items() if secrets.compare_digest(own.encode(), given)
        )
        return next(found, None)

    def renew(self, seat: str) -> None:
        self.secrets = self.secrets | {seat: _new_secret()}

    def save(self) -> None:
        """Raises FileError."""
        stored = _Stored(port=self.port, secrets=self.secrets, bots=sorted(self.bots))
        with writing(self._path):
            self._path.parent.parent.mkdir(parents=True, exist_ok=True)
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            update_file(self._path, tomli_w.dumps(stored.model_dump()).encode())


def _new_secret() -> str:
    return secrets.token_hex(_SECRET_BYTES)
