"""The map of the hexes from which a catch is forced."""

from matplotlib.figure import Figure

from des.analysis.questions.advice import Advice
from des.core.errors import InputError
from des.flight.geometry.hexes import Hex, ahead
from des.flight.geometry.warp import IMPULSES
from des.flight.questions.solver import forced_map
from des.reports.outlook import verdict_of
from des.reports.plots.style import HUES, label, sheet

# So few are drawn larger, to be seen at all.
_FEW_HEXES = 100


def advice_figure(advice: Advice) -> Figure:
    duel = advice._outlook.now.duel
    if duel is None:
        raise InputError(f"--plot: there is no map, since {advice.why}. Leave out --plot.")
    if (found := forced_map(duel)) is None:
        raise InputError("--plot: the map would be too large at this speed and range. Leave out --plot.")
    chaser = advice._outlook.now.chaser or "the chaser"
    near = "" if found.radius is None else f" Only hexes within {found.radius:,} of it are solved."
    figure = sheet(
        f"Where {chaser} would force the catch from.{near}",
        verdict_of(advice._outlook._replace(forcing=None), advice.target or ""),
        5.5,
    )
    axes = figure.subplots()
    if found.hexes:
        east, north = zip(*map(_on_plane, found.hexes), strict=True)
        impulses = list(found.hexes.values())
        size = 9 if len(impulses) > _FEW_HEXES else 36
        dots = axes.scatter(east, north, c=impulses, vmin=1, vmax=IMPULSES, s=size, marker="H", linewidths=0)
        figure.colorbar(dots, label="caught by impulse", shrink=0.7, ticks=[1, 8, 16, 24, IMPULSES])
    else:
        none = "None of the hexes solved" if near else "No hex"
        axes.text(0.02, 0.02, f"{none} forces it.", transform=axes.transAxes)
    for mover, name, hue in ((duel.chaser, chaser, HUES[1]), (duel.target, str(advice.target), "black")):
        (east_of, north_of), (nose_east, nose_north) = map(
            _on_plane, (mover.at, ahead(mover.at, mover.heading, 1))
        )
        axes.quiver(
            east_of, north_of, nose_east - east_of, nose_north - north_of, color=hue, scale=25, width=0.005
        )
        axes.plot(east_of, north_of, "o", color=hue)
        axes.annotate(label(name), (east_of, north_of), (8, 0), textcoords="offset points", color=hue)
    # Room for the arrows.
    axes.margins(0.12)
    axes.set_aspect("equal", adjustable="datalim")
    axes.set(xlabel="hexes across", ylabel="hexes toward facing A")
    return figure


def _on_plane(at: Hex) -> tuple[float, float]:
    q, r = at
    return q * 3**0.5 / 2, -r - q / 2
