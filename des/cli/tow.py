"""`des tow`: what happens if I tow it?"""

from fractions import Fraction
from pathlib import Path

import click
from attrs import evolve

from des.cli.console import say, say_json
from des.cli.options import FILE, Flags, check_outputs, flag_name, json_flag
from des.core.errors import Problem
from des.core.forms import Whole
from des.core.limits import COORDINATE, WARP
from des.files.document import Document
from des.files.save import save
from des.flight.geometry.warp import factor
from des.flight.questions.chase import ALLOCATED_SPEED
from des.flight.questions.tow import tow
from des.flight.scenario import Flight
from des.flight.tables import Ship, starting_speed
from des.reports.tow import saved_note, tow_json, tow_report

_KEYS = {
    "speed": "speed",
    "warp": "warp",
    "max_warp": "max_warp",
    "allocated": "allocated_speed",
    "cost": "move_cost",
    "breakdown": "breakdown",
    "drive": "drive",
}
_ROLES = ("tug", "target")


@click.command("tow")
@click.option("--distance", metavar="HEXES", help="How far to tow.")
@click.option("--tug-speed", metavar="N", help="The tug's speed at contact. [default: 0]")
@click.option("--tug-warp", metavar="WARP", help="The same, as a warp factor.")
@click.option("--tug-max-warp", metavar="WARP", help="Its rated maximum. [default: what its speed needs]")
@click.option("--tug-allocated", metavar="N", help=f"Its allocated speed. [default: {ALLOCATED_SPEED}]")
@click.option("--tug-cost", metavar="COST", help="Its move cost, such as 1.5 or 2/3. [default: 1]")
@click.option("--tug-breakdown", metavar="RATING", help="Its breakdown rating, or none. [default: 5-6]")
@click.option("--tug-drive", metavar="DRIVE", help="warp, transwarp or ultrawarp. [default: warp]")
@click.option("--target-speed", metavar="N", help="The target's speed, which it holds. [default: 0]")
@click.option("--target-warp", metavar="WARP", help="The same, as a warp factor.")
@click.option("--target-max-warp", metavar="WARP", help="As for the tug.")
@click.option("--target-allocated", metavar="N", help="As for the tug.")
@click.option("--target-cost", metavar="COST", help="As for the tug.")
@click.option("--target-breakdown", metavar="RATING", help="As for the tug.")
@click.option("--target-drive", metavar="DRIVE", help="As for the tug.")
@click.option("--willing/--unwilling", help="Whether the target lets itself be towed. [default: unwilling]")
@click.option("--stopped", is_flag=True, help="The tow must end at speed 0.")
@click.option("--save", "save_file", type=FILE, metavar="FILE", help="Write the tow as a scenario.")
@json_flag
def command(willing: bool, stopped: bool, save_file: Path | None, as_json: bool, **texts: str | None) -> None:
    """Who rolls for a tow, how fast it goes, and how long it takes.

    The two ships head the same way. Once they are linked, the tug works up to its rated maximum.
    """
    check_outputs(None, save_file)
    flags = Flags()
    values = flags.values(texts)
    if "distance" not in values:
        flags.problems.append(Problem((), "this flag is missing", "Say how many hexes to tow.", "--distance"))
    distance = flags.checked("--distance", values.get("distance", 1), Whole(1, COORDINATE // 2))
    document = Document({"ship": []})
    for n, role in enumerate(_ROLES):
        given = {key: values[f"{role}_{flag}"] for flag, key in _KEYS.items() if f"{role}_{flag}" in values}
        document.data["ship"].append(
            {"name": role.title(), "allocated_speed": ALLOCATED_SPEED, "max_warp": WARP, **given}
        )
        document.origins |= {("ship", n, key): flag_name(f"{role}_{flag}") for flag, key in _KEYS.items()}
    pair = flags.scenario(document, ())
    assert isinstance(pair, Flight)
    tug, target = (
        ship if f"{role}_max_warp" in values else _rated_for_its_speed(ship)
        for role, ship in zip(_ROLES, pair.ships, strict=True)
    )
    answer = tow(tug, evolve(target, willing=willing), distance, stopped=stopped)
    if save_file:
        save(evolve(answer.haul.scenario, turns=answer.haul.turn), save_file)
    if as_json:
        say_json(tow_json(answer))
    else:
        say([*tow_report(answer), *(saved_note(answer, save_file) if save_file else ())])


def _rated_for_its_speed(ship: Ship) -> Ship:
    """Its own warp if that was given; else the least whole warp that allows its speed, if it is in warp."""
    speed = starting_speed(ship)
    if ship.warp is not None or speed <= ship.allocated_speed:
        return evolve(ship, max_warp=ship.warp)
    return evolve(ship, max_warp=Fraction(factor(speed - 1) + 1))
