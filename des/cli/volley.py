"""`des volley`: one volley of heavy lasers, for a game on the table."""

from collections.abc import Iterator

import click

from des.battle.forms import FACTOR
from des.battle.gunnery import HEAVY_LASERS, Volley, heavy_lasers
from des.battle.power import Split
from des.battle.table import throw_volley
from des.cli.console import say, say_json
from des.cli.options import json_flag
from des.cli.table_flags import SPEED, TableFlags, dice_flag, target_speed_flag
from des.core.scenario import FORMAT
from des.core.words import counted
from des.reports.battle_odds import exactly, mean, spread_lines, thrown_lines


@click.command("volley")
@click.option("--offence", "--offense", metavar="N", help="The attacker's offence factor.")
@click.option("--speed", metavar="0..5", help="The attacker's speed factor.")
@click.option("--target-defence", "--target-defense", metavar="N", help="The target's defence factor.")
@target_speed_flag
@click.option("--range", "gap", metavar="INCHES", help="Default: in range, but beyond half of it.")
@dice_flag
@json_flag
def command(
    offence: str | None,
    speed: str | None,
    target_defence: str | None,
    target_speed: str | None,
    gap: str | None,
    dice: str | None,
    as_json: bool,
) -> None:
    """Give the odds or the result of a heavy laser volley."""
    flags = TableFlags()
    attacker = Split(flags.whole("--speed", speed, SPEED), flags.whole("--offence", offence, FACTOR), 0)
    defence = flags.whole("--target-defence", target_defence, FACTOR)
    target = Split(flags.whole("--target-speed", target_speed, SPEED), 0, defence)
    inches, faces = flags.range(gap, HEAVY_LASERS), flags.faces(dice)
    flags.check()

    volley = heavy_lasers(attacker, target, inches)
    damage = {hits * volley.damage_per_hit: chance for hits, chance in volley.spread().items()}
    thrown = None if faces is None else throw_volley(volley, faces)
    if as_json:
        odds = {"mean": float(mean(damage)), "distribution": exactly(damage)}
        result = {"hits": thrown.hits, "damage": thrown.damage} if thrown else {}
        say_json({"format": FORMAT, **volley._asdict(), **odds, **result})
        return
    say(_terms(volley, attacker, target, inches))
    if thrown:
        say(thrown_lines(*thrown))
    elif volley.throws:
        say(spread_lines(damage))


def _terms(volley: Volley, attacker: Split, target: Split, inches: int) -> Iterator[str]:
    if inches > HEAVY_LASERS:
        yield f"No throws: heavy lasers reach {HEAVY_LASERS} inches."
    elif not volley.throws:
        yield f"No throws: offence {attacker.offence} does not beat defence {target.defence}."
    else:
        throws = counted(volley.throws, "throw")
        yield f"{throws}, needing {volley.need} or less. Each hit takes {volley.damage_per_hit} PU."
