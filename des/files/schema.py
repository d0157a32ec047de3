"""A JSON Schema for scenario files, made from the same declarations that read them."""

from typing import Any

from des.core.scenario import FORMAT, SAVED_GAME_FORMAT
from des.core.tables import Table
from des.files.kinds import DEFAULT_KIND, KINDS


def schema() -> dict[str, Any]:
    """Draft 7, which the TOML and JSON plugins of editors all read. `kind` picks the definition."""
    refs = {name: {"$ref": f"#/definitions/{name}"} for name in KINDS}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A warpchase scenario",
        "type": "object",
        "properties": {
            "kind": {"description": "The rules to play by.", "enum": list(KINDS), "default": DEFAULT_KIND}
        },
        "allOf": [{"if": _is_of_kind(name), "then": ref} for name, ref in refs.items()],
        # Taplo looks for keys to offer in `anyOf`, and never under `if`. The empty schema lets every file
        # pass here, so that a fault is told once, at its own key.
        "anyOf": [*refs.values(), {}],
        "definitions": {name: _definition(name) for name in KINDS},
    }


def _is_of_kind(name: str) -> dict[str, Any]:
    return {"properties": {"kind": {"const": name}}, "required": [] if name == DEFAULT_KIND else ["kind"]}


def _definition(name: str) -> dict[str, Any]:
    kind = KINDS[name]()
    definition = Table(kind.scenario).schema()
    kind.describe_includes(definition)
    header = {
        "$schema": {"description": "Where an editor finds this schema.", "type": "string"},
        "format": {"description": "The version of the file format.", "enum": [FORMAT, SAVED_GAME_FORMAT]},
        "kind": {"description": "The rules to play by.", "const": name},
    }
    return definition | {"properties": header | definition["properties"]}
