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
        {"ship": [SHIP], "format": 2},
        {"ship": [SHIP], "kind": "skirmish"},
        {"ship": [SHIP], "kind": "battle"},
        {"ship": [SHIP], "kind": "raid"},
    ],
)
def test_a_malformed_file_is_not_valid(table):
    assert not VALIDATOR.is_valid(table)
