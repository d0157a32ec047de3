"""A closed pipe, a full disk or an unwritable path gets one line, and damages nothing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from des.files.output import replacing
from tests.files.samples import CRUISE, SNAP, saved
from tests.platforms import posix

FULL = Path("/dev/full")
full_disk = pytest.mark.skipif(not FULL.is_char_device(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return saved(tmp_path, f"{CRUISE}[expect]\nturn = 2")


def des(*args, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    done = subprocess.run([sys.executable, "-m", "des", *args], encoding="utf-8", **streams)
    return done.returncode, done.stderr


@full_disk
@pytest.mark.parametrize("args", [["run", "game.toml"], ["check", "."], ["--help"]], ids=str)
@pytest.mark.slow
def test_a_closed_pipe_and_a_full_disk(args):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe, FULL.open("wb") as full:
        assert des(*args, stdout=pipe) == (141, "Cannot write the output: Broken pipe.\n")
        assert des(*args, stdout=full) == (2, "Cannot write the output: No space left on device.\n")


@full_disk
def test_with_nowhere_to_complain_the_status_still_tells():
    with FULL.open("wb") as full:
        assert des("run", "missing.toml", stderr=full) == (2, None)


@posix
@pytest.mark.slow
def test_closed_streams():
    assert des("check", ".", preexec_fn=lambda: os.closerange(0, 2)) == (0, "")


@posix
@pytest.mark.slow
def test_a_write_that_fails_midway_leaves_the_old_file(tmp_path):
    def small_disk():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    for name, args in (("a.jsonl", ["run", "game.toml", "--log"]), ("a.xml", ["check", ".", "--junit"])):
        des(*args, name)
        before = Path(name).read_bytes()
        status, complaint = des(
            *args, name, preexec_fn=small_disk, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        )
        assert (status, complaint) == (2, f"{name}: cannot write it: File too large. Choose another place.\n")
        assert Path(name).read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "a.xml", "game.toml"]


@pytest.mark.parametrize(
    "path",
    ["no/folder/a.out", ".", "game.toml/a.out", "x" * 300, pytest.param(FULL, marks=full_disk)],
    ids=range(5),
)
@pytest.mark.parametrize("args", [["run", "game.toml", "--log"], ["check", "game.toml", "--junit"]], ids=str)
def test_an_unwritable_path(args, path, cli):
    done = cli(*args, path)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith(f"{path}: cannot write it: ")


def test_an_unwritable_path_is_refused_before_anybody_rolls(cli, tmp_path):
    done = cli("run", saved(tmp_path, SNAP), "--dice", "ask", "--log", "no/folder/a.jsonl", input="3\n3\n")
    assert (done.exit_code, "Roll" in done.stderr) == (2, False)


@posix
def test_no_output_takes_the_place_of_the_scenario_or_of_another(cli, game):
    Path("alias").symlink_to(game)
    before = game.read_text(encoding="utf-8")
    for flags in (["--log", "alias"], ["--log", "a", "--html", "./a"]):
        assert "already uses that file" in cli("run", game, *flags).stderr
    assert game.read_text(encoding="utf-8") == before


@posix
def test_a_link_and_a_mode_are_kept(game):
    game.chmod(0o640)
    Path("alias").symlink_to(game)
    with replacing(Path("alias")) as file:
        file.write(b"new")
    assert (game.read_text(encoding="utf-8"), game.stat().st_mode & 0o777, Path("alias").is_symlink()) == (
        "new",
        0o640,
        True,
    )


def test_an_interrupted_write_changes_nothing(game, tmp_path):
    def interrupted():
        with replacing(game) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    before = game.read_text(encoding="utf-8")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (game.read_text(encoding="utf-8"), list(tmp_path.iterdir())) == (before, [game])


def test_an_output_never_replaces_a_file_that_the_scenario_names(cli, tmp_path):
    (tmp_path / "fleet.toml").write_text(
        classes := '[[class]]\nname = "cutter"\nallocated_speed = 9\n', encoding="utf-8"
    )
    (tmp_path / "patrol.toml").write_text(
        'classes = "fleet.toml"\n[[ship]]\nname = "Hound"\nclass = "cutter"\n', encoding="utf-8"
    )
    done = cli("run", tmp_path / "patrol.toml", "--log", tmp_path / "fleet.toml")
    assert (done.exit_code, (tmp_path / "fleet.toml").read_text(encoding="utf-8")) == (2, classes)
