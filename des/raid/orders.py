"""An order: one thing that happened at the table, as the game master wrote it down."""

from collections.abc import Iterator

from attrs import evolve, frozen

from des.core import limits
from des.core.clock import Moment
from des.core.errors import KeyPath, Problem
from des.core.forms import Name, Whole
from des.core.scenario import TURN, Names, cancelled_key, given_key, given_too_late, one_action
from des.core.tables import REQUIRED, key
from des.core.words import listed
from des.raid.forms import Several, Subject, Term
from des.raid.ships import SIDE

PHASES = 3
CHASE, DEMOLITION = "chase", "demolition"
DEMOLISH = "demolish"

_SECRET = Term({CHASE: ("chases", "chasing"), DEMOLITION: (DEMOLISH,)})
_PURPOSE = Term({"capture": ("melee", "fight"), DEMOLISH: (DEMOLITION,), "disarm": (), "search": ("scout",)})
_CUE = Term(
    {"moving": (), "shields": ("shields up",), "weapons": ("weapons powered",), "crew": ("crew aboard",)}
)
_SETTLE = Term(
    {"rule": ("ruling",), "caught": (), "escaped": (), "die": ("roll", "dice"), "game": ("flight",)}
)
_PEOPLE = Whole(1, limits.POINTS)

_NAMING = ("lock_on", "board", "beam_off", "trapped", "captured", "disarm", "reset", "destroyed", "warp_out")
ACTIONS = ("ask", *_NAMING, "casualties", "damage", CHASE)
NAMING_KEYS = ("ship", *_NAMING, CHASE)
# The actions for which `ship` may be a list.
_FOR_MANY = ("lock_on", "destroyed", "warp_out", "damage", CHASE)
# What befalls a ship, and how a chase is settled, are the game master's to say.
MASTERS_KEYS = ("damage", "destroyed", "captured", "casualties", "trapped", "settle", "need", "gap")
# Each key that is not an action, and the actions that it says more about.
_DETAILS = {
    "cue": ("lock_on",),
    "party": ("board", "beam_off"),
    "purpose": ("board", "beam_off", "casualties", "trapped"),
    "settle": (CHASE,),
    "need": (CHASE,),
    "gap": (CHASE,),
}

Ships = tuple[str, ...]


@frozen(kw_only=True)
class Order:
    turn: int = key(TURN, REQUIRED, "The turn in which it happened.")
    phase: int = key(Whole(1, PHASES), 1, "The phase of that turn.")
    side: str | None = key(SIDE, None, "The side that acts, where `ship` does not say.")
    ship: Ships = key(Several(Name()), (), "The ship that acts, or that it happens to.")

    ask: tuple[str, ...] | None = key(Several(_SECRET), None, "The side asks about chase or demolition.")
    lock_on: Ships | None = key(Subject(), None, "The Federation locks on to this ship.")
    cue: tuple[str, ...] = key(Several(_CUE), (), "What it notes: moving, shields, weapons or crew.")
    board: Ships | None = key(Several(Name()), None, "A party beams aboard this ship.")
    party: int | None = key(_PEOPLE, None, "How many beam aboard (default 10) or off (default all).")
    purpose: str | None = key(_PURPOSE, None, "What the party is there for. Only demolish sets a charge.")
    beam_off: Ships | None = key(Subject(), None, "The boarders leave this ship.")
    trapped: Ships | None = key(Subject(), None, "The boarders cannot beam off this ship.")
    casualties: int | None = key(_PEOPLE, None, "The boarders lose this many.")
    captured: Ships | None = key(Subject(), None, "This ship is taken by melee.")
    disarm: Ships | None = key(
        Subject(), None, "Those aboard this ship spend the phase disarming its charge."
    )
    reset: Ships | None = key(Subject(), None, "Those aboard this ship spend the phase resetting its charge.")
    damage: int | None = key(Whole(0, limits.POINTS), None, "The ship loses this much superstructure.")
    destroyed: Ships | None = key(Subject(), None, "This ship is blown up in combat.")
    warp_out: Ships | None = key(Subject(), None, "This ship leaves at warp.")
    chase: Ships | None = key(Several(Name()), None, "The ship or group that `ship` chases.")
    settle: str | None = key(_SETTLE, None, "How: by the rule, as caught or escaped, by a die, or by a game.")
    need: int | None = key(Whole(1, 6), None, "The least roll that catches, by a die. Default 4.")
    gap: int | None = key(Whole(0, limits.SPEED), None, "Hexes apart at the warp-out, in a game.")
    given: Moment | None = given_key(PHASES)
    cancelled: Moment | None = cancelled_key(PHASES)

    @property
    def when(self) -> Moment:
        return Moment(self.turn, self.phase)

    @property
    def action(self) -> str:
        return self._actions()[0]

    @property
    def named(self) -> Ships:
        """The ships that the action itself names."""
        return getattr(self, self.action) if self.action in (*_NAMING, CHASE) else ()

    @property
    def subject(self) -> str:
        """The ship that it happens to."""
        return (self.named or self.ship)[0]

    @property
    def names(self) -> Ships:
        """Every ship that the order mentions."""
        return *self.ship, *self.named

    @property
    def is_masters(self) -> bool:
        return any(getattr(self, key) is not None for key in MASTERS_KEYS)

    @property
    def settled_by(self) -> str:
        return self.settle or ("die" if self.need else "rule" if self.gap is None else "game")

    def one_by_one(self) -> Iterator["Order"]:
        """An order for each ship that it happens to. A chase is the one thing that a group does as one."""
        if self.action == CHASE or len(self.named or self.ship) < 2:
            yield self
        else:
            field = self.action if self.named else "ship"
            yield from (evolve(self, **{field: name}) for name in getattr(self, field))

    def problems(self, ships: Names, path: KeyPath) -> Iterator[Problem]:
        for field in NAMING_KEYS:
            for name in getattr(self, field) or ():
                # A roster that could not be read has said so already.
                yield from (evolve(miss, rests_on=(("ship",),)) for miss in ships.check(name, (*path, field)))
        yield from given_too_late(self.given, self.when, path)
        yield from one_action(self._actions(), ACTIONS, path)
        if len(self._actions()) == 1:
            yield from self._who_problems(path)
            yield from self._detail_problems(path)

    def _actions(self) -> list[str]:
        return [action for action in ACTIONS if getattr(self, action) is not None]

    def _who_problems(self, path: KeyPath) -> Iterator[Problem]:
        place, action = (*path, "ship"), self.action
        if len(self.ship) > 1 and action not in _FOR_MANY:
            yield Problem(place, f"{action} takes one ship", "Give each its own [[order]].")
        elif action == "ask":
            if not (self.side or self.ship) and self.ask != (DEMOLITION,):
                yield Problem((*path, "side"), "this key is missing", "Say which side asks.")
        elif not self.ship and (action == CHASE or not self.named):
            fix = f"Say which ship the {action} order is for."
            yield Problem(place, "this key is missing", fix, rests_on=((*path, action),))

    def _detail_problems(self, path: KeyPath) -> Iterator[Problem]:
        for detail, actions in _DETAILS.items():
            if getattr(self, detail) not in (None, ()) and self.action not in actions:
                yield Problem((*path, detail), f"this goes only with {listed(actions, 'or')}", "Remove it.")
        for detail, way in (("need", "die"), ("gap", "game")):
            if self.action == CHASE and getattr(self, detail) is not None and self.settled_by != way:
                message = f'this goes only with settle = "{way}"'
                yield Problem((*path, detail), message, "Remove it.", rests_on=((*path, "settle"),))
