import json

import pytest

from des.files.examples import examples


@pytest.mark.parametrize("speed", [24, -24])
def test_the_chart_skips_every_fourth_impulse_at_24(cli, speed):
    assert json.loads(cli("chart", speed, "--json").stdout) == {"speed": speed, "hexes": [0, 1, 1, 1] * 8}


@pytest.mark.parametrize("speed", ["6.5", "fast", "1000000001"])
def test_the_chart_needs_a_whole_speed(cli, speed):
    done = cli("chart", speed)
    assert (done.exit_code, done.stderr.split(":")[0]) == (2, "SPEED")


def test_the_examples_are_listed_with_flights_first(cli):
    listed = json.loads(cli("examples", "--json").stdout)["examples"]
    assert sorted(entry["name"] for entry in listed) == list(examples())
    assert listed[0]["kind"] == "flight"


@pytest.mark.parametrize("name", examples())
@pytest.mark.slow
def test_an_example_plays_where_it_is_copied(cli, tmp_path, name):
    assert cli("examples", name, tmp_path).exit_code == 0
    assert cli("run", tmp_path / f"{name}.toml").exit_code == 0


def test_a_copy_never_replaces_a_users_file(cli, tmp_path):
    mine = tmp_path / "hub.toml"
    mine.write_text("mine", encoding="utf-8")
    assert (cli("examples", "hub", tmp_path).exit_code, mine.read_text(encoding="utf-8")) == (2, "mine")


def test_an_unknown_example_gets_a_suggestion(cli):
    assert 'Did you mean "border_run"?' in cli("examples", "borderrun").stderr


def test_a_name_that_ends_in_a_slash_is_a_folder_and_never_becomes_a_file(cli, tmp_path):
    done = cli("examples", "hostile_grab", f"{tmp_path}/new/")
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "Make its folder first." in done.stderr
