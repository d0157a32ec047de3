"""Runs every example in the README and the docs, each page in a folder of its own beside `configs/`.

A `toml` or `csv` block whose fence names a file is saved under that name. In a `console` block each
`$ des ...` is run, and must print what follows it, where `...` stands for any text. A `pycon` block is a
doctest.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: +(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block, cli):
    for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        program, *args = shlex.split(line, comments=True)
        assert program == "des", f"put other programs in a sh block: {line}"
        output = cli(*args).output
        assert doctest.OutputChecker().check_output(expected, output, LOOSE), f"$ {line}\n{output}"


def run_doctest(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=LOOSE).run(test, clear_globs=False).failed
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_do_what_the_page_shows(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block, cli)
        elif language == "pycon":
            run_doctest(block, names, page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
