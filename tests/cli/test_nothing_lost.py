"""No command loses a scenario, a saved game, a roster, a campaign or its logs."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from des.files.output import locked
from tests.platforms import posix

ROOT = Path(__file__).parents[2]
CHASE = "chase --chaser-warp 8 --target-warp 6 --gap {}"
SAVES = [CHASE, "tow --tug-warp 6 --target-warp 4 --distance {}", "run hub.toml --until 1.{}"]
REPORTS = {
    "run hub.toml --html": "a.html",
    "run hub.toml --log": "a.jsonl",
    "play hub.toml --html": "live.html",
    "odds hub.toml --csv": "odds.csv",
    "sweep hub.toml --vary turns=9,10 --csv": "sweep.csv",
    "find hub.toml --largest turns=9..10 --outcome ended --csv": "find.csv",
    "compare hub.toml --set rules.recovery=8 --csv": "compare.csv",
    "check hub.toml --junit": "a.xml",
    "schema --output": "schema.json",
}
PLOTS = {"run hub.toml --plot": "a.png", "odds hub.toml --plot": "a.svg"}


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "configs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def contents(pattern):
    return {path.read_bytes() for path in Path().glob(pattern)}


@pytest.mark.parametrize("command", SAVES)
def test_a_save_keeps_what_was_there_however_often_it_is_repeated(command, cli):
    kept = contents("border_run.toml")
    for number in (10, 20, 20, 30):
        assert cli(*command.format(number).split(), "--save", "border_run.toml").exit_code == 0
        kept |= contents("border_run.toml")
    assert contents("border_run.toml*") == kept
    assert len(kept) >= 4


@pytest.mark.parametrize("command", [*(f"{each.format(9)} --save" for each in SAVES), *REPORTS])
def test_every_writer_takes_the_lock(command, cli):
    with locked(Path("open.toml")):
        done = cli(*command.split(), "open.toml")
    assert (done.exit_code, "another `des` is using it" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("command", "name"),
    [*REPORTS.items(), *(pytest.param(*p, marks=pytest.mark.slow) for p in PLOTS.items())],
)
def test_a_report_replaces_only_an_earlier_one_of_its_kind(command, name, cli):
    assert [cli(*command.split(), name).exit_code for _ in range(2)] == [0, 0]
    assert not contents("*.old*")
    for precious in ("border_run.toml", "raid_roster.csv"):
        shutil.copy(precious, name)
        done = cli(*command.split(), name)
        assert (done.exit_code, "so it is not written over" in done.stderr) == (2, True)
        assert contents(name) == contents(precious)


def test_a_campaigns_logs_outlast_another_campaign_and_another_log(cli):
    Path("logs").mkdir()
    kept = set()
    campaign = "campaign --battles 1 --set turns=1 --logs logs --seed"
    for command in (f"{campaign} 1", f"{campaign} 2", "run hub.toml --log logs/battle_1.jsonl"):
        assert cli(*command.split()).exit_code == 0
        kept |= contents("logs/battle_1.jsonl")
    assert (contents("logs/*"), len(kept)) == (kept, 3)


def test_a_read_only_folder_is_named_as_the_cause(cli, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    # No folder is read-only to root, who may be running the tests.
    monkeypatch.setattr(Path, "touch", refuse)
    monkeypatch.setattr("os.access", lambda *_: False)
    done = cli("play", "hub.toml", input="step\n")
    assert (done.exit_code, "Its folder is read-only" in done.stderr) == (2, True)


@posix
@pytest.mark.slow
def test_no_room_for_the_events_of_a_long_game_is_told_plainly():
    def small_disk():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    Path("long.toml").write_text(
        'turns = 2000\n[[ship]]\nname = "Kite"\nallocated_speed = 32\nspeed = 32\n', encoding="utf-8"
    )
    command = [sys.executable, "-B", "-m", "des", "run", "long.toml", "--every-impulse"]
    done = subprocess.run(command, preexec_fn=small_disk, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot keep the events on disk" in done.stderr
