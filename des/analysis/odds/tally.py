"""A question about a scenario, and the running count of its answers over many games."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from attrs import define, field, frozen

from des.analysis.odds.chance import OUTCOME, Chance, Ending, Odds, first_of_each
from des.analysis.odds.forks import Share
from des.analysis.odds.paths import NoSuchPath, NotInThisGame, read_path
from des.core.clock import Moment, Slot
from des.core.dice import Dice, LowestDice
from des.core.engine import Engine, Snapshot
from des.core.errors import InputError
from des.core.events import Event, Refused
from des.core.log import Log
from des.core.orders import OrderBook
from des.core.result import Result
from des.core.scenario import Scenario
from des.core.words import counted, fold_key
from des.files.kinds import KINDS
from des.flight.questions.chase import Flying, flying_of
from des.flight.result import FlightResult
from des.flight.scenario import Flight
from des.game import Pilots

_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40}|/[1-9][0-9]{0,39})?")


class _RefusalsOnly(Log):
    def __init__(self) -> None:
        super().__init__(record=False)
        self.refusals: list[Refused] = []

    def add(self, slot: Slot, event: Event) -> None:
        if type(event) is Refused:
            self.refusals.append(event)


@frozen(slots=False)
class Question:
    """What is the value at the path `of`, when this scenario has been played?"""

    scenario: Scenario
    of: str
    # Whether it is an answer, and no error, that none of the games has the path.
    may_lack: bool = False
    pilots: Pilots | None = None

    @cached_property
    def key(self) -> str:
        """The result's key that the path starts with."""
        return fold_key(self.of.partition(".")[0].strip("\"'"))

    @cached_property
    def counts_winners(self) -> bool:
        return self.key == OUTCOME and KINDS[self.scenario.kind]().outcome_hides_winner(self.scenario)

    @property
    def flying(self) -> Flying:
        return flying_of(self.scenario, self.pilots or ()) if isinstance(self.scenario, Flight) else Flying()

    @property
    def needs_whole_games(self) -> bool:
        """A snapshot holds neither the dice so far, nor what a user's pilot may remember."""
        return self.key == "rolls" or bool(self.pilots)

    def merge_key(self, snapshot: Snapshot) -> Hashable:
        """Games that agree in this, and in the value so far, end alike."""
        return self._merge_key(snapshot.position)

    @cached_property
    def _merge_key(self) -> Callable[[Any], Hashable]:
        # A hex's row is no running total by itself, since every other column sits lower.
        asks_for_a_row = re.search(r"\bat\b\W", self.of, re.IGNORECASE)
        return (Engine if asks_for_a_row else KINDS[self.scenario.kind]().engine).merge_key(self.scenario)

    def engine(self, dice: Dice, snapshot: Snapshot | None = None) -> Engine:
        """An unrecorded game, at a snapshot or at its start."""
        engine = self._new_engine(dice, _RefusalsOnly(), self._orders, snapshot)
        if self.pilots:
            # Their orders for a saved game's past are in the scenario already.
            if played := self.scenario.played:
                engine.state.clock.run_through(played.tick(engine.impulses_per_turn))
            engine.use_pilots(self.pilots)
        return engine

    @cached_property
    def _orders(self) -> OrderBook:
        """Filing them is slow, and every game starts with the same."""
        return self._new_engine(LowestDice(), Log(record=False)).orders

    def _new_engine(self, *arguments: Any) -> Engine:
        return KINDS[self.scenario.kind]().engine(self.scenario, *arguments)


