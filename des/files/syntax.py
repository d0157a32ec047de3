"""TOML or JSON text as plain tables, with decimals kept exact."""

import json
import re
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Any, NoReturn

import tomli

from des.core import limits
from des.core.words import shown
from des.files.json_lines import repeated_key
from des.files.text import is_saved_game, refuse
from des.files.typos import json_fix, toml_fix

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"^[ \t\[]*+(?:{_KEY_PART}\.){{{limits.NESTING}}}", re.MULTILINE)
# It stops at a quote, so that a # inside a string hides no key.
_COMMENT = re.compile(r"""#[^"'\n]*+""")
# The most numbers in one file that get the 0 which they lack.
_ZEROS = 500
_LEADING_POINT = re.compile(r"[+-]?(?=\.[0-9])")


def is_json(text: str) -> bool:
    """No TOML file starts with a brace, so the text decides and the file's name need not."""
    return text.lstrip().startswith("{")


def parse(text: str, file: str) -> dict[str, Any]:
    data = parse_any(text, file)
    if not isinstance(data, dict):
        refuse(file, f"this is {shown(data)}, not one object", "Remove any [ ] round the outer { }.", 1)
    return data


def parse_any(text: str, file: str) -> Any:
    """As `parse`, but JSON may be a list."""
    try:
        data = _parse(text, file)
    except RecursionError:
        _refuse_nesting(text, file)
    except ValueError:
        # Python reads no whole number of thousands of digits.
        _refuse_number(max(re.findall("[0-9_]+", text), key=len), text, file)
    # A shallow excess is left for the key that holds it to report.
    level = [data]
    for _ in range(2 * limits.NESTING):
        lists = (each.values() if isinstance(each, dict) else each for each in level if _is_nest(each))
        level = [entry for entries in lists for entry in entries]
    if level:
        _refuse_nesting(text, file)
    return data


def _is_nest(value: Any) -> bool:
    return isinstance(value, dict | list)


def _parse(text: str, file: str) -> Any:
    number = partial(_decimal, text=text, file=file)
    try:
        if not is_json(text):
            _check_keys(text, file)
            return _parse_toml(text, number)
    except tomli.TOMLDecodeError as error:
        if not file.lower().endswith(".json"):
            line = min(error.lineno, text.rstrip().count("\n") + 1)
            fix = toml_fix(text.split("\n")[line - 1][:1000], error.msg)
            refuse(file, f"not valid TOML at column {error.colno}: {error.msg[:200]}", fix, line)

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        # The parser would keep the last value silently.
        if len(entries := dict(pairs)) < len(pairs):
            name, line = repeated_key(text)
            refuse(file, f"the key {shown(name)} is given twice", "Keep one of them.", line)
        return entries

    try:
        return json.loads(text, parse_float=number, parse_constant=Decimal, object_pairs_hook=table)
    except json.JSONDecodeError as error:
        refuse(file, f"not valid JSON at column {error.colno}: {error.msg}", json_fix(error), error.lineno)


def _parse_toml(text: str, number: Callable[[str], Decimal]) -> dict[str, Any]:
    """Players write .5, which TOML forbids. Where the parser stops at one, it gets its 0."""
    # Each try starts again from the top, so a long file gets fewer.
    for _ in range(min(limits.FILE_BYTES // (len(text) + 1), _ZEROS)):
        try:
            return tomli.loads(text, parse_float=number)
        except tomli.TOMLDecodeError as error:
            if error.msg != "Invalid value" or not (point := _LEADING_POINT.match(text, error.pos)):
                raise
            text = f"{text[: point.end()]}0{text[point.end() :]}"
    return tomli.loads(text, parse_float=number)


def _check_keys(text: str, file: str) -> None:
    """The TOML parser takes a kilobyte for each part of a key, and time by the square of a key's length."""
    if match := _LONG_KEY.search(text):
        line = text.count("\n", 0, match.start()) + 1
        refuse(file, f"nested past the limit of {limits.NESTING}", "Use a shorter key.", line)
    marks = sum(map(_COMMENT.sub("", text).count, "=.[{"))
    if marks > limits.TOML_KEYS and not is_saved_game(text):
        message = f"about {marks:,} keys, tables and lists is past the limit of {limits.TOML_KEYS:,}"
        refuse(file, message, "Make the file smaller.")


def _decimal(number: str, text: str, file: str) -> Decimal:
    if len(number) > limits.NUMBER_CHARACTERS:
        _refuse_number(number, text, file)
    try:
        return Decimal(number)
    except InvalidOperation:
        message = f"{shown(number)} is past the limit of {limits.EXPONENT} on exponents"
        refuse(file, message, "Write a plainer number.", _line_of(number, text))


def _refuse_number(number: str, text: str, file: str) -> NoReturn:
    message = f"{shown(number)} is past the limit of {limits.NUMBER_CHARACTERS} characters"
    refuse(file, message, "Write a shorter number.", _line_of(number, text))


def _refuse_nesting(text: str, file: str) -> NoReturn:
    deepest = max(text.split("\n"), key=lambda line: sum(map(line.count, "[{.")))
    refuse(file, f"nested past the limit of {limits.NESTING}", "Check the brackets.", _line_of(deepest, text))


def _line_of(part: str, text: str) -> int:
    return text.partition(part)[0].count("\n") + 1
