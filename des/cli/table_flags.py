"""Flags that the battle's table commands share."""

from math import ceil

import click

from des.battle.power import TOP_SPEED
from des.cli.options import Flags
from des.core import limits
from des.core.forms import Number, Whole
from des.core.scenario import dice_list

SPEED = Whole(0, TOP_SPEED)

dice_flag = click.option("--dice", metavar="72,65,02", help="The throws made at the table, in order.")
target_speed_flag = click.option("--target-speed", metavar="0..5", help="The target's speed factor.")


class TableFlags(Flags):
    def whole(self, flag: str, text: str | None, form: Whole, default: int | None = None) -> int:
        """A flag with no default must be given."""
        value = self.read(flag, text, form)
        if value is None and default is None:
            self.add(flag, "this flag is missing", f"Give {form.low} to {form.high:,}.")
        return (default or 0) if value is None else value

    def range(self, text: str | None, default: int, most: int = limits.COORDINATE) -> int:
        """A tape may read 24.5, which is over 24."""
        measured = self.read("--range", text, Number(0, most))
        return default if measured is None else ceil(measured)

    def faces(self, text: str | None) -> tuple[int, ...] | None:
        return None if text is None else self.dice(text, dice_list())
