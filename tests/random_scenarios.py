"""Random scenarios, as the files of the first release hold them. Each depends only on its number."""

from random import Random

NAMES = ("Kite", "Wren", "Lark", "Rook", "Teal", "Tern")
GUN = {"name": "gun", "damage": {"0-4": [6, 5, 4, 3, 2, 1], "8-40": [0, 0, 1, 1, 2, 9]}}
SWITCHES = {
    "tumble_on": (0, 4),
    "recovery": (0, 3, 40),
    "safe_speed": (0, 10),
    "match_within": (2,),
    "tractor_range": (40, 400),
    "minimum_shields": (0,),
    "pace_share": ("1/2",),
    "count_launch_turn": (False,),
    "gradual_start": (True,),
    "breakdown_damage": (True,),
    "move_order": ("hexes",),
}


class Chooser(Random):
    def one_of(self, *values):
        return self.choice(values)

    def chance(self, percent):
        return self.randrange(100) < percent

    def place(self, reach):
        return [self.randint(-reach, reach), self.randint(-reach, reach)]


def flight(r):
    """Either a scrum of ships that start together, or a longer game of ships that start apart."""
    scrum = r.chance(55)
    turns = r.randint(1, 5) if scrum else r.randint(3, 14)
    ships = [ship(r, name, 2 if scrum else 60) for name in NAMES[: r.one_of(1, 2, 2, 2, 3, 3, 4, 6)]]
    names = [each["name"] for each in ships]
    count = r.one_of(0, 2, 4, 8) * len(ships) if scrum else r.one_of(0, 0, 2, 6)
    game = {
        "turns": turns,
        "rules": {name: r.choice(values) for name, values in SWITCHES.items() if r.chance(25)},
        "ship": ships,
        "order": [each for _ in range(count) for each in flight_orders(r, ships, turns)],
        "link": [
            {"holder": each["name"], "held": r.choice([name for name in names if name != each["name"]])}
            for each in ships
            if len(ships) > 1 and each["tractors"] and r.chance(25 if scrum else 5)
        ],
        "terrain": [
            {"at": r.place(40), "radius": r.randint(0, 9), "effect": r.one_of("hazard", "solid")}
            for _ in range(r.one_of(0, 0, 1, 2, 5))
        ],
    }
    if len(ships) > 1 and r.chance(60):
        by = r.one_of("range", "tractor", "weapons")
        game["catch"] = {"chaser": names[0], "target": names[1], "by": by, "within": r.one_of(3, 0)}
        ships[1]["at"] = r.place(60)
    if r.chance(45):
        place = {"to": names[0]} if len(ships) > 1 and r.chance(25) else {"at": r.place(90)}
        game["arrive"] = {"ship": names[-1], "within": r.one_of(0, 5), "stopped": r.chance(50), **place}
    for n, each in enumerate(ships if r.chance(50 if scrum else 95) else ()):
        minding = ("pursue", "pursue", "evade", *["tow"] * 2 * ("arrive" in game)) if len(ships) > 1 else ()
        if pilot := r.one_of(*minding, "flee", None):
            each["pilot"] = pilot
        if pilot in minding:
            each["target"] = names[n - 1 if n else -1 if pilot == "tow" else 1]
    return game


def ship(r, name, reach):
    allocated, warp = r.one_of(20, 20, 31, 31, 0, 1, 6, 70), r.one_of(6, 6, 11, 4, 0)
    speed = r.one_of(0, 70, 100, 1010, r.randint(-20, 130), r.randint(0, 30))
    keys = {
        "name": name,
        "allocated_speed": allocated,
        "max_warp": warp,
        "drive": r.one_of("warp", "warp", "transwarp", "ultrawarp"),
        "at": r.place(reach),
        "facing": r.one_of("A", r.choice("ABCDEF")),
        "move_cost": r.one_of(1, "1/5", "3/2"),
        "breakdown": r.one_of(5, 6, 2, "none"),
        "turn_mode": r.one_of("AA", *"ABCDEF"),
        "tractors": r.one_of(3, 3, 1, 0),
        "shield": r.one_of(0, 8),
        "weapon": r.one_of([GUN], []),
        **{flag: True for flag in ("willing", "strained", "displacer", "reckless") if r.chance(25)},
    }
    if r.chance(8):
        return keys | {r.one_of("immobile", "starbase"): True}
    return keys | {"speed": max(-allocated, min(speed, max(allocated, warp**3)))}


def flight_orders(r, ships, turns):
    """One order, legal or not, or two ships' orders to tractor each other."""
    actor = r.choice(ships)
    others = [each["name"] for each in ships if each is not actor]
    head = {"ship": actor["name"], "turn": r.one_of(1, r.randint(1, turns))}
    side, facing = r.one_of("left", "right"), r.choice("ABCDEF")
    pace = [0] * 32
    for n, impulse in enumerate(impulses := r.sample(range(32), r.randint(3, 8))):
        pace[impulse] = (abs(actor.get("speed", 0)) + n) // len(impulses)
    if r.chance(25):
        speed = r.one_of(0, 216, 1001, "pilot", r.randint(-25, 140), r.randint(0, 60))
        return [head | r.one_of({"speed": speed}, {"speed": speed}, {"pace": pace})]
    head["impulse"] = r.one_of(1, 2, 3, 32, r.randint(1, 32), r.randint(1, 32))
    if others and r.chance(40):
        other = r.choice(others)
        grab = head | {"tractor": other, "power": r.one_of(500, 500, 3, 1)}
        answer = grab | {"ship": other, "tractor": actor["name"]}
        return r.one_of(
            [grab], [grab], [grab], [grab, answer], [head | {"release": other}], [head | {"fire": other}]
        )
    actions = [{"steer": side}, {"steer": side}, {"steer": side, "after": r.one_of(1, 3)}, {"slip": side}]
    actions += [{"snap_turn": facing}, {"stop": True}, {"repair": True}, {"displace": facing}]
    actions += [{"resist": r.one_of(0, 1, 3, 900)}, {"damage": r.one_of(1, 5, 30)}]
    return [head | r.choice(actions)]


