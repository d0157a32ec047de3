"""The flags that set up a chase or a tow with no file, each declared once for the command line and Python."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from des.core import limits
from des.files.document import Document
from des.files.problems import flag_name
from des.flight.questions.chase import ALLOCATED_SPEED


class SetUpFlag(NamedTuple):
    # A switch has none.
    metavar: str | None
    help: str
    # For a flag that describes a ship: the key that it gives, and which ship.
    key: str = ""
    role: str = ""


SetUpFlags = Mapping[str, SetUpFlag]
ALLOCATED = SetUpFlag("N", f"Its allocated speed. [default: {ALLOCATED_SPEED}]", "allocated_speed")
DRIVE = SetUpFlag("DRIVE", "warp, transwarp or ultrawarp. [default: warp]", "drive")


def for_each_ship(*roles: str, **flags: SetUpFlag) -> dict[str, SetUpFlag]:
    return {
        f"{role}_{name}": flag._replace(help=flag.help.format(role), role=role)
        for role in roles
        for name, flag in flags.items()
    }


def ships_described(flags: SetUpFlags, values: Mapping[str, Any]) -> Document:
    """A table for each ship, in which a bad value is blamed on its flag."""
    document = Document({"ship": []})
    for n, role in enumerate(dict.fromkeys(flag.role for flag in flags.values() if flag.role)):
        names = {flag.key: name for name, flag in flags.items() if flag.role == role}
        ship = {"name": role.title(), "allocated_speed": ALLOCATED_SPEED, "max_warp": limits.WARP}
        given = {key: values[name] for key, name in names.items() if name in values}
        document.data["ship"].append(ship | given)
        document.origins |= {("ship", n, key): flag_name(name) for key, name in names.items()}
    return document
