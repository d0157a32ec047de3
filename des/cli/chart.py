"""`des chart`: the hexes that a speed moves in each impulse."""

from itertools import accumulate

import click

from des.cli.console import say, say_json
from des.cli.options import Flags, json_flag
from des.core.result import Sheet
from des.core.words import counted
from des.flight.forms import SPEED
from des.flight.geometry.warp import chart, warp_text
from des.reports.text import table


# A speed in reverse starts with a minus sign, and must not be taken for a flag.
@click.command("chart", context_settings={"ignore_unknown_options": True})
@click.argument("speed")
@json_flag
def command(speed: str, as_json: bool) -> None:
    """Show the hexes that SPEED moves in each impulse."""
    flags = Flags()
    value = flags.read("SPEED", speed, SPEED) or 0
    flags.check()
    hexes = chart(value)
    if as_json:
        say_json({"speed": value, "hexes": hexes})
        return
    rows = [
        (n, moved, total) for n, (moved, total) in enumerate(zip(hexes, accumulate(hexes), strict=True), 1)
    ]
    scale = "in reverse" if value < 0 else warp_text(value)
    say(f"Speed {value:,} is {scale}: {counted(abs(value), 'hex')} a turn. [W10]")
    say(table(Sheet("", ("Impulse", "Hexes", "So far"), rows)))
