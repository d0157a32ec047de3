"""What a caller's own SimPy processes can wait for, when a game runs in their environment."""

from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import simpy
from attrs import fields_dict

from des.core.clock import Clock
from des.core.engine import Engine
from des.core.errors import InputError
from des.core.events import Event, plain
from des.core.log import Log
from des.core.scenario import known_name
from des.core.words import fold_key, fold_name, shown, suggest

T = TypeVar("T")
# An event with no `ship` is about the ships that these name.
_SHIP_KEYS = ("ships", "holder", "held")
# For each process, the impulses played when it was last given an event, and where the next is in that log.
_given: WeakKeyDictionary[simpy.Process, tuple[Log, int, int]] = WeakKeyDictionary()


def next_event(engine: Engine, name: str, facts: Mapping[str, Any]) -> simpy.Event:
    """A process that asks again at once goes on from its last event, so it misses none of that impulse."""
    log, clock, name = engine.state.log, engine.state.clock, fold_key(str(name))
    _check(engine, name, facts)
    process, seen = clock.env.active_process, len(log)
    if process and (last := _given.get(process)) and last[0] is log and last[1] == clock.played:
        seen = last[2]

    def find() -> Event | None:
        nonlocal seen
        if name == "end":
            events = engine.result(engine.scenario, halted=False).events[-1:] if engine.is_over else ()
            return next((event for event in events if _matches(event, name, facts)), None)
        for _, event in log.entries_since(seen):
            seen += 1
            if _matches(event, name, facts):
                if process:
                    _given[process] = log, clock.played, seen
                return event
        return None

    return first_found(clock, find)


def first_found(clock: Clock, find: Callable[[], T | None]) -> simpy.Event:
    """An event whose value is the first thing that `find` gives, which is asked between impulses."""
    if not clock.is_shared:
        raise InputError("only a process in your own environment can wait for a game. Give Game an env.")

    def look() -> T | None:
        return None if clock.has_failed or clock.is_mid_impulse else find()

    def look_after_each_impulse() -> Generator[simpy.Event, Any, T]:
        while (found := look()) is None:
            yield clock.impulse_played
        return found

    if (already := look()) is not None:
        return clock.env.event().succeed(already)
    return clock.env.process(look_after_each_impulse())


def _check(engine: Engine, name: str, facts: Mapping[str, Any]) -> None:
    """A wait that nothing could end would fail in silence."""
    if not engine.state.log.record:
        raise InputError("wait_for: this game keeps no events. Leave out record=False.")
    homes = (f"des.{engine.scenario.kind}.", "des.core.")
    kinds: list[Any] = [
        kind for kind in _subclasses(Event) if kind.name and kind.__module__.startswith(homes)
    ]
    if not (keys := {key for kind in kinds if kind.name == name for key in fields_dict(kind)}):
        names = sorted({kind.name for kind in kinds})
        raise InputError(f"wait_for: there is no event named {shown(name)}. {suggest(name, names)}")
    keys |= {"ship"} if keys.intersection(_SHIP_KEYS) else set()
    for key in facts.keys() - keys - {"turn", "impulse"}:
        raise InputError(f"wait_for: a {name} event has no {key}. {suggest(key, sorted(keys - {'when'}))}")
    if "ship" in facts and engine.scenario.kind != "battle":
        known_name(facts["ship"], engine.scenario.ships)


def _subclasses(kind: type[Event]) -> Iterator[type[Event]]:
    for each in kind.__subclasses__():
        yield from (each, *_subclasses(each))


def _matches(event: Event, name: str, facts: Mapping[str, Any]) -> bool:
    def folded(value: Any) -> Any:
        return fold_name(value) if isinstance(value, str) else plain(value)

    def values(key: str) -> list[Any]:
        if key != "ship" or hasattr(event, key):
            return [getattr(event, key, None)]
        return [*getattr(event, "ships", ()), getattr(event, "holder", None), getattr(event, "held", None)]

    return event.name == name and all(
        folded(value) in map(folded, values(key)) for key, value in facts.items()
    )
