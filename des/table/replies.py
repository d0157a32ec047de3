"""What the table answers a command with. These are values: nothing here is worded, and nothing is secret."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from des.core.clock import Moment
from des.core.events import Event, Refused
from des.core.result import Sheet

if TYPE_CHECKING:
    from des.analysis.questions.risks import Risks


class TypedOrder(NamedTuple):
    """An order as it is typed, such as `Hound tractor Hare`, and when it is read."""

    text: str
    when: Moment

    @property
    def line(self) -> str:
        return f"{self.text} at {self.when}"


@frozen
class Reply:
    """As it is, this answers a line that changes nothing: a comment, or a blank."""


@frozen
class Repeated(Reply):
    """The line came with an `id` that has been used."""


@frozen
class Played(Reply):
    """Play has moved, or has come to a roll. `unused` are dice that were typed, and that no roll needed."""

    events: Sequence[Event]
    unused: Sequence[int] = ()


@frozen
class PutBack(Played):
    """A redo."""


@frozen
class TakenBack(Reply):
    """An undo. With `has_dice`, a die that is typed next goes in place of the command's last."""

    is_die: bool
    has_dice: bool
    # The sides that had been told some of what is now undone, in a game that has secrets.
    seen_by: Sequence[str]
    orders: Sequence[TypedOrder]


@frozen
class Ready(Reply):
    waiting_for: Sequence[str]


@frozen
class Noted(Reply):
    """Orders have been taken. `refusals` and `risks` are what they would come to as things stand."""

    orders: Sequence[TypedOrder] = ()
    refusals: Sequence[Refused] = ()
    risks: "Risks | None" = None
    # They name a ship that the side has not seen, so it is not told whether there is one.
    is_unchecked: bool = False


@frozen
class Cancelled(Reply):
    """`orders` are those that the seat may know of."""

    orders: Sequence[TypedOrder]


@frozen
class Standing(Reply):
    now: Moment
    sheets: Sequence[Sheet]
    remarks: Sequence[str]
    to_come: Sequence[TypedOrder] = ()


@frozen
class Choices(Reply):
    """For each ship, its legal actions, each with what may follow it. A number is shown as `LOW..HIGH`."""

    ships: Mapping[str, Mapping[str, Sequence[str]]]


@frozen
class Help(Reply):
    examples: Sequence[str]
    is_masters: bool


@frozen
class Question(Reply):
    """Work that may be slow, and is yet to be done. It needs no table, so another process can do it."""

    answer: Callable[[], Reply]


@frozen
class Chances(Reply):
    odds: Any


@frozen
class Advised(Reply):
    """`lines` give the advised orders, and `plans` has those that fly each of the advice's plans."""

    advice: Any
    lines: Sequence[str]
    plans: Sequence[Sequence[str]] = ()


@frozen
class Quit(Reply):
    pass
