"""Plots of a game, of advice, and of odds of every kind. Matplotlib is imported only when one is drawn."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from des.core.errors import InputError
from des.core.notebook import Drawable
from des.core.result import Result
from des.files.output import writing
from des.files.reports import PLOT

if TYPE_CHECKING:
    from des.analysis.questions.advice import Advice

_SUFFIXES = (".png", ".svg")


def check_plot(path: Path) -> None:
    """Refuse, before any game is played, a plot that could not be made."""
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"--plot: {path} is not the name of a picture. End it with .png or .svg.")
    if not find_spec("matplotlib"):
        raise InputError(
            '--plot needs matplotlib. Run pip install ".[plot]" in the checkout, or pip install matplotlib.'
        )


def save_plot(thing: "Drawable | Advice", path: Path) -> None:
    check_plot(path)
    from des.reports.plots.picture import picture

    drawn = picture(thing, path.suffix.lower().removeprefix("."))
    with writing(path, PLOT) as file:
        file.write(drawn)


def notebook_svg(thing: Drawable) -> str | None:
    """None, which has a notebook show the plain value, without matplotlib or without events."""
    if not find_spec("matplotlib") or (isinstance(thing, Result) and not thing.events):
        return None
    from des.reports.plots.picture import picture

    text = picture(thing, "svg").decode()
    return text[text.index("<svg") :]
