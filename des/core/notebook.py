"""Values that draw themselves in a notebook."""

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    """The plots import these values, so the values cannot import the plots. `des` itself joins the two."""

    __slots__ = ()
    _draw: ClassVar[Callable[[Any], str | None] | None] = None

    def _repr_svg_(self) -> str | None:
        return Drawable._draw and Drawable._draw(self)
