"""Small battles for the tests, built as a file would give them."""

from pathlib import Path

import des
from des.files.document import Document
from des.files.load import build

CONFIGS = Path(__file__).parents[2] / "configs"
MISS = 99
NO_EFFECT = 50


def battle(**keys):
    return build(Document({"kind": "battle", **keys}))


def order(ship, turn=1, **action):
    return {"ship": ship, "turn": turn, **action}


def duel(*orders, gap=40, red=None, blue=None, captain="none", sides=({}, {}), turns=1):
    """Red at the origin, and Blue `gap` inches up. With no captain they do only what they are told."""
    return battle(
        turns=turns,
        side=[
            {"name": name, "captain": captain, **more}
            for name, more in zip(("Reds", "Blues"), sides, strict=True)
        ],
        ship=[
            {"name": "Red", "side": "Reds", "power": 200, "at": [0, 0], **(red or {})},
            {"name": "Blue", "side": "Blues", "power": 200, "at": [0, gap], **(blue or {})},
        ],
        order=list(orders),
    )


def played(scenario, *dice):
    """The game, which must use exactly these dice."""
    result = des.run(scenario, dice=dice, seed=0)
    assert result.rolls == dice
    return result


def events(result, name):
    return [event for event in result.events if event.name == name]


def refusals(result):
    return [event.why for event in events(result, "refused")]
