"""B16: what a player tells a ship to do in one turn."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from des.battle.forms import CRAFT, FACTOR, Landmark, NameOrFlag
from des.battle.power import Split
from des.battle.space import Point
from des.core.clock import Moment
from des.core.errors import KeyPath, Problem
from des.core.forms import Flag, ListOf, Name, from_numpy
from des.core.scenario import TURN, cancelled_key, given_key
from des.core.tables import REQUIRED, Table, key

STEPS = 6
ACTIONS = ("allocate", "fire", "hold", "toward", "away", "launch", "recall", "strike", "withdraw")


@frozen(kw_only=True)
class Allocation:
    """Any factors at all: one that is too high is refused in play, with the sum."""

    speed: int = key(FACTOR, 0, "The speed factor to pay for.")
    offence: int = key(FACTOR, 0, "The offence factor.")
    defence: int = key(FACTOR, 0, "The defence factor.")

    @property
    def split(self) -> Split:
        return Split(self.speed, self.offence, self.defence)


class AllocationForm(Table[Allocation]):
    """A table, or `[speed, offence, defence]`."""

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> Allocation:
        if isinstance(raw := from_numpy(raw), list | tuple) and len(raw) == len(Split._fields):
            raw = dict(zip(Split._fields, raw, strict=True))
        return super().read(raw, path, problems)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), ListOf(FACTOR, 3, 3).schema()]}


@frozen(kw_only=True)
class Launch:
    """With neither number given, every armed craft goes."""

    fighters: int | None = key(CRAFT, None, "How many fighters go.")
    bombers: int | None = key(CRAFT, None, "How many bombers go.")
    target: str | None = key(Name(), None, "The ship to attack. Default: the nearest enemy.")


class LaunchForm(Table[Launch]):
    """A table, a target's name, `true` for every craft, or `false` for none."""

    def read(self, raw: Any, path: KeyPath, problems: list[Problem]) -> Launch:
        if isinstance(raw, bool):
            raw = {} if raw else {"fighters": 0, "bombers": 0}
        elif isinstance(raw, str):
            raw = {"target": raw}
        elif not isinstance(raw, Mapping | Launch):
            fix = 'Write true, a target\'s name, or { fighters = 6, bombers = 0, target = "..." }.'
            problems.append(Problem(path, "this does not say which craft go", fix))
            raw = {}
        return super().read(raw, path, problems)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), *NameOrFlag().schema()["anyOf"]]}


@frozen(kw_only=True)
class Order:
    ship: str = key(Name(), REQUIRED, "The ship that is to obey.")
    turn: int = key(TURN, REQUIRED, "The turn that the order is for.")
    allocate: Allocation | None = key(AllocationForm(Allocation), None, "Split the ship's power.")
    fire: str | bool | None = key(NameOrFlag(), None, "The ship to fire at, or false to hold fire.")
    hold: bool | None = key(Flag(), None, "Stay in place.")
    toward: str | bool | Point | None = key(Landmark(), None, "Move toward a ship or a place.")
    away: str | bool | Point | None = key(Landmark(), None, "Move away from a ship or a place.")
    launch: Launch | None = key(LaunchForm(Launch), None, "Send craft to attack, or with false keep them.")
    recall: bool | None = key(Flag(), None, "Bring home every craft in flight.")
    strike: str | bool | None = key(NameOrFlag(), None, "The ship for craft to attack, or true to surrender.")
    withdraw: bool | None = key(Flag(), None, "Leave the battle, or with false stay in it.")
    given: Moment | None = given_key(STEPS)
    cancelled: Moment | None = cancelled_key(STEPS)

    @property
    def actions(self) -> list[str]:
        return [action for action in ACTIONS if getattr(self, action) is not None]

    @property
    def action(self) -> str:
        return self.actions[0]

    def mentions(self) -> Iterator[tuple[str, str]]:
        """Each other ship that the order names, after the action that names it."""
        for action in self.actions:
            value = getattr(self, action)
            name = value.target if isinstance(value, Launch) else value
            if isinstance(name, str):
                yield action, name
