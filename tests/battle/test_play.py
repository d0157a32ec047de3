"""Ships in play: orders, fire, damage, reserves and endings."""

import pytest

import des
from des.core.clock import Until
from des.core.dice import RandomDice
from des.core.log import Log
from des.game import play
from tests.battle.helpers import CONFIGS, MISS, NO_EFFECT, battle, duel, events, order, played, refusals

STILL = [0, 0, 0]


def shot_at_blue(offence=0, turn=1):
    return (
        order("Red", turn, allocate=[0, offence, 0]),
        order("Blue", turn, allocate=STILL),
        order("Red", turn, fire="Blue"),
    )


def test_the_worked_example_plays_out_with_its_dice():
    scenario = des.load(CONFIGS / "battle_mantis_and_gb.toml")
    result = played(scenario, *scenario.dice)
    throws = [(e.name, len(e.faces), e.need, e.hits) for e in result.events if hasattr(e, "hits")]
    assert throws == [
        ("fire", 7, "00-20", 2),
        ("fire", 1, "00-19", 0),
        ("dogfight", 6, "00-15", 1),
        ("dogfight", 15, "00-15", 3),
        ("cids", 10, "00-50", 5),
        ("fire", 7, "00-25", 3),
    ]
    assert [(e.attackers, e.waiting) for e in events(result, "attack")] == [(12, 2)]
    assert [e.effect for e in events(result, "special_damage")] == ["none"] * 3
    mantis, gb = result.ships.values()
    assert (gb.power, gb.fighters, mantis.power, mantis.cids, mantis.fighters) == (68, 9, 205, 9, 3)


@pytest.mark.parametrize(
    ("move", "at"),
    [
        ({"hold": True}, (0, 0)),
        ({"toward": "blue"}, (0, 12)),
        ({"toward": True}, (0, 12)),
        ({"away": "Blue"}, (0, -12)),
        ({"toward": [3, 4]}, (3, 4)),
        ({"toward": [-30, 40]}, (-7, 9)),
        ({"away": [5, 0]}, (-12, 0)),
    ],
)
def test_a_ship_moves_three_inches_a_factor(move, at):
    assert played(duel(order("Red", allocate=[4, 0, 0]), order("Red", **move))).ships["Red"].at == at


def test_moves_are_simultaneous():
    result = played(duel(order("Red", toward=[15, 0]), order("Blue", toward="Red")))
    assert result.ships["Blue"].at == (0, 25)


def test_an_allocation_past_the_power_is_refused_and_the_captain_allocates():
    result = des.run(duel(order("Red", allocate=[5, 14, 3]), captain="auto"), seed=1)
    assert result.refused == 1
    assert "25 + 196 + 9 + 1 = 231 PU" in refusals(result)[0]
    assert [event.ship for event in events(result, "allocate")] == ["Red", "Blue"]


def test_the_first_legal_order_on_a_topic_stands():
    orders = order("Red", allocate=[6, 0, 0]), order("Red", allocate=[1, 0, 0]), order("Red", toward="Blue")
    result = played(duel(*orders, order("Red", hold=True)))
    assert result.ships["Red"].at == (0, 3)
    assert refusals(result)[1:] == ["it already has its toward order for this turn"]


@pytest.mark.parametrize(("gap", "limit"), [(49, "heavy lasers reach 48"), (61, "sensors reach 60")])
def test_fire_out_of_range_is_refused_and_draws_no_die(gap, limit):
    assert refusals(played(duel(*shot_at_blue(5), gap=gap))) == [f"Blue is {gap} inches off, and {limit}"]


def test_a_hair_over_half_range_gets_no_bonus():
    result = played(duel(*shot_at_blue(1), blue={"at": [1, 24]}), MISS)
    assert events(result, "fire")[0].need == "00-60"


def test_no_superiority_means_no_throw():
    result = played(duel(*shot_at_blue(0)))
    assert (len(events(result, "outmatched")), result.refused) == (1, 0)


def test_a_captain_can_be_told_to_hold_fire():
    orders = order("Red", fire=False), order("Blue", fire=False), order("Red", allocate=[0, 14, 0])
    assert not events(played(duel(*orders, captain="auto")), "fire")


@pytest.mark.parametrize(
    ("gap", "needs"), [(10, ["00-70", "00-70"]), (11, ["00-70", "00-60"]), (21, ["00-70"])]
)
def test_particle_weapons_follow_the_lasers_within_their_range(gap, needs):
    result = played(duel(*shot_at_blue(1), gap=gap, red={"particle_weapons": 1}), *[MISS] * len(needs))
    assert [event.need for event in events(result, "fire")] == needs


@pytest.mark.parametrize(
    ("face", "left"),
    [
        (10, (190, 7, 8, 0)),
        (11, (190, 9, 6, 0)),
        (85, (190, 9, 8, 0)),
        (86, (190, 9, 8, 1)),
        (95, (150, 9, 8, 0)),
    ],
)
def test_special_damage(face, left):
    scenario = duel(
        *shot_at_blue(), gap=20, red={"particle_weapons": 2}, blue={"max_offence": 9, "max_defence": 8}
    )
    blue = played(scenario, 0, MISS, face).ships["Blue"]
    assert (blue.power, blue.max_offence, blue.max_defence, blue.speed_loss) == left


def test_damaged_engines_slow_the_ship_on_the_table_and_on_the_map():
    orders = order("Red", allocate=[0, 1, 0]), order("Red", fire="Blue"), order("Blue", allocate=[5, 0, 0])
    result = played(duel(*orders, order("Blue", toward="Red"), blue={"speed_loss": 1}), MISS)
    assert (result.ships["Blue"].at, events(result, "fire")[0].need) == ((0, 28), "00-40")


