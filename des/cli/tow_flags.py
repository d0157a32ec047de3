"""The flags that describe a tow, for `des tow`, `des sweep` and `des find`."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from des.analysis.questions.tow import ROLES, SHIP_FLAGS, TOW_FLAGS
from des.files.problems import flag_name

F = TypeVar("F", bound=Callable[..., Any])


def tow_flags(but: Collection[str] = ()) -> Callable[[F], F]:
    """Adds the flags, but for those that the command has already.

    Each reaches the command under its name in `NAMES`: as text, a switch as a bool, or None if not given.
    """
    described = {
        f"{role}_{flag}": (metavar, text.format(role))
        for role in ROLES
        for flag, (_, metavar, text) in SHIP_FLAGS.items()
    }

    def add(command: F) -> F:
        for name, (metavar, text) in reversed((TOW_FLAGS | described).items()):
            if name not in but:
                spelling = "--willing/--unwilling" if name == "willing" else flag_name(name)
                option = click.option(spelling, metavar=metavar, is_flag=not metavar, default=None, help=text)
                command = option(command)
        return command

    return add
