import os
import subprocess
import sys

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
