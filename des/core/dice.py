"""The one door for chance.

A rule never asks for a bare face. It asks a question with a few outcomes ("5 or more on a d6?"), so that
exact odds can walk the outcomes of the very code that plays the game.
"""

import random
from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from numbers import Integral
from typing import NamedTuple, NoReturn, Self, TypeVar

from des.core.errors import InputError
from des.core.history import History
from des.core.words import counted, shown

Outcome = TypeVar("Outcome", bound=Hashable)


class Die(NamedTuple):
    name: str
    faces: range


D6 = Die("d6", range(1, 7))
D100 = Die("d100", range(100))


class DieRequest(NamedTuple):
    """A die to roll at the table: its name, its faces, and what it decides."""

    die: str
    faces: range
    why: str

    def __str__(self) -> str:
        return f"{self.why}. Roll a {self.die} ({self.faces[0]} to {self.faces[-1]})"

    def checked(self, face: object, what: str) -> int:
        if isinstance(face, bool) or not isinstance(face, Integral) or int(face) not in self.faces:
            raise InputError(f"{what} {shown(face)}, which is no face. {self}.")
        return int(face)


class DieNeeded(Exception):
    """Play has come to a roll that the table has yet to make. The argument is its `DieRequest`."""


class Dice:
    """Plays the table's dice first, in order, and leaves the rest to a subclass.

    `drawn` is how many of the script came from the seed before the game was saved.
    """

    seed: int | None = None

    def __init__(self, script: Sequence[int] = (), drawn: int = 0) -> None:
        self.script, self.drawn = script, drawn
        self.rolls: History[int] = History()

    def copy(self, rolls: int | None = None) -> Self:
        """These dice as they are, or as they were after so many rolls."""
        other = copy(self)
        other.rolls = self.rolls.copy(rolls)
        return other

    def roll(self, die: Die, outcome_of: Callable[[int], Outcome], why: str) -> tuple[Outcome, int]:
        """One die: its outcome, and its face. Only the outcome may steer play; the face is for the log."""
        face = self._scripted(die, why) if self._in_script else self._choose(die, outcome_of, why)
        self.rolls.append(face)
        return outcome_of(face), face

    def throw(self, die: Die, throws: int, hits_on: range, why: str) -> tuple[int, tuple[int, ...]]:
        """Many dice as one question: how many hit, and their faces for the log."""
        first = len(self.rolls)
        while self._in_script and len(self.rolls) - first < throws:
            self.rolls.append(self._scripted(die, why))
        if left := throws - (len(self.rolls) - first):
            for face in self._choose_many(die, left, hits_on, why):
                self.rolls.append(face)
        faces = tuple(self.rolls.since(first))
        return sum(map(hits_on.__contains__, faces)), faces

    @property
    def _in_script(self) -> bool:
        return len(self.rolls) < len(self.script)

    def _scripted(self, die: Die, why: str) -> int:
        face = self.script[len(self.rolls)]
        if face not in die.faces:
            raise InputError(
                f"die {len(self.rolls) + 1} of the list is {face}, but that roll is a {die.name} ({why}). "
                f"Give {die.faces[0]} to {die.faces[-1]}."
            )
        return face

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        raise NotImplementedError

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> Iterable[int]:
        return (self._choose(die, hits_on.__contains__, why) for _ in range(throws))


class RandomDice(Dice):
    """Seeded dice. They use `Random.random` alone, the one stream that Python promises not to change."""

    def __init__(self, seed: int, script: Sequence[int] = (), drawn: int = 0) -> None:
        super().__init__(script, drawn)
        self.seed = seed
        # Copies share the stream so far, and each finds its place in it by its own count of rolls.
        self._random, self._stream = random.Random(seed), list[float]()

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        place, stream = len(self.rolls) + self.drawn - len(self.script), self._stream
        while len(stream) <= place:
            stream.append(self._random.random())
        # random() is a whole number of 2**-53, so this stays in whole numbers.
        return die.faces[int(stream[place] * 2**53) * len(die.faces) >> 53]


class AskedDice(Dice):
    """Dice that somebody rolls at the table, when asked."""

    def __init__(self, ask: Callable[[DieRequest], int], script: Sequence[int] = (), drawn: int = 0) -> None:
        super().__init__(script, drawn)
        self._ask = ask

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        request = DieRequest(*die, why)
        return request.checked(self._ask(request), "dice: the function returned")


class TypedDice(Dice):
    """The dice that the table has typed so far. Play stops at the first roll past them."""

    def _choose(self, die: Die, outcome_of: object, why: str) -> NoReturn:
        raise DieNeeded(DieRequest(*die, why))

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> NoReturn:
        self._choose(die, None, f"{why}: {counted(throws, 'die', 'dice')} to go")


class LowestDice(Dice):
    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        return die.faces[0]


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return random.SystemRandom().randrange(10**9)
