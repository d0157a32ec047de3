"""The secret in each link. They are kept in the user's own state folder, and never beside a game."""

import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from des.core.errors import InputError
from des.files.output import replacing

_SECRET_BYTES = 16
# The start page is filed as if it were a game with no name.
START_PAGE = ""


class Seat(NamedTuple):
    # The name of the saved game's file.
    game: str
    # None for the game master.
    side: str | None


class Links:
    """Those of the games in one folder."""

    def __init__(self, folder: Path) -> None:
        self._store = (
            user_state_path("warpchase", appauthor=False) / "links" / _digest(os.path.realpath(folder))
        )
        try:
            self._store.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            fix = "Set XDG_STATE_HOME to a folder of your own."
            raise InputError(f"{self._store}: cannot keep the links there: {error.strerror}. {fix}") from None
        self._seats: dict[str, Seat] = {}
        # One file for each game, so that two servers in one folder do not write over each other.
        for path in self._store.glob("*.json"):
            # A damaged file costs its game new links, and nothing more.
            with suppress(ValueError, TypeError, AttributeError):
                self._seats |= {key: Seat(*seat) for key, seat in json.loads(path.read_bytes()).items()}

    def seat_of(self, secret: str) -> Seat | None:
        return self._seats.get(secret)

    def of_game(self, game: str) -> dict[str | None, str]:
        return {seat.side: secret for secret, seat in self._seats.items() if seat.game == game}

    def at_table_of(self, secret: str) -> dict[str | None, str]:
        return self.of_game(self._seats[secret].game)

    def issue(self, game: str, sides: Iterable[str], *, is_new: bool) -> dict[str | None, str]:
        """Each seat's secret. Those of a game that was once saved under this name do not open a new one."""
        kept = {} if is_new else self.of_game(game)
        issued = {side: kept.get(side) or secrets.token_hex(_SECRET_BYTES) for side in (None, *sides)}
        seats = {secret: Seat(game, side) for side, secret in issued.items()}
        with replacing(self._store / f"{_digest(game)}.json") as file:
            Path(file.name).chmod(0o600)
            file.write(json.dumps(seats).encode())
        self._seats = {secret: seat for secret, seat in self._seats.items() if seat.game != game} | seats
        return issued


def _digest(name: str) -> str:
    return sha256(os.fsencode(name)).hexdigest()[:32]
