import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "configs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(cli, monkeypatch):
    """Type these lines by hand, with `|` for each line break, and see that the command ends well."""

    def run(file, lines, *flags):
        with monkeypatch.context() as patch:
            patch.setattr("des.cli.terminal.is_a_person", lambda: True)
            done = cli("play", file, *flags, input="".join(f"{line}\n" for line in lines.split("|")))
        assert done.exit_code == 0, done.output
        return done

    return run
