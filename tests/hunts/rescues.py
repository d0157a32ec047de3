"""Try to beat `tow` by a blind search over a tug's orders: `python -m tests.hunts.rescues RESCUES [TRIES]`.

The search is simulated annealing, and shares no code with the pilots. It flies its own small model of a tug
in warp, and the orders that it finds count only once a real game has arrived with them, with no roll.
"""

import math
import random
import sys
from itertools import pairwise
from statistics import median

from attrs import evolve

import des

# By more impulses than this, the pilot has been beaten.
MARGIN = 8
STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
SAFE_SPEED, BEAM = 63, 3


def rescue(number):
    """A tug under way, a hulk at rest, and a place to bring it, each on any bearing."""
    r = random.Random(f"rescue {number}")
    tug = des.Ship(
        name="Tug",
        allocated_speed=r.choice((20, 24, 31)),
        max_warp=r.choice((5, 6, 7)),
        speed=r.randint(32, 125),
        facing=r.choice("ABCDEF"),
        move_cost=r.choice((1, 1, 1.5, 2)),
        pilot="tow",
    )
    column, row = r.randint(-200, 200), r.randint(-300, 300)
    hulk = des.Ship(name="Hulk", allocated_speed=4, willing=True, at=(column, row))
    place = column + r.randint(-200, 200), row + r.randint(-400, 400)
    return des.Flight(turns=60, ships=[tug, hulk], arrive=des.Arrive(ship="Hulk", at=place, within=5))


def axial(place):
    column, row = place
    return column, row - (column + column % 2) // 2


def apart(q, r):
    return (abs(q) + abs(r) + abs(q + r)) // 2


