"""What a caller's own SimPy processes can wait for, when a game runs in their environment."""

from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, TypeVar

import simpy
from attrs import fields_dict

from des.core.clock import Clock
from des.core.engine import Engine
from des.core.errors import InputError
from des.core.events import Event, plain
from des.core.scenario import known_name
from des.core.words import fold_key, fold_name, shown, suggest

T = TypeVar("T")


def next_event(engine: Engine, name: str, facts: Mapping[str, Any]) -> simpy.Event:
    log, name = engine.state.log, fold_key(str(name))
    _check(engine, name, facts)
    seen = len(log)

    def find() -> Event | None:
        nonlocal seen
        events, seen = log.since(seen), len(log)
        if name == "end" and engine.is_over:
            events = [*engine.result(engine.scenario, halted=False).events[-1:]]
        return next((event for event in events if event.name == name and _has(event, facts)), None)

    return first_found(engine.state.clock, find)


def first_found(clock: Clock, find: Callable[[], T | None]) -> simpy.Process:
    """An event whose value is the first thing that `find` gives, which is asked between impulses."""
    if not clock.is_shared:
        raise InputError("only a process in your own environment can wait for a game. Give Game an env.")

    def look_after_each_impulse() -> Generator[simpy.Event, Any, T]:
        while clock.has_failed or clock.is_mid_impulse or (found := find()) is None:
            yield clock.impulse_played
        return found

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
    for key in facts.keys() - keys - {"turn", "impulse"}:
        raise InputError(f"wait_for: a {name} event has no {key}. {suggest(key, sorted(keys - {'when'}))}")
    if "ship" in facts and engine.scenario.kind != "battle":
        known_name(facts["ship"], engine.scenario.ships)


def _subclasses(kind: type[Event]) -> Iterator[type[Event]]:
    for each in kind.__subclasses__():
        yield from (each, *_subclasses(each))


def _has(event: Event, facts: Mapping[str, Any]) -> bool:
    def folded(value: Any) -> Any:
        return fold_name(value) if isinstance(value, str) else plain(value)

    return all(folded(getattr(event, key, None)) == folded(value) for key, value in facts.items())
