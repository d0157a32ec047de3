import json

import pytest

import des
from des.files.examples import examples

FLAGS = ("--chaser-warp", 8, "--target-warp", 6, "--gap", 60)


@pytest.fixture
def answer(cli):
    def ask(*args):
        done = cli("chase", *args, "--json")
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    return ask


def when(result):
    return result["outcome"], result["turn"], result["impulse"]


def test_the_verdict_is_the_first_line(cli):
    lines = cli("chase", *FLAGS).stdout.splitlines()
    assert lines[0] == "Caught: Chaser catches Target on turn 8, impulse 13, at range 1."
    assert lines[-1].split() == ["8", "279", "(warp", "6.5)", "216", "(warp", "6)", "1"]


def test_it_plays_as_long_as_the_answer_needs(answer):
    # The gap is 4,999 after turn 6, and closes by 1 a turn to 3.
    assert when(answer("--chaser-warp", 6.01, "--target-warp", 6, "--gap", 5000))[:2] == ("caught", 5002)


def test_too_few_turns_is_not_never(answer, cli):
    result = answer(*FLAGS, "--turns", 5)
    assert (when(result), result["chase"]["never"]) == (("escaped", 5, 32), False)
    assert "No play could catch before turn 8, impulse 13" in cli("chase", *FLAGS, "--turns", 5).stdout


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--chaser-warp 6.5 --target-warp 6 --gap 50", "274 hexes a turn against 216 closes any gap"),
        ("--chaser-warp 8 --chaser-cruise 5 --target-warp 6 --gap 50", "flat out it is 512 hexes"),
        ("--chaser-warp 6 --target-warp 7 --target-cruise 4 --gap 50", "flat out it is 216 hexes"),
        ("--chaser-warp 5 --target-warp 8 --gap 20 --target-allocated 13", "before it reached full speed"),
        ("--chaser-warp 8 --target-warp 6 --gap 60 --turns 2", "takes no account of time"),
    ],
)
def test_it_says_why_the_ruling_and_the_play_differ(cli, flags, why):
    (line,) = [line for line in cli("chase", *flags.split()).stdout.splitlines() if line.startswith("Why")]
    assert why in line


def test_it_gives_no_reason_where_they_agree(cli):
    assert "Why" not in cli("chase", *FLAGS).stdout


def test_a_head_start_is_flown_before_turn_one(answer):
    # Two turns at 62 and 93 leave the target 215 hexes off, at speed 93.
    later = answer("--chaser-warp", 8, "--target-warp", 6, "--gap", 215, "--target-speed", 93, "--seed", 1)
    assert answer(*FLAGS, "--head-start", 2, "--seed", 1) == later


@pytest.mark.parametrize("name", ["saved.toml", "saved.json"])
def test_a_saved_chase_plays_the_same(answer, cli, tmp_path, name):
    result = answer(
        *FLAGS, "--chaser-drive", "Transwarp", "--within", 0, "--seed", 3, "--save", tmp_path / name
    )
    assert json.loads(cli("run", tmp_path / name, "--json").stdout) == result == answer(tmp_path / name)


def test_a_saved_chase_is_not_cut_to_the_game_that_was_played(answer, tmp_path):
    answer(*FLAGS, "--save", file := tmp_path / "saved.toml")
    assert answer(file, "--set", "ship.Target.at=[0,-600]")["outcome"] == "caught"


def test_a_chase_draws_itself_beside_its_json(answer, tmp_path):
    assert answer(*FLAGS, "--plot", tmp_path / "chase.svg")["outcome"] == "caught"
    assert "Chaser to Target" in (tmp_path / "chase.svg").read_text(encoding="utf-8")


def test_a_file_with_no_turns_plays_past_the_usual_twenty(answer):
    result = answer(examples()["border_run"], "--set", "ship.Hare.at=[0,-9000]", "--set", "arrive.at=[9,9]")
    assert result["outcome"] == "caught"
    assert result["turn"] > 20


def test_a_files_own_turns_stand(answer):
    assert when(answer(examples()["transwarp_dash"], "--set", "ship.Lancer.drive=warp")) == ("escaped", 3, 32)


def test_every_bad_flag_is_told_at_once(cli):
    done = cli("chase", "--chaser-warp", "fast", "--gap", 1.5, "--target-drive", "trans", "--turns", 10_001)
    flags = [line.split(":")[0] for line in done.stderr.splitlines()]
    assert done.exit_code == 2
    assert sorted(flags) == ["--chaser-warp", "--gap", "--target-drive", "--target-warp", "--turns"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (
            (*FLAGS, "--chaser-speed", 600),
            "--chaser-speed: speed 600 is above the ship's rated maximum of 512",
        ),
        (
            (*FLAGS[:4], "--gap", 10**12, "--head-start", 1),
            "--head-start: the target cannot flee for so long",
        ),
        ((examples()["hub"],), "there is no [catch]"),
        ((examples()["border_run"], "--gap", 5), "--gap: this flag is for a chase with no file"),
    ],
)
def test_a_chase_that_cannot_be_is_bad_input(cli, args, message):
    done = cli("chase", *args)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_set_warp_replaces_the_files_speed(answer):
    border_run = examples()["border_run"]
    by_warp = answer(border_run, "--set", "ship.Hound.warp=4", "--seed", 1)
    assert (
        by_warp
        == answer(border_run, "--set", "ship.Hound.speed=64", "--seed", 1)
        != answer(border_run, "--seed", 1)
    )


def test_a_chase_takes_the_tables_dice(answer):
    result = answer(examples()["hostile_grab"], "--dice", "6,2,1")
    assert (result["outcome"], result["rolls"]) == ("escaped", [6, 2, 1])


def test_a_head_start_is_flown_after_the_edits(answer):
    edited = answer(*FLAGS, "--head-start", 10, "--set", "ship.Target.max_warp=7")
    flagged = answer("--chaser-warp", 8, "--target-warp", 7, "--gap", 60, "--head-start", 10)
    assert when(edited) == when(flagged) == ("caught", 33, 30)


@pytest.mark.parametrize(
    ("edits", "at", "speed"),
    [
        # From rest it makes 10, 20 and 40, and not 31, 62 and 93.
        (["ship.Target.speed=0", "rules.gradual_start=true"], (0, -130), 40),
        (["ship.Target.speed=0"], (0, -246), 93),
        (["ship.Target.facing=D", "ship.Target.at=[0,5]"], (0, 5 + 62 + 93 + 124), 124),
        (["ship.Target.speed=0", "ship.Target.immobile=true"], (0, -60), 0),
    ],
)
def test_a_head_start_obeys_every_edit(answer, tmp_path, edits, at, speed):
    answer(*FLAGS, "--head-start", 3, *(f"--set={edit}" for edit in edits), "--save", tmp_path / "a.toml")
    target = des.load(tmp_path / "a.toml").ships[1]
    assert (target.at, target.speed) == (at, speed)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("ship.Target.max_warp=6", True),
        ("ship.Target.max_warp=9", True),
        ('order=[{ship="Target",turn=2,speed=40}]', True),
        ('order=[{ship="Target",turn=2,steer="left"}]', False),
        ("ship.Target.pilot=evade", False),
    ],
)
def test_it_says_when_it_supposes_a_straight_flight(cli, edit, said):
    done = cli("chase", *FLAGS, "--turns", 9, "--set", edit)
    assert (done.exit_code, "supposes that Target flies straight" in done.stdout) == (0, said)
