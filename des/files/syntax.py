"""TOML or JSON text as plain tables, with decimals kept exact."""

import json
import re
import tomllib
from decimal import Decimal, InvalidOperation
from typing import Any

from des.core import limits
from des.core.words import shown
from des.files.text import refuse

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.?|"(?!""))*+(?:"{3,5}|\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_JSON_KEY_OR_BRACE = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*+:)?|[{}]')
_BRACKET = re.compile(r"[][{}]")
_LONG_NUMBER = re.compile(rf"(?<![\w.+-])[+-]?[0-9][\w.+-]{{{limits.NUMBER_CHARACTERS},}}")
_LONG_EXPONENT = re.compile(r"[0-9][eE][+-]?[0-9_]{15}")
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{limits.NESTING}}}")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")


def is_json(text: str) -> bool:
    """No TOML file starts with a brace, so the text decides and the file's name need not."""
    return text.lstrip().startswith("{")


def parse(text: str, file: str) -> dict[str, Any]:
    check_size(text, file)
    try:
        return _parse_json(text, file) if is_json(text) else _parse_toml(text, file)
    except InvalidOperation:
        match = _LONG_EXPONENT.search(text)
        line = text.count("\n", 0, match.start() if match else 0) + 1
        message = f"a number is past the limit of {limits.EXPONENT} on exponents"
        refuse(file, message, "Write a plainer one.", line)


def check_size(text: str, file: str) -> None:
    """Refuse what would make a parser recurse too deep or run too long."""
    bare = _STRING_OR_COMMENT.sub(lambda match: "s" + "\n" * match[0].count("\n"), text)

    def line(match: re.Match[str]) -> int:
        return bare.count("\n", 0, match.start()) + 1

    too_deep = f"nested past the limit of {limits.NESTING}"
    if match := _LONG_KEY.search(bare):
        refuse(file, too_deep, "Use a shorter key.", line(match))
    if match := _LONG_NUMBER.search(bare):
        message = f"{shown(match[0])} is past the limit of {limits.NUMBER_CHARACTERS} characters"
        refuse(file, message, "Write a shorter number.", line(match))
    depth = 0
    for match in _BRACKET.finditer(bare):
        depth = depth + 1 if match[0] in "[{" else max(depth - 1, 0)
        if depth > limits.NESTING:
            refuse(file, too_deep, "Check the brackets.", line(match))
    if not is_json(text):
        _check_counts(bare, file)


def _check_counts(bare: str, file: str) -> None:
    """tomllib takes a kilobyte for each part of a key, so the marks that start one are counted first."""
    if (keys := sum(map(bare.count, "=.[{"))) > limits.TOML_KEYS:
        message = f"about {keys:,} keys, tables and lists is past the limit of {limits.TOML_KEYS:,}"
        refuse(file, message, "Make the file smaller.")
    if (values := bare.count(",")) > limits.TOML_VALUES:
        message = f"about {values:,} entries in lists is past the limit of {limits.TOML_VALUES:,}"
        refuse(file, message, "Shorten the lists.")


def _parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = _TOML_PLACE.search(str(error))
        lines = text.split("\n")
        line = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
        reason = _TOML_PLACE.sub("", str(error))[:200]
        column = f" at column {place[2]}" if place and place[2] else ""
        refuse(file, f"not valid TOML{column}: {reason}", _toml_fix(lines[line - 1][:1000], reason), line)


def _toml_fix(line: str, reason: str) -> str:
    if line.lstrip().startswith("```"):
        return "Remove the ``` lines, which came from a page of text."
    if line.lstrip().startswith(("//", "/*", ";")):
        return "A comment starts with # in TOML, and JSON has none."
    if re.search("[“”‘’]", line):
        return 'Use straight quotes ("), not curly ones.'
    if re.search("[\u00a0\u2007\u202f\u200b]", line):
        return "The line has a no-break or invisible space: type it again."
    if "overwrite" in reason or "twice" in reason:
        return "Give each key once. A second ship or order needs its own [[...]] heading."
    if re.match(r"\s*\w+( \w+)+\s*=", line):
        return "Join the words of a key with underscores."
    if re.search(r"=\s*[+-]?\d+,\d", line):
        return "Write a decimal point, not a comma, and no thousands separators."
    if re.search(r"=\s*(true|false)\b", line, re.IGNORECASE):
        return "Write true and false in lower case."
    if re.search(r"[\u2010-\u2015\u2212]\s*\d", line):
        return "Use a plain minus sign (-), and put a range in quotes."
    return 'Write key = value, with text, ranges and fractions in quotes: "Hound", "5-6", "2/3".'


def _parse_json(text: str, file: str) -> dict[str, Any]:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entries := dict(pairs)) < len(pairs):
            _refuse_repeated_key(text, file)
        return entries

    try:
        data: dict[str, Any] = json.loads(
            text, parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=table
        )
    except json.JSONDecodeError as error:
        message = f"not valid JSON at column {error.colno}: {error.msg}"
        fix = "Check the commas, quotes and brackets."
        if error.msg == "Extra data":
            fix = "A scenario is one object. If this is a log, only `des run` reads it."
        refuse(file, message, fix, error.lineno)
    return data


def _refuse_repeated_key(text: str, file: str) -> None:
    """The parser would keep the last value silently, and cannot say where the two are."""
    objects: list[set[str]] = []
    for match in _JSON_KEY_OR_BRACE.finditer(text):
        if match[0] == "{":
            objects.append(set())
        elif match[0] == "}":
            objects.pop()
        elif match[2]:
            if (name := json.loads(match[1])) in objects[-1]:
                line = text.count("\n", 0, match.start()) + 1
                refuse(file, f"the key {shown(name)} is given twice", "Keep one of them.", line)
            objects[-1].add(name)