class Model:
    """A try is a list of turns, each [speed asked for, side, part of the turn before it], and two ticks."""

    def __init__(self, flight):
        tug, hulk = flight.ships
        self.flight, self.tug = flight, tug
        self.top, self.share = int(tug.max_warp**3), tug.move_cost / (tug.move_cost + hulk.move_cost)
        self.share = self.share.numerator, self.share.denominator
        self.hulk, self.place = axial(hulk.at), axial(flight.arrive.at)

    def fly(self, turns, link, end, orders=None):
        """By how many hexes it misses the hulk and the place. It stays in warp throughout."""
        gain, speed, facing = self.tug.allocated_speed, self.tug.speed, "ABCDEF".index(self.tug.facing)
        (part, whole), link_turn = self.share, (link - 1) // 32
        q = r = miss = 0
        for n in range((end - 1) // 32 + 1):
            asked, side, point = turns[n]
            if n <= link_turn:
                asked = min(asked, SAFE_SPEED + gain * (link_turn - n))
            speed = max(speed - gain, gain + 1, min(asked, speed + gain, self.top))
            if orders is not None:
                orders.append({"turn": n + 1, "speed": speed})
            cuts = (0, link - 32 * n, 32) if n == link_turn else (0, 32)
            for since, until in pairwise(cuts):
                until = min(until, end - 32 * n)
                rate = speed if 32 * n + until <= link else speed * part // whole
                gone = since * rate // 32
                hexes = until * rate // 32 - gone
                if side and since < until and point <= until:
                    straight = min(max(int(point * rate / 32) - gone, 0), hexes)
                    q, r = q + STEPS[facing][0] * straight, r + STEPS[facing][1] * straight
                    if orders is not None:
                        orders.append(steer(n + 1, since, rate, gone + straight, side))
                    facing, side, hexes = (facing + side) % 6, 0, hexes - straight
                q, r = q + STEPS[facing][0] * hexes, r + STEPS[facing][1] * hexes
                if 32 * n + until == link and since < until:
                    miss = (
                        max(apart(q - self.hulk[0], r - self.hulk[1]) - BEAM, 0)
                        + max(speed - SAFE_SPEED, 0) * 9
                    )
                    q, r = self.hulk
        return miss + max(apart(q - self.place[0], r - self.place[1]) - self.flight.arrive.within, 0)

    def played(self, turns, link, end):
        """The tick at which a real game arrives with these orders and no roll, or None."""
        orders = []
        self.fly(turns, link, end, orders)
        orders.append({"turn": (link - 1) // 32 + 1, "impulse": (link - 1) % 32 + 1, "tractor": "Hulk"})
        ships = [evolve(self.tug, pilot=None), self.flight.ships[1]]
        return arrival(evolve(self.flight, ships=ships, orders=[{"ship": "Tug", **each} for each in orders]))


def steer(turn, since, rate, hexes, side):
    impulse = next(n for n in range(since + 1, 33) if n * rate // 32 >= hexes)
    after = hexes - (impulse - 1) * rate // 32
    return {"turn": turn, "impulse": impulse, "steer": "left" if side < 0 else "right", "after": after}


def arrival(flight):
    result = des.run(flight, seed=1, record=False)
    is_clean = result.outcome == "arrived" and not result.rolls and not result.refused
    return 32 * (result.turn - 1) + result.impulse if is_clean else None


def anneal(model, r, latest, steps=4_000):
    """One run from random orders. It gives the soonest try that it met which misses by nothing."""
    turns = [
        [model.top, r.choice((-1, 0, 1)), r.choice((0, r.uniform(0, 32)))] for _ in range(latest // 32 + 1)
    ]
    end = r.randint(latest * 3 // 4, latest)
    link, cost, best = r.randint(1, end - 1), math.inf, None
    for step in range(steps):
        new, new_link, new_end = changed(model, r, turns, link, end)
        if not 0 < new_link < new_end <= latest:
            continue
        miss = model.fly(new, new_link, new_end)
        if not miss and (best is None or new_end < best[2]):
            best = new, new_link, new_end
        if miss + new_end / 2 < cost - 25 * 0.01 ** (step / steps) * math.log(1 - r.random()):
            turns, link, end, cost = new, new_link, new_end, miss + new_end / 2
    return best


def changed(model, r, turns, link, end):
    turns, size = list(turns), r.choice((1, 4, 16))
    for _ in range(r.choice((1, 1, 2, 3))):
        n, what = r.randrange(min((abs(end) - 1) // 32 + 1, len(turns)) or 1), r.randrange(7)
        asked, side, point = turns[n]
        if what == 0:
            asked = r.choice((model.top, r.randint(0, model.top), asked + r.randint(-size, size)))
        elif what == 1:
            side, point = r.choice((-1, 0, 1)), r.choice((0, 32, point))
        elif what in (2, 3):
            point = min(max(point + r.gauss(0, size), 0), 32)
        elif what == 4:
            link += r.randint(-size, size)
        else:
            end += r.randint(-size, size)
        turns[n] = [asked, side, point]
    return turns, link, end


def blind_search(flight, latest, tries):
    """The soonest arrival that so many runs find, up to a tick, or None."""
    model, r = Model(flight), random.Random(1)
    found = filter(None, (anneal(model, r, latest) for _ in range(tries)))
    return next(filter(None, (model.played(*each) for each in sorted(found, key=lambda each: each[2]))), None)


def lead(number, tries):
    """By how many impulses the blind search beats the pilot. None if it finds no way nearly as soon."""
    flight = rescue(number)
    flown = arrival(flight)
    found = blind_search(flight, flown + 64, tries)
    return found and flown - found


if __name__ == "__main__":
    tries = int(sys.argv[2]) if sys.argv[2:] else 20
    leads = {number: lead(number, tries) for number in range(int(sys.argv[1]))}
    found = sorted(each for each in leads.values() if each is not None)
    beaten = [f"rescue {n}: {each} impulses sooner" for n, each in leads.items() if each and each > MARGIN]
    print(
        *beaten,
        f"The search beat `tow` by more than {MARGIN} impulses in {len(beaten)} of {len(leads)}.",
        sep="\n",
    )
    print(f"It found a way in {len(found)}. Its median lead was {median(found)}, and its best {found[-1]}.")
