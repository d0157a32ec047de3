"""The `pursue` pilot. A false "escaped" is the worst bug that it can have."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import des
from des.flight.geometry.warp import chart, pace_limit
from des.flight.questions.chase import stern_chase
from des.flight.rules.pace import pace_share
from des.flight.rules.speed import engines_of
from des.flight.tables import rated_maximum
from tests.hypothesis_sizes import examples

FACINGS = st.sampled_from("ABCDEF")
DRIVES = st.sampled_from(["warp", "warp", "transwarp", "ultrawarp"])


def ship(name, **keys):
    return des.Ship(name=name, **{"allocated_speed": 31, **keys})


def chase(hound, hare, *, by="range", within=3, **keys):
    ships = [ship("Hound", pilot="pursue", **hound), ship("Hare", **hare)]
    catch = des.Catch(chaser="Hound", target="Hare", by=by, within=within)
    return des.Flight(ships=ships, catch=catch, **{"turns": 200, **keys})


def named(result, name):
    return [event for event in result.events if event.name == name]


def earliest_by_brute_force(flight):
    """Try every speed in every turn, reverse too, and every pace. Gives the first catch along the line."""
    (chaser, target), rules, within = flight.ships, flight.rules, flight.catch.within
    engines = engines_of(chaser, chaser.allocated_speed, rules)
    top = rated_maximum(chaser, chaser.allocated_speed)
    goals, states = range(-chaser.allocated_speed, top + 1), {(chaser.speed, 0)}
    target_speed, target_at = target.speed, -target.at[1]
    for turn in range(1, flight.turns + 1):
        target_top = rated_maximum(target, target.allocated_speed)
        target_speed = engines_of(target, target.allocated_speed, rules).next_speed(target_speed, target_top)
        states = {(engines.next_speed(was, goal), at) for was, at in states for goal in goals}
        for impulse in range(1, 33):
            there = target_at + sum(chart(target_speed)[:impulse])
            for speed, at in states:
                fewest = most = impulse * abs(speed) // 32 * (-1 if speed < 0 else 1)
                if chaser.drive != "warp" and speed > chaser.allocated_speed:
                    limit = pace_limit(speed, pace_share(chaser, rules))
                    fewest, most = max(speed - (32 - impulse) * limit, 0), min(speed, impulse * limit)
                if at + fewest - within <= there <= at + most + within:
                    return turn, impulse
        states = {(speed, at + speed) for speed, at in states}
        target_at += target_speed
    return None


@st.composite
def small_ships(draw, name, drives):
    allocated, warp = draw(st.integers(1, 12)), Fraction(draw(st.integers(10, 36)), 10)
    entry = des.Ship(name=name, allocated_speed=allocated, max_warp=warp, drive=draw(drives))
    return evolve(entry, speed=draw(st.integers(0, rated_maximum(entry, allocated))))


@given(
    small_ships("Hound", DRIVES), small_ships("Hare", st.just("warp")), st.integers(0, 40), st.integers(0, 3)
)
def test_a_stern_chase_is_caught_when_brute_force_first_can(hound, hare, gap, within):
    flight = stern_chase(hound, hare, gap=gap + within + 2, within=within, turns=4)
    result = des.run(flight)
    assert ((result.turn, result.impulse) if result.outcome == "caught" else None) == earliest_by_brute_force(
        flight
    )
    assert (result.refused, result.rolls) == (0, ())


@given(
    st.integers(4, 30), st.integers(1, 5), st.integers(200, 10**5), st.integers(0, 3), DRIVES, st.booleans()
)
def test_a_long_stern_chase_meets_the_bound_and_does_not_overshoot(warp, margin, gap, within, drive, gradual):
    hound = ship("Hound", max_warp=warp + margin, drive=drive, speed=31, tractors=0)
    flight = stern_chase(hound, ship("Hare", max_warp=warp, speed=31), gap=gap, within=within, turns=10_000)
    result = des.run(evolve(flight, rules=des.Rules(gradual_start=gradual)), record=False)
    assert (result.outcome, (result.turn, result.impulse)) == ("caught", result.chase.earliest)
    assert result.ships["Hound"].at.row >= result.ships["Hare"].at.row


@st.composite
def open_chases(draw):
    """Any start, bearing and facing, with a chaser that is rated faster than a target that flies straight."""
    warp, reach = draw(st.integers(0, 9)), draw(st.sampled_from([4, 60, 3000]))
    hare = {"max_warp": warp, "facing": draw(FACINGS), "pilot": draw(st.sampled_from([None, "flee"]))}
    hare |= {
        "at": draw(st.tuples(*[st.integers(-reach, reach)] * 2)),
        "allocated_speed": draw(st.integers(0, 31)),
    }
    hare["speed"] = draw(st.integers(-hare["allocated_speed"], max(warp**3, hare["allocated_speed"])))
    top = max(warp, 3) + Fraction(draw(st.integers(1, 6)), 2)
    hound = {"max_warp": top, "facing": draw(FACINGS), "drive": draw(DRIVES)}
    hound |= {
        "allocated_speed": draw(st.sampled_from([8, 20, 31, 31, 90])),
        "turn_mode": draw(st.sampled_from(["AA", "F"])),
    }
    hound["speed"] = draw(st.integers(-hound["allocated_speed"], int(top**3)))
    return hound, hare


@examples(200)
@given(open_chases(), st.sampled_from([0, 1, 3]))
def test_a_faster_chaser_catches_from_anywhere(ships, within):
    result = des.run(chase(*ships, within=within, turns=10_000), record=False)
    assert (result.outcome, result.refused, result.rolls) == ("caught", 0, ())
    assert result.chase.earliest <= (result.turn, result.impulse)


@given(open_chases())
def test_a_faster_chaser_gets_a_tractor_on_with_no_rolls(ships):
    result = des.run(chase(*ships, by="tractor", turns=10_000), record=False)
    assert (result.outcome, result.refused, result.rolls) == ("caught", 0, ())


@given(open_chases(), st.sampled_from(["0-0", "0-15", "6-9"]), st.booleans())
def test_a_faster_chaser_brings_its_weapons_to_bear(ships, ranges, fire_control):
    armed = {"weapons": [des.Weapon(name="lance", damage={ranges: [1] * 6})], "fire_control": fire_control}
    result = des.run(chase(ships[0] | armed, ships[1], by="weapons", turns=10_000), record=False)
    assert (result.outcome, result.refused) == ("caught", 0)


def test_it_backs_onto_a_target_just_astern():
    result = des.run(chase({}, {"at": (0, 6)}))
    assert (result.turn, result.impulse, result.ships["Hound"].speed) == (1, 4, -31)


def test_it_trims_its_last_turn_so_as_not_to_jump_past():
    # Flat out, impulse 2 would take it from 31 hexes to 62, right over a target at 60.
    result = des.run(chase({"max_warp": 10, "speed": 1000}, {"at": (0, -60)}, within=0))
    assert (result.outcome, result.turn, result.impulse) == ("caught", 1, 2)
    assert 960 <= result.ships["Hound"].speed < 976


def test_a_slower_chaser_leads_a_crossing_target_and_meets_the_bound():
    result = des.run(
        chase({"max_warp": 5, "warp": 5}, {"max_warp": 6, "warp": 6, "at": (-900, -700), "facing": "C"})
    )
    assert (result.outcome, (result.turn, result.impulse)) == ("caught", result.chase.earliest)
    assert [turn.facing for turn in named(result, "steer")] == ["F"]


def test_it_comes_about_one_hexside_a_turn_in_warp():
    result = des.run(
        chase({"max_warp": 8, "warp": 8, "facing": "D"}, {"max_warp": 5, "warp": 5, "at": (0, -900)})
    )
    turns = [turn.turn for turn in named(result, "steer")]
    assert result.outcome == "caught"
    assert len(turns) == len(set(turns)) >= 3


def test_it_plans_again_when_the_target_turns():
    orders = [des.Order(ship="Hare", turn=turn, impulse=9, steer="right") for turn in (2, 4, 5)]
    result = des.run(chase({"max_warp": 8}, {"max_warp": 5, "warp": 5, "at": (0, -300)}, orders=orders))
    assert (result.outcome, result.ships["Hare"].facing) == ("caught", "D")


def test_a_displacer_shortens_the_chase_to_the_bound():
    hare = {"speed": 31, "at": (0, -60)}
    result = des.run(chase({"speed": 31, "displacer": True}, hare))
    assert (result.turn, result.impulse) == result.chase.earliest == (5, 1)
    assert des.run(chase({"speed": 31}, hare)).chase.never


def test_a_reckless_pilot_takes_the_rolls_to_be_sooner():
    hare = {"max_warp": 5, "warp": 5, "at": (0, -600)}
    careful, reckless = (
        des.run(chase({"max_warp": 8, "warp": 8, "reckless": reckless}, hare, by="tractor"), dice=[1, 1])
        for reckless in (False, True)
    )
    assert (careful.rolls, reckless.rolls) == ((), (1, 1))
    assert (reckless.turn, reckless.impulse) < (careful.turn, careful.impulse)


def test_it_takes_the_rolls_where_no_speed_would_match():
    hare = {"max_warp": 7, "warp": 7, "at": (1, -400), "facing": "D"}
    result = des.run(chase({}, hare, by="tractor"), dice=[1, 1])
    assert (result.outcome, result.rolls) == ("caught", (1, 1))


def test_it_closes_until_its_grip_beats_the_resistance():
    orders = [des.Order(ship="Hare", turn=1, resist=2)]
    result = des.run(chase({}, {"at": (0, -20)}, by="tractor", orders=orders))
    assert (result.outcome, [contact.range for contact in named(result, "contact")]) == ("caught", [1])


def test_a_standing_order_takes_the_throttle_until_it_is_handed_back():
    orders = [des.Order(ship="Hound", turn=1, speed=10), des.Order(ship="Hound", turn=4, speed="pilot")]
    result = des.run(chase({"max_warp": 6}, {"at": (0, -500)}, orders=orders))
    assert [(change.turn, change.speed) for change in named(result, "speed")][:3] == [
        (1, 10),
        (4, 41),
        (5, 72),
    ]


def test_the_ships_own_steering_takes_the_helm_for_that_turn():
    orders = [des.Order(ship="Hound", turn=1, impulse=30, steer="left")]
    result = des.run(chase({"speed": 31}, {"at": (40, 20)}, orders=orders))
    assert [(turn.impulse, turn.side) for turn in named(result, "steer") if turn.turn == 1] == [(30, "left")]
    assert (result.outcome, result.refused) == ("caught", 0)


def test_with_no_catch_it_comes_alongside_and_stays():
    ships = [
        ship("Hound", max_warp=8, pilot="pursue", target="Hare"),
        ship("Hare", max_warp=6, pilot="flee", at=(90, -40)),
    ]
    hound, hare = des.run(des.Flight(turns=60, ships=ships)).ships.values()
    assert hound.speed == hare.speed == 216
    assert abs(hound.at.row - hare.at.row) <= 3 >= abs(hound.at.column - hare.at.column)


@pytest.mark.parametrize("radius", [0, 7, 120])
@pytest.mark.parametrize("speed", [0, 216])
def test_it_goes_round_solid_terrain(radius, speed):
    rock = des.Terrain(at=(0, -700), radius=radius, effect="solid")
    result = des.run(
        chase({"max_warp": 8, "speed": speed}, {"max_warp": 5, "warp": 5, "at": (0, -1000)}, terrain=[rock])
    )
    assert (result.outcome, result.rolls, result.refused) == ("caught", (), 0)


def test_it_holds_its_line_over_terrain_that_it_will_jump():
    rock = des.Terrain(at=(0, -20), radius=2, effect="solid")
    result = des.run(chase({"max_warp": 12, "warp": 12}, {"at": (0, -540)}, terrain=[rock]))
    assert (result.outcome, result.turn, result.impulse, named(result, "steer")) == ("caught", 1, 10, [])


def test_it_stops_dead_rather_than_hit_what_it_cannot_turn_from():
    rock = des.Terrain(at=(0, -100), radius=10, effect="solid")
    too_late = des.Order(ship="Hound", turn=1, impulse=32, steer="left")
    flight = chase({"max_warp": 6, "warp": 6}, {"at": (0, -900)}, terrain=[rock], orders=[too_late], turns=1)
    hound = des.run(flight, dice=[6]).ships["Hound"]
    # Braking to 185, it has gone 86 hexes by impulse 15, and would reach the rock at 90 in the next.
    assert (hound.at, hound.breakdowns, hound.destroyed) == ((0, -86), 1, False)


@pytest.mark.slow
def test_it_gives_up_quietly_on_a_target_that_is_walled_in():
    rock = des.Terrain(at=(0, -200), radius=30, effect="solid")
    result = des.run(chase({"max_warp": 6}, {"at": (0, -200)}, terrain=[rock], turns=300))
    assert (result.outcome, result.ships["Hound"].destroyed, result.chase.never) == ("escaped", False, False)


BACKWARD = [des.Order(ship="Hound", turn=1, speed=-10)]


def test_under_orders_to_reverse_it_still_tractors():
    result = des.run(chase({}, {"at": (0, 8)}, by="tractor", orders=BACKWARD))
    assert (result.outcome, result.turn, result.impulse) == ("caught", 1, 16)


def test_under_orders_to_reverse_it_still_steers_round_terrain():
    rock = des.Terrain(at=(0, 15), radius=1, effect="solid")
    assert des.run(chase({}, {"at": (0, 60)}, orders=BACKWARD, terrain=[rock])).outcome == "caught"


@pytest.mark.parametrize(
    ("flight", "why"),
    [
        (
            chase({"max_warp": 14}, {"max_warp": 11, "warp": 11, "drive": "transwarp"}, by="tractor"),
            "Hare is cloaked",
        ),
        (chase({}, {}, by="tractor", orders=[des.Order(ship="Hare", turn=1, resist=3)]), "Hare resists at 3"),
        (chase({"tractors": 0}, {}, by="tractor"), "Hound has no tractor beam free"),
        (chase({}, {}, by="weapons"), "Hound has no weapons"),
        (chase({"allocated_speed": 0, "max_warp": 9}, {"at": (0, -9)}), "Hound has no allocated speed"),
    ],
)
def test_the_verdict_names_a_plain_cause(flight, why):
    assert why in des.run(flight).verdict


@pytest.mark.parametrize("facing", "ABCDEF")
@pytest.mark.slow
def test_it_lands_on_every_hex_inside_its_turning_circle(facing):
    for place in product(range(-2, 3), repeat=2):
        flight = chase({"facing": facing}, {"at": place}, within=0, rules=des.Rules(gradual_start=True))
        assert des.run(flight, record=False).outcome == "caught", place
