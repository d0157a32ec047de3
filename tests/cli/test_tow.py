import json

import pytest

import des


@pytest.fixture
def answer(cli):
    return lambda flags: json.loads(cli("tow", *flags.split(), "--json").stdout)


def test_pseudo_speeds_and_turns(answer):
    # Three quarters of 31, 62, 93, 124, 155 and 186 add up to 486; turns 7 and 8 add 162 each.
    tow = answer("--tug-max-warp 6 --tug-cost 1.5 --target-cost 1/2 --distance 810")
    assert tow["ships"]["Tug"] == {"pseudo_speed": 0, "pseudo_max": 162}
    assert (tow["rule"], tow["rollers"], tow["turns"], tow["impulse"]) == ("W5a", [], 8, 32)


@pytest.mark.parametrize(
    ("flags", "rule", "rollers"),
    [
        ("--tug-warp 6 --target-warp 4", "W5", ["Tug", "Target"]),
        ("--tug-warp 6 --target-warp 4 --willing", "W5b", ["Tug"]),
        ("--tug-warp 6 --target-speed 156", "W5c", []),
        ("--tug-warp 6 --target-warp 4 --tug-breakdown none", "W5", ["Target"]),
    ],
)
def test_who_rolls(answer, flags, rule, rollers):
    tow = answer(f"{flags} --distance 500")
    assert (tow["rule"], tow["rollers"]) == (rule, rollers)


def test_a_distance_passed_within_an_impulse_is_covered(answer):
    tow = answer("--tug-warp 10 --target-warp 10 --distance 10")
    assert (tow["turns"], tow["impulse"]) == (1, 1)


def test_stopping_there_takes_longer(answer):
    flags = "--tug-max-warp 6 --distance 1000"
    assert answer(f"{flags} --stopped")["turns"] > answer(flags)["turns"]


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--tug-allocated 1 --distance 5", "at its pseudo-maximum of 0, Tug makes no headway"),
        ("--tug-warp 6 --target-warp 4 --distance 1000 --stopped", "Target holds its speed of 64"),
        ("--tug-warp 6 --target-warp 11 --target-drive transwarp --distance 9", "Target is cloaked"),
        ("--tug-max-warp 12 --target-speed 1500 --target-drive transwarp --distance 300", "is cloaked"),
        ("--tug-max-warp 6 --distance 500000000000", "more than the limit of 10,000 turns"),
    ],
)
def test_a_tow_that_cannot_be_done_says_why_and_so_does_its_file(cli, answer, tmp_path, flags, why):
    assert answer(flags)["turns"] is None
    assert why in cli("tow", *flags.split(), "--save", tmp_path / "tow.toml").stdout.splitlines()[0]
    played = des.run(des.load(tmp_path / "tow.toml"), dice=[1, 1])
    assert played.outcome != "arrived"
    assert ("cloaked" in played.scenario.title) == ("cloaked" in why)


@pytest.mark.parametrize(
    "flags",
    [
        "--tug-warp 6 --target-warp 4",
        "--tug-warp 6 --tug-max-warp 7 --target-warp 4 --willing --stopped",
        "--tug-warp 6 --target-warp 4 --toward D",
        "--tug-warp 5 --target-warp 5 --toward B --set rules.warp_hexsides=2",
        "--tug-warp 5 --target-warp 5 --tug-max-warp 7 --target-cost 1/2 --toward C",
    ],
)
def test_a_saved_tow_has_the_same_chance_and_arrives_when_it_said(answer, tmp_path, flags):
    tow = answer(f"{flags} --distance 1000 --save {tmp_path / 'tow.toml'}")
    saved = des.load(tmp_path / "tow.toml")
    assert des.odds(saved).outcomes["arrived"].to_dict() == tow["chance"]
    result = des.run(saved, dice=[1, 1])
    assert (result.outcome, result.turn, result.impulse) == ("arrived", tow["turns"], tow["impulse"])


def test_a_willing_ship_brakes_with_no_strain(answer):
    flags = "--tug-warp 5 --target-warp 5 --tug-max-warp 7 --target-cost 1/2 --distance 600 --stopped"
    assert (answer(f"{flags} --willing")["chance"]["exact"], answer(flags)["turns"]) == ("1", None)


def test_every_bad_flag_is_told_at_once(cli):
    done = cli("tow", "--tug-cost", 0, "--target-breakdown", "2-5", "--tug-speed", 300, "--tug-max-warp", 6)
    flags = [line.split(":")[0] for line in done.stderr.splitlines()]
    assert (done.exit_code, sorted(flags)) == (
        2,
        ["--distance", "--target-breakdown", "--tug-cost", "--tug-speed"],
    )


@pytest.mark.parametrize(
    ("flags", "chance"),
    [
        # The tug holds 4 times in 6, and the target tumbles free 1 time in 18.
        ("--tug-warp 6 --target-warp 4", "17/27"),
        ("--tug-warp 6 --target-warp 4 --willing", "2/3"),
        ("--tug-warp 9 --tug-breakdown none", "17/18"),
        ("--tug-warp 6 --target-warp 4 --set rules.tumble_on=6", "4/9"),
        ("--tug-max-warp 6", "1"),
        # Only a target that breaks down without tumbling ever comes to rest.
        ("--tug-warp 6 --target-warp 4 --stopped", "5/27"),
        ("--tug-warp 6 --target-warp 11 --target-drive transwarp", "0"),
        ("--tug-allocated 1", "0"),
    ],
)
def test_the_chance_that_the_tow_gets_there(answer, flags, chance):
    assert answer(f"{flags} --distance 1000")["chance"]["exact"] == chance


def test_the_safe_way_matches_speed_and_costs_turns(cli, answer):
    flags = "--tug-warp 6 --target-warp 4 --distance 1000"
    tow = answer(flags)
    safe = tow["safe_way"]
    matched = answer(f"--tug-max-warp 6 --tug-speed {safe['tug_speed']} --target-warp 4 --distance 1000")
    assert (matched["rollers"], matched["safe_way"]) == ([], None)
    assert abs(safe["turns"] - safe["linked"]["turn"] - matched["turns"]) <= 1
    assert safe["extra_turns"] == safe["turns"] - tow["turns"] > 0
    assert f"costs {safe['extra_turns']} turns more" in cli("tow", *flags.split()).stdout


def test_a_tug_that_is_too_slow_to_match_has_no_safe_way(cli):
    assert "No safe way" in cli("tow", "--tug-warp", 4, "--target-warp", 7, "--distance", 1000).stdout


@pytest.mark.parametrize("edit", ["turns=5", "ship.Target.facing=B", "ship.Tug.strained=true"])
def test_an_edit_that_the_answer_would_not_heed_is_refused(cli, edit):
    done = cli("tow", "--tug-max-warp", 6, "--distance", 1000, "--set", edit)
    assert (done.exit_code, done.stderr[:6]) == (2, "--set:")


def test_a_keyword_of_none_is_a_flag_left_out():
    flags = {"distance": 500, "tug_warp": 6}
    assert des.tow(**flags, tug_max_warp=None, target_cost=None).to_dict() == des.tow(**flags).to_dict()
