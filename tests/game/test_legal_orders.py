"""`legal_orders` lists what play accepts, and no more."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import des
from des.flight.tables import action_of
from tests.battle.helpers import duel
from tests.flight.builders import flight, order, ship
from tests.flight.strategies import flights
from tests.hypothesis_sizes import examples
from tests.raid.table import ASK, SHIPS, Raid


def is_refused(game, given):
    def refusals(game):
        game.step()
        return Counter((event.ship, event.order) for event in game.result().events if event.name == "refused")

    other, key = game.copy(), (given.ship, action_of(given))
    other.give(given)
    return refusals(other)[key] > refusals(game.copy())[key]


@examples(25)
@given(flights(pilots=True), st.sampled_from([0, 1, 2, 32]))
def test_an_order_is_listed_just_when_play_would_accept_it(scenario, steps):
    game, name = des.Game(scenario, dice=lambda roll: 1), scenario.ships[0].name
    for _ in range(steps):
        if not game.over:
            game.step()
    legal = game.legal_orders(name)
    if game.over:
        assert (list(legal), legal.ranges) == ([], {})
        return
    when = steps // 32 + 1, steps % 32 + 1
    actions = [{"steer": "left"}, {"slip": "right"}, {"stop": True}, {"snap_turn": "C"}, {"displace": "D"}]
    actions += [{action: other.name} for other in scenario.ships[1:] for action in ("fire", "release")]
    for each in (*(order(name, *when, **action) for action in actions), *(o for o in legal if o.tractor)):
        assert (each in legal) != is_refused(game, each), each
    if speeds := legal.ranges.get("speed"):
        edges = speeds[0] - 1, speeds[0], speeds[-1], speeds[-1] + 1
        assert [is_refused(game, order(name, when[0], speed=n)) for n in edges] == [True, False, False, True]


def test_speeds_and_paces_are_ranges_however_fast_the_ship():
    legal = des.Game(flight(ship(speed=10**9, max_warp=1000, drive="transwarp"))).legal_orders("kite")
    assert legal.ranges["speed"] == range(-20, 10**9 + 1)
    assert (legal.ranges["pace"], legal.ranges["pace_total"]) == (range(333_333_335), range(10**9, 10**9 + 1))
    assert legal.ranges["after"] == range(10**9 // 32 + 1)


def test_a_tractor_is_listed_if_the_moves_will_bring_it_into_range():
    game = des.Game(flight(ship(speed=64), ship("Wren", at=(0, -7))))
    assert not any(each.tractor for each in game.legal_orders("Kite"))
    game.step()
    assert order("Kite", 1, 2, tractor="Wren") in game.legal_orders("Kite")


def test_looking_ahead_draws_no_die():
    game = des.Game(flight(ship(), order("Kite", snap_turn="B")), dice=lambda roll: 1 // 0)
    assert game.legal_orders("Kite")


def test_a_battles_fire_is_listed_only_if_it_will_be_in_range():
    near, far = (des.Game(duel(gap=gap)).legal_orders("Red") for gap in (48, 49))
    assert [any(each.fire == "Blue" for each in legal) for legal in (near, far)] == [True, False]
    for each in near:
        game = des.Game(duel(gap=48))
        game.give(each)
        assert game.run().refused == 0


def test_a_raids_secret_orders_are_listed_once_the_side_has_asked():
    before, after = (
        des.Game(Raid(ships=SHIPS, orders=orders)).legal_orders("Hood") for orders in ([], [ASK])
    )
    assert [[each.board for each in legal if each.purpose] for legal in (before, after)] == [
        [],
        [("Dock",), ("Hulk",), ("Ore",)],
    ]
