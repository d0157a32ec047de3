"""A progress bar for long work. It goes to standard error, and only if that is a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from des.analysis.workers import Progress, unwatched

# In seconds. Work that is over sooner shows no bar.
DELAY = 0.5
_STEPS = 1_000


class _Bars:
    """One bar for each stage of the work that lasts."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._doing = ""
        self._since = time.monotonic()
        self._step: int | None = None

    def show(self, doing: str, done: float, total: int) -> None:
        if doing != self._doing:
            self._stack.close()
            self._doing, self._since, self._step = doing, time.monotonic(), None
        if self._step is None:
            if time.monotonic() - self._since < DELAY:
                return
            self._bar = click.progressbar(length=_STEPS, label=doing, file=sys.stderr)
            # The exit is booked first, or a Ctrl-C as the bar is drawn would leave the cursor hidden.
            self._stack.push(self._bar).__enter__()
            self._step = 0
        # A tree grows as it is walked, but a bar should not run backwards.
        if (step := int(_STEPS * done / total)) > self._step:
            self._bar.update(step - self._step)
            self._step = step


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with ExitStack() as stack:
        yield _Bars(stack).show if sys.stderr.isatty() else unwatched
