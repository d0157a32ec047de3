"""A game of any kind, which can be stepped, steered, taken back, copied and saved."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, Self

import simpy
from attrs import evolve, has

from des.core import limits
from des.core.clock import Moment, Until
from des.core.dice import AskedDice, Dice, DieRequest, RandomDice, fresh_seed
from des.core.engine import Engine, Snapshot
from des.core.errors import InputError, ScenarioError
from des.core.forms import InvalidValue, Time
from des.core.history import History
from des.core.log import Log
from des.core.orders import LegalOrders, OrderBook
from des.core.result import Result
from des.core.scenario import Scenario, checked_scenario
from des.core.tables import unchecked, with_keys
from des.core.words import cut, shown
from des.files.kinds import KINDS

DiceGiven = Iterable[int] | Callable[[DieRequest], int] | None
Pilots = Mapping[str, Callable[[Any], Any]]
# The keys of a scenario that say how a game of it goes, and not what is played.
_HISTORY_KEYS: dict[str, Any] = {
    "seed": None,
    "dice": (),
    "drawn": 0,
    "played": None,
    "orders": (),
    "play": None,
}


class _Mark(NamedTuple):
    """What `undo` goes back to. An order changes no state, so its mark needs no snapshot."""

    snapshot: Snapshot | None
    orders: int
    rolls: int
    events: int
    flown: int


class Game:
    """A scenario in play. A saved game starts where it was left.

    `seed` and a list of `dice` replace the scenario's own. With no seed at all, the game picks one.
    `dice` may instead be a function: it gets each roll's `die`, `faces` and `why`, and returns the face.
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
        scenario = with_dice(with_pilots(checked_scenario(scenario), pilots), seed, dice)
        rolled = AskedDice(dice, scenario.dice) if callable(dice) else dice_for(scenario)
        self._begin(scenario, rolled, Log(record=record))
        if scenario.played:
            self._engine.state.clock.run_through(scenario.played.tick(self._engine.impulses_per_turn))
        self._engine.use_pilots(dict(pilots or {}))
        if env is not None:
            # A saved game's past has been played apart, so that it takes none of the caller's time.
            self._restore(self._mark(), env)

    def _begin(self, scenario: Scenario, dice: Dice, log: Log) -> None:
        self._engine = KINDS[scenario.kind]().engine(scenario, dice, log)
        self._marks: History[_Mark] = History()

    def __repr__(self) -> str:
        return f"<Game: a {self._engine.scenario.kind} at {self._engine.state.now}>"

    @property
    def now(self) -> Moment:
        """The last (turn, impulse) played. Before any play it is (1, 0)."""
        return self._paused().state.now

    @property
    def over(self) -> bool:
        return self._engine.is_over

    @property
    def position(self) -> Hashable:
        """Games with equal positions, given the same orders and dice from here on, have the same future."""
        played, position, *_ = self._paused().snapshot()
        return with_keys(self._engine.scenario, title="", expect=None, **_HISTORY_KEYS), played, position

    @property
    def scenario(self) -> Scenario:
        """The game so far as a scenario, for `des.save`: its orders, its dice, its seed and `played`."""
        scenario, history = self._engine.scenario, self._history()
        # What was expected of the whole game need not hold for one way that it went.
        is_same = len(history["orders"]) == len(scenario.orders) and history["played"] == scenario.played
        play = self._engine.play_type(flown=unchecked(tuple(self._engine.state.log.flown.since(0))))
        play_or_none = play if history["played"] else None
        saved: Scenario = with_keys(
            scenario, **history, play=play_or_none, expect=scenario.expect if is_same else None
        )
        return saved

    def _history(self) -> dict[str, Any]:
        """The keys of `scenario` that change in play. They are not checked again, so this is quick."""
        scenario, dice = self._engine.scenario, self._paused().state.dice
        added = [] if len(dice.rolls) > limits.DICE else dice.rolls.since(len(dice.script))
        return {
            "seed": scenario.seed if dice.seed is None else dice.seed,
            "dice": (*dice.script, *added),
            "drawn": scenario.drawn + (0 if dice.seed is None else len(added)),
            "played": self.now if self.now.impulse else None,
            "orders": self._engine.orders.orders(),
        }

    def result(self) -> Result:
        """The game so far."""
        return self._paused().result(self._with_orders_given(), halted=False)

    def step(self) -> None:
        """Play one impulse."""
        if self.over:
            raise InputError(f"the game ended at {self.now}, so there is no impulse to play. Try undo().")
        self._play(self._engine.state.clock.played + 1)

    def run(self, until: tuple[int, int] | int | str | None = None) -> Result:
        """Play through a (turn, impulse), or through a whole turn, or else to the end."""
        if until is None:
            self._play(None)
            return self.result()
        try:
            moment = Time(self._engine.impulses_per_turn).parse(until)
        except InvalidValue as error:
            raise InputError("until: {}. {}".format(*error.args)) from None
        if moment <= self.now:
            raise InputError(f"until: {moment} has been played. Give a time after {self.now}.")
        self._play(moment.tick(self._engine.impulses_per_turn))
        return self._engine.result(self._with_orders_given(), halted=True)

    def legal_orders(self, ship: str) -> LegalOrders:
        """What the ship may be ordered to do in the next impulse, if no roll fails before it acts."""
        return self._paused().legal_orders(ship)

    def give(self, order: Any) -> None:
        """Add an order, or a dict of its keys, for a time still to come. Play judges whether it is legal."""
        engine, now = self._paused(), self.now
        if has(type(order)) and not isinstance(order, engine.order_type):
            raise InputError(f"that is not an order of a {engine.scenario.kind}. Give a dict of its keys.")
        try:
            (order,) = evolve(engine.scenario, **_HISTORY_KEYS | {"orders": [order]}).orders
        except ScenarioError as error:
            raise ScenarioError(
                evolve(each, path=("order", *each.path[2:])) for each in error.problems
            ) from None
        _, (tick, _) = engine.queue_and_slot(order, 0)
        if tick <= engine.state.clock.played:
            read_at = Moment.of_tick(tick, engine.impulses_per_turn)
            raise InputError(f"the order is for {read_at}, which has been played. Give one for after {now}.")
        if engine.state.clock.end is not None:
            raise InputError(f"the game ended at {now}, so it takes no more orders. Try undo().")
        if len(engine.orders) >= limits.ORDERS:
            raise InputError(f"the game has its limit of {limits.ORDERS:,} orders. Start another.")
        self._marks.append(self._mark(with_snapshot=False))
        engine.give(with_keys(order, given=now if now.impulse else None))

    def undo(self) -> None:
        """Take back the last `give`, `step` or `run`."""
        if self._paused().state.clock.is_shared:
            raise InputError("time cannot go back in your own environment. Undo in a copy() instead.")
        if not self._marks:
            raise InputError("there is nothing to undo.")
        left = len(self._marks) - 1
        self._restore(self._marks.since(left)[0])
        self._marks = self._marks.copy(left)

    def copy(self) -> Self:
        """An independent game with the same past and the same future, in an environment of its own."""
        other = object.__new__(type(self))
        other.__setstate__(self.__getstate__())
        return other

    def __getstate__(self) -> tuple[Any, ...]:
        engine = self._paused()
        # The snapshot comes first, since sleeping ships log their legs as they catch up for it.
        snapshot, dice, log = engine.snapshot(), engine.state.dice.copy(), engine.state.log.copy()
        return (
            type(engine),
            (engine.scenario, dice, log, engine.orders, snapshot),
            self._marks.copy(),
            engine.users_pilots,
        )

    def __setstate__(
        self, state: tuple[type[Engine], tuple[Any, Dice, Log, OrderBook, Snapshot], Any, Any]
    ) -> None:
        engine, arguments, self._marks, pilots = state
        self._engine = engine(*arguments)
        self._engine.use_pilots(pilots)

    def _paused(self) -> Engine:
        """The engine between two impulses, which is the only time that it can be read or changed."""
        clock = self._engine.state.clock
        if clock.has_failed:
            raise InputError(
                "an error stopped the game in your environment, midway through an impulse. Start anew."
            )
        if clock.slot[0] > clock.played:
            raise InputError("the game is in the middle of an impulse. Call this between impulses.")
        clock.pause()
        return self._engine

    def _with_orders_given(self) -> Scenario:
        scenario, orders = self._engine.scenario, self._engine.orders
        given: Scenario = (
            scenario if len(orders) == len(scenario.orders) else with_keys(scenario, orders=orders.orders())
        )
        return given

    def _play(self, tick: int | None) -> None:
        """Play through a tick, or to the end. If the dice raise, the game is left as it was."""
        engine = self._paused()
        clock = engine.state.clock
        if clock.end is not None or (tick is None and self.over):
            return
        if clock.env.active_process:
            raise InputError(
                "the environment is running, and plays the game itself. Yield a timeout instead."
            )
        mark = self._mark()
        try:
            engine.play_to_end() if tick is None else clock.run_through(tick)
        except BaseException:
            if not clock.is_shared:
                self._restore(mark)
            raise
        self._marks.append(mark)

    def _mark(self, *, with_snapshot: bool = True) -> _Mark:
        engine = self._engine
        snapshot = engine.snapshot() if with_snapshot else None
        return _Mark(
            snapshot,
            len(engine.orders),
            len(engine.state.dice.rolls),
            len(engine.state.log),
            len(engine.state.log.flown),
        )

    def _restore(self, mark: _Mark, env: simpy.Environment | None = None) -> None:
        """Start a new engine from the mark, since SimPy's processes cannot be wound back."""
        engine = self._engine
        if mark.snapshot is None:
            mark = self._mark()._replace(orders=mark.orders)
        dice, log = engine.state.dice.copy(mark.rolls), engine.state.log.copy(mark.events, mark.flown)
        orders = engine.orders.first(mark.orders)
        self._engine = type(engine)(engine.scenario, dice, log, orders, mark.snapshot, env)
        self._engine.use_pilots(engine.users_pilots)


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
    """The scenario with no pilot of its own on a ship that a user's flies."""
    if not (pilots is None or (isinstance(pilots, Mapping) and all(map(callable, pilots.values())))):
        raise InputError('pilots: give each ship a function, as in {"Hound": zigzag}.')
    if not pilots:
        return scenario
    unflown = scenario._without_pilots(pilots)
    if scenario.played and unflown != scenario:
        raise InputError(
            "pilots: that would change the past of a saved game, since the ship had its own pilot."
        )
    return unflown


