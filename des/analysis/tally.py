"""A question about a scenario, and the running count of its answers over many games."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from attrs import define, field

from des.analysis.chance import Chance, Ending, Odds
from des.analysis.paths import NoSuchPath, NotInThisGame, read_path
from des.core.clock import Moment
from des.core.dice import Dice
from des.core.errors import InputError
from des.core.log import Log
from des.core.scenario import Scenario
from des.core.words import counted, fold_key
from des.game import play

OUTCOME = "outcome"
_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40}|/[1-9][0-9]{0,39})?")


class Question(NamedTuple):
    """What is the value at the path `of`, when this scenario has been played?"""

    scenario: Scenario
    of: str
    # Whether it is an answer, and no error, that none of the games has the path.
    may_lack: bool = False

    @property
    def key(self) -> str:
        """The result's key that the path starts with."""
        return fold_key(self.of.partition(".")[0].strip("\"'"))


@define
class Tally:
    """Weights by value and last turn. A trial weighs 1, and a leaf of the dice tree weighs its chance."""

    games: int = 0
    weights: dict[tuple[str, int], Fraction | int] = field(factory=dict)
    soonest: dict[str, Moment] = field(factory=dict)
    # How the games of a chase ended, and the earliest that any play could catch.
    endings: set[Ending] = field(factory=set)
    earliest: Moment | None = None
    rolled: bool = False
    # Whether any game had the path, and what one that lacked it said.
    found: bool = False
    lack: str = ""

    def play(self, question: Question, dice: Dice) -> tuple[str, int]:
        """Play one game, and give the key for `weigh`. A game that lacks the path has the value null."""
        played = play(question.scenario, dice, Log(record=False))
        result = played.to_dict()
        try:
            value = value_text(read_path(result, question.of))
            self.found = True
        except NotInThisGame as lack:
            value, self.lack = value_text(None), self.lack or str(lack)
        except NoSuchPath as error:
            raise InputError(f"--of: {error}") from None
        self.games += 1
        self.rolled |= bool(played.rolls)
        self._note(value, end := Moment(played.turn, result[played._impulse_word]))
        if chase := result.get("chase"):
            earliest = chase["earliest"] and Moment(**chase["earliest"])
            uncaught: Ending = "missed" if earliest and earliest <= end else "out of reach"
            self._note_chase({"caught" if played.outcome == "caught" else uncaught}, earliest)
        return value, played.turn

    def weigh(self, key: tuple[str, int], weight: Fraction | int) -> None:
        self.weights[key] = self.weights.get(key, 0) + weight

    def _note(self, value: str, end: Moment) -> None:
        self.soonest[value] = min(self.soonest.get(value, end), end)

    def _note_chase(self, endings: set[Ending], earliest: Moment | None) -> None:
        self.endings |= endings
        self.earliest = min(filter(None, (self.earliest, earliest)), default=None)

    def add(self, other: "Tally") -> None:
        """Take in another worker's count. The sum is the same in any order."""
        self.games += other.games
        self._note_chase(other.endings, other.earliest)
        self.rolled |= other.rolled
        self.found |= other.found
        self.lack = self.lack or other.lack
        for key, weight in other.weights.items():
            self.weigh(key, weight)
        for value, end in other.soonest.items():
            self._note(value, end)

    def check_path(self, question: Question) -> None:
        if not self.found and not question.may_lack:
            raise InputError(f"--of: in the {counted(self.games, 'game')} played, {self.lack}")

    def odds(self, question: Question, seed: int | None = None) -> Odds:
        """The finished count: of trials from this seed, or with none, of a whole tree."""

        def chance(weight: Fraction | int) -> Chance:
            return Chance.known(Fraction(weight)) if seed is None else Chance.sampled(int(weight), self.games)

        turns: dict[str, dict[int, Fraction | int]] = defaultdict(dict)
        for (value, turn), weight in sorted(self.weights.items()):
            turns[value][turn] = weight
        values = sorted(turns, key=value_order)
        return Odds(
            title=question.scenario.title,
            of=question.of,
            method="exact" if seed is None else "sampled",
            outcomes={value: chance(sum(turns[value].values())) for value in values},
            by_turn={value: {turn: chance(w) for turn, w in turns[value].items()} for value in values},
            trials=None if seed is None else self.games,
            seed=seed,
            games=self.games,
            soonest=self.soonest,
            endings=frozenset(self.endings),
            earliest=self.earliest,
            own_dice=len(question.scenario.dice) if self.rolled else 0,
            lack="" if self.found else self.lack,
        )


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def number_in(text: str) -> Fraction | None:
    """The number that a value's text spells, if it does. A result holds a fraction as text."""
    return Fraction(text) if _NUMBER.fullmatch(text) else None


def value_order(text: str) -> tuple[Any, ...]:
    """Numbers by size, then lists entry by entry, then words, and null last."""
    if (number := number_in(text)) is not None:
        return 0, number, text
    if text.startswith(("[", "{")):
        try:
            entries = json.loads(text)
        except ValueError:
            return 2, text.casefold(), text
        entries = entries.values() if isinstance(entries, Mapping) else entries
        return 1, [value_order(value_text(entry)) for entry in entries], text
    return (3,) if text == "null" else (2, text.casefold(), text)
