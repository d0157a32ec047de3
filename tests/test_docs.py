"""Runs every example in the README and the docs, each page in a folder of its own, and follows every link.

The folder is empty, as a new user's is, unless the page names a file in `configs/`.

A block whose fence names a file is saved under that name, or with `>>` before the name, added to its end. In
a `console` block each `$ des ...` is run, and must print what follows it, where `...` stands for any text. A
`pycon` block is a doctest.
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
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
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


def save(block, file):
    path = Path(file.removeprefix(">>"))
    path.parent.mkdir(parents=True, exist_ok=True)
    before = path.read_text(encoding="utf-8") if file.startswith(">>") else ""
    path.write_text(before + block, encoding="utf-8")


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_do_what_the_page_shows(page, cli, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    if "configs/" in text:
        shutil.copytree(ROOT / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file, block in BLOCK.findall(text):
        if file:
            assert f"`{file.removeprefix('>>')}`" in prose(page), "a reader cannot see the name on a fence"
            save(block, file)
        elif language == "console":
            run_console(block, cli)
        elif language == "pycon":
            run_doctest(block, names, page)


def test_the_tutorial_needs_no_clone():
    assert "configs/" not in (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in LINK.findall(prose(page)):
        target = page.parent / (file or page.name)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((file, anchor))
    assert broken == []


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    listed = {ROOT / file for file, _ in LINK.findall(prose(readme))}
    assert [page.name for page in pages if page not in listed] == []
