import json

import pytest

from tests.files.samples import CONFIGS, SNAP, saved


@pytest.fixture
def game(tmp_path):
    return saved(tmp_path, SNAP)


def result(cli, *args, **keys):
    return json.loads(cli("run", *args, "--json", **keys).stdout)


def test_a_game_reports_the_seed_and_the_dice_that_play_it_again(cli, game):
    first = result(cli, game)
    assert result(cli, game, "--seed", first["seed"]) == first
    assert result(cli, game, "--dice", ",".join(map(str, first["rolls"])))["ships"] == first["ships"]


@pytest.mark.parametrize("dice", ["3,4", "3 4", "[3, 4]", "03;04"])
def test_dice_replace_the_files_own(dice, cli, tmp_path):
    assert result(cli, saved(tmp_path, f"dice = [1, 1]\n{SNAP}"), "--dice", dice)["rolls"] == [3, 4]


def test_the_story_says_where_the_dice_ran_out(cli, game):
    assert "ran out at turn 2, impulse 1" in cli("run", game, "--dice", "3", "--seed", "7").stdout


def test_dice_are_asked_for_until_they_are_right(cli, game):
    assert result(cli, game, "--dice", "ask", input="9\nx\n3\n4\n")["rolls"] == [3, 4]
    done = cli("run", game, "--dice", "ask", input="3\n")
    assert (done.exit_code, "the input ended before the game did" in done.stderr) == (2, True)


def test_known_dice_are_used_and_then_the_rest_are_asked_for(cli, game):
    assert result(cli, game, "--dice", "3,ask", input="4\n")["rolls"] == [3, 4]


def test_a_die_is_taken_back(cli, game):
    assert result(cli, game, "--dice", "ask", input="6\nundo\n3\n4\n")["rolls"] == [3, 4]


def test_a_halted_game_is_saved_and_goes_on_as_it_would_have(cli, game, tmp_path):
    cli("run", game, "--seed", 7, "--until", "1.20", "--save", out := tmp_path / "out.toml")
    assert 'played = "1.20"' in out.read_text(encoding="utf-8")
    assert result(cli, out) == result(cli, game, "--seed", 7)
    assert cli("run", game, "--save", game).exit_code == 2


@pytest.mark.parametrize(("until", "end"), [("1.12", [1, 12]), ("1", [1, 32]), ("9", [2, 32])])
def test_until(until, end, cli, game):
    halted = result(cli, game, "--until", until)
    assert [halted["turn"], halted["impulse"]] == end


def test_every_bad_flag_is_told_at_once_with_the_file(cli, tmp_path):
    flags = ["--seed", "-1", "--dice", "3,x", "--until", "0", "--set", "turns"]
    for file in (saved(tmp_path, f"turnz = 1\n{SNAP}"), tmp_path / "missing.toml"):
        done = cli("run", file, *flags)
        places = {line.split(":")[0] for line in done.stderr.splitlines()}
        assert (done.exit_code, done.stdout) == (2, "")
        assert places == {"--seed", "--dice", "--until", "--set turns", str(file)}


@pytest.mark.parametrize(
    "flags", [["--until", "1.33"], ["--side", "Klingon"], ["--dice", "7," * 3000]], ids=range(3)
)
def test_a_flag_that_does_not_suit_the_kind(flags, cli, game):
    done = cli("run", game, *flags)
    assert (done.exit_code, flags[0] in done.stderr) == (2, True)


@pytest.mark.slow
def test_a_page_and_a_plot_come_beside_json(cli, tmp_path):
    page, plot = tmp_path / "a.html", tmp_path / "a.svg"
    assert result(cli, CONFIGS / "hostile_grab.toml", "--html", page, "--plot", plot)["outcome"] == "caught"
    assert "Marshal tractors Outlaw" in page.read_text(encoding="utf-8")
    assert "<svg" in plot.read_text(encoding="utf-8")


def test_a_command_that_cannot_ask_for_dice_names_those_that_can(cli):
    done = cli("chase", "--chaser-warp=8", "--target-warp=6", "--gap=60", "--dice=ask")
    assert done.exit_code == 2
    assert (
        done.stderr
        == '--dice: "ask" is for `des run`, `des play` and `des serve`. Here, list the dice: 3,6.\n'
    )


def test_a_fault_that_a_flag_has_twice_is_told_once(cli):
    done = cli("chase", "--chaser-warp=8", "--target-warp=6", "--gap=60", "--dice=9,9")
    assert done.stderr == "--dice: no die here shows 9. Use 1 to 6.\n"
