"""How a battle ended."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from attrs import asdict, field, frozen

from des.battle.events import Reason, Status, ending_in_words, place
from des.battle.scenario import Battle
from des.battle.space import Point
from des.core.events import plain
from des.core.result import Result, Sheet
from des.core.words import counted, listed


@frozen(kw_only=True)
class ShipResult:
    """A ship at the end. `cids` is its capacity now, and its craft include those in flight."""

    side: str
    design: str | None
    status: Status
    power: int
    full_power: int
    at: Point
    max_offence: int
    max_defence: int
    speed_loss: int
    cids: int
    fighters: int
    bombers: int
    reloads: int


@frozen(kw_only=True)
class SideResult:
    """`fleet` is the die that picked it, and `power` is that of its active ships."""

    fleet: int | None
    reserve_arrived: bool
    reserve_turn: int | None
    power: int
    active: int
    hulk: int
    destroyed: int
    withdrawn: int
    recovered: tuple[str, ...]


@frozen(kw_only=True)
class BattleResult(Result):
    """`ships` holds every ship that came, so a reserve that never did is not in it."""

    _impulse_word: ClassVar[str] = "step"

    scenario: Battle = field(repr=False)
    step: int
    winner: str | None
    reason: Reason
    sides: Mapping[str, SideResult]
    ships: Mapping[str, ShipResult]

    @property
    def verdict(self) -> str:
        verdict = f"Turn {self.turn}: {ending_in_words(self.outcome, self.winner, self.reason)}"
        if self.winner and (hulks := self.sides[self.winner].recovered):
            return f"{verdict} It recovers {counted(len(hulks), 'hulk')}: {listed(hulks)}."
        return verdict

    def _facts(self) -> dict[str, Any]:
        return {
            "step": self.step,
            "winner": self.winner,
            "reason": self.reason,
            "sides": {name: plain(asdict(side)) for name, side in self.sides.items()},
            "ships": {name: plain(asdict(ship)) for name, ship in self.ships.items()},
        }

    def _sheets(self) -> Sequence[Sheet]:
        columns = ("Ship", "Side", "Status", "PU", "Of", "At", "CIDS", "Fighters", "Bombers")
        rows: list[Sequence[str | int]] = [
            (name, s.side, s.status, s.power, s.full_power, place(s.at), s.cids, s.fighters, s.bombers)
            for name, s in self.ships.items()
        ]
        return [Sheet("", columns, rows)]
