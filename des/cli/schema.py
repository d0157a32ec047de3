"""`des schema`: the JSON Schema of a scenario file, for editors."""

import json

import click

from des.cli.console import say
from des.files.schema import schema


@click.command("schema")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Print the JSON Schema of scenario files, for an editor to check and complete them."""
    say(json.dumps(schema(), indent=2).splitlines())
