"""What Windows does differently, imitated so that it is tested on any system."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from des.cli import console
from tests.files.samples import CRUISE, saved

# click chooses by `os.name`, which only its own module is told is Windows's.
AS_ON_WINDOWS = """
import os, types, click.core
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
from des.cli.main import main
main()
"""


def des(*args, typed=b""):
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "OS": "Windows_NT"}
    command = [sys.executable, "-c", AS_ON_WINDOWS, *args]
    done = subprocess.run(command, input=typed, capture_output=True, env=env)
    return done.stdout.decode(), done.stderr.decode()


@pytest.mark.slow
def test_redirected_text_is_utf_8(tmp_path):
    game = saved(tmp_path, CRUISE.replace("Hound", "Ærø星"))
    printed, told = des("play", game, typed="\ufeffstatus\nø星\n".encode())
    assert "Ærø星" in printed
    [complaint] = told.splitlines()
    assert "ø星" in complaint


@pytest.mark.slow
def test_arguments_are_taken_as_typed(tmp_path):
    printed, _ = des("run", saved(tmp_path, CRUISE), "--set", "title=$OS and %OS%")
    assert printed.splitlines()[0] == "$OS and %OS%"


@pytest.mark.parametrize("refused", ["open", "replace"])
def test_a_file_that_is_open_in_another_program(cli, tmp_path, monkeypatch, refused):
    game, table = saved(tmp_path, CRUISE), saved(tmp_path, "", "odds.csv")
    method = getattr(Path, refused)

    def unless_it_is_open(*args, **keywords):
        if table in args:
            raise PermissionError(errno.EACCES, "Permission denied")
        return method(*args, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(Path, refused, unless_it_is_open)
        done = cli("odds", game, "--csv", table)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert "If another program has it open, close the file there." in done.stderr
    assert (table.read_bytes(), set(tmp_path.iterdir())) == (b"", {game, table})


def test_a_command_to_paste_is_quoted_as_windows_expects(monkeypatch):
    monkeypatch.setattr(console, "os", SimpleNamespace(name="nt"))
    line = console.command_line("play", r"games\a.toml", "--html", "my page.html")
    assert line == r'des play games\a.toml --html "my page.html"'
