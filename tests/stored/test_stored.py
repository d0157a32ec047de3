"""Files as a release wrote them. Users have ones like these, so never regenerate them: migrate instead."""

import json
import shutil
from pathlib import Path

import pytest

import des


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).parent / "format_1", tmp_path / "format_1")


def test_scenarios_still_match_their_transcripts(cli, stored):
    done = cli("check", stored)
    assert (done.exit_code, done.stdout.count("transcript")) == (0, 4)


def test_a_log_still_verifies(cli, stored):
    done = cli("run", stored / "hub.jsonl")
    assert (done.exit_code, done.stdout.splitlines()[-1].split(":")[0]) == (0, "Verified")


@pytest.mark.parametrize(
    ("name", "note", "told"),
    [
        ("deadlock", "would now end sooner", "Turn 18: The last turn"),
        ("thirds", "as a third", "pseudo-speed 8 of"),
    ],
)
def test_a_log_of_a_result_that_has_been_corrected_is_told_as_it_went(name, note, told, cli):
    done = cli("run", Path(__file__).parent / "corrected" / f"{name}.jsonl")
    assert (done.exit_code, note in done.stderr, told in done.stdout) == (0, True, True)


def test_a_campaign_still_resumes(cli, stored):
    before = json.loads((stored / "campaign.json").read_text(encoding="utf-8"))
    assert cli("campaign", "--resume", stored / "campaign.json", "--battles", 2).exit_code == 0
    assert json.loads((stored / "campaign.json").read_text(encoding="utf-8")) != before


def test_a_campaign_is_not_taken_for_a_scenario(cli, stored):
    assert "des campaign --resume" in cli("run", stored / "campaign.json").stderr


HERE = Path(__file__).parent
RELEASES = [HERE / "f0c23f1", HERE / "0.2.0"]


def each_of(pattern):
    files = [file for release in RELEASES for file in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("file", files, ids=lambda file: file.relative_to(HERE).as_posix())


@each_of("where_they_stopped.json")
def test_each_saved_game_opens_where_it_stopped(file):
    for name, stopped in json.loads(file.read_text(encoding="utf-8")).items():
        game = des.Game(des.load(file.parent / "saved" / name))
        result = game.result().to_dict()
        assert {"now": str(game.now), "ships": result["ships"], "rolls": result["rolls"]} == stopped, name


@each_of("*.jsonl")
def test_a_log_of_a_later_release_verifies(cli, file):
    assert cli("run", file).exit_code == 0


@each_of("checked/*.toml")
def test_a_transcript_of_a_later_release_matches_unless_a_pilot_flies_otherwise(cli, file):
    done = cli("check", file)
    has_pilots = any(ship.pilot for ship in des.load(file).ships)
    assert done.exit_code == 0 or (has_pilots and "a pilot flew otherwise" in done.stdout)


@each_of("campaign.json")
def test_a_campaign_of_a_later_release_resumes(cli, file, tmp_path):
    assert cli("campaign", "--resume", shutil.copy(file, tmp_path)).exit_code == 0
