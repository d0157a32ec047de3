"""Invented games that push the replay page and the plots to their edges."""

from pathlib import Path

import des
from des import Catch, Flight, Link, Order, Ship, Terrain

CONFIGS = Path(__file__).parents[2] / "configs"

HOSTILE = (
    "</script><script>document.title='x'</script>",
    "<!-- [bold]$x^$ & \\frac{ ${title}",
    "_under \u2028 \x1b[31m 星艦",
)


def played(name, seed=None):
    return des.run(des.load(CONFIGS / f"{name}.toml"), seed=seed)


def brawl(corner=0):
    """A grab at three hexes, two ships that pull different ways, a tumble, a jump, a wreck and a sideslip."""

    def at(column, row):
        return column + corner, row + corner

    ships = [
        Ship(name="Tug", allocated_speed=31, speed=20, at=at(10, 15)),
        Ship(name="Prize", allocated_speed=20, speed=12, at=at(12, 12), facing="B", willing=True),
        Ship(name="Dancer", allocated_speed=31, speed=24, at=at(5, 16), displacer=True, breakdown=2),
        Ship(name="Moth", allocated_speed=31, speed=16, at=at(20, 16)),
        Ship(name="Comet", allocated_speed=31, max_warp=6, warp=5, at=at(-3, 30)),
    ]
    orders = [
        Order(ship="Tug", turn=1, impulse=4, tractor="Prize"),
        Order(ship="Tug", turn=2, impulse=9, release="Prize"),
        Order(ship="Dancer", turn=1, impulse=4, slip="left"),
        Order(ship="Dancer", turn=1, impulse=8, displace="C"),
        Order(ship="Dancer", turn=1, impulse=12, snap_turn="F"),
        Order(ship="Comet", turn=1, impulse=20, steer="right", after=2),
    ]
    terrain = [Terrain(at=at(20, 8), radius=1, effect="solid"), Terrain(at=at(4, 10), radius=2)]
    return Flight(title="A brawl", turns=3, ships=ships, orders=orders, terrain=terrain, dice=(6, 1), seed=1)


def corrected():
    """The game master moves a ship in flight, and then one in tow. A pilot takes the first over."""
    ships = [
        Ship(name="Kite", allocated_speed=31, speed=30),
        Ship(name="Tug", allocated_speed=31, speed=24, at=(9, 0)),
        Ship(name="Barge", allocated_speed=31, speed=8, at=(10, 0)),
    ]
    orders = [
        Order(ship="Kite", turn=1, impulse=5, set={"at": (-7, 12), "facing": "C"}),
        Order(ship="Kite", turn=1, impulse=20, pilot="travel", to=(-3, 40)),
        Order(ship="Barge", turn=2, impulse=3, set={"at": (20, -3)}),
    ]
    return Flight(turns=2, ships=ships, links=[Link(holder="Tug", held="Barge")], orders=orders, seed=1)


def long_chase():
    ships = [
        Ship(name="Hound", allocated_speed=31, max_warp=11, pilot="pursue"),
        Ship(name="Hare", allocated_speed=31, max_warp=7, at=(9_000, -50_000), pilot="flee"),
    ]
    return Flight(turns=200, ships=ships, catch=Catch(chaser="Hound", target="Hare"), seed=1)


def marathon(turns=1_000):
    """Ten ships that speed up in every turn, and that between them steer in every turn."""
    ships = [Ship(name=f"Runner {n}", allocated_speed=31, max_warp=99, at=(40 * n, 0)) for n in range(10)]
    orders = [Order(ship=ship.name, turn=1, warp=99) for ship in ships]
    for turn in range(2, turns + 1):
        side = "left" if turn % 7 < 3 else "right"
        orders.append(Order(ship=ships[turn % 10].name, turn=turn, impulse=turn % 32 + 1, steer=side))
    return Flight(turns=turns, ships=ships, orders=orders, seed=1)


def hostile_names():
    ships = [Ship(name=name, allocated_speed=9, speed=9, at=(n, 0)) for n, name in enumerate(HOSTILE)]
    links = [Link(holder=HOSTILE[0], held=HOSTILE[1])]
    return Flight(title=" ".join(HOSTILE), turns=2, ships=ships, links=links, seed=1)


CONVOY = (
    "Royal Customs Frigate Peregrine",
    "Royal Customs Frigate Goshawk",
    "Independent Ore Carrier Patient Ox",
    "Independent Ore Carrier Second Wind",
    "Armed Pilot Boat Unsinkable",
    "Deep Space Anchorage Number Nine",
)


def convoy():
    """Six long names. At 2.28 five of the ships are close, on a map a thousand hexes long."""
    raider, second, carrier, consort, escort, base = CONVOY
    ships = [
        Ship(name=raider, allocated_speed=31, max_warp=7, drive="transwarp", warp=6, at=(0, 30)),
        Ship(name=second, allocated_speed=31, max_warp=7, warp=6, at=(12, 50)),
        Ship(name=carrier, allocated_speed=20, max_warp=5, warp=4, at=(3, -280)),
        Ship(name=consort, allocated_speed=20, max_warp=5, warp=4, at=(7, -282)),
        Ship(name=escort, allocated_speed=30, max_warp=8, warp=4, at=(-5, -276), displacer=True),
        Ship(name=base, allocated_speed=0, starbase=True, at=(5, -720)),
    ]
    orders = [
        Order(ship=raider, turn=1, pace=(40, 72, 72, 32)),
        Order(ship=escort, turn=2, impulse=10, displace="C"),
    ]
    terrain = [Terrain(at=(0, -50), radius=10), Terrain(at=(70, -400), radius=20, effect="solid")]
    goal = des.Arrive(ship=carrier, to=base, within=5)
    return Flight(turns=6, ships=ships, orders=orders, terrain=terrain, arrive=goal, seed=1)


def hub_breaks_down():
    return des.run(des.load(CONFIGS / "hub.toml"), dice=[2, 4, 5, 3, 6, 1])
