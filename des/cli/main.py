"""The entry point: finds the subcommand, and turns every failure into a line and an exit status."""

import io
import os
import sys
from importlib import import_module

import click

from des.cli.console import complain
from des.core.errors import InputError

# Each is a module of this package that has a `command`, and is imported only when it is used.
COMMANDS = (
    "chase",
    "run",
    "tow",
    "odds",
    "sweep",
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
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from des.core.words import shown, suggest

            ctx.fail(f"There is no command {shown(cmd_name)}. {suggest(cmd_name, COMMANDS)}")
        command: click.Command = import_module(f"des.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            complain(error)
            ctx.exit(BAD_INPUT)
        except (KeyboardInterrupt, click.Abort):
            complain("Interrupted.")
            ctx.exit(INTERRUPTED)
        except OSError as error:
            _drop_output()
            complain(f"Cannot write the output: {error.strerror}." if not error.filename else error)
            ctx.exit(PIPE_CLOSED if isinstance(error, BrokenPipeError) else BAD_INPUT)


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain of the same failure again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, name="des", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="warpchase", message="warpchase %(version)s")
def des() -> None:
    """A referee for tabletop starship games.

    \b
    Try:  des chase --chaser-warp 8 --target-warp 6 --gap 60
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A ship's name must not crash a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    des(prog_name="des")
