"""The typed event log. The story, JSON Lines, transcripts and the replay page are all views of it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

import attrs
from attrs import frozen

from des.core.clock import Moment

E = TypeVar("E", bound="Event")


@dataclass_transform(frozen_default=True)
def event_class(name: str = "", *, quiet: bool = False) -> Callable[[type[E]], type[E]]:
    """Makes a frozen class of event, with the name that a log gives it. A base class has no name."""

    def make(kind: type[E]) -> type[E]:
        kind.name, kind.quiet = name, quiet
        return frozen(kind)

    return make


@event_class()
class Event:
    """Something that happened. Its fields are facts, except that one named `why` is wording."""

    name: ClassVar[str]
    # A quiet event is bookkeeping: the story leaves it out.
    quiet: ClassVar[bool] = False

    when: Moment
    rule: str

    @property
    def turn(self) -> int:
        return self.when.turn

    @property
    def impulse(self) -> int:
        return self.when.impulse

    def __str__(self) -> str:
        """The event as a referee would say it, without its time or its rule."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The event as a line of a log holds it."""
        head = {"event": self.name, "turn": self.turn, "impulse": self.impulse}
        return head | {field: plain(getattr(self, field)) for field in _fields(cast(type, type(self)))}


@cache
def _fields(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(kind) if field.name != "when")


def plain(value: Any) -> Any:
    """A value as JSON holds it. A fraction becomes text, to stay exact."""
    if isinstance(value, tuple | list):
        return [plain(entry) for entry in value]
    if isinstance(value, Mapping):
        return {key: plain(entry) for key, entry in value.items()}
    return str(value) if isinstance(value, Fraction) else value


@event_class()
class Roll(Event):
    """An event that drew dice: which die, what it showed, and the faces that count, such as `5-6`."""

    die: str
    faces: tuple[int, ...]
    need: str

    @property
    def deciding_faces(self) -> str:
        """The `need`, as it is once any modifier is counted."""
        return self.need


@event_class("refused")
class Refused(Event):
    """An illegal order. It changed nothing and drew no die."""

    ship: str
    order: str
    why: str

    def __str__(self) -> str:
        return f"{self.ship}'s {self.order} order is REFUSED: {self.why}."


def first_difference(
    one: Sequence[Event], other: Sequence[Event], facts: Callable[[Event], object]
) -> Moment | None:
    """When two games' events first differ in their facts, if they do."""
    # A leg is dated by its start, so the event that cut it short dates the difference better.
    for left_out in ("leg", None):
        kept = ([event for event in events if event.name != left_out] for events in (one, other))
        for pair in zip_longest(*kept):
            if None in pair or facts(pair[0]) != facts(pair[1]):
                return min(event.when for event in pair if event)
    return None
