"""Every input ends in a scenario or in a `ScenarioError`."""

import json
import tomllib
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.files.document import Document, copied
from des.files.load import build
from des.files.schema import schema
from des.files.settings import parse_setting
from tests.files.samples import CONFIGS, EXAMPLES, saved

CLASSED = """\
class = [{ name = "sloop", allocated_speed = 9, weapon = [{ name = "gun", damage.1 = [1, 1, 1, 1, 1, 1] }] }]
ship = [{ name = "A", class = "sloop", tractors = 1 }, { name = "B", class = "tug" }]
order = [{ ship = "A", turn = 1, fire = "B", weapon = "gun" }]
link = [{ holder = "B", held = "A" }]
"""
TEXTS = [CLASSED, *(path.read_text(encoding="utf-8") for path in EXAMPLES)]
TABLES = [tomllib.loads(text, parse_float=Decimal) for text in TEXTS]


def keys_in(node):
    if isinstance(node, dict):
        yield from node.get("properties", ())
    for entry in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from keys_in(entry)


def places(node, path=()):
    entries = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for slot, entry in entries:
        yield (*path, slot)
        yield from places(entry, (*path, slot))


def at(node, path):
    for slot in path:
        node = node[slot]
    return node


KEYS = st.sampled_from(sorted(set(keys_in(schema()))))
ODD = [
    "",
    " ",
    "A",
    "Hound",
    "Mantis",
    "Klingon",
    "none",
    "5-6",
    "1/0",
    "2/3",
    "\ud800",
    "\0",
    "battle",
    "raid",
]
SCALARS = st.sampled_from([*ODD, None, True, False, 0, 1, -1, 7, 10**29, 0.5, float("inf")]) | st.text(
    max_size=4
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
SCRAPS = st.sampled_from([*"[]{}\"'=,.#\n\\-e9", '"""', "[[ship]]\n", "1979-05-27", "inf", "0x1f"]) | st.text(
    max_size=3
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    for roster in CONFIGS.glob("*.csv"):
        saved(folder, roster.read_bytes(), roster.name)
    return folder


def load_or_refuse(load):
    try:
        scenario = load()
    except des.ScenarioError as error:
        problems = error.problems
    else:
        assert build(Document(json.loads(json.dumps(scenario.to_dict())))) == scenario
        return
    assert problems
    for problem in problems:
        assert problem.file, problem
        assert problem.fix, problem
        assert problem.line or problem.file.startswith("--set"), problem


@given(data=st.data())
def test_mangled_text(data, folder):
    text = data.draw(st.sampled_from(TEXTS))
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(SCRAPS) + text[start + data.draw(st.integers(0, 12)) :]
    load_or_refuse(lambda: des.load(saved(folder, text)))


@given(data=st.binary(max_size=40))
def test_any_bytes(data, folder):
    load_or_refuse(lambda: des.load(saved(folder, data)))


@given(data=st.data())
def test_mangled_tables(data, folder):
    table = copied(data.draw(st.sampled_from(TABLES)))
    for _ in range(data.draw(st.integers(1, 3))):
        *path, slot = data.draw(st.sampled_from(list(places(table))))
        node = at(table, path)
        node[data.draw(st.just(slot) | KEYS) if isinstance(node, dict) else slot] = data.draw(VALUES)
    load_or_refuse(lambda: des.load(saved(folder, json.dumps(table, indent=1, default=float))))


@given(data=st.data())
def test_any_setting(data, folder):
    n = data.draw(st.integers(0, len(TEXTS) - 1))
    path = [
        *data.draw(st.sampled_from(list(places(TABLES[n])))),
        *data.draw(st.lists(KEYS | SCALARS, max_size=2)),
    ]
    edit = f"{'.'.join(map(str, path))}={data.draw(SCRAPS | VALUES.map(json.dumps))}"
    load_or_refuse(lambda: build(Document.read(saved(folder, TEXTS[n])), [parse_setting(edit)]))


def test_one_bad_value_is_one_problem(folder):
    """No echoes: whichever value is spoilt, nothing else is blamed for it."""
    echoes = []
    for table in TABLES:
        for *path, slot in filter(worth_spoiling, places(table)):
            spoilt = copied(table)
            at(spoilt, path)[slot] = Decimal("NaN")
            with pytest.raises(des.ScenarioError) as error:
                build(Document(spoilt, folder / "game.toml"))
            if len(error.value.problems) > 1:
                echoes.append(error.value.lines()[:3])
    assert echoes == []


def worth_spoiling(place):
    # With a whole ship or side gone, or its name, a mention of it cannot be told from a second mistake.
    defines_a_name = place[0] in ("ship", "side") and place[2:] in ((), ("name",))
    return not defines_a_name and all(part < 2 for part in place if isinstance(part, int))


@pytest.mark.parametrize("damage", [{"nmae": "Hound"}, {"name": 7}, {}])
def test_a_ship_with_a_bad_name_is_not_also_reported_as_unknown(damage):
    ships = [{"allocated_speed": 1, "pilot": "pursue", **damage}, {"name": "Fox", "allocated_speed": 1}]
    with pytest.raises(des.ScenarioError) as error:
        build(Document({"ship": ships, "catch": {"chaser": "Hound", "target": "Fxo"}}))
    assert [problem.path[:2] for problem in error.value.problems] == [("ship", 0), ("catch", "target")]
