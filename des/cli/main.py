"""The entry point: finds the subcommand, and turns every failure into a line and an exit status."""

import atexit
import gc
import io
import os
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TextIO

import click

from des.cli.console import complain
from des.cli.progress import progress_bar
from des.core import progress
from des.core.errors import InputError
from des.files.text import InputWarning

# Each is a module of this package that has a `command`, and is imported only when it is used.
COMMANDS = (
    "chase",
    "run",
    "play",
    "serve",
    "advise",
    "tow",
    "odds",
    "sweep",
    "find",
    "compare",
    "check",
    "chart",
    "examples",
    "schema",
    "volley",
    "power",
    "strike",
    "campaign",
    "score",
)
DIFFERENT = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                # A shell is asking for completions, and there are none.
                return click.Command(cmd_name, add_help_option=False)
            from des.core.words import shown, suggest

            ctx.fail(f"There is no command {shown(cmd_name)}. {suggest(cmd_name, COMMANDS)}")
        # Importing makes many objects and no garbage, so the collector would only slow a quick command.
        gc.disable()
        try:
            command: click.Command = import_module(f"des.cli.{cmd_name}").command
        finally:
            gc.enable()
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _tell_of_repeats(command, rest)
        return name, command, rest

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version print from here.
        with _plain_failures(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _plain_failures(ctx), warnings.catch_warnings(action="always", category=InputWarning):
            # Each is told once, in a plain line, however often its file is read.
            tell = cache(complain)
            warnings.showwarning = lambda message, *_, **__: tell(str(message))
            progress.display.set(partial(progress_bar, time.monotonic()))
            return super().invoke(ctx)


def _tell_of_repeats(command: click.Command, args: list[str]) -> None:
    """The last value wins, so that a script can override its own defaults. But none is dropped in silence."""
    # The command's own parse will report a bad line.
    with suppress(click.UsageError):
        *_, given = command.make_parser(click.Context(command)).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
                complain(f"{flag.opts[0]}: given {times} times, and only the last is used.")


@contextmanager
def _plain_failures(ctx: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except InputError as error:
        _stop(ctx, error, BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        _stop(ctx, "Interrupted.", INTERRUPTED)
    except MemoryError:
        _stop(ctx, "Out of memory. Play fewer turns or ships, or record less.", BAD_INPUT)
    except OSError as error:
        _drop(sys.stdout)
        told = f"{error.filename or 'Cannot write the output'}: {error.strerror or error}."
        _stop(ctx, told, PIPE_CLOSED if isinstance(error, BrokenPipeError) else BAD_INPUT)


def _stop(ctx: click.Context, trouble: object, status: int) -> NoReturn:
    try:
        complain(trouble)
    except OSError:
        _drop(sys.stderr)
    ctx.exit(status)


def _drop(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would complain of the same failure again."""
    if stream in (sys.__stdout__, sys.__stderr__):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(cls=Commands, name="des", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="warpchase", message="warpchase %(version)s")
def des() -> None:
    """A referee for tabletop starship games.

    \b
    Try:  des chase --chaser-warp 8 --target-warp 6 --gap 60
    """


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:
            # The caller closed it.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its local code page, and PowerShell may send a BOM.
            redirected = "utf-8-sig" if mode == "r" else "utf-8"
            # A ship's name must not crash a terminal that cannot show it.
            stream.reconfigure(encoding=None if stream.isatty() else redirected, errors="backslashreplace")
    # Spares the collector's last pass over every class imported.
    atexit.register(gc.freeze)
    # On Windows click would expand $NAME, ~ and * in every argument, even one in quotes.
    des(prog_name="des", windows_expand_args=False)
