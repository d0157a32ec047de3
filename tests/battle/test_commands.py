"""`des volley`, `des power` and `des strike`."""

import json

import pytest

import des
from tests.battle.helpers import CONFIGS

MANTIS = "volley --offence 14 --speed 5 --target-defense 7 --target-speed 4"
RAID = "strike --fighters 15 --defenders 6 --cids 50 --capacity 10 --target-speed 5"


@pytest.fixture
def answer(cli):
    return lambda line: json.loads(cli(*line.split(), "--json").stdout)


def test_a_volley_with_the_dice_of_the_example(answer):
    volley = answer(f"{MANTIS} --dice 72,65,39,19,44,02,67")
    facts = [volley[name] for name in ("need", "throws", "damage_per_hit", "mean", "hits", "damage")]
    assert facts == [20, 7, 11, 16.17, 2, 22]
    assert volley["distribution"]["77"] == f"{21**7}/{100**7}"


@pytest.mark.parametrize(("gap", "need", "throws"), [("24", 30, 7), ("24.1", 20, 7), ("48.5", 20, 0)])
def test_a_volley_by_the_tape(answer, gap, need, throws):
    volley = answer(f"{MANTIS} --range {gap}")
    assert (volley["need"], volley["throws"], len(volley["distribution"])) == (need, throws, throws + 1)


def test_power_lists_the_splits_of_the_example(answer):
    assert answer("power 235 --max-offence 18")["splits"][0] == {
        "speed": 5,
        "offence": 14,
        "defence": 3,
        "cost": 231,
    }
    assert answer("power 90 --speed 4 --defence 7")["splits"][0]["offence"] == 4


def test_a_strike_with_the_dice_of_the_example(answer):
    dice = des.load(CONFIGS / "battle_mantis_and_gb.toml").dice[8:]
    strike = answer(f"{RAID} --dice {','.join(map(str, dice))}")
    facts = [strike[name] for name in ("need", "hits", "damage", "attackers_lost", "defenders_lost")]
    assert facts == [25, 3, 30, 6, 3]


def test_the_odds_of_a_strike_count_special_damage(answer):
    strike = answer("strike --fighters 1 --target-speed 5 --range 7")
    assert strike["hit_distribution"] == {"0": "21/25", "1": "4/25"}
    assert strike["distribution"] == {"0": "21/25", "10": "19/125", "50": "1/125"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{MANTIS} --dice 1,2,3,4,5,6,7,8", "Of the dice given, 1 went unused"),
        (f"{MANTIS} --range 49", "heavy lasers reach 48"),
        (f"{MANTIS} --offence 7", "offence 7 does not beat defence 7"),
        ("power 20 --speed 5", "25 + 0 + 0 + 1 = 26 PU"),
        ("strike --bombers 200 --fighters 200 --defenders 200 --target-speed 0", "12 bombers can attack"),
    ],
)
def test_the_text_says_why(cli, line, words):
    done = cli(*line.split())
    assert done.exit_code == 0
    assert words in done.stdout


@pytest.mark.parametrize(
    ("line", "complaints"),
    [
        ("volley --offence 201 --speed 6", ["--offence", "--speed", "--target-defence", "--target-speed"]),
        (f"{MANTIS} --dice 1,2", ["ran out after 2 dice. Add 5 more"]),
        (f"{MANTIS} --dice 100 --range -1", ["--dice", "--range"]),
        ("power 0 --max-defence x", ["PU: 0 is below 1", "--max-defence"]),
        ("strike --target-speed 5", ["there are no craft"]),
        ("strike --fighters 1 --cids 50 --target-speed 5 --range 13", ["--capacity", "limit of 12"]),
        ("strike --fighters 1 --target-speed 5 --dice 0", ["Special damage"]),
        ("campaign --battles 0 --seed x", ["--battles", "--seed"]),
        ("campaign --resume war.json --seed 1", ["has its own battle and seed"]),
    ],
)
def test_bad_flags_are_all_told_at_once(cli, line, complaints):
    done = cli(*line.split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", len(complaints))
    assert all(words in done.stderr for words in complaints)


def test_a_cids_may_be_given_with_its_percent_sign(answer):
    assert answer(RAID.replace("--cids 50", "--cids 50%")) == answer(RAID)


def test_a_volley_is_never_rounded_to_certain_and_names_what_it_leaves_out(cli):
    flags = "--offence 10 --speed 0 --target-defence 0 --target-speed 0 --range 10"
    lines = cli("volley", *flags.split()).stdout.splitlines()
    # No hit has a chance of 0.29 ** 10, which is about 4 in a million.
    assert lines[3] == " 14   0.01%  >99.99%"
    assert "Left out as under 0.005% each: 0 PU." in lines


def test_both_tails_of_a_spread_can_be_left_out(cli):
    # Of 30 throws at 61 in 100, under 8 hits or over 28 are each too rare. A hit takes 27 PU.
    told = cli("volley", "--offence", 30, "--speed", 0, "--target-defence", 0, "--target-speed", 0).stdout
    assert "Left out as under 0.005% each: 0 to 189 and 783 to 810 PU." in told


def test_a_strike_is_never_rounded_to_certain(cli):
    told = cli("strike", "--bombers", 4, "--target-speed", 0).stdout
    assert (">99.99%" in told, "100.00%" in told, " 0.00%" in told) == (True, False, False)
