"""Text that is read or written with no encoding named is UTF-8 on Linux, but not on Windows."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def calls_with_no_encoding(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            keywords = {keyword.arg: getattr(keyword.value, "value", None) for keyword in call.keywords}
            # Only `Path`'s methods: the package has functions of the same names, which take no encoding.
            is_text = getattr(call.func, "attr", "") in ("read_text", "write_text")
            if (is_text or keywords.get("text") is True) and "encoding" not in keywords:
                yield call


def test_the_search_finds_such_calls():
    source = 'path.read_text()\npath.read_text(encoding="utf-8")\nrun(command, text=True)'
    assert [call.lineno for call in calls_with_no_encoding(source)] == [1, 3]


@pytest.mark.slow
def test_every_call_names_its_encoding():
    paths = [*ROOT.glob("des/**/*.py"), *ROOT.glob("tests/**/*.py")]
    found = [f"{path}:{call.lineno}" for path in paths for call in calls_with_no_encoding(path.read_bytes())]
    assert found == []
