"""`des examples`: list the bundled scenarios, or copy one out."""

import os
from pathlib import Path

import click

from des.cli.console import say, say_json
from des.cli.options import json_flag
from des.core.errors import InputError
from des.core.result import Sheet
from des.core.words import fold_key, nearest, shown, suggest
from des.files.document import Document
from des.files.examples import examples, files_of
from des.files.kinds import DEFAULT_KIND
from des.files.output import locked, replacing
from des.reports.text import table


@click.command("examples")
@click.argument("name", required=False)
@click.argument("to", required=False, default=".")
@json_flag
def command(name: str | None, to: str, as_json: bool) -> None:
    """List the bundled scenarios, or copy the one called NAME to here, or TO a file or folder."""
    if name is not None:
        copies = [str(path) for path in _copy(name, to)]
        if as_json:
            say_json({"files": copies})
        else:
            say(f"Wrote {' and '.join(copies)}. Play it with: des run {copies[0]}")
        return
    listed = []
    for example, path in examples().items():
        data = Document.read(path).data
        listed.append({"name": example, "kind": data.get("kind", DEFAULT_KIND), "title": data["title"]})
    listed.sort(key=lambda entry: entry["kind"] != DEFAULT_KIND)
    if as_json:
        say_json({"examples": listed})
    else:
        say(table(Sheet("", ("Name", "Kind", "Title"), [list(entry.values()) for entry in listed])))
        say(["", "Copy one here with: des examples NAME"])


def _copy(name: str, to: str) -> list[Path]:
    example = examples().get(fold_key(name).removesuffix(".toml"))
    if example is None:
        fix = suggest(name, examples()) if nearest(name, examples()) else "`des examples` lists them."
        raise InputError(f"There is no example {shown(name)}. {fix}")
    is_folder = to.endswith(("/", os.sep)) or os.path.isdir(to)
    scenario = Path(to, example.name) if is_folder else Path(to)
    copies = {
        scenario if path == example else scenario.parent / path.name: path for path in files_of(example)
    }
    for copy, original in copies.items():
        if copy.is_file() and copy.read_bytes() != original.read_bytes():
            raise InputError(
                f"{copy}: a different file of that name is there. Move it, or copy to another place."
            )
    for copy, original in copies.items():
        with locked(copy), replacing(copy) as file:
            file.write(original.read_bytes())
    return list(copies)
