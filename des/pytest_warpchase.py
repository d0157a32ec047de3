"""The pytest plugin: scenario files are tests, when `--warpchase` or `warpchase_paths` asks for it.

pytest loads this in every project that has warpchase installed, whatever its version of pytest, and even if
it has a `des` of its own. So this file is installed as the top-level module `pytest_warpchase`, and until it
is asked it only declares its two options.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "Check every scenario file under the test paths, as `des check` does."
    parser.getgroup("warpchase").addoption("--warpchase", action="store_true", help=about)
    about = "Folders whose scenario files are always checked. List them in testpaths too."
    # pytest 6 has no type "paths".
    parser.addini("warpchase_paths", about, type="args")


def pytest_configure(config: pytest.Config) -> None:
    names = config.getini("warpchase_paths")
    if not (names or config.getoption("warpchase")):
        return
    if int(pytest.__version__.partition(".")[0]) < 7:
        raise pytest.UsageError("warpchase needs pytest 7 or later. Upgrade pytest, or run `des check`.")
    import des

    if not hasattr(des, "ScenarioError"):
        raise pytest.UsageError(f"{des.__file__} hides warpchase's own `des`. Rename it, or run `des check`.")
    base = config.inipath.parent if config.inipath else config.invocation_params.dir
    folders = [base / name for name in names]
    for folder in folders:
        if not folder.exists():
            raise pytest.UsageError(f"warpchase_paths: there is no {folder}. Check the name.")
    config.pluginmanager.register(ScenarioFinder([folder.resolve() for folder in folders]))


class ScenarioFinder:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        from des.analysis.checks.folders import is_candidate, is_data

        listed = any(map(file_path.resolve().is_relative_to, self._folders))
        if not (listed or parent.config.getoption("warpchase")):
            return None
        if is_candidate(file_path) and (parent.session.isinitpath(file_path) or not is_data(file_path)):
            return ScenarioFile.from_parent(parent, path=file_path)
        return None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioCheck.from_parent(self, name="check")


class ScenarioCheck(pytest.Item):
    def runtest(self) -> None:
        from des.analysis.checks.check import check_file
        from des.reports.check import findings
        from des.reports.text import printable

        verdict = check_file(self.path)
        if verdict.status != "passed":
            pytest.fail("\n".join(map(printable, findings(verdict))), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, f"des check {self.path.name}"
