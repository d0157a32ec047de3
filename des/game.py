"""A game of any kind, which can be stepped, steered, taken back, copied and saved."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, Self

import simpy
from attrs import evolve, has

from des.core import limits, waits
from des.core.clock import Moment, Until
from des.core.dice import AskedDice, Dice, DieRequest, RandomDice, TypedDice, fresh_seed
from des.core.engine import Engine
from des.core.errors import IllegalMove, InputError, ScenarioError
from des.core.forms import InvalidValue, Time
from des.core.log import Log
from des.core.orders import LegalOrders
from des.core.result import Result
from des.core.scenario import Scenario, checked_scenario
from des.core.tables import unchecked, with_keys
from des.core.timeline import Timeline
from des.core.words import cut, fold_name, listed, shown
from des.files.kinds import KINDS

DiceGiven = Iterable[int] | Callable[[DieRequest], int] | Literal["ask"] | None
Pilots = Mapping[str, Callable[[Any], Any]]
# The keys of a scenario that say how a game of it goes, and not what is played.
_NO_HISTORY: dict[str, Any] = {
    "seed": None,
    "dice": (),
    "drawn": 0,
    "played": None,
    "orders": (),
    "play": None,
}
# A count of impulses that no game comes to.
TO_THE_END = 10**9


class Game(Timeline):
    """A scenario in play. A saved game starts where it was left.

    `seed` and a list of `dice` replace the scenario's own. With no seed at all, the game picks one.
    `dice` may instead be a function: it gets each roll's `die`, `faces` and `why`, and returns the face.
    With `dice="ask"`, play stops at each roll: `awaited` says which, and `roll` gives its face.
    With `record=False` results have no events, and come sooner.
    `pilots` gives ships, by name, functions that fly them in place of any pilot of their own.
    With `env` the processes run in that SimPy environment, where one unit of time is one impulse.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int | None = None,
        dice: DiceGiven = None,
        record: bool = True,
        pilots: Pilots | None = None,
        env: simpy.Environment | None = None,
    ) -> None:
        if not (env is None or isinstance(env, simpy.Environment)):
            raise InputError(f"env: {shown(env)} is not a simpy.Environment. Give one, or leave it out.")
        if env is not None and _asks(dice):
            raise InputError("dice: your environment cannot wait for a die. Give a function instead.")
        scenario = with_dice(with_pilots(checked_scenario(scenario), pilots), seed, dice)
        self._open(KINDS[scenario.kind]().engine, scenario, dice_for(scenario, dice), Log(record=record))
        self._resume(scenario.play)
        self._engine.use_pilots(dict(pilots or {}))
        self._await_again()
        if env is not None:
            # A saved game's past has been played apart, so that it takes none of the caller's time.
            self._restart(self._checkpoint(), len(self._engine.orders), env=env)

    def __repr__(self) -> str:
        return f"<Game: a {self._engine.scenario.kind} at {self._engine.state.now}>"

    @property
    def now(self) -> Moment:
        """The last (turn, impulse) played. Before any play it is (1, 0)."""
        return self._moment_of(self._engine.state.clock.played) or Moment(1, 0)

    @property
    def over(self) -> bool:
        return self._engine.is_over and not self.awaited

    @property
    def position(self) -> Hashable:
        """Games with equal positions, given the same orders and dice from here on, have the same future."""
        played, position, *_ = self.engine.snapshot()
        return with_keys(self._engine.scenario, title="", expect=None, **_NO_HISTORY), played, position

    @property
    def scenario(self) -> Scenario:
        """The game so far as a scenario, for `des.save`: its orders, its dice, its seed and `played`."""
        scenario, record = self._engine.scenario, self._record()
        # What was expected of the whole game need not hold for one way that it went.
        is_same = record["orders"] == scenario.orders and record["played"] == scenario.played
        if not (record["played"] or self.asks_for_dice):
            record["play"] = None
        return self._with(record | {"expect": scenario.expect if is_same else None})

    def with_history(self, **play: Any) -> Scenario:
        """As `scenario`, but with what undo and redo need, the `[expect]`, and these keys of `[play]`."""
        record = self._record()
        return self._with(record | {"play": with_keys(record["play"], **self._marks(), **play)})

    def _with(self, keys: Mapping[str, Any]) -> Scenario:
        scenario: Scenario = self._engine.scenario
        return with_keys(scenario, **{key: unchecked(value) for key, value in keys.items()})

    def result(self) -> Result:
        """The game so far."""
        return self.engine.result(self._with_orders_given(), halted=False)

    def halted_result(self) -> Result:
        """The same, told as a game that was stopped here and may go on."""
        return self.engine.result(self._with_orders_given(), halted=True)

    def step(self) -> None:
        """Play one impulse."""
        self._check_no_die_awaited()
        if self.over:
            raise IllegalMove(f"the game ended at {self.now}, so there is no impulse to play. Try undo().")
        self.advance(self._engine.state.clock.played + 1)

    def run(self, until: tuple[int, int] | int | str | None = None) -> Result:
        """Play through a (turn, impulse), or through a whole turn, or else to the end."""
        self._check_no_die_awaited()
        if until is None:
            if not self.over:
                self.advance(TO_THE_END, "over")
            return self.result()
        try:
            moment = Time(self._engine.impulses_per_turn).parse(until)
        except InvalidValue as error:
            raise InputError("until: {}. {}".format(*error.args)) from None
        if moment <= self.now:
            raise IllegalMove(f"until: {moment} has been played. Give a time after {self.now}.")
        if self._engine.state.clock.end is None:
            self.advance(self._tick_of(moment))
        return self.halted_result()

    @property
    def ended(self) -> simpy.Event:
        """For a process of the caller's own to yield. Its value is the result."""
        return waits.first_found(self._engine.state.clock, lambda: self.result() if self.over else None)

    def wait_for(self, name: str, **facts: Any) -> simpy.Event:
        """The same, for the next event with this name and these facts. It comes after its impulse."""
        return waits.next_event(self._engine, name, facts)

    def legal_orders(self, ship: str) -> LegalOrders:
        """What the ship may be ordered to do in the next impulse, if no roll fails before it acts."""
        return self.engine.legal_orders(ship)

    def give(self, order: Any) -> None:
        """Add an order, or a dict of its keys, for a time still to come. Play judges whether it is legal."""
        self.give_all([order])

    def give_all(self, orders: Sequence[Any], *, answers: bool = False) -> None:
        """Give all of some orders as one command, or none. With `answers`, one more ship has `answered`."""
        self._give(self.checked_orders(orders), answers=answers)

    def checked_orders(self, orders: Sequence[Any]) -> list[Any]:
        """Orders or dicts as `give_all` would take them. This raises if it would not."""
        engine, now = self.engine, self.now
        self._check_no_die_awaited()
        if any(has(type(order)) and not isinstance(order, engine.order_type) for order in orders):
            raise InputError(f"that is not an order of a {engine.scenario.kind}. Give a dict of its keys.")
        try:
            orders = evolve(engine.scenario, **_NO_HISTORY | {"orders": orders}).orders
        except ScenarioError as error:
            raise ScenarioError(
                evolve(each, path=("order", *each.path[2:])) for each in error.problems
            ) from None
        for read_at in map(engine.time_of, orders):
            if read_at <= now:
                raise IllegalMove(f"the order is for {read_at}, which has been played. Give one after {now}.")
        if engine.state.clock.end is not None:
            raise IllegalMove(f"the game ended at {now}, so it takes no more orders. Try undo().")
        if len(engine.orders) + len(orders) > limits.ORDERS:
            raise IllegalMove(f"the game has its limit of {limits.ORDERS:,} orders. Start another.")
        return [with_keys(order, given=now if now.impulse or order.given else None) for order in orders]

    @property
    def orders_to_come(self) -> list[Any]:
        """The orders that have yet to be carried out, the soonest first."""
        engine = self.engine
        to_come = engine.orders_to_come() if engine.state.clock.end is None else ()
        return sorted((filed.order for filed in to_come), key=engine.time_of)

    def cancel(self, *orders: Any) -> None:
        """Withdraw some of `orders_to_come`, as one command."""
        self._check_no_die_awaited()
        if not set(orders) <= set(self.orders_to_come):
            raise IllegalMove("that is not one of orders_to_come, so it cannot be cancelled.")
        self._cancel([filed.number for filed in self._engine.orders_to_come() if filed.order in orders])

    def known_to(self, side: str | None) -> "Game":
        """A copy that is built from only what a side may know. The game master, who is None, knows it all.

        All that a side is told comes from this, so that a secret is kept or lost in one place.
        """
        if side is None:
            return self
        known = _of_engine(self.engine.known_to(side))
        if self._engine.has_secret_events:
            known.awaited = self.awaited and self.awaited._replace(why="For the game master")
        else:
            known.awaited, known._before_roll = self.awaited, self._before_roll
        return known

    def trial(self) -> "Game":
        """A copy to look ahead with. It has no past, and its dice always show the lowest face."""
        return _of_engine(self.engine.trial())

    def copy(self) -> Self:
        """An independent game with the same past and the same future, in an environment of its own."""
        other = object.__new__(type(self))
        other.__setstate__(self.__getstate__())
        return other

    def _check_no_die_awaited(self) -> None:
        if self.awaited:
            raise IllegalMove(f"a die is awaited. Give it with roll(), or undo(). {self.awaited}.")

    def _with_orders_given(self) -> Scenario:
        scenario: Scenario = self._engine.scenario
        orders = self._engine.orders.orders()
        return scenario if orders == self._engine.scenario.orders else self._with({"orders": orders})


