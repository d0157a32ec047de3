"""A progress bar for long work. It goes to standard error, and only if that is a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from des.core.progress import Progress, unwatched

# In seconds. Work that is over sooner shows no bar.
_DELAY = 0.5
_FORMAT = "{l_bar}{bar}| {remaining} left"


@contextmanager
def progress_bar(began: float | None = None) -> Iterator[Progress]:
    """For a part of some longer work, `began` is when that did, by `time.monotonic`."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from tqdm import tqdm

    delay = _DELAY if began is None else max(began + _DELAY - time.monotonic(), 0)
    with tqdm(total=1.0, delay=delay, leave=False, miniters=0, bar_format=_FORMAT) as bar:

        def show(doing: str, done: float, total: int) -> None:
            # A dice tree grows as it is walked, but a bar runs backwards only to begin a new stage.
            step = done / total - bar.n
            if step > 0 or doing != bar.desc:
                bar.set_description_str(doing, refresh=False)
                bar.update(step)

        yield show
