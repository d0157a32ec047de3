"""The package works when it is installed away from the checkout."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def a_wheel(folder):
    # With no option, `build` makes the wheel from an sdist, which tests both.
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT, cwd=folder)
    [wheel] = (folder / "dist").glob("*.whl")
    return wheel


def a_git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [a_wheel, a_git_url])
def test_an_installed_package_plays_and_checks(source, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--quiet", source(tmp_path), cwd=tmp_path)
    games = tmp_path / "games"
    games.mkdir()

    def des(*args):
        return run(scripts / "des", *args, cwd=games)

    chase = des("chase", "--chaser-warp", "8", "--target-warp", "6", "--gap", "60", "--json")
    assert json.loads(chase)["outcome"] == "caught"
    names = [example["name"] for example in json.loads(des("examples", "--json"))["examples"]]
    assert {"border_run", "battle_standard", "raid_on_the_yards"} <= set(names)
    for name in names:
        des("examples", name)
    classed = '[[ship]]\nname = "A"\nclass = "tug"\n[expect]\nships.A.allocated_speed = 24\n'
    (games / "classed.toml").write_text(classed)
    assert des("check", ".").splitlines()[-1] == f"{len(names) + 1} passed."
    des("run", "border_run.toml", "--html", "replay.html")
    assert "Hound" in (games / "replay.html").read_text(encoding="utf-8")
