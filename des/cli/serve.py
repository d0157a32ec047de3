"""`des serve`: a shared table in the browser."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from des.cli.console import command_line, say, say_json
from des.cli.dice_flag import dice_flag, read_dice
from des.cli.options import FILE, Flags, check_outputs, seed_flag
from des.core.errors import InputError
from des.core.forms import Whole
from des.core.scenario import FORMAT, SEED

if TYPE_CHECKING:
    from des.server.network import Listener

_PORT = 8765


@click.command("serve")
@click.argument("file", type=FILE, required=False)
@click.option("--port", metavar="N", help=f"The port, or 0 for any that is free. [default: {_PORT}]")
@click.option("--lan", is_flag=True, help="Let phones and other computers on this network connect.")
@click.option(
    "--save", type=FILE, metavar="OUT", help="Where to save. Default: beside FILE, or a saved FILE."
)
@seed_flag
@dice_flag
@click.option("--json", "as_json", is_flag=True, help="Print the links as JSON, and open no browser.")
def command(
    file: Path | None,
    port: str | None,
    lan: bool,
    save: Path | None,
    seed: str | None,
    dice: str | None,
    as_json: bool,
) -> None:
    """Play on a shared map in the browser, with a seat for each side.

    With no FILE it opens a start page, where you can ask about a chase or a tow, or pick a game.
    """
    # `des --help` imports this module, and should not wait for the server's libraries.
    import webbrowser

    from des.server.app import server_of
    from des.server.hall import Hall
    from des.server.network import listen
    from des.table.opening import TableDice, read_game

    flags = Flags()
    number = flags.read("--port", port, Whole(0, 65535))
    table_dice = TableDice(flags.read("--seed", seed, SEED), *read_dice(dice, flags))
    opening = file and read_game(file, save=save, dice=table_dice, side="all", found=flags)
    flags.check()
    if save and not file:
        raise InputError("--save: this is for one game. Name its FILE, or leave the flag out.")
    path = opening.path if opening else None
    check_outputs(file, (None if opening and opening.is_resumed else path, None))
    with ExitStack() as exits:
        listener = listen(_PORT if number is None else number, lan=lan)
        used = exits.enter_context(listener.socket).getsockname()[1]
        hall = Hall(Path(os.path.realpath(path)).parent if path else Path.cwd(), exits)
        secrets = hall.links.of_game(hall.host(opening)) if opening else {None: hall.open_start_page()}
        links = {side: f"{listener.origin()}/{secret}" for side, secret in secrets.items()}
        first = links.pop(None)
        if as_json:
            seats = {"gm": first, "sides": links} if opening else {"start": first}
            say_json({"format": FORMAT, **seats} | ({"lan": list(listener.lan_origins())} if lan else {}))
        else:
            if opening and opening.earlier:
                say(f"This is a new game. To go on with the last: {command_line('serve', opening.earlier)}")
            say(f"{'Game master' if opening else 'Start page'}: {first}")
            say(_greeting(listener, {side: secret for side, secret in secrets.items() if side}, path))
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
        sys.stdout.flush()
        # A worker is started with `python -m`, which would otherwise import from the folder of games.
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            server_of(hall, listener, table_dice).run([listener.socket])
        finally:
            if path and not as_json:
                flags_again = [*["--lan"] * lan, *["--port", str(used)] * (used != _PORT)]
                say(f"Saved. Go on with: {command_line('serve', path, *flags_again)}")


def _greeting(listener: "Listener", secrets: dict[str, str], path: Path | None) -> Iterator[str]:
    origins = listener.lan_origins()
    yield from (
        f"{side}: {next(iter(origins), listener.origin())}/{secret}" for side, secret in secrets.items()
    )
    yield from (f"Other devices can connect at {origin} ({adapter})." for origin, adapter in origins.items())
    if not origins:
        fix = "It is on no network." if listener.is_on_lan else "For phones, add --lan."
        yield f"Only this computer can connect. {fix}"
    saved = f"The game is saved in {path}" if path else "Each game is saved in this folder"
    yield f"{saved} after every command. Ctrl-C stops the server."
