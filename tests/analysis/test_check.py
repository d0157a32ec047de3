import shutil
from xml.etree import ElementTree

import pytest

from tests.files.samples import CONFIGS, CRUISE, SNAP, saved
from tests.platforms import posix

GOOD = f"{CRUISE}\n[expect]\nships.Hound.moved = 40\n"
WRONG = GOOD.replace("40", "41")
BROKEN = GOOD.replace("speed = 20", "sped = 20")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_difference_names_the_file_the_line_the_key_and_both_values(cli, tmp_path):
    saved(tmp_path, GOOD, "a.toml")
    saved(tmp_path, WRONG, "deep/b.TOML")
    done = cli("check", ".", "a.toml")
    assert done.exit_code == 1
    assert done.output.splitlines() == [
        "ok      a.toml (result)",
        "FAILED  deep/b.TOML",
        "        deep/b.TOML:9: expect.ships.Hound.moved: expected 41, found 40.",
        "1 passed, 1 failed.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CRUISE, "there is nothing to compare"),
        (f"{CRUISE}[expect]", "game.toml:7: expect: the table is empty"),
        (
            GOOD.replace("moved", "mooved"),
            'game.toml:9: expect.ships.Hound.mooved: ships.Hound has no "mooved". Did',
        ),
        (f"{SNAP}[expect]\nturn = 2", "random dice and has no seed"),
        ('kind = "battle"\n[expect]\nturn = 2', "random dice and has no seed"),
        (f"dice = [1]\n{SNAP}[expect]\nturn = 2", "random dice and has no seed"),
        (f"{SNAP}[expect]\nturn = 2\nodds.ended = 1", "random dice and has no seed"),
        (f"{CRUISE}[expect]\nseed = 0", "expected 0, found null"),
    ],
)
def test_a_check_cannot_pass_by_accident(text, words, cli, tmp_path):
    done = cli("check", saved(tmp_path, text))
    assert done.exit_code == 1
    assert words in done.output


@pytest.mark.parametrize(
    "text",
    [
        f"seed = 1\n{SNAP}[expect]\nturn = 2",
        f"dice = [1, 1]\n{SNAP}[expect]\nrolls = [1, 1]",
        f"{SNAP}[expect]\nodds.ended = 1",
    ],
)
def test_a_seed_or_enough_dice_or_only_odds_will_do(text, cli, tmp_path):
    assert cli("check", saved(tmp_path, text)).exit_code == 0


def test_a_path_with_no_scenario_is_an_error_even_beside_one_that_passes(cli, tmp_path):
    saved(tmp_path, GOOD)
    saved(tmp_path, "[tool.x]", "empty/pyproject.toml")
    for path, words in (("empty", "there are no scenarios here"), ("missing", "there is no such file")):
        done = cli("check", "game.toml", path)
        assert (done.exit_code, words in done.output) == (2, True)
    assert cli("check").exit_code == 2


@pytest.mark.parametrize(
    "bad",
    [
        BROKEN,
        "[[ship",
        "",
        'title = "Cut short"',
        "[[shpi]]\n[expcet]",
        b"\xff\xff\xff",
        "[expect]\nturn = 1",
    ],
)
def test_a_broken_scenario_is_bad_input_and_stops_no_other(bad, cli, tmp_path):
    saved(tmp_path, bad, "a.toml")
    saved(tmp_path, GOOD, "b.toml")
    saved(tmp_path, WRONG, "c.toml")
    done = cli("check", ".")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (2, "1 passed, 1 failed, 1 error.")


