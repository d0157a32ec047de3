"""A raid's menu. What is really legal may be a secret, so it offers each action that the seat knows of."""

from collections.abc import Sequence
from typing import Any

from des.core import limits
from des.raid.orders import CHASE, DEMOLISH, DEMOLITION
from des.table.menus.offers import Blank, Group, Menu, Offer, count, pick, text
from des.table.raid import RaidReferee
from des.table.referee import Referee
from des.table.vocabulary import quoted

_CUES = ("moving", "shields", "weapons", "crew")
_PARTY = 10


def menu(view: Referee, name: str, at: str) -> Menu:
    assert isinstance(view, RaidReferee)
    if name not in view.own_ships():
        return Menu(name, notes=[f"{name} is not yours."])
    known, who = view.known_actions(), quoted(name)
    others = [ship for ship in view.ships() if ship != name]

    def other(purpose: str) -> Blank:
        """A side may name a ship that it can see on the table, though its books do not have it yet."""
        if view.has_secrets:
            return text(purpose, others)
        return pick(purpose, {ship: quoted(ship) for ship in others} or {name: who})

    def group(title: str, offers: Sequence[tuple[Any, ...]], *, is_folded: bool) -> Group:
        shown = [Offer(label, [who, action, *words]) for label, action, *words in offers if action in known]
        return Group(title, shown, is_folded)

    purposes = ["capture", "search", *([DEMOLISH, "disarm"] if "disarm" in known else [])]
    party = "party", count("Party", 1, limits.POINTS, _PARTY), "purpose", pick("Purpose", purposes)
    rule = text("A rule to ask about") if view.has_secrets else pick("Rule", [CHASE, DEMOLITION])
    acts = [
        ("Lock on", "lock_on", other("Ship to lock on to"), "cue", pick("Cue", _CUES)),
        ("Board", "board", other("Ship to board"), *party),
        ("Chase", CHASE, other("Ship to chase")),
        ("Warp out", "warp_out"),
        ("Ask", "ask", rule),
    ]
    boarders = [
        ("Beam off", "beam_off", other("Ship to beam off")),
        ("Capture it", "captured", other("Ship that is captured")),
        ("Disarm", "disarm", other("Ship to disarm")),
        ("Reset", "reset", other("Ship to reset")),
        ("They are trapped", "trapped", other("Ship that traps them")),
        ("They take casualties", "casualties", count("Casualties", 1, limits.POINTS, 1)),
    ]
    harm = [("Take damage", "damage", count("Damage", 0, limits.POINTS, 1)), ("It is destroyed", "destroyed")]
    if not view.is_present(name):
        return Menu(name, [group("Its boarders", boarders, is_folded=False)], [f"{name} is out of the raid."])
    groups = [
        group("Orders", acts, is_folded=False),
        group("Its boarders", boarders, is_folded=True),
        group("Harm to it", harm, is_folded=True),
    ]
    return Menu(name, [each for each in groups if each.offers])
