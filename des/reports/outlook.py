"""The solver's verdict in words: whether a catch is forced, what that supposes, and what would change it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from des.core.words import counted, listed
from des.flight.questions.outlook import Outlook, Remedies


def verdict_of(outlook: Outlook, target: str) -> str:
    now, forcing = outlook.now, outlook.forcing
    if now.forced:
        return f"Forced: {now.chaser} catches {target} by impulse {now.impulse}, however {target} steers."
    if forcing:
        return (
            f"Forced: {forcing.chaser} can catch {target} by turn {forcing.turn:,}, however {target} steers."
        )
    if now.forced is None:
        return f"Not solved: {now.why}."
    return f"Not forced: with best play, {target} is not caught in this turn."


def grounds_of(outlook: Outlook, target: str, chaser: str) -> Iterator[str]:
    """The lines that follow the verdict."""
    now, forcing, turn = outlook.now, outlook.forcing, f"turn {outlook.turn:,}"
    speed, goal, alone = outlook.target_speed, outlook.target_goal, "and that no one interferes"
    holds = f"{target} makes for speed {goal or 0:,}" if speed is None else f"{target} holds speed {speed:,}"
    if forcing and not now.forced:
        yield f"This supposes that {holds}, that {forcing.chaser} sets its own speeds, {alone}."
        if None not in (speed, goal):
            yield f"But {target} is making for speed {goal:,}, and that may save it."
        elif forcing.speeds:
            yield f"For that, {forcing.chaser} can fly {turn} at {_ranges(forcing.speeds)}."
        return
    if now.forced is not None:
        yield f"This supposes that both keep their speeds for {turn} and only steer, {alone}."
    if outlook.speeds:
        yield f"At {target}'s speed, {chaser} would force it at {_ranges(outlook.speeds)}."
    elif outlook.speeds is not None:
        yield f"No speed in warp that {chaser} can make in {turn} would force it alone."
    if outlook.later_turns:
        yield f"No way was found to force it by turn {outlook.turn + outlook.later_turns:,}, if {holds}."
    if outlook.why and outlook.why != now.why:
        yield f"Later turns are not solved: {outlook.why}."
    if outlook.remedies and (changes := list(_changes(outlook.remedies, target, outlook.speeds))):
        yield f"Any one of these would force it in {turn}: {'; '.join(changes)}."


def _changes(remedies: Remedies, target: str, speeds: Sequence[int] | None) -> Iterator[str]:
    if remedies.speed and not speeds:
        yield f"{remedies.chaser} at speed {remedies.speed:,}"
    if remedies.within:
        yield f"a catch at range {remedies.within:,}"
    if remedies.astern:
        yield f"a second chaser as fast, {counted(remedies.astern, 'hex')} dead astern of {target}"


def _ranges(speeds: Sequence[int]) -> str:
    runs = (
        [speed for _, speed in run] for _, run in groupby(enumerate(speeds), lambda each: each[1] - each[0])
    )
    spans = [f"{run[0]:,}" if len(run) == 1 else f"{run[0]:,} to {run[-1]:,}" for run in runs]
    return f"{'speed' if len(speeds) == 1 else 'speeds'} {listed(spans)}"
