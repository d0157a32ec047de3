"""The one door for chance.

A rule never asks for a bare face. It asks a question with a few outcomes ("5 or more on a d6?"), so that
exact odds can walk the outcomes of the very code that plays the game.
"""

import random
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from des.core.errors import InputError

Outcome = TypeVar("Outcome", bound=Hashable)


class Die(NamedTuple):
    name: str
    faces: range


D6 = Die("d6", range(1, 7))
D100 = Die("d100", range(100))


class Dice:
    """Plays the table's dice first, in order, and leaves the rest to a subclass."""

    seed: int | None = None

    def __init__(self, script: Sequence[int] = ()) -> None:
        self.script = script
        self.rolls: list[int] = []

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
            self.rolls.extend(self._choose_many(die, left, hits_on, why))
        faces = tuple(self.rolls[first:])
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

    def _choose_many(self, die: Die, throws: int, hits_on: range, why: str) -> list[int]:
        return [self._choose(die, hits_on.__contains__, why) for _ in range(throws)]


class RandomDice(Dice):
    """Seeded dice. They use `Random.random` alone, the one stream that Python promises not to change."""

    def __init__(self, seed: int, script: Sequence[int] = ()) -> None:
        super().__init__(script)
        self.seed = seed
        self._random = random.Random(seed).random

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        # random() is a whole number of 2**-53, so this stays in whole numbers.
        return die.faces[int(self._random() * 2**53) * len(die.faces) >> 53]


class AskedDice(Dice):
    """Dice that somebody rolls at the table, when asked."""

    def __init__(self, ask: Callable[[Die, str], int]) -> None:
        super().__init__()
        self._ask = ask

    def _choose(self, die: Die, outcome_of: Callable[[int], Hashable], why: str) -> int:
        return self._ask(die, why)


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return random.SystemRandom().randrange(10**9)
