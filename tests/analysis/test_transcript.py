import json
import shutil

import pytest

import des
from des.core.events import Event
from des.core.scenario import VERSION
from tests.files.samples import CONFIGS, CRUISE, SNAP, saved

SEEDED = f"seed = 7\n{SNAP}"


@pytest.fixture
def golden(cli, tmp_path):
    assert "transcript written" in cli("check", saved(tmp_path, SEEDED), "--update").output
    return tmp_path / "game.toml.transcript"


@pytest.mark.slow
def test_every_example_matches_its_own_transcript_whatever_the_wording(cli, tmp_path, monkeypatch):
    folder = shutil.copytree(CONFIGS, tmp_path / "configs")
    assert cli("check", folder, "--update").exit_code == 0
    to_dict = Event.to_dict
    monkeypatch.setattr(Event, "to_dict", lambda event: to_dict(event) | {"why": "put another way"})
    done = cli("check", folder)
    assert done.exit_code == 0
    assert done.output.count("transcript)") == len(list(folder.glob("*.transcript"))) > 10
    assert not any('"why"' in path.read_text(encoding="utf-8") for path in folder.glob("*.transcript"))


def test_the_first_event_that_differs_is_named(golden, cli, tmp_path):
    saved(tmp_path, f"dice = [3]\n{SEEDED}")
    done = cli("check", tmp_path)
    assert done.exit_code == 1
    assert 'in the "breakdown_roll" event at 1.16, faces: expected [2], found [3]' in done.output
    assert "run `des check --update`" in done.output
    assert "transcript rewritten" in cli("check", tmp_path, "--update").output
    assert cli("check", tmp_path).exit_code == 0


@pytest.mark.slow
def test_any_fact_of_any_line_counts(golden, cli, tmp_path):
    lines = [json.loads(line) for line in golden.read_text(encoding="utf-8").splitlines()]
    assert lines[0] == {"format": 1, "transcript": "warpchase", "version": VERSION}
    for n, line in enumerate(lines):
        for key in line:
            spoilt = [*lines[:n], line | {key: "other"}, *lines[n + 1 :]]
            golden.write_text("\n".join(map(json.dumps, spoilt)), encoding="utf-8")
            done = cli("check", tmp_path)
            assert (done.exit_code, f".transcript:{n + 1}: " in done.output) == (1, True), (n, key)