def _of_engine(engine: Engine) -> Game:
    game = object.__new__(Game)
    game._take(engine)
    return game


def run(
    scenario: Scenario,
    *,
    seed: int | None = None,
    dice: DiceGiven = None,
    record: bool = True,
    pilots: Pilots | None = None,
) -> Result:
    """Play the scenario to its end. The arguments are those of `Game`."""
    return Game(scenario, seed=seed, dice=dice, record=record, pilots=pilots).run()


def with_pilots(scenario: Scenario, pilots: Pilots | None) -> Scenario:
    """The scenario with no pilot of its own on a ship that a user's flies. A saved game names those ships."""
    unflown, given = _without_own_pilots(scenario, pilots), {fold_name(name) for name in pilots or ()}
    flown = scenario.play.users_pilots if scenario.play else ()
    if (missing := [name for name in flown if fold_name(name) not in given]) and not _past_of(scenario).over:
        raise InputError(
            f"{listed(missing)} had a pilot of your own, whose code is not saved. Give it again, as in "
            f"--pilot {shown(missing[0] + '=FILE.py:NAME')}. "
            'To go on without it: --set "play.users_pilots=[]".'
        )
    return unflown


def _without_own_pilots(scenario: Scenario, pilots: Pilots | None) -> Scenario:
    if not (pilots is None or (isinstance(pilots, Mapping) and all(map(callable, pilots.values())))):
        raise InputError('pilots: give each ship a function, as in {"Hound": zigzag}.')
    if not pilots:
        return scenario
    return (with_play(scenario) if scenario.played else scenario)._without_pilots(pilots)


