"""How a game ended. Each kind of scenario adds its own facts."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from attrs import field, frozen

from des.core.events import Event
from des.core.notebook import Drawable
from des.core.scenario import FORMAT, Scenario


class Sheet(NamedTuple):
    """A table for people to read."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]


@frozen(kw_only=True)
class Result(Drawable):
    """A game as played. `events` is empty if it was not recorded.

    What starts with an underscore is for the kinds to define and the reports to read, not for users.
    """

    _impulse_word: ClassVar[str] = "impulse"

    scenario: Scenario = field(repr=False)
    outcome: str
    turn: int
    seed: int | None
    rolls: tuple[int, ...]
    refused: int
    events: Sequence[Event] = field(repr=False)

    @property
    def verdict(self) -> str:
        """How it ended, in a sentence or two."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        head = {"format": FORMAT, "kind": self.scenario.kind, "seed": self.seed}
        tail = {"rolls": list(self.rolls), "refused": self.refused}
        return {**head, "outcome": self.outcome, "turn": self.turn, **self._facts(), **tail}

    def _facts(self) -> dict[str, Any]:
        """The kind's own keys of the JSON result."""
        raise NotImplementedError

    def _sheets(self) -> Sequence[Sheet]:
        """How things stand at the end."""
        raise NotImplementedError

    def _story(self) -> Iterable[Event]:
        """The events worth telling. A kind may fold a quiet stretch into one."""
        return self.events
