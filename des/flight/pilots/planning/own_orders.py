"""A ship's own orders to come, which a route must work with."""

from typing import NamedTuple

from des.flight.geometry.warp import turn_of
from des.flight.orders import tick_of
from des.flight.pilots.observation import Observation
from des.flight.pilots.planning.options import Options
from des.flight.rules.speed import goal_of
from des.flight.tables import Order


class OwnOrders(NamedTuple):
    # From each of these turns on, the speed that it is ordered to make for. None leaves that to the pilot.
    goals: list[tuple[int, int | None]]
    # The turns in which its orders have the helm, with those that are still to come.
    steers: dict[int, list[Order]]
    # Its first order to tractor its target.
    tractor: Order | None

    def goal(self, turn: int) -> int | None:
        return next(goal for first, goal in reversed(self.goals) if first <= turn)

    @property
    def reverses(self) -> bool:
        """Whether an order to come is for a speed astern, which no route allows for."""
        return any(goal and goal < 0 for _, goal in self.goals)

    def widened(self, options: Options, top: int) -> Options:
        """The options with every speed that the ship may yet be ordered to, or left to choose."""
        if len(self.goals) == 1:
            return options
        goals = [speed for _, goal in self.goals for speed in ((0, top) if goal is None else (goal,))]
        return options._replace(slowest=min(goals), fastest=min(max(goals), top))


def own_orders(view: Observation) -> OwnOrders:
    ship, pose, tractor = view.ship, view.pose, None
    is_held_back = view.options.slowest == view.options.fastest
    goals = [(0, view.options.fastest if is_held_back else None)]
    steers: dict[int, list[Order]] = {}
    if not view.has_helm:
        steers[turn_of(pose.tick + 1)] = []
    for order in sorted(view.orders_to(ship), key=tick_of):
        if order.steer or order.slip or order.snap_turn:
            steers.setdefault(order.turn, []).append(order)
        elif order.speed is not None or order.warp is not None:
            goals.append((order.turn, goal_of(order)))
        elif order.tractor and view.named(order.tractor) is view.target:
            tractor = tractor or order
    return OwnOrders(goals, steers, tractor)
