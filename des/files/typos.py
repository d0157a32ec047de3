"""Advice for a file that its parser refuses, from what people tend to type."""

import json
import re

BACKSLASHES = "Between double quotes, a backslash starts an escape. Write each as / or as \\\\."
# What a line that TOML refuses may look like, and the advice for it. The first that fits is given.
_TOML_FIXES = (
    (r"^\s*```", "Remove the ``` lines, which came from a page of text."),
    (r"^\s*(//|/\*|;)", "A comment starts with # in TOML, and JSON has none."),
    ("[“”‘’]", 'Use straight quotes ("), not curly ones.'),
    ("[\u00a0\u2007\u202f\u200b]", "The line has a no-break or invisible space: type it again."),
    (r'^[^"#]*"[^"]*\\', BACKSLASHES),
    (r"^\s*\w+( \w+)+\s*=", "Join the words of a key with underscores."),
    (r"=\s*[+-]?\d+,\d", "Write a decimal point, not a comma, and no thousands separators."),
    (r"=\s*[+-]?\.\d", "Write a 0 before the point."),
    (r"(?i)=\s*(true|false)\b", "Write true and false in lower case."),
    (r"[\u2010-\u2015\u2212]\s*\d", "Use a plain minus sign (-), and put a range in quotes."),
    ("", 'Write key = value, with text, ranges and fractions in quotes: "Hound", "5-6", "2/3".'),
)


def toml_fix(line: str, reason: str) -> str:
    if "overwrite" in reason or "twice" in reason:
        return "Give each key once. A second ship or order needs its own [[...]] heading."
    return next(fix for pattern, fix in _TOML_FIXES if re.search(pattern, line))


def json_fix(error: json.JSONDecodeError) -> str:
    if error.doc.startswith(("//", "/*", "#"), error.pos):
        return "Remove the comment: JSON has none."
    if "escape" in error.msg:
        return BACKSLASHES
    if error.msg == "Extra data":
        return "A scenario is one object. If this is a log, only `des run` reads it."
    return "Check the commas, quotes and brackets."
