"""`des power`: the best ways to split a ship's power, for a game on the table."""

import click

from des.battle.forms import FACTOR, POWER
from des.battle.power import TOP_SPEED, Plant, Split, best_splits, objection
from des.cli.console import say, say_json
from des.cli.options import json_flag
from des.cli.table_flags import SPEED, TableFlags
from des.core.scenario import FORMAT
from des.reports.battle_odds import split_lines


@click.command("power")
@click.argument("pu")
@click.option("--max-offence", "--max-offense", metavar="N", help="The ship's maximum offence.")
@click.option("--max-defence", "--max-defense", metavar="N", help="The ship's maximum defence.")
@click.option("--speed", metavar="0..5", help="Only the splits that pay for this speed.")
@click.option("--offence", "--offense", metavar="N", help="Only those with at least this offence.")
@click.option("--defence", "--defense", metavar="N", help="Only those with at least this defence.")
@json_flag
def command(
    pu: str,
    max_offence: str | None,
    max_defence: str | None,
    speed: str | None,
    offence: str | None,
    defence: str | None,
    as_json: bool,
) -> None:
    """List the best splits of so many power units.

    A split is listed if, at its speed, neither offence nor defence can rise unless the other falls.
    """
    flags = TableFlags()
    power = flags.whole("PU", pu, POWER)
    most = flags.read("--max-offence", max_offence, FACTOR), flags.read("--max-defence", max_defence, FACTOR)
    least = Split(
        flags.whole("--speed", speed, SPEED, 0),
        flags.whole("--offence", offence, FACTOR, 0),
        flags.whole("--defence", defence, FACTOR, 0),
    )
    flags.check()

    plant = Plant.rated(power, *most)
    splits = [
        split
        for paid in (range(TOP_SPEED, -1, -1) if speed is None else [least.speed])
        for split in best_splits(plant, paid)
        if split.offence >= least.offence and split.defence >= least.defence
    ]
    if as_json:
        listed = [{**split._asdict(), "cost": split.cost} for split in splits]
        say_json({"format": FORMAT, "power": power, "splits": listed})
    else:
        say(split_lines(splits, power) if splits else f"No split gives that: {objection(least, plant)}.")
