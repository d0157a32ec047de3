"""The package works when it is installed away from the checkout."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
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


def a_clone(folder):
    run("git", "clone", "--quiet", a_git_url(folder).removeprefix("git+"), "clone", cwd=folder)
    return folder / "clone"


def installed(folder, *requirements):
    """The folder of programs in a new environment that has these."""
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--quiet", *requirements, cwd=folder)
    return scripts


def first_session_of_the_readme():
    """Each command of its first `console` block, with a pattern of what it prints. `...` is any text."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    block = re.search(r"^```console\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)[1]
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        yield shlex.split(command), ".*".join(re.escape(part.strip()) for part in shown.split("..."))


@pytest.mark.parametrize("source", [a_clone, a_wheel, a_git_url])
def test_an_installed_package_does_as_the_readme_says_and_plays_every_example(source, tmp_path):
    scripts = installed(tmp_path, source(tmp_path))
    session = list(first_session_of_the_readme())
    assert session
    for (program, *args), shown in session:
        assert re.fullmatch(shown, run(scripts / program, *args, cwd=tmp_path).strip(), re.DOTALL)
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
    (games / "classed.toml").write_text(classed, encoding="utf-8")
    assert des("check", ".").splitlines()[-1] == f"{len(names) + 1} passed."
    des("run", "border_run.toml", "--html", "replay.html")
    assert "Hound" in (games / "replay.html").read_text(encoding="utf-8")
    sampled = ("odds", "battle_standard.toml", "--trials", "8", "--seed", "1")
    assert des(*sampled, "--jobs", "2") == des(*sampled)


def test_the_plugin_leaves_pytest_6_alone(tmp_path):
    scripts = installed(tmp_path, a_wheel(tmp_path), "pytest==6.2.5")
    (project := tmp_path / "project").mkdir()
    (project / "test_it.py").write_bytes(
        b"def test_it(pytestconfig): assert not pytestconfig.option.warpchase"
    )
    # The server needs anyio, whose own plugin needs pytest 7.
    pytest_6 = scripts / "pytest", "-p", "no:anyio"
    assert run(*pytest_6, "-q", cwd=project).splitlines()[-1].startswith("1 passed")
    asked = subprocess.run([*pytest_6, "--warpchase"], cwd=project, capture_output=True)
    assert (asked.returncode, b"warpchase needs pytest 7 or later" in asked.stderr) == (4, True)
