"""How a flight ended."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import asdict, field, frozen

from des.core.clock import Moment
from des.core.events import Event, plain
from des.core.result import Result, Sheet
from des.core.words import counted, fold_name, listed
from des.flight.events import speed_text
from des.flight.forms import RatingForm
from des.flight.geometry.hexes import Place, axial, distance
from des.flight.geometry.warp import IMPULSES
from des.flight.move_costs import RoundedThird, cost_text
from des.flight.rules.ruling import Ruling
from des.flight.scenario import Flight
from des.flight.story import fold


@frozen(kw_only=True)
class ShipResult:
    at: Place
    facing: str
    speed: int
    allocated_speed: int
    in_warp: bool
    pseudo_speed: int | None
    pseudo_max: int | None
    moved: int
    breakdown: int | None
    breakdowns: int
    tumbling: bool
    recovering: bool
    strained: bool
    shields: int
    cloaked: bool
    destroyed: bool


class ChaseResult(NamedTuple):
    # Of a pack, the one that caught, or else the one that came closest.
    chaser: str
    target: str
    ruling: Ruling | None
    closest: int
    # No play could catch before this. None is a proof that no play could catch at all.
    earliest: Moment | None
    caught_at: Moment | None
    chasers: int

    @property
    def never(self) -> bool:
        return self.earliest is None


@frozen(kw_only=True)
class FlightResult(Result):
    scenario: Flight = field(repr=False)
    impulse: int
    ships: Mapping[str, ShipResult]
    links: tuple[tuple[str, str], ...]
    chase: ChaseResult | None
    # A plain cause of the goal not being met, if there is one.
    hindrance: str | None
    # The side that has won, if any has.
    winner: str | None
    # Which [[arrive]] was met, counting from 1.
    arrival: int | None
    # When a ship that was to arrive flew through its place without ending an impulse there, and which ship.
    overshot: Moment | None
    overshot_by: str | None

    @property
    def verdict(self) -> str:
        if not self.overshot:
            return self._ending()
        ship, (turn, impulse) = self.overshot_by, self.overshot
        return (
            f"{self._ending()} {ship} flew through its place on turn {turn:,}, impulse {impulse}, "
            "but a ship arrives only if it is there as an impulse ends."
        )

    def _ending(self) -> str:
        when = f"turn {self.turn:,}, impulse {self.impulse}"
        if self.outcome == "lost":
            wrecks = [name for name, ship in self.ships.items() if ship.destroyed]
            return f"Lost: play ends on {when}, with {listed(wrecks)} destroyed."
        if self.arrival:
            return f"Arrived: {self._arriving(self.arrival)} on {when}.{self._earlier_catch}{self._win}"
        if self.outcome == "caught" and self.scenario.plays_on_after_catch:
            late = f"{self._not_arrived} in {counted(self.turn, 'turn')}{self._because}"
            return f"Caught, but {late}.{self._earlier_catch}"
        if self.outcome in ("caught", "escaped") and self.chase:
            return self._catch(self.chase, when) if self.outcome == "caught" else self._escape(self.chase)
        if (self.turn, self.impulse) != (self.scenario.turns, IMPULSES):
            return f"Halted after {when}.{self._earlier_catch}"
        played = f"Ended: {counted(self.turn, 'turn')} played"
        return f"{played}, and {self._not_arrived}{self._because}." if self.scenario.arrive else f"{played}."

    def _arriving(self, arrival: int) -> str:
        arrive = self.scenario.arrivals[arrival - 1]
        ship = self._name(arrive.ship)
        if len(self.scenario.arrivals) == 1:
            return f"{ship} {'crosses the border' if arrive.border else 'gets there'}"
        place = self._name(arrive.to) if arrive.to else arrive.at
        return f"{ship} {'crosses the border at' if arrive.border else 'reaches'} {place}"

    @property
    def _win(self) -> str:
        """With one arrival, the verdict has said all that there is to say."""
        return f" Winner: {self.winner}." if len(self.scenario.arrivals) > 1 else ""

    @property
    def _not_arrived(self) -> str:
        ships = {self._name(arrive.ship) for arrive in self.scenario.arrivals}
        return f"{ships.pop()} has not arrived" if len(ships) == 1 else "no ship has arrived"

    @property
    def _earlier_catch(self) -> str:
        if not (self.chase and self.chase.caught_at):
            return ""
        turn, impulse = self.chase.caught_at
        return f" {self.chase.chaser} caught {self.chase.target} on turn {turn:,}, impulse {impulse}."

    @property
    def _because(self) -> str:
        return f": {self.hindrance}" if self.hindrance else ""

    def _name(self, written: str) -> str:
        return next(name for name in self.ships if fold_name(name) == fold_name(written))

    def _catch(self, chase: ChaseResult, when: str) -> str:
        assert self.scenario.catch
        apart = distance(axial(self.ships[chase.chaser].at), axial(self.ships[chase.target].at))
        how = {"range": "catches", "tractor": "gets a tractor on", "weapons": "brings its weapons to bear on"}
        deed = f"{chase.chaser} {how[self.scenario.catch.by]} {chase.target}"
        return f"Caught: {deed} on {when}, at range {apart:,}."

    def _escape(self, chase: ChaseResult) -> str:
        if chase.earliest is None and chase.chasers > 1:
            return f"Escaped: no chaser can ever catch {chase.target}, however they are flown."
        if chase.earliest is None:
            return (
                f"Escaped: {chase.chaser} can never catch {chase.target}, however it is flown{self._because}."
            )
        closest, (turn, impulse) = counted(chase.closest, "hex"), chase.earliest
        told = f"Not caught within {counted(self.turn, 'turn')}: the closest was {closest}."
        if turn > self.turn:
            return f"{told} No play could catch before turn {turn:,}, impulse {impulse}."
        return f"{told} {self.hindrance or 'A catch is not ruled out'}."

    def _facts(self) -> dict[str, Any]:
        ships = {name: plain(asdict(ship, recurse=False)) for name, ship in self.ships.items()}
        facts: dict[str, Any] = {"impulse": self.impulse, "winner": self.winner, "arrival": self.arrival}
        facts |= {"ships": ships, "links": plain(self.links)}
        if chase := self.chase:
            earliest = chase.earliest and chase.earliest._asdict()
            facts["chase"] = {
                "chaser": chase.chaser if chase.caught_at else None,
                "caught": chase.caught_at and chase.caught_at._asdict(),
                "ruling": chase.ruling,
                "closest": chase.closest,
                "never": chase.never,
                "earliest": earliest,
            }
        return facts

    def _story(self) -> Iterable[Event]:
        return fold(self.events)

    def _sheets(self) -> Sequence[Sheet]:
        rows = [
            (
                name,
                str(ship.at),
                ship.facing,
                speed_text(ship.speed, ship.in_warp),
                ship.moved,
                RatingForm().write(ship.breakdown),
                ship.shields,
                ", ".join(self._notes(name, ship)),
            )
            for name, ship in self.ships.items()
        ]
        return [Sheet("", ("Ship", "At", "Facing", "Speed", "Moved", "Rating", "Shields", "Notes"), rows)]

    def _notes(self, name: str, ship: ShipResult) -> list[str]:
        states = ("destroyed", "tumbling", "recovering", "strained", "cloaked")
        notes = [state for state in states if getattr(ship, state)]
        notes += [f"holds {held}" for holder, held in self.links if holder == name]
        if ship.pseudo_speed is not None:
            notes.append(f"pseudo-speed {ship.pseudo_speed:,} of {ship.pseudo_max:,}")
        cost = self.scenario.ships[self.scenario.indexes[fold_name(name)]].move_cost
        if isinstance(cost, RoundedThird):
            notes.append(f"move cost {cost_text(cost)}")
        return notes
