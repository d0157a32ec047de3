"""Each limit on a file, from just inside and from just outside."""

import json
import subprocess
import sys

import pytest

import des
from des.core import limits
from des.files.document import Document
from des.files.load import build
from tests.files.samples import CRUISE, problems_in, saved

GUN = {"name": "gun", "damage": {"0": [1] * 6}}


def ship(n=0, **keys):
    return {"name": f"s{n}", "allocated_speed": 31, **keys}


def links(count):
    pairs = [(a, b) for a in range(40) for b in range(40) if a != b][:count]
    ships = [ship(n, tractors=40) for n in range(40)]
    return {"ship": ships, "link": [{"holder": f"s{a}", "held": f"s{b}"} for a, b in pairs]}


TABLES = {
    "NAME_CHARACTERS": lambda n: {"ship": [ship(name="x" * n)]},
    "TEXT_CHARACTERS": lambda n: {"title": "x" * n},
    "SEED": lambda n: {"seed": n},
    "DICE": lambda n: {"dice": [1] * n},
    "TURNS": lambda n: {"turns": n},
    "SHIPS": lambda n: {"ship": [ship(k) for k in range(n)]},
    "SHIP_TURNS": lambda n: {"ship": [ship(k) for k in range(100)], "turns": -(-n // 100)},
    "ORDERS": lambda n: {"order": [{"ship": "s0", "turn": 1, "stop": True}] * n},
    "COORDINATE": lambda n: {"ship": [ship(at=[n, 0])]},
    "WARP": lambda n: {"ship": [ship(max_warp=n)]},
    "SPEED": lambda n: {"ship": [ship(allocated_speed=n)]},
    "TERRAIN": lambda n: {"terrain": [{"at": [9, 9]}] * n},
    "LINKS": links,
    "CLASSES": lambda n: {"class": [{"name": f"c{k}"} for k in range(n)]},
    "WEAPONS": lambda n: {"ship": [ship(weapon=[GUN | {"name": f"w{k}"} for k in range(n)])]},
    "WEAPON_BANDS": lambda n: {
        "ship": [ship(weapon=[GUN | {"damage": {str(k): [1] * 6 for k in range(n)}}])]
    },
    "TRACTORS": lambda n: {"ship": [ship(tractors=n)]},
    "POINTS": lambda n: {"ship": [ship(shield=n)]},
}

TEXTS = {
    "FILE_BYTES": lambda n: CRUISE.ljust(n, "#"),
    "NESTING": lambda n: f"{CRUISE}[expect]\na = {'[' * (n - 1)}{']' * (n - 1)}",
    "NUMBER_CHARACTERS": lambda n: f"{CRUISE}move_cost = {'1.'.ljust(n, '0')}",
    "EXPONENT": lambda n: f"{CRUISE}move_cost = 1e-{n}",
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.slow
def test_a_limit_on_values(name):
    limit = getattr(limits, name)
    assert build(Document({"ship": [ship()]} | TABLES[name](limit))).kind == "flight"
    with pytest.raises(des.ScenarioError) as error:
        build(Document({"ship": [ship()]} | TABLES[name](limit + 1)))
    [line] = error.value.lines()
    assert f"{limit:,}" in line


@pytest.mark.parametrize("name", TEXTS)
def test_a_limit_on_text(name, tmp_path):
    limit = getattr(limits, name)
    assert des.load(saved(tmp_path, TEXTS[name](limit))).turns == 2
    [problem] = problems_in(saved(tmp_path, TEXTS[name](limit + 1)))
    assert f"past the limit of {limit:,}" in problem.message


FAR_OUTSIDE = {
    "brackets": "a = " + "[" * 1_000_000,
    "braces": '{"a":' * 300_000,
    "dotted key": "a." * 900_000 + "a = 1",
    "many keys": "".join(f"[k{n}.a.a.a.a.a.a.a.a.a.a.a.a.a.a]\n" for n in range(50_000)),
    "long keys": "".join(f"k{n}{'.a' * 900} = 1\n" for n in range(1_000)),
    "long quoted heading": "[a" + '."#"' * 900 + "]\n" + "".join(f"k{n}=1\n" for n in range(150_000)),
    "long inline keys": "".join(f"k{n} = {{a{'.a' * 900} = 1}}\n" for n in range(200)),
    "long decimal": "turns = 1." + "9" * 1_000_000,
    "long list": f"dice = [{'1,' * 900_000}]",
    "long number": "turns = " + "9" * 1_000_000,
    "great exponent": f"{CRUISE}max_warp = 1e999999999",
    "classes without end": f'classes = "/dev/zero"\n{CRUISE}',
}
SLOW_TO_MATCH = {
    "most keys": "".join(f"[k{n}.a.a.a.a.a.a.a.a.a.a.a.a.a.a]\n" for n in range(13_000)),
    "leading points": "a = [" + ".5," * 20_000 + "]",
    "repeated key": '{"a": ' + "[" * 30 + "1," * 900_000 + '{"b": 1, "b": 2}' + "]" * 30 + "}",
    "quotes": 'a = """' + '\\"""' * 100_000 + "\\",
    "spaces": f'{CRUISE}breakdown = "5{" " * 1_000_000}x"',
    "accents": json.dumps(
        {"kind": "battle", "ship": [{"name": "a" + "\u0301" * 150_000 + "\u0316" * 150_000}]}
    ),
    "like names": json.dumps(
        {
            "ship": [ship(name=f"{n**13:0100b}"[:100]) for n in range(50, 250)],
            "order": [{"ship": f"{n**11:0100b}"[:99], "turn": 1, "stop": True} for n in range(10_000)],
        }
    ),
}
LOAD_EACH = """
import resource, sys, des
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
for path in sys.argv[1:]:
    try:
        des.load(path)
    except des.ScenarioError as error:
        print(str(error).splitlines()[0][len(path):])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_input_far_outside_the_limits_is_refused_within_a_gigabyte(tmp_path):
    texts = [*FAR_OUTSIDE.values(), *SLOW_TO_MATCH.values()]
    paths = [saved(tmp_path, text, f"{n}.toml") for n, text in enumerate(texts)]
    # The timeout only turns a hang into a failure.
    done = subprocess.run(
        [sys.executable, "-c", LOAD_EACH, *paths], capture_output=True, encoding="utf-8", timeout=120
    )
    lines = done.stdout.splitlines()
    assert (done.stderr, len(lines)) == ("", len(texts))
    assert all("past the limit" in line for line in lines[: len(FAR_OUTSIDE)])
