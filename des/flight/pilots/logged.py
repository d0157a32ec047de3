"""A pilot's orders as a log shows them, so that its game can be played again without the pilot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from des.core.clock import Moment
from des.core.words import fold_name
from des.flight.geometry.warp import IMPULSES
from des.flight.pilots.planning.plan import Plan, Step
from des.flight.scenario import Flight
from des.flight.tables import Order, action_of


def logged_plan(ship: str, events: Iterable[Mapping[str, Any]]) -> Plan:
    """All that the ship did. What its own orders did is in it too, but those overrule the plan in play."""
    speeds: dict[int, int | None] = {}
    steps: list[Step] = []
    for event in events:
        if event["event"] == "speed" and event["ship"] == ship:
            speeds |= {event["turn"]: event["speed"], event["turn"] + 1: None}
        steps += _steps(ship, event, Moment(event["turn"], event["impulse"]).tick(IMPULSES))
    return Plan(tuple(speeds.items()), tuple(steps))


def logged_orders(flight: Flight, events: Sequence[Mapping[str, Any]]) -> Iterator[Order]:
    """All that the ships with pilots did, but for what their own orders did."""
    own = {(fold_name(each.ship), each.turn, each.impulse, action_of(each)) for each in flight.orders}
    piloted = [ship for ship in flight.ships if ship.pilot]
    for ship in piloted:
        for turn, speed in logged_plan(ship.name, events).goals:
            if turn <= flight.turns:
                yield Order(ship=ship.name, turn=turn, speed="pilot" if speed is None else speed)
    # Orders for one impulse are given in this order, so it must be that of their events.
    for event, ship in product(_with_releases_marked(events), piloted):
        for step in _steps(ship.name, event, Moment(event["turn"], event["impulse"]).tick(IMPULSES)):
            order = step.order(ship)
            if (fold_name(ship.name), order.turn, order.impulse, action_of(order)) not in own:
                yield order


def _with_releases_marked(events: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    """A transcript does not say why a link ended. It was let go if nothing in that impulse could break it."""
    upsets = set()
    for event in events:
        when = event["turn"], event["impulse"]
        if event["event"] in ("breakdown", "destroyed", "displace", "resist"):
            upsets.add((event["ship"], when))
        is_ended = event["event"] == "link_ended"
        is_let_go = is_ended and not upsets & {(event["holder"], when), (event["held"], when)}
        yield {"why": "it lets go", **event} if is_let_go else event


def _steps(ship: str, event: Mapping[str, Any], tick: int) -> Iterator[Step]:
    is_its_own = event.get("ship", event.get("holder")) == ship
    match event["event"]:
        case "contact" if not event["hub"] and is_its_own:
            yield Step(tick, "tractor", event["target"])
        case "contact" if event["mutual"] and event["target"] == ship:
            yield Step(tick, "tractor", event["ship"])
        case "pace" if is_its_own:
            # A pilot's pace is dated to the moment before its first impulse.
            yield Step(tick + 1, "pace", tuple(event["pace"]))
        case "steer" if is_its_own:
            yield Step(tick, "steer", event["side"], event["after"])
        case "resist" if is_its_own:
            yield Step(tick, "resist", event["resist"])
        case "displace" if is_its_own:
            yield Step(tick, "displace", event["heading"])
        case "stop" if is_its_own and not event["anchored"]:
            yield Step(tick, "stop", True)
        case "link_ended" if is_its_own and event.get("why") == "it lets go":
            yield Step(tick, "release", event["held"])
