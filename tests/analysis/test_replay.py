import json

import pytest
from attrs import evolve
from hypothesis import given

import des
from des.analysis.checks.logs import replay
from des.core import limits
from des.files.logs import header, write_log
from des.flight.pilots.logged import logged_orders
from tests.files.samples import CONFIGS, EXAMPLES, SNAP, saved
from tests.flight.strategies import flights
from tests.hypothesis_sizes import examples


@pytest.fixture
def log(cli, tmp_path):
    path = tmp_path / "game.jsonl"
    assert cli("run", CONFIGS / "hostile_grab.toml", "--log", path).exit_code == 0
    return path


def assert_plays_again(cli, tmp_path, *args, input=None):
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    played = cli("run", *args, "--json", "--log", first, input=input)
    again = cli("run", first, "--json", "--log", second)
    assert (again.exit_code, again.stdout) == (0, played.stdout)
    assert again.stderr.startswith("Verified")
    assert second.read_bytes() == first.read_bytes()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
@pytest.mark.slow
def test_the_log_of_every_example_plays_again(path, cli, tmp_path):
    assert_plays_again(cli, tmp_path, path)


@pytest.mark.parametrize(
    "flags",
    [[], ["--until", "1.20"], ["--until", "1"], ["--every-impulse"], ["--dice", "6"], ["--dice", "ask"]],
    ids=str,
)
def test_a_log_remembers_how_it_was_played(flags, cli, tmp_path):
    assert_plays_again(cli, tmp_path, saved(tmp_path, SNAP), "--set", "turns=3", *flags, input="3\n4\n")


@examples(25)
@given(flights(pilots=True))
def test_the_log_of_any_flight_plays_again(tmp_path_factory, flight):
    result, path = des.run(flight), tmp_path_factory.mktemp("logs") / "game.jsonl"
    write_log(path, header(result), result)
    again = replay(path)
    assert (again.result.to_dict(), again.notes) == (result.to_dict(), ())


def test_a_game_of_more_dice_than_a_list_may_hold_plays_again_from_its_seed(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DICE", 1)
    assert_plays_again(cli, tmp_path, saved(tmp_path, SNAP))
    assert '"dice": null' in (tmp_path / "first.jsonl").read_text(encoding="utf-8")


def test_a_log_may_be_larger_than_a_scenario_and_have_any_name(log, cli):
    text = log.read_text(encoding="utf-8").replace("both roll", "in other words " * (limits.FILE_BYTES // 10))
    done = cli("run", saved(log.parent, text.replace("\n", "\r\n").encode("utf-16"), "game.txt"))
    assert (done.exit_code, done.stdout.splitlines()[-1].startswith("Verified")) == (0, True)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text.replace('"faces": [2]', '"faces": [3]'), "faces: expected [3], found [2]"),
        (lambda text: text.replace('"dice": [2, 1]', '"dice": [3, 1]'), "faces: expected [2], found [3]"),
        (lambda text: text.replace('"dice": [2, 1]', '"dice": [2, 1, 4]'), "expected 3 dice, found 2"),
        (lambda text: text.replace('"dice": [2, 1]', '"dice": [72]'), "that roll is a d6"),
        (lambda text: text.replace('"at": [0, -600], "warp"', '"at": [0, -601], "warp"'), "found [0, -601]"),
        (lambda text: "\n".join(text.splitlines()[:-1]), 'the game goes on with the "end" event'),
        (lambda text: text.splitlines()[0], ":1: the record ends here"),
        (lambda text: text[:-9], "damaged or cut off"),
        (lambda text: text + text.splitlines()[-1], "the game is over"),
    ],
)
def test_a_log_that_the_game_does_not_bear_out(damage, words, log, cli):
    log.write_text(damage(log.read_text(encoding="utf-8")), encoding="utf-8")
    done = cli("run", log)
    assert (done.exit_code, done.stdout) == (1, "")
    assert words in done.stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2, "novelty": 1}, "format 2 is newer than format 1"),
        ({"log": "other"}, "this is not a log"),
        ({"side": "Klingon"}, "written without --side"),
        ({"scenario": 3}, "holds no scenario"),
        ({"scenario": {}}, "ship: this key is missing"),
        ({"until": [0, 1]}, "until: 0 is below 1"),
        ({"dice": "3,6"}, "is not a list"),
    ],
)
def test_a_bad_header_is_bad_input(change, words, log, cli):
    log.write_text(
        json.dumps(json.loads(log.read_text(encoding="utf-8").splitlines()[0]) | change), encoding="utf-8"
    )
    done = cli("run", log)
    assert (done.exit_code, done.stderr.startswith(f"{log}:1: "), words in done.stderr) == (2, True, True)


@pytest.mark.parametrize("name", ["LOG_BYTES", "LOG_LINE_CHARACTERS"])
def test_a_log_has_limits_of_its_own(name, log, cli, monkeypatch):
    size = log.stat().st_size if name == "LOG_BYTES" else log.read_text(encoding="utf-8").index("\n") + 1
    monkeypatch.setattr(limits, name, size)
    assert cli("run", log).exit_code == 0
    monkeypatch.setattr(limits, name, size - 1)
    assert f"past the limit of {size - 1:,}" in cli("run", log).stderr


def test_flags_that_would_change_the_game_are_refused(log, cli):
    done = cli("run", log, "--seed", "0", "--set", "turns=1")
    assert (done.exit_code, "Leave out --seed and --set" in done.stderr) == (2, True)


def test_a_log_can_be_shown_to_one_side(cli, tmp_path):
    raid, log = CONFIGS / "raid_on_the_yards.toml", tmp_path / "raid.jsonl"
    cli("run", raid, "--log", log)
    seen = [cli("run", file, "--side", "Klingon", "--json") for file in (raid, log)]
    assert seen[0].stdout == seen[1].stdout
    assert seen[1].stderr.endswith("in every event.\n")


def test_a_campaigns_logs_play_again(cli, tmp_path):
    cli("campaign", "--battles", 2, "--seed", 1, "--logs", tmp_path)
    assert [cli("run", log).exit_code for log in tmp_path.glob("*.jsonl")] == [0, 0]


def test_an_order_cut_from_a_log_is_not_taken_for_a_pilots(cli, tmp_path):
    flight = des.chase(chaser_warp=8, target_warp=6, gap=60, turns=3).scenario
    des.save(evolve(flight, orders=[des.Order(ship="Target", turn=2, speed=31)]), tmp_path / "slow.toml")
    cli("run", tmp_path / "slow.toml", "--log", log := tmp_path / "slow.jsonl")
    head, *events = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    del head["scenario"]["order"]
    kept = [head, *(event for event in events if event["event"] != "speed_order")]
    log.write_text("\n".join(map(json.dumps, kept)), encoding="utf-8")
    assert cli("run", log).exit_code == 1


def test_pilots_that_pace_in_one_impulse_are_followed_in_the_order_of_the_log():
    flight = des.chase(chaser_warp=8, target_warp=6, gap=60).scenario
    names = ["Target", "Chaser"]
    events = [{"event": "pace", "turn": 1, "impulse": 0, "ship": name, "pace": [62]} for name in names]
    assert [order.ship for order in logged_orders(flight, events)] == names
