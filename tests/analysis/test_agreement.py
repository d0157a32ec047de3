"""Every command that answers a chase gives it one length, one time for its catch, and its refused orders."""

import json
from fractions import Fraction

import pytest
from attrs import evolve

import des
from des.reports.odds import odds_report
from tests.analysis.odds_scenarios import fractions, grab


def chase(chaser, target, by="range", **keys):
    ships = [
        des.Ship(name="Kite", allocated_speed=31, **chaser),
        des.Ship(name="Wren", **{"allocated_speed": 31} | target),
    ]
    return des.Flight(ships=ships, catch=des.Catch(chaser="Kite", target="Wren", by=by), **keys)


LONG = chase(
    {"max_warp": 6.2, "speed": 31, "pilot": "pursue"},
    {"max_warp": 6, "speed": 31, "pilot": "flee", "at": (0, -500)},
)
# It is caught at once, and the port is too far to reach in time.
PLAYS_ON = chase(
    {"pilot": "hunt"},
    {"at": (0, -2)},
    by="tractor",
    turns=6,
    arrive=des.Arrive(ship="Wren", at=(0, -900), after_catch=True),
)


@pytest.mark.parametrize(("flight", "turn", "impulse"), [(LONG, 29, 17), (PLAYS_ON, 1, 1)])
def test_a_catch_has_one_time(flight, turn, impulse, tmp_path):
    when = {"turn": turn, "impulse": impulse}
    assert [play(flight).to_dict()["chase"]["caught"] for play in (des.run, des.chase)] == [when, when]
    assert list(des.odds(flight).by_turn["caught"]) == [turn]
    [cell] = des.sweep(flight, {"rules.recovery": [8]}).to_dict()["cells"]
    [row] = des.find(flight, largest=("rules.recovery", 8, 8)).rows()
    assert (cell["soonest"]["caught"], row["soonest_turn"]) == (when, turn)
    des.save(flight, tmp_path / "chase.toml")
    [row] = des.compare(tmp_path, {"rules.recovery": 8}).rows()
    assert (row["outcome"], row["turn_after"]) == ("caught", turn)


def test_the_odds_of_the_last_turn_are_not_dated_by_the_catch():
    assert {value: list(turns) for value, turns in des.odds(PLAYS_ON, of="turn").by_turn.items()} == {
        "6": [6]
    }


@pytest.mark.parametrize(
    "command", ["odds", "odds --trials 5", "chase", "sweep --vary turns=1,2", "find --largest turns=1..2"]
)
def test_a_refused_order_is_named(cli, tmp_path, command):
    des.save(des.edit(grab(), {"ship.Hare.at": [0, -60]}), file := tmp_path / "early.toml")
    assert "Hound's tractor order is REFUSED: range" in cli(*command.split(), file).stdout


def test_a_refusal_in_only_some_games_is_named():
    flight = evolve(grab(), catch=None)
    flight = evolve(
        flight, orders=[*flight.orders, des.Order(ship="Hound", turn=1, impulse=2, release="Hare")]
    )
    assert [each["order"] for each in des.odds(flight).to_dict()["refused"]] == ["release"]


def test_a_chase_that_pursue_misses_is_tried_with_hunt(cli, tmp_path):
    target = {"allocated_speed": 27, "max_warp": 4, "speed": 27, "pilot": "dodge", "at": (0, -16)}
    flight = chase({"max_warp": 6, "speed": 31, "pilot": "pursue"}, target, turns=3)
    des.save(flight, file := tmp_path / "chase.toml")
    assert cli("chase", file).stdout.startswith("Caught: Kite catches Wren")
    told = json.loads(cli("chase", file, "--json").stdout)
    assert (told["outcome"], told["hunt"]["outcome"]) == ("escaped", "caught")


def test_a_sweep_of_tows_gives_what_des_tow_does():
    flags = {"target_warp": 4, "distance": 400}
    for cell in des.sweep(vary={"tug-warp": [4, 6]}, **flags).cells:
        tow = des.tow(tug_warp=cell.values[0], **flags)
        assert (fractions(cell.odds)["arrived"], min(cell.odds.by_turn["arrived"])) == (
            tow.chance.exact,
            tow.turns,
        )