def test_a_fault_of_ours_in_one_file_stops_no_other(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("des.analysis.checks.check.odds_differences", lambda *_: 1 // 0)
    saved(tmp_path, f"{GOOD}odds.ended = 1", "a.toml")
    saved(tmp_path, GOOD, "b.toml")
    done = cli("check", ".")
    assert (done.exit_code, done.output.splitlines()[-1]) == (2, "1 passed, 1 error.")
    assert "ZeroDivisionError" in done.output


def test_data_beside_scenarios_is_left_alone(cli, tmp_path):
    game = saved(tmp_path, GOOD)
    for data in ("classes.toml", "fleets.toml"):
        shutil.copy(CONFIGS.parent / "des" / "data" / data, tmp_path)
    saved(tmp_path, cli("run", game, "--json", "--log", "game.jsonl").stdout, "result.json")
    saved(tmp_path, cli("odds", game, "--json").stdout, "odds.json")
    saved(tmp_path, cli("schema").stdout, "schema.json")
    assert cli("campaign", "--battles", 1, "--seed", 1, "--save", "war.json").exit_code == 0
    saved(tmp_path, "[1, 2]", "list.json")
    saved(tmp_path, "[project]", "pyproject.toml")
    for hidden in (".git/a.toml", ".a.toml", "env/a.toml", "env/pyvenv.cfg"):
        saved(tmp_path, BROKEN, hidden)
    done = cli("check", ".")
    assert (done.exit_code, done.output.splitlines()[-1]) == (0, "1 passed, 8 skipped.")
    assert "skipped classes.toml (not a scenario)" in done.output
    assert cli("check", ".", "classes.toml").exit_code == 2
    assert "this is a log, not a scenario" in cli("check", "game.jsonl").output


@posix
def test_a_link_back_to_the_folder_is_not_followed(cli, tmp_path):
    saved(tmp_path, GOOD)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert cli("check", ".").output.splitlines()[-1] == "1 passed."


@posix
def test_a_link_that_leads_nowhere_is_not_passed_over(cli, tmp_path):
    saved(tmp_path, GOOD)
    (tmp_path / "lost.toml").symlink_to("nowhere")
    assert "lost.toml: there is no such file" in cli("check", ".").output


@pytest.fixture
def _mixed(tmp_path):
    saved(tmp_path, GOOD, "hound.toml")
    saved(tmp_path, GOOD.replace("Hound", "Hare"), "hare.toml")
    shutil.copy(CONFIGS / "battle_mantis_and_gb.toml", tmp_path / "battle.toml")


@pytest.mark.usefixtures("_mixed")
def test_a_setting_is_skipped_where_it_does_not_apply(cli):
    done = cli("check", ".", "--set", "ship.Hound.speed=10", "--set", "rules.recovery=8")
    assert done.exit_code == 1
    assert done.output.splitlines() == [
        "ok      battle.toml (result)",
        '        skipped --set ship.Hound.speed=10: ship has no entry "Hound".',
        '        skipped --set rules.recovery=8: the scenario has no "rules".',
        "ok      hare.toml (result)",
        '        skipped --set ship.Hound.speed=10: ship has no entry "Hound".',
        "FAILED  hound.toml",
        "        hound.toml:9: expect.ships.Hound.moved: expected 40, found 20.",
        "2 passed, 1 failed.",
    ]


@pytest.mark.usefixtures("_mixed")
@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("ship.Hund.speed=1", 'this applies to no file: ship has no entry "Hund". Did you mean "Hound"?'),
        ("rules.recovry=1", 'this applies to no file: unknown key. Did you mean "recovery"?'),
        ("catch.within=1", "this applies to no file"),
        ("rules.recovery=soon", '"soon" is not a whole number'),
    ],
)
def test_a_setting_that_applies_nowhere_is_an_error(edit, words, cli):
    done = cli("check", ".", "--set", edit)
    assert (done.exit_code, words in done.output) == (2, True)


def test_junit_has_a_case_for_each_scenario(cli, tmp_path):
    for name, text in (("a.toml", GOOD), ("b.toml", WRONG), ("c.toml", BROKEN), ("pyproject.toml", "")):
        saved(tmp_path, text, name)
    assert cli("check", ".", "--junit", "report.xml").exit_code == 2
    [suite] = ElementTree.parse("report.xml").getroot()
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    cases = {case.get("name"): [child.tag for child in case] for case in suite}
    assert cases == {"a.toml": [], "b.toml": ["failure"], "c.toml": ["error"]}
    assert "expected 41, found 40" in suite[1][0].get("message")


def test_junit_does_not_write_over_a_scenario(cli, tmp_path):
    game = saved(tmp_path, GOOD)
    assert cli("check", ".", "--junit", game).exit_code == 2
    assert game.read_text(encoding="utf-8") == GOOD
