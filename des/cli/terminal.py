"""Where lines come from: a terminal, with history and completion, or else a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from des.core import limits

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

# Given the text typed so far, the words that could come next, each with how much of that text it replaces.
Complete = Callable[[str], Iterable[tuple[str, int]]]


def is_a_person() -> bool:
    """Whether somebody is typing, who can be asked again."""
    return sys.stdin.isatty()


@contextmanager
def reader(complete: Complete) -> Iterator[Callable[[str], str | None]]:
    """A function that shows a prompt, and gives the line typed, or None once the input has ended."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        yield lambda prompt: sys.stdin.readline(limits.FILE_BYTES) or None
        return
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.output import create_output
    from prompt_toolkit.output.plain_text import PlainTextOutput
    from prompt_toolkit.utils import is_dumb_terminal

    def read(prompt: str) -> str | None:
        try:
            return editor.prompt(prompt)
        except EOFError:
            return None

    # An editor that is handed its own output takes no notice of a dumb terminal, so it is set round it.
    output = PlainTextOutput if is_dumb_terminal() else create_output
    with create_app_session(output=output(sys.stderr)):
        editor = _editor(complete)
        yield read


def _editor(complete: Complete) -> "PromptSession[str]":
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.shortcuts import CompleteStyle

    class Words(Completer):
        def get_completions(self, document: Document, complete_event: Any) -> Iterator[Completion]:
            return (Completion(word, -length) for word, length in complete(document.text_before_cursor))

    return PromptSession(
        completer=Words(),
        complete_while_typing=False,
        complete_style=CompleteStyle.READLINE_LIKE,
    )
