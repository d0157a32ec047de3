"""The flags that describe a stern chase, for `des chase`, `des sweep` and `des find`."""

import click

from des.analysis.questions.chase import CHASE_FLAGS, ROLES, SHIP_FLAGS
from des.cli.options import flag_name, stacked

# Each reaches the command as text, under its name in `NAMES`.
chase_flags = stacked(
    *(
        click.option(flag_name(f"{role}_{flag}"), metavar=metavar, help=text.format(role))
        for role in ROLES
        for flag, (_, metavar, text) in SHIP_FLAGS.items()
    ),
    *(
        click.option(flag_name(name), metavar=metavar, help=text)
        for name, (metavar, text) in CHASE_FLAGS.items()
    ),
)
