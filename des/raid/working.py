"""A score's working, laid out for people to check."""

from fractions import Fraction

from des.core.result import Sheet
from des.core.words import counted
from des.raid.ships import FEDERATION, KLINGON, POINTS, SIDES, enemy_of
from des.raid.victory import KILLS_EXPECTED, MAJOR_KLINGON, Loss, Score

_READABLE_DENOMINATOR = 10_000


def figure(number: Fraction) -> str:
    """`360 1/3`. A fraction too long to take in is rounded, and says so."""
    whole, part = divmod(abs(number), 1)
    sign = "-" if number < 0 else ""
    if part.denominator > _READABLE_DENOMINATOR:
        whole, hundredths = divmod(round(abs(number) * 100), 100)
        return f"about {sign}{whole:,}.{hundredths:02}"
    if whole and part:
        return f"{sign}{whole:,} {part}"
    return f"{sign}{part}" if part else f"{sign}{whole:,}"


def sheets(score: Score) -> list[Sheet]:
    return [
        _losses("Step 1: Federation Value Lost [V1]", score, FEDERATION, score.federation_lost),
        _losses("Step 2: Klingon Value Lost [V2]", score, KLINGON, score.klingon_lost),
        Sheet("Steps 3 to 5 [V3, V4, V5]", ("Step", "Level", "Because"), _steps(score)),
        Sheet("The next level of step 3", ("Side", "Level", "Needs"), [_gap(score, side) for side in SIDES]),
    ]


def verdict(score: Score) -> str:
    if score.victor:
        return f"{score.result}, named by the game master. The five steps give: {score.counted}."
    sentences = [f"{score.result}."]
    if score.court_martial:
        if score.shifted == MAJOR_KLINGON:
            sentences.append(f"Step 5 lifts the Federation from a {MAJOR_KLINGON}.")
        sentences.append("The Federation commander faces a court martial, if he survived.")
    return " ".join(sentences)


def _losses(title: str, score: Score, side: str, total: Fraction) -> Sheet:
    losses = [loss for loss in score.losses if loss.ship.side == side]
    rows = [
        *((loss.ship.name, _sum(loss), figure(loss.value)) for loss in losses),
        ("Total", "", figure(total)),
    ]
    # A mixed number is not set to the right for us.
    width = max(len("Lost"), *(len(lost) for *_, lost in rows))
    columns = ("Ship", "Working", "Lost".rjust(width))
    return Sheet(title, columns, [(name, how, lost.rjust(width)) for name, how, lost in rows])


def _sum(loss: Loss) -> str:
    ship = loss.ship
    if not loss.share:
        return "freighter: not counted" if loss.clause == "freighter" else f"no {loss.clause}"
    if loss.clause.endswith("damage"):
        times = f" x {POINTS.write(loss.share * ship.original)}/{POINTS.write(ship.original)}"
    else:
        times = f" x {loss.share}" if loss.share > 1 else ""
    return f"{loss.clause}: {POINTS.write(ship.value)}{times}"


def _steps(score: Score) -> list[tuple[int, str, str]]:
    lost = f"the Klingons lost {figure(score.klingon_lost)} against {figure(score.federation_lost)}"
    shift = "a shift toward the Klingons" if score.shifts else "no shift"
    wrecks = f"{score.federation_destroyed:,} Federation against {score.squadrons_destroyed:,} squadron"
    short = KILLS_EXPECTED - score.klingon_destroyed
    enough = f"{short} short of {KILLS_EXPECTED}" if score.too_few_destroyed else "enough"
    return [
        (3, score.compared, lost),
        (4, score.shifted, f"{wrecks} ships destroyed: {shift}"),
        (5, score.counted, f"{counted(score.klingon_destroyed, 'Klingon ship')} destroyed: {enough}"),
    ]


def _gap(score: Score, side: str) -> tuple[str, str, str]:
    if (gap := score.gap(side)) is None:
        return side, "-", "nothing: it has the best level"
    amount = f"{'' if gap.enough else 'over '}{figure(gap.value)}" if gap.value else "any"
    return side, gap.level, f"{amount} more {enemy_of(side)} Value Lost"
