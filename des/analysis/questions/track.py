"""A game turn by turn, as rows for a table."""

from collections.abc import Iterator, Mapping
from typing import Any

from des.core.clock import Moment
from des.core.dice import Dice
from des.core.log import Log
from des.core.result import Result
from des.game import start


def track(result: Result) -> list[dict[str, Any]]:
    """A dict for each ship as each turn ended, as `pandas.DataFrame` takes them. The game is played again."""
    if not isinstance(result, Result):
        raise TypeError(f"expected a result, not a {type(result).__name__}. Play it with des.run(scenario).")
    word, rows = result._impulse_word, list[dict[str, Any]]()
    game, end = (
        start(result.scenario, Dice(result.rolls), Log(record=False)),
        Moment(result.turn, getattr(result, word)),
    )
    for turn in range(1, end.turn + bool(end.impulse)):
        then = game.run(end if turn == end.turn else turn).to_dict()
        rows += [
            {"turn": turn, word: then[word], "ship": name, **dict(_flat(ship))}
            for name, ship in then["ships"].items()
        ]
    return rows


def _flat(ship: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in ship.items():
        if key == "at":
            yield from zip("xy", value, strict=True)
        elif isinstance(value, Mapping):
            yield from ((f"{key}.{name}", entry) for name, entry in value.items())
        else:
            yield key, value
