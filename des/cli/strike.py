"""`des strike`: one attack by craft, for a game on the table."""

from typing import Any

import click

from des.battle.craft import ATTACK_RANGE, MAKES, Strike, missile_fire, muster, tally, warhead_damage, wave
from des.battle.events import craft_in_words
from des.battle.forms import CRAFT, PERCENT
from des.battle.gunnery import MISSILES
from des.battle.table import fly_strike
from des.cli.console import say, say_json
from des.cli.options import json_flag
from des.cli.table_flags import SPEED, TableFlags, dice_flag, target_speed_flag
from des.core.forms import Word
from des.core.scenario import FORMAT
from des.core.words import counted
from des.reports.battle_odds import exactly, mean, spread_lines, thrown_lines


@click.command("strike")
@click.option("--fighters", metavar="N", help="The attacking fighters.")
@click.option("--bombers", metavar="N", help="The attacking bombers.")
@click.option("--craft", metavar="Terran|Entomalian", help="Whose bombers they are. Default: Terran.")
@click.option("--defenders", metavar="N", help="The target's own fighters. Default: none.")
@click.option("--cids", metavar="PERCENT", help="What the target's CIDS needs. Give --capacity too.")
@click.option("--capacity", metavar="N", help="The most throws that the CIDS makes.")
@target_speed_flag
@click.option("--range", "gap", metavar="INCHES", help=f"Where the missiles launch. Default: {ATTACK_RANGE}.")
@dice_flag
@json_flag
def command(dice: str | None, as_json: bool, **given: str | None) -> None:
    """Give the odds or the result of an attack by craft.

    The dice go in this order: the defenders' dogfight throws, the attackers', the CIDS, the missiles, and
    then special damage for each hit.
    """
    flags = TableFlags()
    strike, faces = _read(flags, given), flags.faces(dice)
    flags.check()

    hits = strike.hits()
    damage = warhead_damage(hits)
    salvo = missile_fire(wave(strike.line), strike.target_speed, strike.gap)
    flown = None if faces is None else fly_strike(strike, faces)
    if as_json:
        answer: dict[str, Any] = {"format": FORMAT, **salvo._asdict()}
        answer |= {"mean_hits": float(mean(hits)), "hit_distribution": exactly(hits)}
        answer |= {"mean": float(mean(damage)), "distribution": exactly(damage)}
        if flown:
            answer |= {"hits": flown.thrown.hits, "damage": flown.thrown.damage}
            answer |= {"attackers_lost": flown.attackers_lost, "defenders_lost": flown.defenders_lost}
            answer |= {"special_damage": flown.special_damage}
        say_json(answer)
    elif flown:
        say(map(str, flown.events))
        say(thrown_lines(*flown.thrown))
    else:
        craft, missiles = craft_in_words(*tally(wave(strike.line))), counted(salvo.throws, "missile")
        say(f"At most {craft} can attack, with {missiles} needing {salvo.need} or less.")
        say(f"Mean hits {float(mean(hits)):.3f}. Each takes {salvo.damage_per_hit} PU, plus special damage.")
        say(spread_lines(damage))


def _read(flags: TableFlags, given: dict[str, str | None]) -> Strike:
    fighters, bombers, defenders = (
        flags.whole(f"--{name}", given[name], CRAFT, 0) for name in ("fighters", "bombers", "defenders")
    )
    if not fighters + bombers and not flags.problems:
        flags.add(None, "there are no craft", "Give --fighters, --bombers or both.")
    make = MAKES[flags.read("--craft", given["craft"], Word(*MAKES)) or "Terran"]
    # Either half of a CIDS makes the other needed.
    none = 0 if given["cids"] is None and given["capacity"] is None else None
    percent = given["cids"] and given["cids"].removesuffix("%")
    return Strike(
        muster(fighters, bombers, make),
        defenders,
        flags.whole("--cids", percent, PERCENT, none),
        flags.whole("--capacity", given["capacity"], CRAFT, none),
        flags.whole("--target-speed", given["target_speed"], SPEED),
        flags.range(given["gap"], ATTACK_RANGE, MISSILES),
    )
