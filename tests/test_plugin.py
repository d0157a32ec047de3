import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.files.samples import CRUISE, saved

pytestmark = pytest.mark.slow

GOOD = f"{CRUISE}[expect]\nturn = 2\n"


@pytest.fixture
def project(tmp_path):
    saved(tmp_path, GOOD, "games/good.toml")
    saved(tmp_path, GOOD.replace("turn = 2", "turn = 3"), "games/wrong.toml")
    saved(tmp_path, '[[class]]\nname = "sloop"', "games/classes.toml")
    saved(tmp_path, "[[ship", "other/broken.toml")
    return tmp_path


def run_pytest(folder, *args, **env):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *args]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", env=os.environ | env)


def test_unless_asked_it_collects_nothing_and_imports_nothing(project):
    test = """
import sys

def test_modules():
    assert {"pytest_warpchase", "des", "simpy"} & set(sys.modules) == {"pytest_warpchase"}
"""
    saved(project, test, "test_modules.py")
    assert run_pytest(project).stdout.splitlines()[-1].startswith("1 passed in")


def test_the_flag_collects_every_scenario(project):
    done = run_pytest(project, "--warpchase")
    assert done.stdout.splitlines()[-1].startswith("2 failed, 1 passed in")
    assert "wrong.toml:8: expect.turn: expected 3, found 2." in done.stdout
    assert "broken.toml:1: not valid TOML" in done.stdout


def test_the_ini_option_collects_only_its_folders(project):
    saved(project, "[pytest]\nwarpchase_paths = games", "pytest.ini")
    assert run_pytest(project).stdout.splitlines()[-1].startswith("1 failed, 1 passed in")


def test_a_misspelt_folder_is_an_error(project):
    done = run_pytest(project, "-o", "warpchase_paths=gmaes")
    assert (done.returncode, "warpchase_paths: there is no" in done.stderr) == (4, True)


def test_folders_are_found_from_the_settings_file(project):
    saved(project, '[tool.pytest.ini_options]\nwarpchase_paths = ["games"]', "pyproject.toml")
    assert run_pytest(project / "games").stdout.splitlines()[-1].startswith("1 failed, 1 passed in")


def test_a_project_keeps_its_own_module_called_des(project):
    saved(project, "KEY_BITS = 56", "des.py")
    saved(project, "import des\ndef test_key(): assert des.KEY_BITS == 56", "test_cipher.py")
    assert run_pytest(project).stdout.splitlines()[-1].startswith("1 passed in")
    asked = run_pytest(project, "--warpchase")
    assert (asked.returncode, "des.py hides warpchase's own `des`" in asked.stderr) == (4, True)


def test_it_checks_the_files_that_des_check_does(project, cli):
    saved(project, "[pytest]\ntestpaths = tests\nwarpchase_paths = games empty", "pytest.ini")
    saved(project, "def test_own(): assert True", "tests/test_own.py")
    saved(project, GOOD.replace("turn = 2", "turn = 4"), "games/build/deep.toml")
    saved(project, "[[ship", "games/.hidden/broken.toml")
    (project / "empty").mkdir()
    (project / "games/lost.toml").symlink_to("nowhere.toml")
    (project / "games/shelf").symlink_to("nowhere")
    told = json.loads(cli("check", project / "games", project / "empty", "--json").stdout)["files"]
    checked = {Path(each["file"]): each["status"] == "passed" for each in told if each["status"] != "skipped"}
    outcomes = re.findall(r"^(PASSED|FAILED) (\S+)::check", run_pytest(project, "-rA").stdout, re.MULTILINE)
    assert {project / name: outcome == "PASSED" for outcome, name in outcomes} == checked
    assert sorted(checked.values()) == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ("tests", "1 passed"),
        ("games/good.toml", "1 passed"),
        ("games/wrong.toml::check games/good.toml", "1 failed, 1 passed"),
        ("games games/good.toml", "1 failed, 1 passed"),
        ("--ignore games/wrong.toml", "2 passed"),
        ("-k good", "1 passed, 2 deselected"),
        ("--warpchase tests other", "1 failed, 1 passed"),
        ("--warpchase tests", "1 failed, 1 passed"),
    ],
)
def test_a_run_of_some_tests_checks_only_the_scenarios_among_them(project, args, told):
    saved(project, "[pytest]\nwarpchase_paths = games", "pytest.ini")
    saved(project, "def test_own(): assert True", "tests/test_own.py")
    assert run_pytest(project, *args.split()).stdout.splitlines()[-1].startswith(f"{told} in")
