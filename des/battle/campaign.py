"""B17: battles in a row, each fought by the survivors of the last.

A campaign is one frozen value. Each battle's seed comes from the campaign's seed and the battle's number,
so a campaign that is saved and resumed goes just as one that was never broken off.
"""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, Self

from attrs import evolve, frozen

from des.battle.power import TOP_SPEED
from des.battle.result import BattleResult, ShipResult
from des.battle.scenario import Battle
from des.battle.ships import Ship, Side
from des.core import limits
from des.core.errors import Problem, ScenarioError
from des.core.forms import ListOf, Name, Whole, Word
from des.core.scenario import FORMAT, SEED, TURN
from des.core.tables import REQUIRED, Table, key
from des.core.words import fold_name

BATTLES = Whole(1, limits.BATTLES)
_COUNT = Whole(0, limits.SHIPS)


@frozen(kw_only=True)
class Record:
    """One battle of a campaign."""

    outcome: str = key(Word("won", "drawn", "ended"), REQUIRED, "How it ended.")
    winner: str | None = key(Name(), None, "The side that held the field.")
    turn: int = key(TURN, REQUIRED, "Its last turn.")
    ships: tuple[int, ...] = key(ListOf(_COUNT, 2, 2), REQUIRED, "How many ships each side had in it.")
    lost: tuple[int, ...] = key(ListOf(_COUNT, 2, 2), REQUIRED, "How many of those each side lost.")
    recovered: int = key(_COUNT, REQUIRED, "How many hulks the winner recovered.")


