"""`des campaign`: battles in a row, saved after each."""

from pathlib import Path

import click
from attrs import evolve

from des.battle.campaign import BATTLES, Campaign
from des.battle.result import BattleResult
from des.battle.scenario import Battle
from des.cli.console import command_line, complain, say, say_json
from des.cli.options import FILE, Flags, json_flag, seed_flag, set_flag
from des.core.dice import Dice, fresh_seed
from des.core.errors import InputError
from des.core.log import Log
from des.core.scenario import SEED, Scenario
from des.files import campaigns
from des.files.document import Document
from des.files.load import build
from des.files.logs import header, write_log
from des.files.output import locked
from des.game import dice_for, start
from des.reports.battle_campaign import battle_line, standing

DEFAULT_BATTLES = 5


@click.command("campaign")
@click.argument("file", type=FILE, required=False)
@click.option("--battles", metavar="N", help=f"How many to fight in all. Default: {DEFAULT_BATTLES}.")
@seed_flag
@set_flag
@click.option("--save", type=FILE, metavar="FILE.json", help="Keep the state in this new file.")
@click.option("--resume", type=FILE, metavar="FILE.json", help="Carry on from a saved state, and save to it.")
@click.option("--logs", type=FILE, metavar="FOLDER", help="Write each battle's log there, as battle_N.jsonl.")
@json_flag
def command(
    file: Path | None,
    battles: str | None,
    seed: str | None,
    edits: tuple[str, ...],
    save: Path | None,
    resume: Path | None,
    logs: Path | None,
    as_json: bool,
) -> None:
    """Fight battles in a row with the survivors.

    FILE is the first battle. Without it, the bundled fleets fight the standard battle.
    """
    flags = Flags()
    total = flags.read("--battles", battles, BATTLES)
    if resume and (file or edits or seed is not None):
        raise InputError(
            "--resume: a saved campaign has its own battle and seed. Leave out FILE, --seed and --set."
        )
    if logs and not logs.is_dir():
        raise InputError(f"--logs: {logs} is not a folder. Make it first.")
    with locked(save or resume):
        if save and save.exists() and not (resume and resume.exists() and save.samefile(resume)):
            raise InputError(f"{save}: that file exists. Carry on with --resume, or save under another name.")
        campaign = (
            _resumed_campaign(flags, resume, total)
            if resume
            else _new_campaign(flags, file, seed, edits, total)
        )
        if save and not resume:
            _battle_file(save).unlink(missing_ok=True)
        campaign = _fight(campaign, save or resume, logs, quiet=as_json)
    if as_json:
        say_json(campaign.to_dict())
    elif campaign.is_over:
        say(standing(campaign))


def _new_campaign(
    flags: Flags, file: Path | None, seed: str | None, edits: tuple[str, ...], total: int | None
) -> Campaign:
    fixed = flags.read("--seed", seed, SEED)
    document = campaigns.first_battle(file) if file else Document({"kind": Battle.kind})
    scenario = flags.scenario(document, flags.settings(edits))
    if not isinstance(scenario, Battle):
        raise InputError(f'{file}: this is a {scenario.kind}. A campaign starts from kind = "battle".')
    seeds = [seed for seed in (fixed, scenario.seed, fresh_seed()) if seed is not None]
    return Campaign.begin(scenario, seeds[0], total or DEFAULT_BATTLES)


def _resumed_campaign(flags: Flags, path: Path, total: int | None) -> Campaign:
    campaign = flags.attempt(lambda: campaigns.resume(path))
    flags.check()
    assert campaign is not None
    if total and total < len(campaign.fought):
        fought = len(campaign.fought)
        raise InputError(f"--battles counts from the start, and {fought} are fought. Give {fought} or more.")
    return evolve(campaign, battles=total or campaign.battles)


def _fight(campaign: Campaign, path: Path | None, logs: Path | None, *, quiet: bool) -> Campaign:
    told, has_just_fought = 0, False
    while True:
        # The first save comes before any play, so that nobody fights a battle that cannot be kept.
        if path:
            campaigns.save(path, campaign)
            if has_just_fought:
                _battle_file(path).unlink(missing_ok=True)
        if not quiet:
            say(battle_line(campaign, n + 1) for n in range(told, len(campaign.fought)))
            told = len(campaign.fought)
        if campaign.is_over:
            return campaign
        try:
            result = _play(campaign.next_battle(), path and _battle_file(path), logged=bool(logs))
        except KeyboardInterrupt:
            _tell_of_break(path)
            raise
        if result is None:
            _tell_of_break(path)
            return campaign
        campaign, has_just_fought = campaign.after(result), True
        if logs:
            write_log(logs / f"battle_{len(campaign.fought)}.jsonl", header(result), result)


def _tell_of_break(path: Path | None) -> None:
    if path:
        complain(f"Carry on with: {command_line('campaign', '--resume', path)}")
    else:
        complain("The campaign is left unfinished. With --save, it could have been carried on.")


def _battle_file(path: Path) -> Path:
    """Where a player's battle is kept while it is being fought."""
    return path.with_name(f".{path.name}.battle.toml")


def _play(battle: Scenario, file: Path | None, *, logged: bool) -> BattleResult | None:
    """None if the player quits."""
    dice: Dice = dice_for(battle)
    if battle.has_players:
        from des.cli.players import ask_players
        from des.table import format_1
        from des.table.opening import Opening

        opening = Opening(battle, file)
        # Each battle has a seed of its own, so this is never one that was left from another.
        if file and file.exists() and (begun := build(document := Document.read(file))).seed == battle.seed:
            opening = Opening(format_1.opened(begun, document)[0], file, is_resumed=True)
        battle, dice, quit_at = ask_players(opening)
        if quit_at:
            return None
    result = start(battle, dice, Log(record=logged)).run()
    assert isinstance(result, BattleResult)
    return result
