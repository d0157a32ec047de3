"""Battle files and fleets files."""

import json
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.battle.scenario import Battle
from des.core.tables import Table
from des.files.document import Document
from des.files.fleets import describe_includes
from tests.battle.helpers import CONFIGS, battle, duel, order

RED = {"name": "Red", "side": "Reds", "power": 9}
BLUE = {"name": "Blue", "side": "Blues", "power": 9}
FLEETS = """
[[design]]
name = "Skiff"
power = 30

[[side]]
name = "North"
fleets = ["Skiff", "Skiff", "Skiff", ["Skiff"], ["Skiff"], { Skiff = 2 }]

[[side]]
name = "South"
fleets = ["Skiff", "Skiff", "Skiff", "Skiff", "Skiff", "Skiff"]
reserve = ["Skiff"]
"""


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"ship": [RED]}, "a battle has two sides, and this has 1 side"),
        (
            {"ship": [RED, BLUE, {**RED, "name": "X", "side": "Red"}]},
            'third side, beside Reds and Blues. Did you mean "Reds"?',
        ),
        ({"ship": [RED, {**BLUE, "name": "red"}]}, '"red" is taken'),
        ({"ship": [RED, {"name": "B", "side": "B"}]}, "ship.1.power: this key is missing"),
        ({"ship": [RED, {"name": "B", "side": "B", "powr": 9}]}, 'Did you mean "power"?'),
        ({"ship": [RED, {"name": "B", "side": "B", "design": "Mantys"}]}, 'Did you mean "Mantis"?'),
        ({"ship": [RED, {**BLUE, "power": 9.5}]}, "9.5 is not a whole number"),
        ({"ship": [RED, {**BLUE, "damage": 9}]}, "9 leaves none of its 9 PU"),
        ({"ship": [RED, {**BLUE, "at": [1]}]}, "is not a place"),
        ({"ship": [RED, {**BLUE, "side": 3}]}, "3 is not text"),
        ({"ship": [RED, {**BLUE, "cids": {"percent": 50}}]}, "cids.capacity: this key is missing"),
        ({"ship": [RED], "side": [{"name": "Pirates"}]}, '"Pirates" has no ship to start with'),
        ({"side": [{"name": "Terran", "fleets": "Teran"}]}, 'no side named "Teran". Did you mean "Terran"?'),
        ({"side": [{"name": "Terran", "fleets": [["GB"]]}]}, "1 fleet, not 6"),
        ({"side": [{"name": "Terran", "reserve": ["Wsap"]}]}, 'no design named "Wsap"'),
        ({"side": [{"name": "Terran", "reserve": {"GB": 200}}]}, "ships is past the limit of 200"),
        ({"side": [{"name": "Terran", "captain": "humam"}]}, 'Did you mean "human"?'),
        ({"order": [order("Mantis 9", hold=True)]}, 'no ship named "Mantis 9"'),
        ({"order": [order("Mantis", 101, hold=True)]}, "past the last turn"),
        ({"order": [order("Mantis")]}, "the order has no action"),
        ({"order": [order("Mantis", hold=True, fire="GB")]}, "the order has 2 actions"),
        ({"order": [order("Mantis", launch="mantis")]}, "is the ship itself"),
        ({"order": [order("Mantis", launch=3)]}, "does not say which craft go"),
        ({"order": [order("Mantis", allocate={"speed": -1})]}, "-1 is below 0"),
        ({"turns": 10_000}, "ship-turns"),
        ({"fleets_file": "nowhere.toml"}, "there is no such file"),
    ],
)
def test_one_mistake_gets_one_message(keys, words):
    with pytest.raises(des.ScenarioError) as error:
        battle(**keys)
    assert len(error.value.problems) == 1
    assert words in str(error.value)


junk = st.recursive(
    st.sampled_from([None, True, False, 0, -1, 7, "", " ", "Terran", "GB", "Red", "x" * 200]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["GB", "name"]), inner),
    max_leaves=6,
)


def tables(*keys):
    return st.lists(st.dictionaries(st.sampled_from(keys), junk) | junk, max_size=3) | junk


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "side": tables("name", "fleets", "reserve", "captain", "at"),
            "ship": tables("name", "side", "design", "power", "cids", "damage"),
            "design": tables("name", "power"),
            "order": tables("ship", "turn", "launch", "allocate", "toward", "fire"),
        },
    )
)
def test_any_file_plays_or_is_a_load_error(keys):
    with suppress(des.ScenarioError):
        assert des.run(battle(turns=1, **keys), seed=0).turn == 1


def test_a_ship_overrides_its_design_and_a_file_overrides_the_bundle():
    ships = [{**RED, "design": "mantis", "Max_Offense": 2}, {"name": "B", "side": "B", "design": "GB"}]
    scenario = battle(ship=ships, design=[{"name": "gb", "power": 77}])
    red, blue = map(scenario.fitted, scenario.ships)
    assert (red.power, red.max_offence, red.fighters, blue.power) == (9, 2, 6, 77)


def test_a_battle_that_names_no_design_borrows_none():
    assert duel().designs == ()


def test_a_fleets_file_is_found_beside_the_battle_and_copied_into_it(tmp_path):
    (tmp_path / "mine.toml").write_text(FLEETS, encoding="utf-8")
    (tmp_path / "war.toml").write_text('kind = "battle"\nfleets_file = "mine.toml"\n', encoding="utf-8")
    scenario = des.load(tmp_path / "war.toml")
    (tmp_path / "mine.toml").unlink()
    (tmp_path / "war.json").write_text(json.dumps(scenario.to_dict()), encoding="utf-8")
    assert des.load(tmp_path / "war.json") == scenario
    assert list(des.run(scenario, dice=[6, 1], seed=0).ships)[:3] == ["Skiff", "Skiff 2", "Skiff 3"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            FLEETS.replace('reserve = ["Skiff"]', 'reserve = ["Skif"]'),
            "mine.toml:13: side.1.reserve: there is no design",
        ),
        ("format = 2\n" + FLEETS, "mine.toml:1: format: format 2 is newer"),
    ],
    ids=["slip", "newer"],
)
def test_a_bad_fleets_file_is_named_with_its_line(cli, tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    (tmp_path / "war.toml").write_text('kind = "battle"\nfleets_file = "mine.toml"\n', encoding="utf-8")
    done = cli("run", tmp_path / "war.toml")
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert words in done.stderr


def test_set_reaches_a_side_and_a_design_that_the_file_only_names(cli):
    edits = "--set", "design.Wasp.power=11", "--set", "side.Entomalian.captain=none", "--until", "1.1"
    done = cli("run", CONFIGS / "battle_convoy.toml", *edits, "--json")
    assert json.loads(done.stdout)["ships"]["Gnat"]["power"] == 11


@pytest.mark.parametrize("file", sorted(CONFIGS.glob("battle_*.toml")), ids=lambda file: file.stem)
def test_the_examples_fit_the_schema(file):
    schema = Table(Battle).schema()
    describe_includes(schema)
    data = Document.read(file).data
    del data["format"], data["kind"]
    assert not list(jsonschema.Draft202012Validator(schema).iter_errors(data))
