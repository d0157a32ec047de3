"""Small scenarios that the tests of files and checks share."""

from pathlib import Path

import pytest

import des

CONFIGS = Path(__file__).parent.parent.parent / "configs"
EXAMPLES = sorted(CONFIGS.glob("*.toml"))

# One ship that rolls no dice: 20 hexes a turn for two turns.
CRUISE = """\
turns = 2

[[ship]]
name = "Hound"
allocated_speed = 31
speed = 20
"""

# A snap turn rolls one die, and on 5-6 a second for the tumble.
SNAP = f"""\
{CRUISE}
[[order]]
ship = "Hound"
turn = 1
impulse = 16
snap_turn = "D"

[[order]]
ship = "Hound"
turn = 2
snap_turn = "A"
"""


def saved(folder, text, name="game.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def problems_in(path):
    with pytest.raises(des.ScenarioError) as error:
        des.load(path)
    return error.value.problems