DAMAGE = {
    "empty": lambda text: "",
    "header alone": lambda text: text.splitlines()[0],
    "no header": lambda text: text.partition("\n")[2],
    "no result": lambda text: "\n".join(text.splitlines()[:-1]),
    "cut in a line": lambda text: text[:-9],
    "twice": lambda text: text + text,
    "null": lambda text: text + "null\n",
    "deep": lambda text: text.splitlines()[0] + "\n" + "[" * 100_000,
    "0 for false": lambda text: text.replace("false", "0"),
    "a fact lost": lambda text: text.replace('"impulse": 16, ', ""),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_transcript_fails_until_it_is_updated(damage, golden, cli, tmp_path):
    whole = golden.read_text(encoding="utf-8")
    golden.write_text(damage(whole), encoding="utf-8")
    assert cli("check", tmp_path).exit_code == 1
    assert (cli("check", tmp_path, "--update").exit_code, golden.read_text(encoding="utf-8")) == (0, whole)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_transcript_survives_an_editor(encoding, golden, cli, tmp_path):
    lines = [
        json.dumps(json.loads(line), sort_keys=True)
        for line in golden.read_text(encoding="utf-8").splitlines()
    ]
    golden.write_bytes("\r\n\r\n".join(lines).encode(encoding))
    assert cli("check", tmp_path).exit_code == 0


def test_a_newer_format_is_refused_and_kept(golden, cli, tmp_path):
    golden.write_text(
        newer := golden.read_text(encoding="utf-8").replace('"format": 1', '"format": 2'), encoding="utf-8"
    )
    done = cli("check", tmp_path, "--update")
    assert (done.exit_code, golden.read_text(encoding="utf-8")) == (2, newer)
    assert "format 2 is newer than format 1" in done.output


def test_a_transcript_left_behind_fails(golden, cli, tmp_path):
    (tmp_path / "game.toml").unlink()
    saved(tmp_path, f"{SEEDED}[expect]\nturn = 2", "renamed.toml")
    done = cli("check", tmp_path)
    assert (done.exit_code, "has no scenario beside it" in done.output) == (1, True)


def test_update_never_blesses_a_failing_expect(golden, cli, tmp_path):
    before = golden.read_text(encoding="utf-8")
    for name in ("game.toml", "new.toml"):
        saved(tmp_path, f"dice = [3]\n{SEEDED}[expect]\nturn = 9", name)
    assert cli("check", tmp_path, "--update").exit_code == 1
    assert (golden.read_text(encoding="utf-8"), list(tmp_path.glob("*.transcript"))) == (before, [golden])


def test_a_setting_is_compared_with_the_transcript_and_never_written_to_it(golden, cli, tmp_path):
    before = golden.read_text(encoding="utf-8")
    assert cli("check", tmp_path, "--set", "ship.Hound.speed=9").exit_code == 1
    assert cli("check", tmp_path, "--set", "ship.Hound.speed=9", "--update").exit_code == 2
    assert golden.read_text(encoding="utf-8") == before


@pytest.mark.parametrize(
    ("text", "status", "written"), [(CRUISE, 0, 1), (SNAP, 1, 0), (f"{SNAP}[expect]\nodds.ended = 1", 0, 0)]
)
def test_with_no_seed_only_a_game_with_no_random_dice_is_recorded(text, status, written, cli, tmp_path):
    assert cli("check", saved(tmp_path, text), "--update").exit_code == status
    assert len(list(tmp_path.glob("*.transcript"))) == written


def as_an_older_version_wrote_it(cli, folder, then, now, version):
    """The transcript is of the game `then`, and the file beside it is `now`."""
    des.save(then, folder / "game.toml")
    cli("check", folder, "--update")
    (folder / "game.toml").unlink()
    des.save(now, folder / "game.toml")
    golden = folder / "game.toml.transcript"
    stated = f', "version": "{version}"' if version else ""
    text = golden.read_text(encoding="utf-8").replace(f', "version": "{VERSION}"', stated)
    golden.write_text(text, encoding="utf-8")


def stern_chase(pilot="pursue", at=(0, -500), **keys):
    chaser = des.Ship(name="Hound", allocated_speed=31, max_warp=6.2, speed=31, pilot=pilot)
    target = des.Ship(name="Hare", allocated_speed=31, max_warp=6, speed=31, at=at, pilot="flee")
    return des.Flight(ships=[chaser, target], catch=des.Catch(chaser="Hound", target="Hare"), **keys)


ABEAM = stern_chase(at=(90, 0), turns=40)
UNSTEERED = stern_chase("flee", at=(90, 0), turns=40)


@pytest.mark.parametrize(
    ("then", "now", "version", "told"),
    [
        (UNSTEERED, ABEAM, None, "0.1.0, in which a pilot flew otherwise. Run `des check --update`."),
        (UNSTEERED, ABEAM, "0.1.9", "0.1.9, in which a pilot flew otherwise."),
        (stern_chase(turns=20), stern_chase(), None, "0.1.0, in which a chase with no `turns` lasted 20."),
        (UNSTEERED, ABEAM, VERSION, None),
        (UNSTEERED, stern_chase(at=(91, 0), turns=40), None, None),
    ],
)
def test_a_newer_version_is_blamed_only_for_what_it_changed(cli, tmp_path, then, now, version, told):
    as_an_older_version_wrote_it(cli, tmp_path, then, now, version)
    done = cli("check", tmp_path)
    assert done.exit_code == 1
    assert told in done.stdout if told else "from version" not in done.stdout
    assert [cli("check", tmp_path, *flags).exit_code for flags in (["--update"], [])] == [0, 0]
