"""SimPy really drives a flight: these tests watch its queue."""

import simpy

import des
from tests.flight.builders import events, flight, link, order, ship


class Watched(simpy.Environment):
    """Notes each time that a process is resumed: when, by what, and the ship or link that it is for."""

    def __init__(self):
        super().__init__()
        self.wakings = []

    def step(self):
        if self._queue:
            time, priority, _, event = self._queue[0]
            owners = (getattr(callback, "__self__", None) for callback in event.callbacks)
            for process in (owner for owner in owners if isinstance(owner, simpy.Process)):
                subject = process._generator.gi_frame.f_locals.get("ship")
                self.wakings.append((time + 1, process.name, subject and subject.name, priority))
        super().step()

    def ticks(self, process, tick=None):
        """Those by a tick, and not by one of SimPy's own events."""
        ticked = [each for each in self.wakings if each[1] == process and each[3] > simpy.events.NORMAL]
        return [(when, name) for when, _, name, _ in ticked if tick in (None, when)]


def watch(*parts, dice=(), **keys):
    env = Watched()
    game = des.Game(flight(*parts, **keys), dice=dice, env=env)
    return env, game, game.engine.schedule


FLEET = (
    ship("Slow", 64),
    ship("Fast", 640),
    ship("Trans", 96, drive="transwarp"),
    ship("Ultra", 32, drive="ultrawarp"),
)
STEERS = [order(each.name, impulse=5, steer="left") for each in FLEET]


def test_ships_wake_in_drive_order_and_then_by_the_longer_move():
    env, _, _ = watch(*FLEET, *STEERS)
    env.run()
    assert env.ticks("fly") == [(5, "Ultra"), (5, "Trans"), (5, "Fast"), (5, "Slow")]


def test_the_house_switch_changes_the_order_in_the_queue():
    env, _, _ = watch(*FLEET, *STEERS, move_order="hexes")
    env.run()
    assert env.ticks("fly") == [(5, "Fast"), (5, "Trans"), (5, "Slow"), (5, "Ultra")]


def test_one_ships_order_wakes_no_other():
    env, game, _ = watch(*FLEET, order("Slow", 7, 3, steer="left"), turns=50)
    env.run()
    assert (env.ticks("fly"), game.result().ships["Fast"].moved) == ([(6 * 32 + 3, "Slow")], 50 * 640)


def test_a_link_holds_its_beam_until_it_is_released():
    grab, release = order("Kite", impulse=3, tractor="Wren"), order("Kite", 2, 9, release="Wren")
    env, game, schedule = watch(ship(), ship("Wren"), grab, release, turns=2)
    kite = schedule.state.ship("Kite")
    beams = schedule.state.beams(kite)
    game.run((1, 2))
    assert (type(beams), beams.users) == (simpy.Resource, [])
    game.step()
    (process,), (request,) = schedule.links[kite].values(), beams.users
    assert process._generator.gi_frame.f_locals["beam"] is request
    game.run((2, 8))
    assert (process.is_alive, beams.users) == (True, [request])
    game.step()
    assert (process.is_alive, beams.users, env.ticks("tractor")) == (False, [], [])


def test_a_beam_that_has_been_tried_is_held_until_the_turn_ends():
    _, game, schedule = watch(ship(), ship("Wren", resist=9), order("Kite", tractor="Wren"), turns=2)
    beams = schedule.state.beams(schedule.state.ship("Kite"))
    assert (game.run(1).links, beams.count) == ((), 1)
    game.step()
    assert beams.count == 0


def test_a_waiting_order_sleeps_until_its_target_is_near():
    grab = order("Kite", tractor="Wren", within=3)
    env, _, _ = watch(ship(speed=16), ship("Wren", at=(0, -1603)), grab, turns=101)
    env.run()
    assert env.ticks("wait") == [(1, "Kite"), (100 * 32, "Kite")]


def test_a_waiting_order_sleeps_in_the_queue_for_a_beam():
    orders = order("Kite", tractor="Wren", within=3), order("Kite", 50, 7, release="Lark")
    env, game, schedule = watch(ship(), ship("Wren"), ship("Lark"), link("Kite", "Lark"), *orders, turns=50)
    game.run(49)
    assert len(schedule.state.beams(schedule.state.ship("Kite")).queue) == 1
    assert game.run().links == (("Kite", "Wren"),)
    assert env.ticks("wait") == [(1, "Kite"), (49 * 32 + 8, "Kite")]


def test_a_beam_that_someone_else_has_taken_cannot_be_tried():
    _, game, schedule = watch(ship(), ship("Wren"), order("Kite", tractor="Wren"))
    schedule.state.beams(schedule.state.ship("Kite")).request()
    assert (game.run().refused, game.result().links) == (1, ())


def test_a_strained_link_wakes_and_starts_the_breakdown():
    apart = order("Kite", impulse=4, steer="left"), order("Wren", impulse=4, steer="right")
    env, game, _ = watch(ship(speed=100), ship("Wren", 100), link("Kite", "Wren"), *apart, dice=[1, 6, 6])
    env.run()
    in_the_impulse = [process for when, process, *_ in env.wakings if when == 4]
    assert env.ticks("tractor") == [(4, None)]
    assert "breakdown" in in_the_impulse[in_the_impulse.index("tractor") :]
    assert [event.ship for event in events(game.result(), "breakdown")] == ["Wren"]


def test_a_breakdown_lives_until_recovery_and_wakes_only_then():
    env, game, schedule = watch(ship(speed=100), order("Kite", impulse=3, stop=True), dice=[6])
    game.run((1, 3))
    (process,) = schedule.breakdowns.values()
    game.run((1, 18))
    assert process.is_alive
    game.run()
    assert (process.is_alive, env.ticks("breakdown"), env.ticks("fly")) == (
        False,
        [(19, "Kite")],
        [(3, "Kite")],
    )


def test_a_second_breakdown_interrupts_the_first():
    grab = order("Wren", impulse=8, tractor="Kite", power=99)
    ships = ship(speed=100), ship("Wren", 100, at=(0, 16), breakdown="none")
    env, game, schedule = watch(*ships, order("Kite", impulse=3, stop=True), grab, dice=[6, 6, 6])
    game.run((1, 7))
    (first,) = schedule.breakdowns.values()
    game.step()
    (second,) = schedule.breakdowns.values()
    assert (first.is_alive, second.is_alive) == (False, True)
    game.run()
    assert env.ticks("breakdown") == [(24, "Kite")]
