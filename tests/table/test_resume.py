"""Nothing typed is ever lost."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import des
from des.cli.prompt import Prompt
from des.table.opening import read_game, seated
from tests.hypothesis_sizes import examples
from tests.platforms import posix

ROOT = Path(__file__).parents[2]
GRAB = "go 3.20|Outlaw resist 1|undo|go 3.30|6|undo|3|4|undo|5|1|undo|step|undo die|go|go|2|2|undo die"
SESSIONS = {
    "asked": ("hostile_grab.toml", GRAB, "--dice", "ask"),
    "known, then asked": ("hostile_grab.toml", "go 3.30|6|undo|undo|turn|go 3.30|4", "--dice", "3,ask"),
    "known, then seeded": ("hub.toml", "go|go|undo|go|turn|undo|undo|turn", "--dice", "3,2", "--seed", 4),
    "fleets asked for": ("battle_standard.toml", "2|undo|1|1|undo|2|Terran hold|turn|undo", "--dice", "ask"),
    "a player": (
        "battle_standard.toml",
        "hold||undo|away|go|undo|turn",
        "--set",
        "side.Terran.captain=human",
    ),
    "raid": (
        "raid_on_the_yards.toml",
        "go|Kestrel damage 3|go 9|undo|auto|go 20|Kestrel damage 1|step",
        "--seed",
        1,
    ),
}


def assert_cuts_change_nothing(play, file, lines, *flags, suffix=".toml"):
    """The game is cut at every line, which is harder than a cut at any one of them."""
    whole, cut = Path(f"whole{suffix}"), Path(f"cut{suffix}")
    play(file, lines, *flags, "--save", whole)
    play(file, "quit", *flags, "--save", cut)
    for line in lines.split("|"):
        play(cut, line, *flags)
    assert cut.read_text(encoding="utf-8") == whole.read_text(encoding="utf-8")


@pytest.mark.parametrize("session", SESSIONS.values(), ids=SESSIONS)
@pytest.mark.slow
def test_a_game_that_is_cut_and_resumed_is_the_same_game(session, play):
    assert_cuts_change_nothing(play, *session)


def test_a_game_saved_as_json_is_too(play):
    assert_cuts_change_nothing(play, *SESSIONS["asked"], suffix=".json")
    assert des.load("cut.json").dice == (2,)


LINES = ["go", "step", "turn", "undo", "undo die", "1", "3", "6", "Tender stop", "Tender snap turn C", "huh"]


@examples(6)
@given(lines=st.lists(st.sampled_from(LINES), min_size=6, max_size=12), dice=st.sampled_from(["ask", "5"]))
def test_any_lines_may_be_cut(lines, dice, play):
    assert_cuts_change_nothing(play, "hub.toml", "|".join(lines), "--dice", dice, "--seed", 3)


def test_the_flags_need_not_be_given_again_but_the_command_may_be(play):
    play("hostile_grab.toml", "go 3.30|3", "--dice", "ask", "--save", "a.toml")
    assert (des.load("a.toml").played, des.load("a.toml").dice) == ((3, 23), (3,))
    assert "Outlaw, for the contact" in play("a.toml", "step|4").stdout
    assert (des.load("a.toml").played, des.load("a.toml").dice) == ((3, 24), (3, 4))


def test_a_run_that_is_quit_at_a_roll_keeps_its_dice(play, cli):
    cli("run", "hostile_grab.toml", "--dice", "ask", "--save", "a.toml", input="3\nquit\n")
    play("a.toml", "4", "--dice", "ask")
    assert des.load("a.toml").dice == (3, 4)


def test_a_scenario_and_an_earlier_game_are_never_saved_over(play, cli):
    before = Path("hub.toml").read_text(encoding="utf-8")
    play("hub.toml", "step")
    play("hub.toml", "turn")
    play("hub.toml", "go 1.5", "--save", "hub.saved.toml")
    files = "hub.saved.toml.old", "hub.saved2.toml", "hub.saved.toml"
    assert [des.load(file).played for file in files] == [(1, 1), (1, 32), (1, 5)]
    assert cli("play", "hub.toml", "--save", "hub.toml", input="step\n").exit_code == 2
    assert cli("play", "hub.saved.toml", "--html", "hub.saved.toml", input="step\n").exit_code == 2
    assert Path("hub.toml").read_text(encoding="utf-8") == before


def test_a_new_game_tells_of_the_last_one_from_that_scenario(play):
    assert "the last one" not in play("hub.toml", "step").stdout
    play("hub.toml", "step")
    assert "the last one: des play hub.saved2.toml\n" in play("hub.toml", "step").stdout


def test_a_game_is_not_saved_under_a_name_that_could_not_be_resumed(cli):
    assert cli("play", "hub.toml", "--save", "a.jsonl", input="step\n").exit_code == 2
    assert not Path("a.jsonl").exists()


@pytest.mark.parametrize("command", ["play", "run", "odds", "advise"])
def test_an_edit_may_change_the_future_of_a_saved_game_but_not_its_past(command, play, cli):
    play("hostile_grab.toml", "go 2", "--save", "a.toml")
    before, slower = Path("a.toml").read_bytes(), ("--set", "ship.Marshal.warp=6")
    refused = cli(command, "a.toml", *slower, input="step\n")
    assert refused.exit_code == 2
    assert "from 1.1. To play the game again from its start, add --set played=1.0." in refused.stderr
    assert cli(command, "a.toml", *slower, "--set", "played=1.0", input="step\n").exit_code == 0
    assert Path("a.toml").read_bytes() == before
    assert cli(command, "a.toml", "--set", "turns=6", input="step\n").exit_code == 0


def test_a_campaign_that_is_left_names_no_winner_and_says_how_to_go_on(cli, monkeypatch):
    left = cli("campaign", "--set", "side.Terran.captain=human", "--save", "my war.json", input="quit\n")
    assert (left.exit_code, left.stdout) == (0, "")

    def ctrl_c(prompt, line):
        raise KeyboardInterrupt

    monkeypatch.setattr(Prompt, "obey", ctrl_c)
    interrupted = cli("campaign", "--resume", "my war.json", input="go\n")
    assert interrupted.exit_code == 130
    assert all("des campaign --resume 'my war.json'" in each.stderr for each in (left, interrupted))


def test_a_saved_game_keeps_its_comments_its_expect_and_its_undo(play):
    play("hub.toml", "step|step", "--dice", "ask", "--save", path := Path("a.toml"))
    text = path.read_text(encoding="utf-8").replace('name = "Tender"', 'name = "Tender"  # ours')
    path.write_text(edited := f"# Tuesday\n{text}\n[expect]\n# surely\nrefused = 0\n", encoding="utf-8")
    play(path, "status")
    assert path.read_text(encoding="utf-8") == edited
    assert "Roll a d6" in play(path, "undo|go 1").stdout
    text = path.read_text(encoding="utf-8")
    assert text.startswith("# Tuesday\n")
    assert 'name = "Tender"  # ours\n' in text
    assert "[expect]\n# surely\nrefused = 0\n" in text


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_second_prompt_is_refused_and_a_killed_one_loses_nothing(stop, status, cli, play):
    file = Path("hostile_grab.toml").resolve()
    command = [sys.executable, "-m", "des", "play", file, "--dice", "ask"]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as first:
        try:
            first.stdin.write("go 3.30\n3\n")
            first.stdin.flush()
            assert any("Outlaw, for the contact" in line for line in first.stdout)
            for same in (file, "hostile_grab.saved.toml"):
                second = cli("play", same, input="undo\n")
                assert (second.exit_code, "another `des` is using it" in second.stderr) == (2, True)
        finally:
            first.send_signal(signal.Signals[stop])
        assert first.wait(timeout=30) == status
    play("hostile_grab.saved.toml", "4")
    assert json.loads(cli("run", "hostile_grab.saved.toml", "--json").stdout)["rolls"] == [3, 4]


def test_a_file_that_has_changed_on_disk_is_not_written_over_and_the_line_is_not_taken():
    with seated(read_game(Path("hub.toml"))) as table:
        table.do(None, "step")
        edited = table.file.path.read_text(encoding="utf-8") + "# mine\n"
        table.file.path.write_text(edited, encoding="utf-8")
        with pytest.raises(des.InputError, match="changed by another program"):
            table.do(None, "step")
        assert (table.game.now, table.file.path.read_text(encoding="utf-8")) == ((1, 1), edited)


@pytest.mark.parametrize("flags", [[], ["--dice", "ask"]])
def test_a_saved_game_becomes_a_regression_test(flags, play, cli):
    Path("a.toml").write_text(
        Path("hostile_grab.toml").read_text(encoding="utf-8").replace("seed = 7", ""), encoding="utf-8"
    )
    play("a.toml", "turn", *flags)
    assert [cli("check", "a.saved.toml", *each).exit_code for each in (["--update"], [])] == [0, 0]