@frozen(kw_only=True)
class Campaign:
    seed: int = key(SEED, REQUIRED, "Fixes the dice of every battle.")
    battles: int = key(BATTLES, REQUIRED, "How many battles to fight in all.")
    scenario: Battle = key(Table(Battle), REQUIRED, "The first battle, whose sides and designs all use.")
    fought: tuple[Record, ...] = key(ListOf(Table(Record), limits.BATTLES), REQUIRED, "The battles so far.")
    survivors: tuple[Ship, ...] = key(
        ListOf(Table(Ship), limits.SHIPS), REQUIRED, "The ships that are left, after repairs."
    )

    def __attrs_post_init__(self) -> None:
        if problems := list(self._problems()):
            raise ScenarioError(problems)

    def _problems(self) -> Iterator[Problem]:
        """What no campaign could have saved, and so shows that its file was damaged."""
        sides = {fold_name(side.name) for side in self.scenario.all_sides}
        winners = [(("fought", n, "winner"), record.winner) for n, record in enumerate(self.fought)]
        owners = [(("survivors", n, "side"), ship.side) for n, ship in enumerate(self.survivors)]
        for path, name in (*owners, *winners):
            if name is not None and fold_name(name) not in sides:
                yield Problem(path, "this is not one of the two sides", "Check the name.")
        for n, record in enumerate(self.fought):
            if (record.outcome == "won") != (record.winner is not None):
                message = "a battle has a winner when it was won, and only then"
                yield Problem(("fought", n), message, "Check its outcome and its winner.")
        if self.battles < len(self.fought):
            yield Problem(("battles",), f"{len(self.fought):,} have been fought", "Give that many or more.")

    @classmethod
    def begin(cls, scenario: Battle, seed: int, battles: int) -> Self:
        first = evolve(scenario, seed=None, expect=None)
        return cls(seed=seed, battles=battles, scenario=first, fought=(), survivors=())

    @property
    def spent_sides(self) -> list[Side]:
        """Those with no ship left, and no fresh fleet to come."""
        sides = self._next_sides() if self.fought else ()
        return [side for side in sides if not side.fleets and not self.survivors_of(side)]

    @property
    def is_over(self) -> bool:
        return len(self.fought) >= self.battles or bool(self.spent_sides)

    @property
    def wins(self) -> dict[str, int]:
        won = Counter(fold_name(record.winner) for record in self.fought if record.winner)
        return {side.name: won[fold_name(side.name)] for side in self.scenario.all_sides}

    @property
    def winner(self) -> str | None:
        """The last side able to fight, or else the one that held more fields."""
        wins, spent = self.wins, [side.name for side in self.spent_sides]
        leaders = [
            name for name in wins if (name not in spent if spent else wins[name] == max(wins.values()))
        ]
        return leaders[0] if len(leaders) == 1 else None

    def survivors_of(self, side: Side) -> list[Ship]:
        return [ship for ship in self.survivors if fold_name(ship.side) == fold_name(side.name)]

    def next_battle(self) -> Battle:
        digest = sha256(f"{self.seed}/{len(self.fought) + 1}".encode()).digest()
        battle = evolve(self.scenario, seed=int.from_bytes(digest[:4]))
        return evolve(battle, sides=self._next_sides(), ships=self.survivors) if self.fought else battle

    def _next_sides(self) -> tuple[Side, ...]:
        """A side draws a fresh fleet and reserve, unless its survivors match the strongest in its table."""
        battle = self.scenario
        sides = {side.name: side for side in battle.all_sides}
        room = min(limits.SHIPS, limits.SHIP_TURNS // battle.turns) - len(self.survivors)
        room -= sum(len(side.reserve) for side in sides.values() if not side.fleets)
        # Near the limit on ships, the weaker side has first call on the room.
        for side in sorted((side for side in sides.values() if side.fleets), key=self._strength):
            fleets = [[design.power for design in battle.designs_in(fleet)] for fleet in side.fleets]
            fresh = max(map(len, fleets)) + len(side.reserve)
            if self._strength(side) < max(map(sum, fleets)) and fresh <= room:
                room -= fresh
            else:
                sides[side.name] = evolve(side, fleets=(), reserve=())
        return tuple(sides.values())

    def _strength(self, side: Side) -> int:
        return sum(map(self.power_of, self.survivors_of(side)))

    def after(self, result: BattleResult) -> Self:
        """The campaign once this, its next battle, has been fought."""
        battle, sides = result.scenario, result.sides.values()
        kept = {
            name: _mended(name, ship, battle)
            for name, ship in result.ships.items()
            if ship.status in ("active", "withdrawn") or name in result.sides[ship.side].recovered
        }
        absent = [evolve(ship, at=None) for ship in battle.ships if ship.name not in result.ships]
        record = Record(
            outcome=result.outcome,
            winner=result.winner,
            turn=result.turn,
            ships=tuple(s.active + s.hulk + s.destroyed + s.withdrawn for s in sides),
            lost=tuple(s.hulk + s.destroyed - len(s.recovered) for s in sides),
            recovered=sum(len(side.recovered) for side in sides),
        )
        # A file's orders and dice are for its own battle only.
        scenario = evolve(self.scenario, orders=(), dice=(), sides=tuple(self._reserves_left(result)))
        return evolve(
            self, scenario=scenario, fought=(*self.fought, record), survivors=(*kept.values(), *absent)
        )

    def _reserves_left(self, result: BattleResult) -> Iterator[Side]:
        """With no table, a reserve comes only once. Listed ships that it held back now join the survivors."""
        for side in self.scenario.all_sides:
            used_up = result.sides[side.name].reserve_arrived and not side.fleets
            yield evolve(side, reserve=() if used_up else tuple(filter(self.scenario.design, side.reserve)))

    def to_dict(self) -> dict[str, Any]:
        """The standing, as `--json` prints it."""
        survivors = {
            ship.name: {"side": ship.side, "design": ship.design, "power": self.power_of(ship)}
            for ship in self.survivors
        }
        return {
            "format": FORMAT,
            "seed": self.seed,
            "winner": self.winner,
            "wins": self.wins,
            "battles": [{"winner": None, **Table(Record).write(record)} for record in self.fought],
            "survivors": survivors,
        }

    def power_of(self, ship: Ship) -> int:
        return (self.scenario.fitted(ship).power or 0) - ship.damage


def _mended(name: str, left: ShipResult, battle: Battle) -> Ship:
    """Half of the lost PU is made good, and the craft rearm. Special damage and lost craft stay lost."""
    listed = (ship for ship in battle.ships if ship.name == name)
    return evolve(
        next(listed, None) or Ship(name=name, side=left.side, design=left.design),
        at=None,
        power=left.full_power,
        damage=(left.full_power - left.power) // 2,
        max_offence=left.max_offence,
        max_defence=left.max_defence,
        speed_loss=min(TOP_SPEED, left.speed_loss),
        fighters=left.fighters,
        bombers=left.bombers,
    )
