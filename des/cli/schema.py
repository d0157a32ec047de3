"""`des schema`: the JSON Schema of a scenario file, for editors."""

import json
from pathlib import Path

import click

from des.cli.console import say
from des.cli.options import FILE
from des.files.output import write_text
from des.files.reports import SCHEMA
from des.files.schema import schema


@click.command("schema")
@click.option("--output", type=FILE, metavar="FILE.json", help="Write it to this file, as UTF-8.")
def command(output: Path | None) -> None:
    """Print the JSON Schema of scenario files, for an editor to check and complete them."""
    text = json.dumps(schema(), indent=2)
    if output:
        write_text(output, text + "\n", SCHEMA)
    else:
        say(text.splitlines())
