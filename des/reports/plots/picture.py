"""From a thing to the bytes of its picture. The same thing always gives the same bytes."""

import warnings
from io import BytesIO

import matplotlib.style
from matplotlib.figure import Figure

from des.analysis.odds.chance import Odds
from des.analysis.questions.advice import Advice
from des.analysis.questions.compare import Comparison
from des.analysis.questions.find import Finding
from des.analysis.questions.sweep import Sweep
from des.core.notebook import Drawable
from des.core.result import Result
from des.reports.plots.advice import advice_figure
from des.reports.plots.compare import compare_figure
from des.reports.plots.game import game_figure
from des.reports.plots.odds import odds_figure
from des.reports.plots.style import STYLE
from des.reports.plots.sweep import finding_figure, sweep_figure


def figure_of(thing: Drawable | Advice) -> Figure:
    if isinstance(thing, Result):
        return game_figure(thing)
    if isinstance(thing, Advice):
        return advice_figure(thing)
    if isinstance(thing, Odds):
        return odds_figure(thing)
    if isinstance(thing, Comparison):
        return compare_figure(thing)
    assert isinstance(thing, Sweep | Finding)
    return finding_figure(thing) if isinstance(thing, Finding) else sweep_figure(thing)


def picture(thing: Drawable | Advice, form: str) -> bytes:
    drawn = BytesIO()
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        # A name in a script that the font lacks is no fault of the user's, and an SVG still holds it.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure = figure_of(thing)
        _settle(figure)
        figure.savefig(drawn, format=form, metadata={"Date": None} if form == "svg" else None)
    return drawn.getvalue()


def _settle(figure: Figure) -> None:
    """Lay it out, and round the places: their last digits vary, and an SVG's ids are hashed from them."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes in figure.axes:
        left, bottom, width, height = (round(edge, 4) for edge in axes.get_position(original=True).bounds)
        axes.set_position((left, bottom, width, height))
