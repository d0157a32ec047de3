"""What every kind of scenario has, and the checks that they share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, ClassVar, Protocol, Self

from attrs import frozen

from des.core import limits
from des.core.clock import Moment
from des.core.errors import InputError, KeyPath, Problem, ScenarioError
from des.core.forms import Face, FreeTable, ListOf, Text, Time, Whole
from des.core.play import Play, play_key
from des.core.tables import Table, key
from des.core.words import fold_name, nearest, shown, suggest

VERSION = "0.2.0"
FORMAT = 1
# A scenario with a [play] table has this format. Every other file still has the first.
SAVED_GAME_FORMAT = 2
SEED = Whole(0, limits.SEED)
TURN = Whole(1, limits.TURNS)


def dice_list(low: int = 0, high: int = 99) -> ListOf[int]:
    """The form of the table's dice. By default it takes the faces of every kind."""
    return ListOf(Face(low, high), limits.DICE)


def dice_key(low: int, high: int) -> Any:
    """The `dice` key of a kind whose dice show these faces."""
    return key(dice_list(low, high), (), "Dice rolled at the table, used in order before any random ones.")


def played_key(per_turn: int) -> Any:
    return key(
        Time(per_turn, may_be_start=True), None, "A game in progress: it has been played through this time."
    )


def given_key(per_turn: int) -> Any:
    return key(
        Time(per_turn, may_be_start=True),
        None,
        "It was given in play after this time, and changes nothing up to then.",
    )


def cancelled_key(per_turn: int) -> Any:
    return key(
        Time(per_turn, may_be_start=True), None, "It was withdrawn after this time, and stood up to then."
    )


@frozen(kw_only=True)
class Scenario:
    """A game to play. It cannot be built malformed: that raises `ScenarioError`."""

    kind: ClassVar[str]

    title: str = key(Text(), "", "What the scenario is about.")
    seed: int | None = key(SEED, None, "Fixes the random dice.")
    dice: tuple[int, ...] = dice_key(0, 99)
    drawn: int = key(Whole(0, limits.DICE), 0, "In a saved game, how many of `dice` came from the seed.")
    played: Moment | None = played_key(1)
    expect: Mapping[str, Any] | None = key(FreeTable(), None, "Any part of the result, for `des check`.")
    play: Play | None = play_key()

    def __attrs_post_init__(self) -> None:
        if problems := list(islice(self._problems(), limits.PROBLEMS_SOUGHT)):
            raise ScenarioError(problems)

    def _problems(self) -> Iterator[Problem]:
        """What is wrong between values that are each well formed. A bad one is here as a stand-in."""
        return iter(())

    @property
    def has_players(self) -> bool:
        """Whether play must stop to ask a person for orders."""
        return False

    def _without_pilots(self, names: Iterable[str]) -> Self:
        """The scenario with these ships left for users' own pilots to fly."""
        raise InputError(f"pilots: a {self.kind} has none. Give its orders with Game.give.")

    def to_dict(self) -> dict[str, Any]:
        """The scenario as a file holds it, whole and with no reference to another file."""
        keys = Table(type(self)).write(self)
        # The record goes last, out of the way of what people edit.
        record = {"play": keys.pop("play")} if self.play else {}
        return {"format": SAVED_GAME_FORMAT if record else FORMAT, "kind": self.kind, **keys, **record}


def checked_scenario(value: object) -> Scenario:
    if not isinstance(value, Scenario):
        fix = "Read a file with des.load(path), or take a game's .scenario."
        raise TypeError(f"expected a scenario, not a {type(value).__name__}. {fix}")
    return value


class Named(Protocol):
    @property
    def name(self) -> str: ...


def repeated_names(entries: Sequence[Named], path: KeyPath) -> Iterator[Problem]:
    seen = set()
    for n, entry in enumerate(entries):
        if fold_name(entry.name) in seen:
            yield Problem((*path, n, "name"), f"{shown(entry.name)} is taken", "Give each its own name.")
        seen.add(fold_name(entry.name))


class Names:
    """The names that a scenario defines, for checking those that it mentions.

    `home` is the path of the list that defines them, if that is not the noun itself.
    """

    def __init__(self, noun: str, entries: Iterable[Named], home: KeyPath | None = None) -> None:
        self._noun = noun
        self._home = home or (noun,)
        self._names = {fold_name(entry.name): entry.name for entry in entries}
        self._choices = tuple(filter(None, self._names.values()))

    def __contains__(self, name: str) -> bool:
        return bool(name) and fold_name(name) in self._names

    def check(self, name: str | None, path: KeyPath) -> Iterator[Problem]:
        if not name or name in self:
            return
        # An entry whose own name could not be read may well be the one that is meant.
        if "" in self._names and not nearest(name, self._choices):
            return
        fix = partial(suggest, name, self._choices)
        yield Problem(path, f"there is no {self._noun} named {shown(name)}", fix, rests_on=(self._home,))


def known_name(name: str, ships: Iterable[Named]) -> str:
    """The name, if one of these ships has it. If not, this raises `ScenarioError`."""
    if problems := list(Names("ship", ships).check(str(name) or " ", ())):
        raise ScenarioError(problems)
    return name


def one_action(given: Sequence[str], actions: Sequence[str], path: KeyPath) -> Iterator[Problem]:
    """An order does exactly one thing."""
    if not given:
        echoes = tuple((*path, action) for action in actions)
        yield Problem(path, "the order has no action", f"Add one of: {', '.join(actions)}.", rests_on=echoes)
    elif len(given) > 1:
        message = f"the order has {len(given)} actions: {', '.join(given)}"
        yield Problem((*path, given[1]), message, "Give each its own [[order]].")


def past_the_end(turn: int, turns: int | None, path: KeyPath) -> Iterator[Problem]:
    if turns and turn > turns:
        message = f"turn {turn:,} is past the last turn, {turns:,}"
        yield Problem(path, message, "Raise turns, or make this earlier.", rests_on=(("turns",),))


def given_too_late(given: Moment | None, read_at: Moment, path: KeyPath) -> Iterator[Problem]:
    if given and given >= read_at:
        message = f"an order for {read_at} cannot be given after {given}"
        yield Problem((*path, "given"), message, "Make the order later, or remove this key.")


def too_many_ship_turns(ships: int, turns: int) -> Iterator[Problem]:
    if ships * turns > limits.SHIP_TURNS:
        message = f"{ships:,} ships for {turns:,} turns is past the limit of {limits.SHIP_TURNS:,} ship-turns"
        yield Problem(("turns",), message, "Use fewer ships or fewer turns.")
