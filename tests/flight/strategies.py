"""Hypothesis strategies for whole flights. Ships start close together, so that they meet."""

from attrs import evolve
from hypothesis import strategies as st

import des
from des.flight.geometry.hexes import FACINGS
from des.flight.geometry.turn_modes import TURN_MODES
from des.flight.tables import rated_maximum, starting_speed

NAMES = ("Kite", "Wren", "Lark", "Rook", "Teal", "Tern")


def one_of(*values):
    return st.sampled_from(values)


def places(reach):
    return st.tuples(st.integers(-reach, reach), st.integers(-reach, reach))


DRIVES = one_of("warp", "transwarp", "ultrawarp")
_SIDES = one_of("left", "right")
_FACINGS = one_of(*FACINGS)
# Mostly early in the turn, so that orders fall together and ships have not yet parted.
_IMPULSES = one_of(1, 1, 2, 3) | st.integers(1, 32)
_GUN = des.Weapon(name="gun", damage={"0-4": [6, 5, 4, 3, 2, 1], "8-40": [0, 0, 1, 1, 2, 9]})

RULES = st.builds(
    des.Rules,
    tumble_on=one_of(1, 0, 4),
    recovery=one_of(16, 0, 3, 40),
    safe_speed=one_of(64, 0, 10),
    match_within=one_of(60, 2),
    tractor_range=one_of(3, 40, 400),
    minimum_shields=one_of(5, 0),
    pace_share=one_of("1/3", "1/2"),
    count_launch_turn=st.booleans(),
    gradual_start=st.booleans(),
    breakdown_damage=st.booleans(),
    move_order=one_of("drive", "hexes"),
    warp_hexsides=one_of(1, 1, 2, 0),
)
_TERRAIN = st.builds(des.Terrain, at=places(25), radius=st.integers(0, 6), effect=one_of("hazard", "solid"))


@st.composite
def ships(draw, name):
    ship = des.Ship(
        name=name,
        allocated_speed=draw(one_of(20, 31, 0, 1, 6, 70)),
        max_warp=draw(one_of(6, 11, 4, None)),
        drive=draw(DRIVES),
        at=draw(places(2)),
        facing=draw(st.just("A") | _FACINGS),
        move_cost=draw(one_of(1, "1/5", "3/2")),
        breakdown=draw(one_of(5, 6, 2, "none")),
        turn_mode=draw(one_of(*TURN_MODES)),
        tractors=draw(one_of(3, 1, 0)),
        shield=draw(one_of(0, 8)),
        weapons=draw(one_of((_GUN,), ())),
        **dict.fromkeys(
            draw(st.sets(one_of("willing", "strained", "displacer", "reckless", "surrenders"))), True
        ),
    )
    if anchor := draw(one_of(*[None] * 10, "immobile", "starbase")):
        return evolve(ship, **{anchor: True})
    speed = draw(one_of(0, 70, 100, 1010) | st.integers(-20, 130))
    allocated = ship.allocated_speed
    return evolve(ship, speed=max(-allocated, min(speed, rated_maximum(ship, allocated))))


@st.composite
def paces(draw, speed):
    """A pace that adds up to the speed, in three to eight even parts with rests between them."""
    impulses = draw(st.lists(st.integers(0, 31), min_size=3, max_size=8, unique=True))
    pace = [0] * 32
    for n, impulse in enumerate(impulses):
        pace[impulse] = (speed + n) // len(impulses)
    return pace


@st.composite
def pilot_keys(draw, others, may_tow):
    """Any pilot, with the ship that it minds or the place that it flies to."""
    minding = ("pursue", "evade", "hunt", "dodge", *["tow"] * may_tow) if others else ()
    pilot = draw(one_of(*minding, "flee", "travel"))
    if pilot == "travel":
        return {"pilot": pilot, "to": draw(places(60) | one_of(*others, (0, 0)))}
    return {"pilot": pilot, "target": draw(one_of(*others)) if pilot in minding else None}


