"""How a raid stands: all of it for the game master, or as much as one side has learnt."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import field, frozen

from des.core.clock import Moment
from des.core.events import plain
from des.core.result import Result, Sheet
from des.core.words import listed
from des.raid import working
from des.raid.books import DESTROYED, Books, ShipState
from des.raid.events import FINDINGS, time_of
from des.raid.orders import CHASE
from des.raid.scenario import Raid
from des.raid.scouting import out_of_operation
from des.raid.ships import KLINGON, POINTS, SIDES
from des.raid.victory import Score

_CHASE_KEYS = ("turn", "chasers", "targets", "outcome", "settled", "ruling")


def last_moment(books: Books) -> Moment:
    return books.events.since(len(books.events) - 1)[0].when if books.events else Moment(1, 1)


@frozen(kw_only=True)
class RaidResult(Result):
    """In one side's view there is no `score`, and the `outcome` is "unknown"."""

    _impulse_word = "phase"

    scenario: Raid = field(repr=False)
    phase: int
    score: Score | None = field(repr=False)
    _books: Books = field(repr=False, eq=False)
    # Where play was told to stop. Without one, the raid ran out.
    _halt: Moment | None = field(repr=False)

    @property
    def verdict(self) -> str:
        now = time_of(Moment(self.turn, self.phase))
        if self.score is None:
            return f"That is all that the {self._books.side} side knows, as of {now}."
        goes_on = self._books.due or self._halt not in (None, self.scenario.end)
        prefix = f"If the raid ended at {now}: " if goes_on else ""
        return prefix + working.verdict(self.score)

    def to_dict(self) -> dict[str, Any]:
        whole = super().to_dict()
        if (side := self._books.side) is None:
            return whole
        secret = {"seed", "rolls", "outcome", "score"}
        if side == KLINGON:
            secret.add("scouted")
        # Even an empty list of chases would give the rule away.
        if CHASE not in self._books.knows[side]:
            secret.add("chases")
        return {key: value for key, value in whole.items() if key not in secret} | {"side": side}

    def _facts(self) -> dict[str, Any]:
        books = self._books
        return {
            "phase": self.phase,
            "score": self.score and self.score.to_dict(),
            "knows": {side: sorted(secrets) for side, secrets in books.knows.items()},
            "scouted": books.scouted,
            "ships": {ship.name: self._ship(ship) for ship in books.ships.values()},
            "chases": [
                self._known({key: plain(getattr(chase, key)) for key in _CHASE_KEYS})
                for chase in books.chases.values()
            ],
            "due": [
                {"ship": due.ship, "what": due.what, "turn": due.when.turn, "phase": due.when.impulse}
                for due in books.due
            ],
        }

    def _known(self, facts: dict[str, Any]) -> dict[str, Any]:
        """A side's view has no nulls, which would hint at what could have been there."""
        return {key: value for key, value in facts.items() if value is not None or not self._books.side}

    def _ship(self, ship: ShipState) -> dict[str, Any]:
        scouting = self._scouting(ship)
        facts = {
            "side": ship.side,
            "status": ship.status,
            "destroyed": ship.status == DESTROYED,
            "captured": ship.holder != ship.side,
            "current": None if ship.current is None else POINTS.write(ship.current),
            "operational": self._operational(ship),
            "scouted": scouting and scouting == "counts",
            "scouting": scouting,
            "boarders": self._boarders(ship),
            "charge": self._charge(ship),
        }
        return self._known(facts)

    def _operational(self, ship: ShipState) -> bool | None:
        if ship.side != KLINGON or not ship.listed:
            return None
        return ship.status != DESTROYED and not out_of_operation(ship)

    def _scouting(self, ship: ShipState) -> str | None:
        """Why a Klingon ship counts or does not. The game master is told if it never could."""
        if ship.side != KLINGON or self._books.side == KLINGON:
            return None
        if ship.listed and ship.finding in ("no lock-on", "no cue"):
            return out_of_operation(ship) or ship.finding
        return ship.finding

    def _boarders(self, ship: ShipState) -> dict[str, int]:
        return {side: people for side in SIDES if (people := self._books.boarders(ship.name, side))}

    def _charge(self, ship: ShipState) -> str | None:
        arming = any(party.arms for party in self._books.aboard(ship.name))
        return "arming" if arming and not ship.blows else ship.charge

    def _sheets(self) -> Sequence[Sheet]:
        books = self._books
        ships = books.ships.values()
        found = [(ship.name, FINDINGS[why]) for ship in ships if (why := self._scouting(ship))]
        learnt = [(side, listed(sorted(secrets))) for side, secrets in books.knows.items() if secrets]
        due = [(each.ship, each.what, time_of(each.when)) for each in books.due]
        sheets = [
            Sheet("Ships", ("Ship", "Side", "Superstructure", "Status"), [self._row(ship) for ship in ships]),
            Sheet(f"Scouting total: {books.scouted}", ("Ship", "Finding"), found),
            Sheet("Rules learnt", ("Side", "Rules"), learnt),
            *(working.sheets(self.score) if self.score else ()),
            Sheet("Due next", ("Ship", "Charge", "When"), due),
        ]
        return [sheet for sheet in sheets if sheet.rows]

    def _row(self, ship: ShipState) -> tuple[str, ...]:
        points = "-"
        if ship.current is not None and ship.listed and ship.listed.superstructure:
            points = f"{POINTS.write(ship.current)}/{POINTS.write(ship.listed.superstructure)}"
        return ship.name, ship.side, points, ", ".join(self._notes(ship))

    def _notes(self, ship: ShipState) -> Iterator[str]:
        yield ship.status
        if ship.holder != ship.side:
            yield "captured"
        yield from (f"{people:,} {side} boarders" for side, people in self._boarders(ship).items())
        if charge := self._charge(ship):
            yield f"charge {charge}"
