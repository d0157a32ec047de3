"""Random orders to up to six ships, with the game's state checked as it is stepped."""

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import des
from des.flight.geometry.hexes import offset
from des.flight.geometry.warp import IMPULSES
from des.flight.tables import actions_of, rated_maximum
from tests.flight.builders import events
from tests.flight.strategies import one_of, orders, setups
from tests.hypothesis_sizes import examples

TURNS = 4
LAST_TICK = TURNS * IMPULSES


class Skirmish(RuleBasedStateMachine):
    """Each order is given to a game in play, and also written into a file that is played from the start."""

    @initialize(flight=setups(TURNS))
    def set_up(self, flight):
        # A tug needs a port. This one is out of reach, and its base cannot be lost, so play never ends early.
        port = des.Ship(name="Port", allocated_speed=0, immobile=True, at=(0, 10**6))
        self.fleet, homes = flight.ships, [des.Arrive(ship="Port", at=(0, -(10**5)))]
        homes += [des.Arrive(ship=ship.name, to="Port") for ship in self.fleet]
        flight = evolve(flight, ships=[*self.fleet, port], arrive=homes)
        self.flight, self.result = flight, des.run(flight)
        self.game, self.tick = des.Game(flight), 0
        self.offsets = {}
        self.inspect()

    @rule(data=st.data(), count=st.integers(1, 4))
    def give_orders(self, data, count):
        turns, impulses = divmod(self.tick, IMPULSES)
        for _ in range(count if turns < TURNS else 0):
            order = data.draw(orders(self.fleet, turns + 1, impulses + 1, may_tow=True))
            if order.impulse <= impulses:
                # This turn's start has gone by.
                order = evolve(order, turn=order.turn + 1)
            if order.turn <= TURNS:
                self.give(order)

    @rule(impulses=one_of(0, 1, 7, 31))
    def play_on(self, impulses):
        # The first look finds any new link in the impulse that makes it.
        for step in (1, impulses):
            for _ in range(min(step, LAST_TICK - self.tick)):
                self.game.step()
                self.tick += 1
            self.inspect()

    def give(self, order):
        earlier, before = self.flight.orders, self.result
        self.flight = evolve(self.flight, orders=[*earlier, order])
        self.result = after = des.run(self.flight)
        self.game.give(order)
        assert self.game.copy().run().events == after.events
        # As the answer in a mutual contact, it could go ahead of its ship's others and take their beam.
        rivals = order.tractor and any(other.tractor and slot(other) == slot(order) for other in earlier)
        refused = refusals_like(order, after)
        if len(refused) > len(refusals_like(order, before)) and not rivals:
            assert [event for event in after.events if event is not refused[-1]] == list(before.events)
            assert after.to_dict() == {**before.to_dict(), "refused": before.refused + 1}

    def inspect(self):
        result, game = self.game.result(), self.game.engine.state
        for ship in game.ships:
            check_beams(game, ship)
            check_speed(result, ship)
        for link in game.links.values():
            ends = link.holder.name, link.held.name
            times_made = sum((made.holder, made.held) == ends for made in events(result, "link"))
            apart = offset(link.holder.at, link.held.at)
            assert self.offsets.setdefault((ends, times_made), apart) == apart
            assert not link.holder.recovering
            assert not any(ship.tumbling or ship.destroyed for ship in (link.holder, link.held))


def slot(order):
    return order.ship, order.turn, order.impulse


def refusals_like(order, result):
    action = actions_of(order)[0]
    when = order.turn, 0 if action in ("speed", "pace") else order.impulse - (action == "pilot")
    return [e for e in events(result, "refused") if (e.ship, e.order, e.when) == (order.ship, action, when)]


def check_beams(game, ship):
    """Each link holds a beam, and an order queues for one only if none is left."""
    if ship.entry.tractors:
        beams = game.beams(ship)
        assert sum(holder is ship for holder, _ in game.links) <= beams.count
        assert not beams.queue or beams.count == beams.capacity


def check_speed(result, ship):
    assert -ship.allocated <= ship.speed <= rated_maximum(ship.entry, ship.allocated)
    # A ship in warp stays so for the turn, even if the game master raises its allocated speed.
    is_reset = any("allocated_speed" in each.changes for each in events(result, "set"))
    assert ship.in_warp == (ship.speed > ship.allocated) or (ship.in_warp and is_reset)
    if ship.destroyed or (ship.recovering and not ship.tumbling):
        assert ship.speed == 0
    if any(member.entry.immobile or member.entry.starbase for member in ship.group):
        assert (ship.in_warp, ship.rate) == (False, 0)
    for change in events(result, "speed"):
        if change.ship == ship.name and not (ship.ultrawarp or is_reset):
            assert abs(change.speed - change.was) <= ship.entry.allocated_speed


TestSkirmish = Skirmish.TestCase
TestSkirmish.settings = examples(25, stateful_step_count=16)
