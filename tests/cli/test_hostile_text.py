"""Users' text stays text."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.files.samples import saved
from tests.platforms import posix

SHOWN_AS = {
    "[bold]x[/bold]": "[bold]x[/bold]",
    "<script>&]]>\"'": "<script>&]]>",
    "=cmd()": "=cmd()",
    "{0} %s": "{0} %s",
    "a\x1b[2Jb\x07\x9b": r"a\x1b[2Jb\x07\x9b",
    "a\nok      b\rc": r"a\nok      b\rc",
    "a\u202eb\x00\uffff": r"a\u202eb\x00\uffff",
}
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


def game(folder, name, **keys):
    table = {"title": name, "turns": 1, "ship": [{"name": name, "allocated_speed": 9, "speed": 9}], **keys}
    return saved(folder, json.dumps(table), "game.json")


@pytest.mark.parametrize(("name", "shown"), SHOWN_AS.items(), ids=range(len(SHOWN_AS)))
def test_a_name_in_the_terminal_and_in_xml(name, shown, cli, tmp_path):
    path, report = game(tmp_path, name, expect={"ships": {name: {"moved": 0}}}), tmp_path / "report.xml"
    outputs = [
        cli("run", path).stdout,
        cli("run", path, "--set", f"{name}=1", "--set", "ship.nobody.speed=1").stderr,
        cli("check", path, "--junit", report).stdout,
        ElementTree.parse(report).find(".//failure").text,
    ]
    for output in outputs:
        assert shown in output
        assert not CONTROL.search(output)


@pytest.mark.parametrize("name", SHOWN_AS, ids=range(len(SHOWN_AS)))
def test_a_name_comes_back_whole_from_json_a_log_and_a_transcript(name, cli, tmp_path):
    path, log = game(tmp_path, name), tmp_path / "game.jsonl"
    cli("run", path, "--log", log)
    assert list(json.loads(cli("run", log, "--json").stdout)["ships"]) == [name]
    assert [cli("check", path, *flags).exit_code for flags in (["--update"], [])] == [0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_files_name_is_text_too(cli, tmp_path):
    saved(tmp_path, "[[ship", os.fsdecode(b"<a>\x1b[2J\xff.toml"))
    done = cli("check", tmp_path, "--junit", tmp_path / "report.xml")
    case = ElementTree.parse(tmp_path / "report.xml").find(".//testcase")
    assert case.get("name").endswith(r"<a>\x1b[2J\udcff.toml")
    assert not CONTROL.search(done.output)


@posix
@pytest.mark.slow
def test_a_terminal_that_cannot_show_a_name(tmp_path):
    command = [sys.executable, "-m", "des", "run", game(tmp_path, "星")]
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb") as screen, os.fdopen(theirs, "wb") as terminal:
        done = subprocess.run(command, stdout=terminal, env=os.environ | {"PYTHONIOENCODING": "ascii"})
        assert (done.returncode, screen.readline().strip()) == (0, rb"\u661f")