def with_dice(scenario: Scenario, seed: int | None, dice: DiceGiven) -> Scenario:
    """The scenario with another seed or other dice. Neither may change the past of a saved game."""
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
    game = start(scenario, dice_for(scenario), Log(record=False))
    rolls = game.run(scenario.played).rolls
    if scenario.seed is None:
        return with_keys(scenario, dice=rolls[: len(scenario.dice)])
    return with_keys(scenario, dice=rolls[: limits.DICE], drawn=game.scenario.drawn)


def dice_for(scenario: Scenario) -> RandomDice:
    return RandomDice(fresh_seed() if scenario.seed is None else scenario.seed, scenario.dice, scenario.drawn)


def start(
    scenario: Scenario, dice: Dice, log: Log, *, every_impulse: bool = False, pilots: Pilots | None = None
) -> Game:
    """A game at its very start, with any dice and any log: for odds, checks, replays and commands."""
    game = object.__new__(Game)
    game._begin(with_pilots(scenario, pilots), dice, log)
    game._engine.state.every_impulse = every_impulse
    if pilots and scenario.played:
        # Their orders for the past are in the scenario already.
        game.run(scenario.played)
    game._engine.use_pilots(dict(pilots or {}))
    return game


def play(
    scenario: Scenario, dice: Dice, log: Log, until: Until | None = None, *, every_impulse: bool = False
) -> Result:
    game = start(scenario, dice, log, every_impulse=every_impulse)
    return game.run(until and until.time)