def test_damage_limits_the_next_allocation():
    result = played(duel(*shot_at_blue(1), order("Blue", 2, allocate=[0, 14, 0]), turns=2), 0)
    assert "197 is over its power of 195" in refusals(result)[0]


@pytest.mark.parametrize(
    ("damage", "share", "status"),
    [
        (145, "1/4", "active"),
        (146, "1/4", "hulk"),
        (195, "1/4", "destroyed"),
        (194, 0, "active"),
        (96, 0.5, "hulk"),
    ],
)
def test_a_ship_strikes_below_its_share_and_is_destroyed_at_nothing(damage, share, status):
    scenario = duel(*shot_at_blue(1), blue={"damage": damage}, sides=({}, {"strike_below": share}))
    result = played(scenario, 0)
    assert result.ships["Blue"].status == status
    assert (result.outcome, result.winner) == (("ended", None) if status == "active" else ("won", "Reds"))


def test_fire_is_simultaneous_so_both_can_fall():
    orders = [order(ship, allocate=[0, 2, 0]) for ship in ("Red", "Blue")]
    orders += order("Red", fire="Blue"), order("Blue", fire="Red")
    result = played(duel(*orders, red={"power": 6}, blue={"power": 6}), 0, 0, 0, 0)
    assert (result.outcome, result.winner, result.reason) == ("drawn", None, "no_ships_left")


def test_a_withdrawing_ship_leaves_once_it_is_past_sensor_range():
    result = played(duel(order("Blue", withdraw=True), gap=45, turns=9))
    assert (result.turn, result.ships["Blue"].at, result.ships["Blue"].status) == (2, (0, 75), "withdrawn")
    assert (result.winner, result.reason) == ("Reds", "withdrawal")


def test_a_withdrawal_can_be_called_off():
    result = played(duel(order("Blue", withdraw=True), order("Blue", 2, withdraw=False), gap=45, turns=3))
    assert (result.reason, result.ships["Blue"].at) == ("turn_limit", (0, 60))


def test_a_withdrawing_ship_whose_last_enemy_falls_holds_the_field():
    assert played(duel(order("Blue", withdraw=True), order("Red", strike=True))).winner == "Blues"


def fleet_action(*orders, turns=1):
    ships = [{"name": name, "side": name[:-1], "power": 99} for name in ("A1", "A2", "B1", "B2")]
    return battle(
        turns=turns, side=[{"name": side, "captain": False} for side in "AB"], ship=ships, order=list(orders)
    )


def test_only_the_side_that_holds_the_field_recovers_its_hulks():
    result = played(fleet_action(*(order(ship, strike=True) for ship in ("A1", "B1", "B2"))))
    assert [side.recovered for side in result.sides.values()] == [("A1",), ()]


def test_orders_for_or_at_the_wrong_ships_are_refused():
    orders = order("A1", strike=True), order("B1", fire="A1"), order("B2", fire="B1")
    result = played(fleet_action(*orders, order("A1", 2, hold=True), order("B1", 2, fire="A1"), turns=2))
    assert refusals(result) == ["B1 is on its own side", "A1 has struck", "it has struck", "A1 has struck"]


def test_a_die_picks_each_fleet_and_the_sides_start_at_sensor_range():
    scenario = battle(turns=1, side=[{"name": name, "captain": "none"} for name in ("Terran", "Entomalian")])
    result = played(scenario, 6, 2)
    picked = [ship.design for ship in result.ships.values()]
    assert picked == [*scenario.sides[0].fleets[5], *scenario.sides[1].fleets[1]]
    assert [result.ships[name].at for name in ("Battlecruiser", "Battlecruiser 2", "Mantis")] == [
        (0, 0),
        (3, 0),
        (0, 60),
    ]


def test_each_side_rolls_for_its_reserve_from_turn_10_until_it_comes():
    sides = {"reserve": ["GB", "GB"]}, {"reserve": "Wasp"}
    result = played(duel(order("GB 2", 10, hold=True), sides=sides, turns=12), 98, 0, 98, 97, 96)
    assert [(e.turn, e.side, e.need) for e in events(result, "reserve")] == [
        (10, "Reds", "99"),
        (10, "Blues", "99"),
        (11, "Reds", "98-99"),
        (11, "Blues", "98-99"),
        (12, "Blues", "97-99"),
    ]
    assert list(result.ships) == ["Red", "Blue", "GB", "GB 2"]
    assert [side.reserve_turn for side in result.sides.values()] == [11, None]
    assert refusals(result) == ["it is not in the battle"]


def test_a_listed_ship_can_be_the_reserve_even_with_the_name_of_a_bundled_design():
    ships = [
        {"name": name, "side": side, "power": 50} for name, side in (("A", "X"), ("GB", "X"), ("B", "Y"))
    ]
    sides = [{"name": "X", "captain": "none", "reserve": ["gb"]}, {"name": "Y", "captain": "none"}]
    result = played(battle(turns=10, side=sides, ship=ships), 99)
    assert [(e.ship, e.turn, e.power) for e in events(result, "arrive")][2:] == [("GB", 10, 50)]


def test_until_halts_before_the_damage_bites():
    scenario = duel(*shot_at_blue(), gap=9, red={"particle_weapons": 1})
    result = play(scenario, RandomDice(0, [0, NO_EFFECT]), Log(), Until(1, 4))
    assert (result.reason, result.step, len(result.rolls), result.ships["Blue"].power) == (
        "halted",
        4,
        2,
        200,
    )