@st.composite
def orders(draw, fleet, turn, impulse, may_tow=False):
    """Any order, legal or not, for that moment. One that takes no impulse is for the turn's start."""
    ship = draw(st.sampled_from(fleet))
    others = [other.name for other in fleet if other is not ship]
    aimed = ("tractor", "tractor", "tractor", "release", "fire") if others else ()
    action = draw(one_of(*aimed, "speed", "steer", "pace", "pilot", *_ACTIONS))
    if action in aimed:
        keys = {action: draw(st.sampled_from(others))}
    elif action == "pilot":
        keys = draw(pilot_keys(others, may_tow) | st.just({"pilot": "none"}))
    else:
        keys = {action: draw(paces(abs(starting_speed(ship))) if action == "pace" else _ACTIONS[action])}
    if action == "tractor":
        keys["power"] = draw(one_of(500, None, 1))
    if action in ("tractor", "fire"):
        keys["within"] = draw(one_of(None, None, 3, 0, 30))
    if action == "steer":
        keys["after"] = draw(one_of(None, None, 1, 3))
    if draw(st.integers(0, 5)) == 5:
        keys["cancelled"] = (turn + draw(one_of(0, 0, 1)), draw(_IMPULSES))
    return des.Order(ship=ship.name, turn=turn, impulse=1 if action in ("speed", "pace") else impulse, **keys)


_ACTIONS = {
    "speed": one_of(0, 216, 1001, "pilot") | st.integers(-25, 140),
    "steer": _SIDES,
    "slip": _SIDES,
    "snap_turn": _FACINGS,
    "stop": st.just(True),
    "resist": one_of(1, 0, 3, 900),
    "damage": one_of(1, 5, 30),
    "repair": st.just(True),
    "displace": _FACINGS,
    "roll": st.just(True),
    "set": st.fixed_dictionaries(
        {},
        optional={
            "at": places(4),
            "facing": _FACINGS,
            "allocated_speed": one_of(0, 6, 70),
            "speed": one_of(0, 70, -99, 9999),
            "breakdown": one_of(1, 6, "none"),
            "strained": st.booleans(),
        },
    ).filter(bool),
}


@st.composite
def setups(draw, turns):
    """A seeded flight with ships, links, terrain and house switches, but no orders, pilots or goals."""
    fleet = [draw(ships(name)) for name in NAMES[: draw(one_of(2, 3, 4, 6, 1))]]
    links = []
    for ship in fleet:
        held = draw(one_of(None, None, None, *(other.name for other in fleet if other is not ship)))
        if held and ship.tractors and draw(st.booleans()):
            links.append(des.Link(holder=ship.name, held=held, matched=draw(st.booleans())))
    terrain = draw(st.just([]) | st.lists(_TERRAIN, max_size=4))
    seed = draw(st.integers(0, 999))
    return des.Flight(turns=turns, seed=seed, rules=draw(RULES), ships=fleet, links=links, terrain=terrain)


@st.composite
def arrivals(draw, fleet, has_catch):
    how = draw(one_of({}, {"within": 5}, {"stopped": True}, {"border": "A"}, {"border": "C"}))
    ship, after_catch = draw(one_of(*reversed(fleet))), has_catch and draw(st.booleans())
    return des.Arrive(ship=ship.name, at=draw(places(60)), after_catch=after_catch, **how)


@st.composite
def flights(draw, pilots=False):
    """A whole seeded flight. With `pilots`, any ship may have any pilot."""
    flight = draw(setups(draw(st.integers(1, 4))))
    fleet = list(flight.ships)
    catch = None
    if len(fleet) > 1 and draw(st.booleans()):
        by = draw(one_of("range", "tractor", "weapons"))
        catch = des.Catch(chaser=fleet[0].name, target=fleet[1].name, by=by, within=draw(one_of(3, 0)))
        # Left where it is, the target would be caught in the first impulse.
        fleet[1] = evolve(fleet[1], at=draw(places(60)))
    arrive = draw(st.lists(arrivals(fleet, bool(catch)), max_size=3)) or None
    turns = st.just(1) | st.integers(1, flight.turns)
    given = [
        draw(orders(fleet, draw(turns), draw(_IMPULSES), bool(arrive)))
        for _ in range(draw(one_of(4, 0, 2, 6)) * len(fleet))
    ]
    for n, ship in enumerate(fleet if pilots else ()):
        others = [other.name for other in fleet if other is not ship]
        fleet[n] = evolve(ship, **draw(pilot_keys(others, bool(arrive)) | st.just({})))
    return evolve(flight, ships=fleet, orders=given, catch=catch, arrive=arrive)
