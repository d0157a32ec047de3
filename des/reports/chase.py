"""The answer to a chase: the verdict, the table's ruling beside the chase as played, and the turns."""

from collections.abc import Iterator
from fractions import Fraction

from des.core.clock import Moment
from des.core.events import Refused
from des.core.result import Sheet
from des.core.words import counted
from des.flight.events import speed_text
from des.flight.geometry.hexes import distance
from des.flight.geometry.warp import IMPULSES
from des.flight.questions.chase import flying_of, target_flies_straight
from des.flight.questions.outlook import Outlook
from des.flight.result import ChaseResult, FlightResult
from des.flight.tables import Ship, rated_maximum
from des.reports.caveats import ADD_DODGE, pilots_note, refusal_lines, straight_note
from des.reports.outlook import grounds_of, verdict_of
from des.reports.text import dice_note, table
from des.reports.tracks import tick_of, tracks_of

_FIRST_TURNS = 8
_LAST_TURNS = 4


def dodge_report(result: FlightResult, dodged: FlightResult, outlook: Outlook) -> Iterator[str]:
    """What best play gives, then one game of `hunt` on `dodge`, and then the chase as it was set."""
    assert result.chase
    target, when = result.chase.target, f"the start of turn {outlook.turn:,}"
    if outlook.forcing:
        yield verdict_of(outlook, target)
        yield from [f"That is from {when} of the game below."] * (outlook.turn > 1)
    elif outlook.now.forced is None:
        yield verdict_of(outlook, target)
    else:
        yield "Not forced: no way to force a catch was found at any turn's start of the game below."
        yield f"Of those that were solved, the ships were nearest at {when}."
    yield from grounds_of(outlook, target, result.chase.chaser)
    yield ""
    yield f"If it dodges: {dodged.verdict}"
    yield "That is one game of the pilots hunt and dodge. Other orders might change it."
    yield ""
    yield "If it flies straight:" if target_flies_straight(result.scenario) else "As the scenario has it:"
    yield from chase_report(result, offers_dodge=False)


def chase_report(
    result: FlightResult, hunted: FlightResult | None = None, *, offers_dodge: bool = True
) -> Iterator[str]:
    """`hunted` is the same chase with `hunt` in place of `pursue`."""
    chase = result.chase
    assert chase
    ships = {ship.name: ship for ship in result.scenario.ships}
    chaser, target = ships[chase.chaser], ships[chase.target]
    if hunted:
        yield f'{hunted.verdict} That is with pilot = "hunt".'
        yield f"With pursue, as told below: {result.verdict}"
    else:
        yield result.verdict
    yield from refusal_lines([event for event in result.events if isinstance(event, Refused)])
    yield ""
    yield f"Table ruling: {_ruling(chase, chaser, target)}"
    yield f"As played:    {_as_played(result, chase)}"
    if why := _disagreement(result, chase, chaser, target):
        yield f"Why they differ: {why}"
    if offers_dodge and target_flies_straight(result.scenario):
        yield straight_note(chase.target, ADD_DODGE)
    if _rests_on_pilots(result, chase):
        yield pilots_note(flying_of(result.scenario).pilots)
    yield ""
    yield from table(_turns(result, chase))
    yield from dice_note(result, len(result.scenario.dice))


def _rests_on_pilots(result: FlightResult, chase: ChaseResult) -> bool:
    """It does not if the escape is proved, or if all that it supposes is that the target flies straight."""
    flying = flying_of(result.scenario)
    is_out_of_reach = not chase.earliest or chase.earliest > (result.turn, result.impulse)
    if flying.is_straight:
        return bool(flying.pilots) and not (chase.caught_at or is_out_of_reach)
    return bool(flying.pilots) and not (is_out_of_reach and result.outcome == "escaped")


def _number(warp: Fraction) -> str:
    return f"{float(warp):.10g}"


def _ruling(chase: ChaseResult, chaser: Ship, target: Ship) -> str:
    if chaser.cruise_warp is None or target.cruise_warp is None:
        return "none. It needs a cruise_warp for both ships."
    warps = f"Cruising warp {_number(chaser.cruise_warp)} against {_number(target.cruise_warp)}"
    if chase.ruling == "caught":
        return f"caught. {warps} is at least 1 faster."
    if chase.ruling == "close":
        return f"close. {warps} is faster, but by less than 1: rule on it, roll for it, or play it."
    return f"escaped. {warps} is no faster."


def _as_played(result: FlightResult, chase: ChaseResult) -> str:
    if chase.caught_at and result.scenario.plays_on_after_catch:
        return f"caught on turn {chase.caught_at.turn:,}, and play went on."
    if result.outcome == "caught":
        flown = f"caught after {counted(result.ships[chase.chaser].moved, 'hex')}."
        is_earliest = chase.earliest == (result.turn, result.impulse)
        return f"{flown} No orders could catch sooner." if is_earliest else flown
    if chase.never:
        return f"escaped, for good. The closest was {counted(chase.closest, 'hex')}."
    if result.outcome == "escaped":
        return f"not caught in {counted(result.turn, 'turn')}."
    return f"{result.outcome} before any catch."


def _disagreement(result: FlightResult, chase: ChaseResult, chaser: Ship, target: Ship) -> str | None:
    caught = chase.caught_at is not None
    if chase.ruling is None or (chase.ruling == "caught") == caught:
        return None
    mine, theirs = (rated_maximum(ship, ship.allocated_speed) for ship in (chaser, target))
    tops = f"{mine:,} hexes a turn against {theirs:,}"
    if not caught:
        if result.outcome == "arrived":
            return "the ruling takes no account of distance, and an arrival ended play first."
        if chase.never and mine <= theirs:
            return f"the ruling compares cruising warps, but flat out it is {tops}."
        if broken := result.ships[chase.chaser].breakdowns:
            return f"the ruling knows nothing of the chaser's {counted(broken, 'breakdown')}."
        if result.hindrance:
            return f"the ruling asks only who is faster, but {result.hindrance}."
        if chase.earliest and chase.earliest.turn > result.turn:
            return "the ruling takes no account of time, and play ended first."
        return "the ruling asks only who is faster, and not how the two are flown."
    if mine > theirs and chase.ruling == "close":
        return f"the ruling wants a whole warp factor, but {tops} closes any gap in time."
    if mine > theirs:
        return f"the ruling compares cruising warps, but flat out it is {tops}."
    if result.ships[chase.target].speed < theirs:
        return f"the ruling is for a long chase, and {chase.target} was caught before it reached full speed."
    return f"the ruling is for a long stern chase, and {chase.chaser} could cut it short."


def _turns(result: FlightResult, chase: ChaseResult) -> Sheet:
    tracks = tracks_of(result.events)
    pair = tracks[chase.chaser], tracks[chase.target]

    def row(turn: int) -> list[str | int]:
        moment = Moment(turn, result.impulse if turn == result.turn else IMPULSES)
        statuses = [track.status(moment) for track in pair]
        speeds = [speed_text(status["speed"], status["in_warp"]) for status in statuses]
        return [turn, *speeds, distance(*(track.at(tick_of(moment)) for track in pair))]

    turns = range(1, result.turn + 1)
    if len(turns) <= _FIRST_TURNS + _LAST_TURNS + 1:
        rows = [row(turn) for turn in turns]
    else:
        rows = [*map(row, turns[:_FIRST_TURNS]), ["...", "", "", ""], *map(row, turns[-_LAST_TURNS:])]
    return Sheet("", ("Turn", chase.chaser, chase.target, "Gap"), rows)
