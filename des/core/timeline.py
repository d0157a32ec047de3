"""A game's one history: its commands, the die that it waits for, and undo and redo.

Nothing here waits for input. Play that needs a die from the table stops before that impulse, and tries the
impulse again with each die that is typed. So between any two commands there is a whole game to save.

SimPy's processes cannot be wound back, so to go back is always to start a new engine, in one of three ways:

- `_restart`, from a `_Checkpoint` in this game's own log. This is the quick way to undo.
- `_thaw`, from a `_Frozen` copy of the whole game. This serves for redo, for a copy, and after an error.
- `_reopen`, by playing the record from the start up to a `Mark`. A mark is only counts, and is all that a
  saved file keeps of a command, so this is how commands from before a break are undone and redone.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any, NamedTuple

import simpy
from attrs import evolve

from des.core import limits
from des.core.clock import Moment
from des.core.dice import Dice, DieNeeded, DieRequest, TypedDice
from des.core.engine import Engine, Snapshot
from des.core.errors import IllegalMove, InputError
from des.core.events import Event
from des.core.history import History
from des.core.log import Entry, Log
from des.core.orders import OrderBook
from des.core.play import Mark, Play, Stop, Undone
from des.core.tables import Table, unchecked, with_keys

# Asked after each impulse of a command that stops at news, with the length of the log before that impulse.
IsNews = Callable[[Stop, int], bool]


class _Checkpoint(NamedTuple):
    """What starts an engine again at a mark, with no need to play up to it."""

    snapshot: Snapshot
    rolls: int
    events: int
    flown: int


class _Frozen(NamedTuple):
    """The whole game, as values that play does not change."""

    engine: type[Engine]
    # The engine's scenario, dice, log and orders.
    arguments: tuple[Any, Dice, Log, OrderBook]
    snapshot: Snapshot
    pilots: Mapping[str, Any]
    earlier: History[tuple[Mark, _Checkpoint | None]]
    mark: Mark


class Timeline:
    """`awaited` is the die that play waits for, if there is one."""

    _engine: Engine
    awaited: DieRequest | None
    # What has happened before that roll in its impulse. The log has it only once the impulse is finished.
    _before_roll: Sequence[Entry]
    # The game after each earlier command. Commands read from a saved file have no checkpoint.
    _earlier: History[tuple[Mark, _Checkpoint | None]]
    # The last command. Its counts are filled in by `_mark`.
    _command: Mark
    _undone: tuple[tuple[Undone, _Frozen | None], ...]

    @property
    def engine(self) -> Engine:
        """The engine between two impulses, which is the only time that it can be read or changed."""
        clock = self._engine.state.clock
        if clock.has_failed:
            raise InputError(
                "an error stopped the game in your environment, midway through an impulse. Start anew."
            )
        if clock.is_mid_impulse:
            raise InputError("the game is in the middle of an impulse. Call this between impulses.")
        clock.pause()
        return self._engine

    def events_since(self, seen: int) -> list[Event]:
        """In the order of play, all that has happened but for the first so many events of the log."""
        if self._before_roll:
            entries = [*self.engine.state.log.entries_since(seen), *self._before_roll]
        else:
            entries = self.engine.entries_since(seen)
        return [event for _, event in sorted(entries, key=itemgetter(0))]

    @property
    def asks_for_dice(self) -> bool:
        return isinstance(self._engine.state.dice, TypedDice)

    @property
    def answered(self) -> int:
        """A battle asks its ships for their orders one by one. This many have answered."""
        return self._command.answered

    def advance(self, goal: int, stop: Stop = "never", is_news: IsNews | None = None) -> None:
        """Play until so many impulses have been played. If a die is awaited, its command gets this goal."""
        clock = self._engine.state.clock
        if clock.env.active_process and not clock.is_mid_impulse:
            raise IllegalMove(
                "the environment is running, and plays the game itself. Yield a timeout instead."
            )
        if clock.is_mid_impulse and not clock.env.active_process:
            # The caller's `env.run(until=event)` stopped there.
            clock.run_through(clock.slot[0])
        if self.awaited:
            if self._command.goal:
                self._command = with_keys(self._command, goal=goal, stop=stop)
            return
        with self.all_or_nothing() as before:
            self._begin_command(before.snapshot, goal=goal, stop=stop)
            self._carry_on(is_news)

    def roll(self, face: int, is_news: IsNews | None = None) -> None:
        """Give the die that is awaited. The command that needed it goes on."""
        if not (die := self.awaited):
            raise IllegalMove("no roll is waiting for a die.")
        if len(script := self._engine.state.dice.script) >= limits.DICE:
            raise IllegalMove(f"the game has its limit of {limits.DICE:,} dice. Go on with a seed.")
        face = die.checked(face, "the die is")
        with self.all_or_nothing():
            self._undone = ()
            self._play_with((*script, face), is_news)

    def undo(self) -> None:
        """Take back the last command, with its dice. While it waits for another die, take back one."""
        self._check_own_time()
        # Dice that no command asked for are those with which a battle rolls for its fleets.
        only_fleets_rolled = not self._command.goal and bool(self.awaited or self.typed_dice)
        if self.typed_dice and (self.awaited or only_fleets_rolled):
            self.undo_die()
        elif only_fleets_rolled or not self._earlier:
            raise IllegalMove("there is nothing to undo.")
        else:
            with self._kept_for_redo():
                self._go_back()
                self._earlier = self._earlier.copy(len(self._earlier) - 1)

    def undo_die(self) -> None:
        """Ask again for the last die that was typed for the last command."""
        if not self.typed_dice:
            raise IllegalMove("no die was typed for the last command. Take it back with undo alone.")
        script, command = self._engine.state.dice.script, self._command
        with self._kept_for_redo():
            self._go_back()
            self._command = command
            self._play_with(script[:-1], None)

    def redo(self) -> None:
        """Put back what the last undo took, unless something else has changed the game since."""
        self._check_own_time()
        if not self._undone:
            raise IllegalMove("there is nothing to redo.")
        (undone, frozen), left = self._undone[-1], self._undone[:-1]
        with self.all_or_nothing():
            if frozen:
                self._thaw(frozen)
            else:
                self._put_back(undone)
            self._undone = left

    @property
    def typed_dice(self) -> int:
        """How many dice were typed for the last command."""
        if not (self.asks_for_dice and self._earlier):
            return 0
        now, (before, _) = self._mark(), self._earlier.last
        return max(0, now.dice - before.dice) if now.drawn == before.drawn else 0

    @property
    def has_undone_dice(self) -> bool:
        """Whether redo would put back a command with dice that were typed for it."""
        return bool(self.asks_for_dice and self._undone and self._undone[-1][0].dice and not self.awaited)

    @contextmanager
    def all_or_nothing(self) -> Iterator[_Frozen]:
        """If the block raises, the game is left as it was. A caller's own environment cannot go back."""
        before, undone = self._frozen(), self._undone
        try:
            yield before
        except BaseException:
            if not self._engine.state.clock.is_shared:
                self._thaw(before)
                self._undone = undone
            raise

    def _take(self, engine: Engine) -> None:
        """Stand where the engine does, with no history."""
        self._engine, self._earlier, self._command, self._undone = engine, History(), Mark(), ()
        self.awaited, self._before_roll = None, ()

    def _open(self, engine: type[Engine], scenario: Any, dice: Dice, log: Log) -> None:
        """Stand at the start of the scenario."""
        if scenario.play and (scenario.play.undo or scenario.play.redo or scenario.play.seats):
            scenario = with_keys(scenario, play=with_keys(scenario.play, undo=(), redo=(), seats=()))
        try:
            self._take(engine(scenario, dice, log))
        except DieNeeded as need:
            blank = engine.before_set_up(scenario)
            self._take(engine(scenario, dice.copy(0), Log(record=log.record), None, blank))
            (self.awaited,) = need.args

    def _resume(self, play: Play | None) -> None:
        """Play through a saved game's past. Its marks are taken too, unless an edit has outdated them."""
        past = self._tick_of(self._engine.scenario.played)
        if past and not self.awaited:
            self._run_through(past)
        now = self._mark()
        if play and play.undo and play.undo[-1].counts == now.counts:
            self._earlier = History((mark, None) for mark in play.undo[:-1])
            self._command, self._undone = play.undo[-1], tuple((each, None) for each in play.redo)
        elif self.awaited:
            self._earlier.append((now, None))
            self._command = Mark(goal=past)

    def _await_again(self) -> None:
        """A mark says only that a die was awaited. To find which, the next impulse is tried."""
        if self._command.awaits and self.asks_for_dice and not self.awaited:
            self._run_through(self._engine.state.clock.played + 1)

    def _give(self, orders: Iterable[Any], *, answers: bool) -> None:
        self._begin_command(None, answered=self.answered + answers)
        for order in orders:
            self._engine.give(order)

    def _cancel(self, numbers: Sequence[int]) -> None:
        self._begin_command(None, answered=self.answered, cancels=numbers)
        self._engine.cancel(numbers)

    def _record(self) -> dict[str, Any]:
        """The keys of the scenario that change in play. They are not checked again, so this is quick."""
        engine, mark = self.engine, self._mark()
        dice, flown = engine.state.dice, tuple(engine.state.log.flown.since(0))
        added = dice.rolls.since(len(dice.script)) if mark.dice > len(dice.script) else ()
        return {
            "seed": engine.scenario.seed if dice.seed is None else dice.seed,
            "dice": (*dice.script, *added),
            "drawn": mark.drawn,
            "played": self._moment_of(mark.impulses),
            "orders": engine.orders.orders(),
            "play": engine.play_type(flown=unchecked(flown), asks_for_dice=self.asks_for_dice),
        }

    def _marks(self) -> dict[str, Any]:
        """The keys of `[play]` that keep undo and redo through a break."""
        earlier = self._earlier.since(max(0, len(self._earlier) - limits.UNDO))
        return {
            "undo": unchecked((*(mark for mark, _ in earlier), self._mark())),
            "redo": unchecked(tuple(undone for undone, _ in self._undone[-limits.UNDO :])),
        }

    def _mark(self) -> Mark:
        engine, dice = self._engine, self._engine.state.dice
        # More dice than a list may hold can only have come from the seed, which will give them again.
        added = 0 if len(dice.rolls) > limits.DICE else max(0, len(dice.rolls) - len(dice.script))
        return with_keys(
            self._command,
            impulses=unchecked(engine.state.clock.played),
            orders=unchecked(len(engine.orders)),
            dice=unchecked(len(dice.script) + added),
            drawn=unchecked(dice.drawn + (0 if dice.seed is None else added)),
            awaits=self.awaited is not None,
        )

    def _checkpoint(self, snapshot: Snapshot | None = None) -> _Checkpoint:
        # The snapshot comes first, since taking it logs the moves that ships have made but not yet told.
        snapshot, state = snapshot or self._engine.snapshot(), self._engine.state
        return _Checkpoint(snapshot, len(state.dice.rolls), len(state.log), len(state.log.flown))

    def _begin_command(self, snapshot: Snapshot | None, **command: Any) -> None:
        mark = self._mark()
        last, checkpoint = self._earlier.last if self._earlier else (mark, None)
        # An order changes no state, so a run of them shares one snapshot.
        is_shared = checkpoint and last.impulses == mark.impulses
        self._earlier.append((mark, checkpoint if is_shared else self._checkpoint(snapshot)))
        self._command, self._undone = Mark(**command), ()

    def _carry_on(self, is_news: IsNews | None) -> None:
        """Go on with the last command, until it is done or needs a die."""
        goal, stop = self._command.goal, self._command.stop
        while not self.awaited and (clock := self._engine.state.clock).end is None and clock.played < goal:
            if stop == "over":
                if self._engine.is_over:
                    return
                self._run_through(min(goal, self._engine.last_tick))
            elif stop == "never" or is_news is None:
                self._run_through(goal)
            else:
                seen = len(self._engine.state.log)
                self._run_through(clock.played + 1)
                if not self.awaited and clock.end is None and is_news(stop, seen):
                    return

    def _run_through(self, tick: int) -> None:
        """Play through a tick, or else up to the impulse that needs a die."""
        engine = self._engine
        start = self._checkpoint() if self.asks_for_dice else None
        orders = len(engine.orders)
        try:
            engine.state.clock.run_through(tick)
        except DieNeeded as need:
            assert start
            self._restart(start, orders)
            if (rolls_in := engine.state.clock.slot[0]) - 1 > start.snapshot.played:
                self._run_through(rolls_in - 1)
                self._run_through(rolls_in)
            else:
                self.awaited, self._before_roll = need.args[0], engine.entries_since(start.events)

    def _play_with(self, script: Sequence[int], is_news: IsNews | None) -> None:
        """Go on with the last command, with these dice. A battle rolls for its fleets before any command."""
        if self._engine.is_set_up:
            self._engine.state.dice.script, self.awaited, self._before_roll = script, None, ()
        else:
            self._reopen({**self._record(), "dice": script})
        self._carry_on(is_news)

    def _go_back(self) -> None:
        """Stand as the game did before the last command."""
        (mark, checkpoint), cancels = self._earlier.last, self._command.cancels
        if checkpoint:
            self._restart(checkpoint, mark.orders, cancels)
            self._engine.state.dice.script = self._engine.state.dice.script[: mark.dice]
        else:
            record = self._record()
            self._reopen(
                record
                | {"dice": record["dice"][: mark.dice], "drawn": mark.drawn}
                | {"played": self._moment_of(mark.impulses)}
                | {"orders": _cancelled(record["orders"][: mark.orders], cancels, None)}
            )
        self._command = mark

    @contextmanager
    def _kept_for_redo(self) -> Iterator[None]:
        with self.all_or_nothing() as frozen:
            before = self._record()
            yield
            after, write = self._record(), Table[Any](self._engine.order_type).write
            orders, flown = before["orders"][len(after["orders"]) :], before["play"].flown
            undone = Undone(
                mark=frozen.mark,
                dice=unchecked(before["dice"][len(after["dice"]) :]),
                orders=unchecked(tuple(map(write, orders))),
                flown=unchecked(tuple(map(write, flown[len(after["play"].flown) :]))),
            )
            self._undone = (*self._undone, (undone, frozen))

    def _put_back(self, undone: Undone) -> None:
        record, mark = self._record(), undone.mark
        # While a die is awaited, what was undone is the rest of the same command.
        if not self.awaited:
            self._earlier.append((self._mark(), None))
        orders = _cancelled(record["orders"], mark.cancels, self._engine.state.now)
        self._reopen(
            record
            | {"dice": (*record["dice"], *undone.dice), "drawn": mark.drawn}
            | {"played": self._moment_of(mark.impulses), "orders": (*orders, *undone.orders)}
            | {"play": {"flown": (*record["play"].flown, *undone.flown)}}
        )
        self._command = mark
        self._await_again()

    def _reopen(self, record: Mapping[str, Any]) -> None:
        """Play a record from the start. Checkpoints go, as they belong to the log that this replaces."""
        old, kept = self._engine, (self._earlier.since(0), self._command, self._undone)
        scenario = evolve(old.scenario, **record)
        dice = old.state.dice.copy(0)
        dice.script, dice.drawn = scenario.dice, scenario.drawn
        self._open(type(old), scenario, dice, Log(record=old.state.log.record))
        self._resume(None)
        self._engine.use_pilots(old.users_pilots)
        earlier, self._command, self._undone = kept
        self._earlier = History((mark, None) for mark, _ in earlier)

    def _restart(
        self,
        checkpoint: _Checkpoint,
        orders: int,
        cancels: Sequence[int] = (),
        env: simpy.Environment | None = None,
    ) -> None:
        """Start a new engine from a checkpoint, since SimPy's processes cannot be wound back."""
        old = self._engine
        dice, log = (
            old.state.dice.copy(checkpoint.rolls),
            old.state.log.copy(checkpoint.events, checkpoint.flown),
        )
        book = old.orders.first(orders)
        if cancels:
            book = old.book_of(_cancelled(book.orders(), cancels, None))
        self._engine = type(old)(old.scenario, dice, log, book, checkpoint.snapshot, env)
        self._engine.use_pilots(old.users_pilots)
        self.awaited, self._before_roll = None, ()

    def _frozen(self) -> _Frozen:
        engine = self.engine
        snapshot, dice, log = engine.snapshot(), engine.state.dice.copy(), engine.state.log.copy()
        arguments = engine.scenario, dice, log, engine.orders
        return _Frozen(
            type(engine), arguments, snapshot, engine.users_pilots, self._earlier.copy(), self._mark()
        )

    def _thaw(self, frozen: _Frozen) -> None:
        scenario, dice, log, orders = frozen.arguments
        self._engine = frozen.engine(scenario, dice.copy(), log.copy(), orders, frozen.snapshot)
        self._engine.use_pilots(frozen.pilots)
        self._earlier, self._command = frozen.earlier.copy(), frozen.mark
        self.awaited, self._before_roll = None, ()
        if self._engine.is_set_up:
            self._await_again()
        else:
            self._reopen(self._record())

    def __getstate__(self) -> tuple[_Frozen, tuple[Undone, ...]]:
        return self._frozen(), tuple(undone for undone, _ in self._undone)

    def __setstate__(self, state: tuple[_Frozen, tuple[Undone, ...]]) -> None:
        self._undone = tuple((undone, None) for undone in state[1])
        self._thaw(state[0])

    def _check_own_time(self) -> None:
        if self.engine.state.clock.is_shared:
            raise IllegalMove("time cannot go back in your own environment. Undo in a copy() instead.")

    def _tick_of(self, moment: Moment | None) -> int:
        return moment.tick(self._engine.impulses_per_turn) if moment else 0

    def _moment_of(self, tick: int) -> Moment | None:
        return Moment.of_tick(tick, self._engine.impulses_per_turn) if tick else None


def _cancelled(orders: Sequence[Any], numbers: Sequence[int], when: Moment | None) -> list[Any]:
    """The orders, with some of them cancelled after a time, or no longer cancelled."""
    changed = set(numbers)
    return [with_keys(order, cancelled=when) if n in changed else order for n, order in enumerate(orders)]
