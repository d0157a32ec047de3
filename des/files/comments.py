"""The comments of a TOML file, each tied to its key, so that they outlast the file being written anew."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from des.core.errors import KeyPath
from des.files.syntax import is_json

# The program's own, which is no user's comment.
FORMAT_1_NOTES = re.compile(r"^# Kept by `des play`, for undo: (\w+) (.*)\n?", re.MULTILINE)
TOP: KeyPath = ("",)
END: KeyPath = ()


class Comment(NamedTuple):
    """It stands above its key or beside it, or else at the `TOP` or the `END` of the file."""

    path: KeyPath
    text: str
    is_beside: bool = False


def comments_of(text: str) -> list[Comment]:
    if is_json(text) or "#" not in (text := FORMAT_1_NOTES.sub("", text)):
        return []
    from des.files.toml_lines import TomlLines

    toml = TomlLines(text)
    keys, lines, comments = toml.keys, sorted(toml.keys), []
    for line, words in toml.comments():
        later = bisect_right(lines, line)
        if line in keys:
            comments.append(Comment(keys[line], words, is_beside=True))
        else:
            comments.append(
                Comment(END if later == len(lines) else keys[lines[later]] if later else TOP, words)
            )
    return comments


def commented(text: str, comments: Sequence[Comment]) -> str:
    """TOML text with comments put in. One whose key is not there goes above the nearest table round it."""
    if not comments:
        return text
    from des.files.toml_lines import TomlLines

    toml, lines = TomlLines(text), text.split("\n")
    above: dict[int, str] = {}
    for comment in comments:
        n = toml.find(comment.path) - 1
        if comment.is_beside and lines[n] and "#" not in lines[n]:
            lines[n] += f"  {comment.text}"
        else:
            above[n] = above.get(n, "") + f"{comment.text}\n"
    return "\n".join(above.get(n, "") + line for n, line in enumerate(lines))
