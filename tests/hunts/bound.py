"""Tries to beat the bound: `python -m tests.hunts.bound CHASES`.

A beam search flies the chaser with every kind of order that `Game.legal_orders` offers, and picks its dice.
"""

import sys

import des
from des.flight.geometry.hexes import axial, distance
from des.flight.questions.most_hexes import most_hexes
from tests.random_scenarios import SWITCHES, Chooser

MORE_SWITCHES = {"high_warp": (40,), "jump_by": ("impulse",), "strain_any_link": (True,)}


def chase(r):
    """Ships of about one speed and close together, so that a hex or two decides it."""
    allocated = r.one_of(31, 31, 20, 12, 40)
    warp = r.one_of(2, 3, "7/2", 4, 5, 6)
    speed = r.one_of(
        0,
        allocated,
        r.randint(0, max(allocated, int(des.Ship(name="A", allocated_speed=0, max_warp=warp).max_warp ** 3))),
    )
    hound = des.Ship(
        name="Hound",
        allocated_speed=allocated,
        max_warp=warp,
        speed=speed,
        drive=r.one_of("warp", "transwarp", "transwarp", "ultrawarp"),
        displacer=r.chance(15),
        strained=r.chance(15),
        facing=r.one_of("A", "A", "B"),
    )
    hare = des.Ship(
        name="Hare",
        allocated_speed=r.one_of(allocated, 31),
        max_warp=r.one_of(warp, 5, 9),
        speed=max(min(speed + r.randint(-8, 8), allocated, 31), 0) if r.chance(70) else 0,
        at=(r.one_of(0, 0, r.randint(-60, 60)), -r.randint(4, r.one_of(8, 40, 150))),
        facing=r.one_of("A", "A", r.choice("ABCDEF")),
        pilot=r.one_of("flee", "flee", None),
    )
    rules = {name: r.choice(values) for name, values in (SWITCHES | MORE_SWITCHES).items() if r.chance(20)}
    rules.pop("tractor_range", None)
    catch = des.Catch(chaser="Hound", target="Hare", by=r.one_of("range", "range", "tractor"))
    terrain = [des.Terrain(at=(0, -2), damage=r.randint(1, 9))] * r.chance(15)
    return des.Flight(turns=3, ships=[hound, hare], rules=des.Rules(**rules), catch=catch, terrain=terrain)


def choices(game, r):
    """Some sets of orders for the next impulse, with the extremes of each range among them."""
    legal = game.legal_orders("Hound")
    turn, impulse = (
        (game.now.turn + 1, 1) if game.now.impulse == 32 else (game.now.turn, game.now.impulse + 1)
    )

    def order(**action):
        return des.Order(ship="Hound", turn=turn, impulse=impulse, **action)

    yield from ([], [order(stop=True)], *([each] for each in r.sample(list(legal), min(len(legal), 2))))
    yield from ([each] for each in legal if each.tractor or each.displace == "A")
    if "damage" in legal.ranges and r.chance(25):
        yield [order(damage=r.randint(1, 12))]
    if speeds := legal.ranges.get("speed"):
        yield from ([order(speed=speed)] for speed in (speeds[-1], r.choice(speeds)))
    if "pace" in legal.ranges:
        most, (total,) = legal.ranges["pace"][-1], legal.ranges["pace_total"]
        yield [order(pace=[max(min(total - n * most, most), 0) for n in range(33 - impulse)])]


def beaten(number, width=4):
    """What the search did that the bound says it cannot, or None; and whether it caught at all."""
    r = Chooser(f"bound {number}")
    flight = chase(r)
    most, earliest = most_hexes(flight.ships[0], flight.rules), des.Game(flight).result().chase.earliest
    # A low die passes a breakdown roll, and tumbles.
    beam, caught = [des.Game(flight, dice=lambda roll: r.one_of(1, 1, 6), record=False)], False
    for tick in range(1, flight.turns * 32 + 1):
        found = {}
        for game in beam:
            for orders in choices(game, r):
                child = game.copy()
                for order in orders:
                    child.give(order)
                child.step()
                result = child.result()
                hound, hare = result.ships.values()
                caught |= result.outcome == "caught"
                if hound.moved > most.at(tick) and not caught and result.chase.closest > 3:
                    return f"chase {number}: {hound.moved} hexes by {child.now}", caught
                if result.outcome == "caught" and (earliest is None or child.now < earliest):
                    return f"chase {number}: caught at {child.now}, before {earliest}", caught
                if not child.over:
                    kind = hound.tumbling, hound.allocated_speed, hound.speed
                    merit = (
                        distance(axial(hound.at), axial(hare.at))
                        - hound.moved
                        - hound.speed // 2
                        + r.random()
                    )
                    found[kind] = min(
                        found.get(kind, (merit, child)), (merit, child), key=lambda pair: pair[0]
                    )
        ranked = [game for _, game in sorted(found.values(), key=lambda pair: pair[0])]
        beam = ranked[: width - 1] + r.sample(ranked[width - 1 :], min(len(ranked[width - 1 :]), 1))
        if caught or not beam:
            break
    return None, caught


if __name__ == "__main__":
    outcomes = list(map(beaten, range(int(sys.argv[1]))))
    faults = [fault for fault, _ in outcomes if fault]
    catches = sum(caught for _, caught in outcomes)
    print(*faults, f"{len(faults)} of {len(outcomes)} chases beat the bound; {catches} were caught", sep="\n")