def test_a_sweep_with_dodging_gives_what_des_chase_does(cli):
    flags = {"chaser_warp": 6, "target_warp": 4, "turns": 3}
    asked = "sweep --chaser-warp 6 --target-warp 4 --turns 3 --vary gap=5,30 --dodge --json"
    for cell in json.loads(cli(*asked.split()).stdout)["cells"]:
        game = des.chase(gap=cell["values"]["gap"], dodge=True, **flags)
        assert cell["soonest"] == {game.outcome: {"turn": game.turn, "impulse": game.impulse}}
        assert [each["pilot"] for each in cell["pilots"]] == ["hunt", "dodge"]


@pytest.mark.parametrize(
    ("flag", "told"), [("--gap=5", "those of a tow"), ("--dodge", "--dodge: a tow has no such flag")]
)
def test_the_flags_of_a_chase_and_a_tow_do_not_mix(cli, flag, told):
    done = cli("sweep", flag, "--vary", "distance=1,2")
    assert (done.exit_code, told in done.stderr) == (2, True)


def test_a_ship_that_is_caught_and_brought_home_has_been_caught(cli, tmp_path):
    """The grab holds 17 times in 27. A target that broke down in it comes home too late."""
    des.save(des.tow(tug_warp=6, target_warp=4, distance=1000).scenario, file := tmp_path / "tow.toml")
    odds = des.odds(des.load(file, set={"turns": 8}))
    assert (fractions(odds)["arrived"], odds.to_dict()["catch"]["exact"]) == (Fraction(4, 9), "17/27")
    assert "a catch, however play then ends, is 62.96%" in "\n".join(odds_report(odds))
    assert des.find(des.load(file), largest=("turns", 9, 10), chance="17/27").value == 10
    grid = cli("sweep", file, "--vary", "turns=8,10", "--vary", "rules.recovery=16,17").stdout
    assert ("When it arrives" in grid, "44% from" in grid, "63% from" in grid) == (True, True, True)


def test_a_time_is_varied_as_a_time():
    flight = evolve(race(), orders=[des.Order(ship="Kite", turn=1, impulse=2, roll=True)])
    cells = des.sweep(flight, {"order.0.cancelled": "1.1,1.10"}).cells
    assert [(cell.values, len(cell.odds.winners)) for cell in cells] == [(("1.1",), 1), (("1.10",), 2)]
    with pytest.raises(des.ScenarioError, match="a time is not a number"):
        des.find(flight, largest="order.0.cancelled=1.01..1.32:0.01")


def test_a_pilot_that_takes_over_is_named_and_may_turn():
    flight = evolve(LONG, turns=2, orders=[des.Order(ship="Wren", turn=2, pilot="evade")])
    told = "\n".join(odds_report(des.odds(flight)))
    assert "flies straight" not in told
    assert {"ship": "Wren", "pilot": "evade"} in des.odds(flight).to_dict()["pilots"]


def race():
    """Kite is home first, unless its roll stops it."""
    ships = [
        des.Ship(name="Kite", side="Red", allocated_speed=16, speed=16),
        des.Ship(name="Wren", side="Blue", allocated_speed=8, speed=8, at=(10, 0)),
    ]
    homes = [des.Arrive(ship="Kite", at=(0, -20)), des.Arrive(ship="Wren", at=(10, -12))]
    orders = [des.Order(ship="Kite", turn=1, impulse=2, roll=True)]
    return des.Flight(turns=3, ships=ships, arrive=homes, orders=orders)


def test_with_several_arrivals_every_answer_says_who_wins(cli, tmp_path):
    des.save(race(), file := tmp_path / "race.toml")
    winners = json.loads(cli("odds", file, "--json").stdout)["winners"]
    assert {side: chance["exact"] for side, chance in winners.items()} == {"Blue": "1/3", "Red": "2/3"}
    assert "Blue 17%, Red 83%" in cli("sweep", file, "--vary", "ship.Kite.breakdown=5,6").stdout
    asked = ("find", file, "--largest", "ship.Kite.breakdown=1..6", "--outcome", "Blue", "--chance", "1/2")
    assert "add --of winner" in cli(*asked).stderr
    assert "is 4." in cli(*asked, "--of", "winner").stdout
    [compared] = des.compare(file, {"ship.Kite.breakdown": 6}).files
    assert compared.difference["Red"].exact == Fraction(1, 6)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["odds", "sweep --vary ship.Kite.breakdown=5,6", "compare --set turns=2"])
def test_with_several_arrivals_every_plot_names_the_sides(cli, tmp_path, command):
    des.save(race(), file := tmp_path / "race.toml")
    cli(*command.split(), file, "--plot", plot := tmp_path / "race.svg")
    assert all(side in plot.read_text(encoding="utf-8") for side in ("Red", "Blue"))
