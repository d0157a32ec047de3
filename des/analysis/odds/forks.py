"""Dice that fork the game: it goes on with one outcome of each roll, and the others are kept for later.

Each outcome takes its share of the game with it: a chance, or in a sample, the trials that rolled so.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple, Protocol, Self

from des.core.dice import Dice, Die, RandomDice

Faces = tuple[int, ...]
OutcomeOf = Callable[[int], Hashable]


class Share(Protocol):
    """The part of all games that has come this way: `Ways` for exact odds, or `Trials` in a sample.

    A split gives, for each outcome of a roll, some faces that have it, and its part of this share.
    """

    @property
    def weight(self) -> Fraction | int: ...

    @property
    def games(self) -> int: ...

    @property
    def seeds(self) -> Iterable[int | None]: ...

    def plus(self, other: Self) -> Self: ...

    def split_by_roll(self, die: Die, outcome_of: OutcomeOf) -> Sequence[tuple[Faces, Self]]: ...

    def split_by_throw(self, die: Die, throws: int, hits_on: range) -> Sequence[tuple[Faces, Self]]: ...


class Ways(NamedTuple):
    """The chance of coming here, and in how many ways the dice can fall to do so."""

    weight: Fraction = Fraction(1)
    games: int = 1

    @property
    def seeds(self) -> tuple[()]:
        return ()

    def plus(self, other: "Ways") -> "Ways":
        return Ways(self.weight + other.weight, self.games + other.games)

    def split_by_roll(self, die: Die, outcome_of: OutcomeOf) -> list[tuple[Faces, "Ways"]]:
        groups: dict[Hashable, list[int]] = {}
        for face in die.faces:
            groups.setdefault(outcome_of(face), []).append(face)
        return [((faces[0],), self._part(len(faces), len(die.faces))) for faces in groups.values()]

    def split_by_throw(self, die: Die, throws: int, hits_on: range) -> list[tuple[Faces, "Ways"]]:
        hit = tuple(face for face in die.faces if face in hits_on)
        miss = tuple(face for face in die.faces if face not in hits_on)
        parts = []
        for hits in range(0 if miss else throws, (throws if hit else 0) + 1):
            favourable = comb(throws, hits) * len(hit) ** hits * len(miss) ** (throws - hits)
            faces = hit[:1] * hits + miss[:1] * (throws - hits)
            parts.append((faces, self._part(favourable, len(die.faces) ** throws)))
        return parts

    def _part(self, favourable: int, possible: int) -> "Ways":
        return Ways(self.weight * Fraction(favourable, possible), self.games)


class Trials(NamedTuple):
    """The trials that have come here. Each rolls its own dice."""

    dice: list[RandomDice]

    @property
    def games(self) -> int:
        return len(self.dice)

    @property
    def weight(self) -> int:
        return len(self.dice)

    @property
    def seeds(self) -> list[int | None]:
        return [dice.seed for dice in self.dice]

    def plus(self, other: "Trials") -> "Trials":
        return Trials(self.dice + other.dice)

    def split_by_roll(self, die: Die, outcome_of: OutcomeOf) -> list[tuple[Faces, "Trials"]]:
        rolls = (dice.roll(die, outcome_of, "") for dice in self.dice)
        return self._by_outcome((outcome, (face,)) for outcome, face in rolls)

    def split_by_throw(self, die: Die, throws: int, hits_on: range) -> list[tuple[Faces, "Trials"]]:
        return self._by_outcome(dice.throw(die, throws, hits_on, "") for dice in self.dice)

    def _by_outcome(self, rolls: Iterable[tuple[Hashable, Faces]]) -> list[tuple[Faces, "Trials"]]:
        parts: dict[Hashable, tuple[Faces, Trials]] = {}
        for dice, (outcome, faces) in zip(self.dice, rolls, strict=True):
            parts.setdefault(outcome, (faces, Trials([])))[1].dice.append(dice)
        return list(parts.values())


class RollAhead(Exception):
    """Play has come to a roll that it was to stop short of."""


class ForkingDice(Dice):
    """Past the script, each roll takes its first outcome. With `by_face`, each face is an outcome."""

    def __init__(self, script: Faces, share: Share, *, by_face: bool) -> None:
        super().__init__(script)
        self.share, self._by_face = share, by_face
        # For each outcome not taken, the script that leads to it, and its share.
        self.not_taken: list[tuple[Faces, Share]] = []
        # Once this is false, a roll past the script raises `RollAhead`.
        self.may_fork = True

    def _choose(self, die: Die, outcome_of: OutcomeOf, why: str) -> int:
        if not self.may_fork:
            raise RollAhead
        return self._fork(self.share.split_by_roll(die, int if self._by_face else outcome_of))[0]

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> Iterable[int]:
        if self._by_face or not self.may_fork:
            return super()._choose_many(die, throws, hits_on, why)
        return self._fork(self.share.split_by_throw(die, throws, hits_on))

    def _fork(self, parts: Sequence[tuple[Faces, Share]]) -> Faces:
        (taken, self.share), *others = parts
        self.not_taken += [((*self.rolls.since(0), *faces), share) for faces, share in others]
        return taken