@define
class Tally:
    """Weights by value and turn. A trial weighs 1, and a branch of the dice weighs its chance."""

    games: int = 0
    # Games that had merged end as one.
    ends: int = 0
    weights: dict[tuple[str, int], Fraction | int] = field(factory=dict)
    winners: dict[str, Fraction | int] = field(factory=dict)
    # Of the games that had a catch, by their outcome.
    catches: dict[str, Fraction | int] = field(factory=dict)
    refusals: tuple[Refused, ...] = ()
    # Each trial's value and turn. `add` leaves these out, so that memory does not grow with the trials.
    by_seed: dict[int | None, tuple[str, int]] = field(factory=dict)
    soonest: dict[str, Moment] = field(factory=dict)
    # How the games of a chase ended, and the earliest that any play could catch.
    endings: set[Ending] = field(factory=set)
    earliest: Moment | None = None
    # The most dice that were rolled in one stretch of play.
    most_dice: int = 0
    # Whether any game had the path, and what one that lacked it said.
    found: bool = False
    lack: str = ""

    def count(self, question: Question, engine: Engine, share: Share) -> None:
        """Count games that ended as this one has. One that lacks the path has the value null."""
        played = engine.result(question.scenario, halted=False)
        result = played.to_dict()
        try:
            value = value_text(read_path(result, question.of))
            self.found = True
        except NotInThisGame as lack:
            value, self.lack = value_text(None), self.lack or str(lack)
        except NoSuchPath as error:
            raise InputError(f"--of: {error}") from None
        self.games += share.games
        self.ends += 1
        self.note_play(engine)
        end = Moment(played.turn, result[played._impulse_word])
        time = time_of_outcome(played) if question.key == OUTCOME else end
        _add(self.weights, {(value, time.turn): share.weight})
        if question.counts_winners:
            _add(self.winners, {value_text(result["winner"]): share.weight})
        self.by_seed |= dict.fromkeys(share.seeds, (value, time.turn))
        self._note(value, time)
        if chase := result.get("chase"):
            earliest = chase["earliest"] and Moment(**chase["earliest"])
            uncaught: Ending = "missed" if earliest and earliest <= end else "out of reach"
            self._note_chase({"caught" if chase["chaser"] else uncaught}, earliest)
            if chase["caught"] and question.key == OUTCOME:
                _add(self.catches, {value: share.weight})

    def note_play(self, engine: Engine) -> None:
        """Take note of a stretch of play, whether or not its game has ended."""
        assert isinstance(engine.state.log, _RefusalsOnly)
        self._note_play(len(engine.state.dice.rolls), engine.state.log.refusals)

    def _note_play(self, dice: int, refusals: Sequence[Refused]) -> None:
        self.most_dice = max(self.most_dice, dice)
        if refusals:
            self.refusals = first_of_each([*self.refusals, *refusals])

    def _note(self, value: str, end: Moment) -> None:
        self.soonest[value] = min(self.soonest.get(value, end), end)

    def _note_chase(self, endings: set[Ending], earliest: Moment | None) -> None:
        self.endings |= endings
        self.earliest = min(filter(None, (self.earliest, earliest)), default=None)

    def add(self, other: "Tally") -> None:
        """Take in another worker's count. The sum is the same in any order."""
        self.games += other.games
        self.ends += other.ends
        self._note_chase(other.endings, other.earliest)
        self._note_play(other.most_dice, other.refusals)
        self.found |= other.found
        self.lack = self.lack or other.lack
        _add(self.weights, other.weights)
        _add(self.winners, other.winners)
        _add(self.catches, other.catches)
        for value, end in other.soonest.items():
            self._note(value, end)

    def check_path(self, question: Question) -> None:
        if not self.found and not question.may_lack:
            raise InputError(f"--of: in the {counted(self.ends, 'game')} played, {self.lack}")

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
            winners={side: chance(self.winners[side]) for side in sorted(self.winners, key=value_order)},
            catch=chance(sum(self.catches.values())) if self.catches.keys() - {"caught"} else None,
            refusals=self.refusals,
            flying=question.flying,
            games=self.games,
            ends=self.ends if seed is None else self.games,
            soonest=self.soonest,
            endings=frozenset(self.endings),
            earliest=self.earliest,
            own_dice=len(question.scenario.dice) if self.most_dice else 0,
            lack="" if self.found else self.lack,
        )


def _add(weights: dict[Any, Fraction | int], more: Mapping[Any, Fraction | int]) -> None:
    for key, weight in more.items():
        weights[key] = weights.get(key, 0) + weight


def time_of_outcome(result: Result) -> Moment:
    """When play ended. But a catch is dated by when it was made, even if play went on."""
    chase = result.chase if isinstance(result, FlightResult) and result.outcome == "caught" else None
    return (chase and chase.caught_at) or Moment(result.turn, getattr(result, result._impulse_word))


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
