"""What the seats of a table have said: who is ready, and which commands have been carried out."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from attrs import frozen

from des.core import limits
from des.core.errors import InputError
from des.core.play import Seat, Stop
from des.core.tables import unchecked, with_keys


class NotAllowed(InputError):
    """The command is not this seat's to give."""


class Outdated(InputError):
    """Play has moved since the sender last looked."""


@frozen
class Seats:
    """Each change gives new seats. A seat is known by its side, and the game master's by None."""

    revision: int
    said: Mapping[str | None, Seat]

    @classmethod
    def of(cls, revision: int, seats: Iterable[Seat]) -> "Seats":
        return cls(revision, {seat.side: seat for seat in seats})

    def __getitem__(self, side: str | None) -> Seat:
        return self.said.get(side) or Seat(side=side)

    def has_done(self, side: str | None, command_id: str) -> bool:
        return _digest(command_id) in self[side].done

    def with_done(self, side: str | None, command_id: str) -> "Seats":
        done = (*self[side].done, _digest(command_id))[-limits.COMMAND_IDS :]
        return self._with(with_keys(self[side], done=unchecked(done)))

    def with_ready(self, side: str, goal: int, stop: Stop) -> "Seats":
        return self._with(with_keys(self[side], ready=goal, stop=stop))

    def not_ready(self, sides: Sequence[str]) -> list[str]:
        return [side for side in sides if not self[side].ready]

    def agreed(self, sides: Sequence[str]) -> tuple[int, Stop]:
        """The earliest of the times that these sides are ready for."""
        seats = [self[side] for side in sides]
        stops_at_news = any(seat.stop != "never" for seat in seats)
        return min(seat.ready for seat in seats), "shared_news" if stops_at_news else "never"

    def after_a_move(self) -> "Seats":
        """Every side must say again that it is ready."""
        seats = (with_keys(seat, ready=0, stop="never") for seat in self.said.values() if seat.done)
        return Seats.of(self.revision + 1, seats)

    def _with(self, seat: Seat) -> "Seats":
        return Seats(self.revision, {**self.said, seat.side: seat})


def _digest(command_id: str) -> str:
    """An id may be any text, of any length."""
    return sha256(command_id.encode(errors="surrogatepass")).hexdigest()[:16]
