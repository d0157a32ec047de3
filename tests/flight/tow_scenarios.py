"""Tows that the tests of pilots and of advice share."""

import des
from tests.flight.builders import base, flight, ship


def rescue(*more, **tug):
    """A tug at warp 5 must come about with a hulk, before a raider gets to it."""
    keys = {"allocated_speed": 24, "max_warp": 6, "move_cost": 1.5, "pilot": "tow", "side": "Home", **tug}
    return flight(
        ship("Tug", 125, **keys),
        ship("Hulk", allocated_speed=4, max_warp=None, willing=True, at=(0, -300), side="Home"),
        base(at=(0, 200), side="Home"),
        ship("Raider", 125, allocated_speed=31, max_warp=7, at=(0, -2600), facing="D", pilot="pursue"),
        des.Catch(chaser="Raider", target="Hulk"),
        des.Arrive(ship="Hulk", to="Dock", within=5),
        *more,
        turns=30,
    )


def smuggler(speed, **keys):
    keys = {
        "allocated_speed": 24,
        "max_warp": 5.5,
        "move_cost": "1/2",
        "breakdown": 4,
        "pilot": "flee",
        **keys,
    }
    return ship("Wren", speed, **keys)


def prize(*more, stopped=False, **wren):
    """A ship that is grabbed at matched speed, and goes on pulling away from home."""
    return flight(
        ship("Kite", 125, allocated_speed=31, max_warp=7, tractor_power=4, pilot="tow"),
        smuggler(125, at=(0, -1), **wren),
        des.Arrive(ship="Wren", at=(-60, 500), within=3, stopped=stopped),
        *more,
        turns=40,
    )


def two_patrols(*more, stopped=False, **wren):
    """The slower Owl makes the catch, and the faster Kite comes up behind."""
    patrol = {"tractor_power": 4, "pilot": "hunt", "side": "Patrol"}
    return flight(
        ship("Kite", 31, allocated_speed=31, max_warp=7, **patrol),
        ship(
            "Owl", 30, allocated_speed=30, max_warp=6.5, move_cost="2/3", at=(80, -200), facing="F", **patrol
        ),
        smuggler(24, at=(0, -100), **wren),
        des.Terrain(at=(0, -450), radius=10, effect="solid"),
        des.Catch(chaser=["Kite", "Owl"], target="Wren", by="tractor"),
        des.Arrive(ship="Wren", at=(-60, 100), within=3, stopped=stopped, after_catch=True),
        *more,
        turns=50,
    )
