"""The flags that describe a stern chase, for `des chase`, `des sweep` and `des find`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from des.analysis.questions.chase import CHASE_FLAGS, ROLES, SHIP_FLAGS
from des.files.problems import flag_name

F = TypeVar("F", bound=Callable[..., Any])


def chase_flags(command: F) -> F:
    """Adds the flags. Each reaches the command as text, under its name in `NAMES`."""
    described = {
        f"{role}_{flag}": (metavar, text.format(role))
        for role in ROLES
        for flag, (_, metavar, text) in SHIP_FLAGS.items()
    }
    for name, (metavar, text) in reversed((described | CHASE_FLAGS).items()):
        command = click.option(flag_name(name), metavar=metavar, help=text)(command)
    return command
