"""A line at the prompt is answered as quickly late in a game as early in it."""

import io
import tempfile
from pathlib import Path

import des
from des.cli.prompt import Prompt
from des.core.play import Play
from des.files.save import SaveFile
from des.table.table import Table
from tests.benchmarks.harness import at_most

FLIER = {"allocated_speed": 31, "max_warp": 6, "warp": 6}
TANK = {"power": 100_000, "max_offence": 8, "max_defence": 2}
# Each game, and what is typed in every turn of it, so that its orders, its dice and its log all grow.
GAMES = {
    "flight": (
        {
            "turns": 300,
            "ship": [
                {"name": "Hound", "pilot": "pursue", **FLIER},
                {"name": "Hare", "pilot": "flee", "at": [0, -600], **FLIER},
                {
                    "name": "Gunner",
                    "allocated_speed": 0,
                    "weapon": [{"name": "Gun", "damage": {"0-9": [0] * 6}}],
                },
                {"name": "Buoy", "allocated_speed": 0, "at": [5, 0]},
            ],
            "catch": {"chaser": "Hound", "target": "Hare"},
        },
        "Gunner fire Buoy; Hare warp 6",
    ),
    "flight whose pilots steer in every turn": (
        {
            "turns": 300,
            "ship": [
                {"name": "Hound", "pilot": "pursue", **FLIER, "max_warp": 7},
                {"name": "Hare", "pilot": "evade", "at": [0, -200], **FLIER},
            ],
            "catch": {"chaser": "Hound", "target": "Hare", "within": 0},
            "arrive": {"ship": "Hare", "at": [90_000, 0], "after_catch": True},
        },
        "Hare resist 0",
    ),
    "battle": (
        {
            "kind": "battle",
            "turns": 300,
            "ship": [
                {"name": "Red", "side": "Reds", "at": [0, 0], **TANK},
                {"name": "Blue", "side": "Blues", "at": [0, 30], **TANK},
            ],
        },
        "Red hold; fire Blue; Blue hold",
    ),
    "raid": (
        {"kind": "raid", "roster": str(Path(__file__).parents[2] / "configs" / "raid_roster.csv")},
        "lock_on Anvil cue crew; Kestrel damage 0",
    ),
}


def stepping(keys, orders, turn, path):
    table = Table(des.Game(des.load({"seed": 1, **keys})), Play(), file=SaveFile(path))
    prompt = Prompt(table, io.StringIO())
    while table.view(None).next_moment.turn < turn:
        for line in (orders, "step", "step", "turn"):
            prompt.obey(line)
        assert not table.view(None).has_ended
    return lambda: prompt.obey("step")


def rows():
    for kind, game in GAMES.items():
        with tempfile.TemporaryDirectory() as folder:
            late, early = (stepping(*game, turn, Path(folder, f"{turn}.toml")) for turn in (200, 2))
            yield at_most(
                3, f"`des play`: a step of a {kind} and its save, on turn 200 against turn 2", late, early
            )