def with_play(scenario: Scenario, **keys: Any) -> Scenario:
    """The scenario with these keys in its `[play]`. A past that has no record yet is flown to make one."""
    play = scenario.play or (scenario.played and _past_of(scenario).scenario.play)
    return with_keys(scenario, play=with_keys(play or KINDS[scenario.kind]().engine.play_type(), **keys))


def _asks(dice: DiceGiven) -> bool:
    return isinstance(dice, str) and dice == "ask"


def with_dice(scenario: Scenario, seed: int | None, dice: DiceGiven) -> Scenario:
    """The scenario with another seed or other dice. Neither may change the past of a saved game."""
    if _asks(dice):
        # The seed is for whatever plays the game on without asking, such as `des check`.
        seed = fresh_seed() if seed is None and scenario.seed is None else seed
        scenario = scenario if seed is None else with_dice(scenario, seed, None)
        return scenario if scenario.play and scenario.play.asks_for_dice else with_past_only(scenario)
    if seed is None and dice is None:
        return scenario
    if not (dice is None or callable(dice) or isinstance(dice, Iterable)):
        raise InputError(f"dice: {shown(dice)} is neither a list nor a function. Write [3, 6], say.")
    past = with_past_only(scenario)
    if dice is None:
        faces = max(scenario.dice, past.dice, key=len)
    else:
        faces = past.dice if callable(dice) else with_keys(scenario, dice=tuple(dice)).dice
    if faces[: len(past.dice)] != past.dice:
        rolled = cut(",".join(map(str, past.dice)), limits.NAME_CHARACTERS)
        raise InputError(
            f"dice: the game has been played through {scenario.played}. Start the list with {rolled}."
        )
    return with_keys(scenario, seed=scenario.seed if seed is None else seed, dice=faces, drawn=past.drawn)


def with_past_only(scenario: Scenario) -> Scenario:
    """The scenario with just the dice that it has rolled, as far as its own dice and seed settle those."""
    if scenario.played is None:
        return with_keys(scenario, dice=()) if scenario.dice else scenario
    game = _past_of(scenario)
    rolls = tuple(game.engine.state.dice.rolls.since(0))
    if scenario.seed is None:
        return with_keys(scenario, dice=rolls[: len(scenario.dice)])
    return with_keys(scenario, dice=rolls[: limits.DICE], drawn=game.scenario.drawn)


def _past_of(scenario: Scenario) -> Game:
    game = start(scenario, dice_for(scenario), Log(record=False))
    game._resume(None)
    return game


def dice_for(scenario: Scenario, given: DiceGiven = None) -> Dice:
    if _asks(given):
        return TypedDice(scenario.dice, scenario.drawn)
    if callable(given):
        return AskedDice(given, scenario.dice, scenario.drawn)
    return RandomDice(fresh_seed() if scenario.seed is None else scenario.seed, scenario.dice, scenario.drawn)


def start(
    scenario: Scenario, dice: Dice, log: Log, *, every_impulse: bool = False, pilots: Pilots | None = None
) -> Game:
    """A game at its very start, with any dice and any log: for odds, checks, replays and commands."""
    game = object.__new__(Game)
    game._open(KINDS[scenario.kind]().engine, _without_own_pilots(scenario, pilots), dice, log)
    game._engine.state.every_impulse = every_impulse
    if pilots:
        # Their orders for the past are in the scenario already.
        game._resume(None)
    game._engine.use_pilots(dict(pilots or {}))
    return game


def play(
    scenario: Scenario, dice: Dice, log: Log, until: Until | None = None, *, every_impulse: bool = False
) -> Result:
    game = start(scenario, dice, log, every_impulse=every_impulse)
    return game.run(until and until.time)
