"""warpchase: a referee for tabletop starship games.

The public interface is the names in `__init__.pyi`, each imported on first use. Every module is private.
"""

import lazy_loader

from des.core.notebook import Drawable

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _draw(value: Drawable) -> str | None:
    from des.reports.plots import notebook_svg

    return notebook_svg(value)


Drawable._draw = _draw
