"""What the program knows of an action besides its rule. `tables.Order` declares each one, on its key."""

from typing import Any, Literal, NamedTuple

import attrs

from des.core.forms import Flag, Form
from des.core.tables import key

# Where in the sequence of play an order is read.
Step = Literal["pilot", "speed", "pace", "move", "activity"]
Duty = Literal["helm", "pace", "tractor", "displace"]


class Action(NamedTuple):
    form: Form[Any]
    step: Step
    # How it is typed, after the ship's name.
    typed: tuple[str, ...]
    # The other keys that may go with it.
    details: tuple[str, ...] = ()
    # What it takes over from the ship's pilot, for its turn.
    duty: Duty | None = None
    # Its value names another ship.
    is_aimed: bool = False
    # Only the game master gives it.
    is_masters: bool = False
    # It can change how a ship moves within a turn, other than by steering, so no duel is solved past it.
    spoils_duel: bool = False
    # A bound on a catch supposes that there is no such order.
    spoils_bound: bool = False
    # It reads or sets a ship's hex, so games that differ only in their hexes cannot be merged.
    spoils_merge: bool = False


def action(form: Form[Any], doc: str, step: Step, *typed: str, twin: str | None = None, **traits: Any) -> Any:
    """A key of an order that is an action."""
    field = key(form, False if isinstance(form, Flag) else None, doc, twin=twin)
    field.metadata["action"] = Action(form, step, typed, **traits)
    return field


def actions_declared(order: type) -> dict[str, Action]:
    return {each.name: each.metadata["action"] for each in attrs.fields(order) if "action" in each.metadata}
