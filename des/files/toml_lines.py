"""Which line of a TOML text holds a key. The parser keeps no positions, so this is run only at need."""

import re
from collections.abc import Iterator

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from des.core.errors import KeyPath
from des.core.words import fold_heading

_KEYS = ("bare_key", "quoted_key", "dotted_key")


class TomlLines:
    def __init__(self, text: str) -> None:
        # We read .5 as a number, and the grammar would lose its place there.
        self._source = re.sub(r"(?<![\w\"'])\.(?=[0-9])", "0.", text).encode()
        self._text = text.split("\n")
        self._lines: dict[KeyPath, int] = {}
        # The key that each line starts with, or the table that it heads.
        self.keys: dict[int, KeyPath] = {}
        self._entries: dict[KeyPath, int] = {}
        # A list may be very long, so its entries are walked only when they are asked for.
        self._lists: dict[KeyPath, Node] = {}
        self._items: dict[KeyPath, list[Node]] = {}
        self._tree = Parser(Language(tree_sitter_toml.language())).parse(self._source)
        self._walk(self._tree.root_node, ())

    def comments(self) -> Iterator[tuple[int, str]]:
        """Each one's line and text, in order."""
        nodes = [self._tree.root_node]
        while nodes:
            if (node := nodes.pop()).type == "comment":
                line = node.start_point[0]
                # The source has been given zeros, so the text is taken from the line as it was written.
                hashes = self._source[node.start_byte : node.end_byte].count(b"#")
                yield line + 1, "#" + "#".join(self._text[line].split("#")[-hashes:]).rstrip()
            nodes += reversed(node.children)

    def find(self, path: KeyPath) -> int:
        """The key's line. For a key that is missing, the line of the nearest table round it."""
        path = tuple(map(fold_heading, path))
        for length, part in enumerate(path):
            if isinstance(part, int):
                self._open(path[:length], part)
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    def _open(self, path: KeyPath, n: int) -> None:
        if path in self._lists:
            self._items[path] = _children(self._lists.pop(path))
        if n < len(items := self._items.get(path, ())) and (*path, n) not in self._lines:
            self._mark((*path, n), items[n])
            self._walk(items[n], (*path, n))

    def _walk(self, node: Node, path: KeyPath) -> None:
        if node.type == "array":
            self._lists[path] = node
            return
        children = _children(node)
        if node.type in ("pair", "table", "table_array_element") and children and children[0].type in _KEYS:
            path = self._enter(node, path, list(self._words(children.pop(0))))
            self.keys.setdefault(node.start_point[0] + 1, path)
        for child in children:
            self._walk(child, path)

    def _enter(self, node: Node, path: KeyPath, words: list[str | int]) -> KeyPath:
        for n, word in enumerate(words, 1):
            path = (*path, word)
            self._mark(path, node)
            if node.type == "table_array_element" and n == len(words):
                self._entries[path] = self._entries.get(path, -1) + 1
            if path in self._entries:
                path = (*path, self._entries[path])
                self._mark(path, node)
        return path

    def _words(self, key: Node) -> Iterator[str | int]:
        if key.type == "dotted_key":
            for part in key.named_children:
                yield from self._words(part)
        else:
            yield fold_heading(
                self._source[key.start_byte : key.end_byte].decode(errors="replace").strip("\"'")
            )

    def _mark(self, path: KeyPath, node: Node) -> None:
        self._lines.setdefault(path, node.start_point[0] + 1)


def _children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]
