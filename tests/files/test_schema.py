import json
import tomllib

import pytest
from jsonschema import validators

import des
from des.files.schema import schema
from tests.files.samples import EXAMPLES

VALIDATOR = validators.validator_for(schema(), default=None)(schema())
SHIP = {"name": "A", "allocated_speed": 31}


def test_the_command_prints_a_valid_schema(cli):
    printed = json.loads(cli("schema").stdout)
    VALIDATOR.check_schema(printed)
    assert printed == schema()
    assert list(printed["definitions"]) == ["flight", "battle", "raid"]


def test_output_writes_what_is_printed(cli, tmp_path):
    done = cli("schema", "--output", path := tmp_path / "schema.json")
    assert (done.exit_code, done.output) == (0, "")
    assert path.read_bytes().decode() == cli("schema").stdout
    refused = cli("schema", "--output", tmp_path / "no" / "schema.json")
    assert (refused.exit_code, "Make its folder first." in refused.stderr) == (2, True)


def offered(node, path):
    """The keys that Taplo finds in a table. It follows `$ref` and `anyOf`, but not `allOf` or `if`."""
    if "$ref" in node:
        return offered(VALIDATOR.schema["definitions"][node["$ref"].rpartition("/")[2]], path)
    keys = node.get("properties", {})
    here = offered(keys.get(path[0], {}), path[1:]) if path else set(keys)
    inner = [*node.get("anyOf", ()), *([node["items"]] if "items" in node else ())]
    return here.union(*(offered(each, path) for each in inner))


@pytest.mark.parametrize(
    ("path", "keys"),
    [
        ((), {"title", "ship", "side", "roster"}),
        (("ship",), {"name", "max_warp", "class"}),
        (("rules",), {"tumble_on"}),
        (("side",), {"fleets", "captain"}),
    ],
)
def test_an_editor_finds_keys_to_offer(path, keys):
    assert keys <= offered(VALIDATOR.schema, path)


def test_a_fault_is_told_once_and_at_its_key():
    [error] = VALIDATOR.iter_errors({"ship": [SHIP | {"max_warp": 1001}]})
    assert list(error.path) == ["ship", 0, "max_warp"]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_every_example_is_valid_as_written_and_as_loaded(path):
    VALIDATOR.validate(tomllib.loads(path.read_text(encoding="utf-8")))
    VALIDATOR.validate(des.load(path).to_dict())


def test_a_class_stands_in_for_the_keys_that_it_gives():
    classed = {"classes": "a.toml", "class": [{"name": "c"}], "ship": [{"name": "A", "class": "c"}]}
    VALIDATOR.validate(classed)


@pytest.mark.parametrize(
    "table",
    [
        {},
        {"ship": [{"name": "A"}]},
        {"ship": [SHIP | {"sped": 3}]},
        {"ship": [SHIP | {"max_warp": 1001}]},
        {"ship": [SHIP], "format": 3},
        {"ship": [SHIP], "kind": "skirmish"},
        {"ship": [SHIP], "kind": "battle"},
        {"ship": [SHIP], "kind": "raid"},
    ],
)
def test_a_malformed_file_is_not_valid(table):
    assert not VALIDATOR.is_valid(table)