def battle(r):
    if r.chance(15):
        return {"kind": "battle", "turns": r.one_of(3, 12, 100)}
    turns = r.one_of(2, 6, 25)
    names = NAMES[: r.randint(2, 6)]
    ships = [
        {
            "name": name,
            "side": ("Reds", "Blues")[n % 2],
            "power": r.one_of(30, 90, 235),
            "at": [r.randint(-20, 20), n % 2 * r.one_of(15, 40, 70)],
            "particle_weapons": r.one_of(0, 2),
            "fighters": r.one_of(0, 0, 6),
            "bombers": r.one_of(0, 0, 9),
            **({"cids": {"percent": 50, "capacity": 6, "step": 20}} if r.chance(40) else {}),
        }
        for n, name in enumerate(names)
    ]
    sides = [
        {"name": side, "captain": r.one_of("auto", "auto", "even", "none"), "reserve": names[4 + n : 5 + n]}
        for n, side in enumerate(("Reds", "Blues"))
    ]
    orders = [battle_order(r, names, turns) for _ in range(r.one_of(0, 5, 20))]
    return {"kind": "battle", "turns": turns, "side": sides, "ship": ships, "order": orders}


def battle_order(r, names, turns):
    actor, other = r.sample(names, 2)
    actions = [{"allocate": [r.randint(0, 5), r.randint(0, 9), r.randint(0, 5)]}, {"hold": True}]
    actions += [{action: other} for action in ("fire", "toward", "away", "launch", "strike")]
    actions += [{"fire": False}, {"toward": r.place(50)}, {"recall": True}, {"withdraw": r.chance(70)}]
    action = {"strike": True} if r.chance(3) else r.choice(actions)
    return {"ship": actor, "turn": r.randint(1, min(turns, 12)), **action}


def raid(r):
    ours = [{"name": name, "side": "Federation", "cruise_warp": r.one_of(5, 7)} for name in ("Hood", "Tug")]
    theirs = [
        {"name": "Fang", "side": "Klingon", "group": "cruiser", "cruise_warp": r.one_of(6, 6.5)},
        {"name": "Dock", "side": "Klingon", "group": "repair", "facility": True},
        {"name": "Hulk", "side": "Klingon", "group": "for repairs", "operational": False},
    ]
    ships = [each | {"value": 60, "superstructure": 10} for each in (*ours, *theirs)]
    asks = [{"turn": 1, "side": side, "ask": ["chase", "demolition"]} for side in ("Federation", "Klingon")]
    orders = [each for each in asks if r.chance(85)]
    orders += [each for _ in range(r.one_of(0, 4, 12, 30)) for each in raid_orders(r)]
    return {"kind": "raid", "ship": ships, "order": orders, **r.one_of({}, {}, {"turns": 6})}


def raid_orders(r):
    head = {"turn": r.randint(1, 5), "phase": r.randint(1, 3)}
    ours, theirs = r.one_of("Hood", "Tug"), r.one_of("Hulk", "Hulk", "Dock", "Fang")
    anyone = r.one_of(ours, theirs)
    if r.chance(8):
        chaser, target = r.sample([ours, "Fang"], 2)
        chase = {"turn": head["turn"] + 1, "ship": chaser, "chase": target}
        return [head | {"warp_out": target}, chase | {"settle": r.one_of("rule", "die", "game", "caught")}]
    actions = [{"ship": ours, "board": theirs, "party": r.one_of(10, 12, 9), "purpose": "demolish"}] * 5
    actions += [{"ship": "Fang", "board": "Hulk"}, {"ship": r.one_of(ours, "Fang"), "disarm": theirs}]
    actions += [
        {action: theirs} for action in ("beam_off", "trapped", "disarm", "reset", "reset", "captured")
    ]
    actions += [{"ship": ours, "casualties": 2}, {"lock_on": theirs, "cue": "moving"}]
    actions += [{"ship": anyone, "damage": 4}, {"destroyed": anyone}]
    return [head | r.choice(actions)]


KINDS = {"flight": (flight, 32), "battle": (battle, 6), "raid": (raid, 3)}


def case(kind, number):
    """A scenario, and the flags of `des run` to play it with."""
    r = Chooser(f"{kind} {number}")
    make, impulses = KINDS[kind]
    scenario, flags = make(r) | {"seed": number}, []
    if r.chance(20):
        flags += ["--until", f"{r.randint(1, 6)}.{r.randint(1, impulses)}"]
    if kind == "flight" and r.chance(20):
        flags.append("--every-impulse")
    if kind == "raid" and r.chance(30):
        flags += ["--side", r.one_of("Federation", "Klingon")]
    return {"name": f"{kind} {number}", "scenario": scenario, "flags": flags}
