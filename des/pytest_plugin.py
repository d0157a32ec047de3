"""Collects scenario files as tests, when `--warpchase` or `warpchase_paths` asks for it.

pytest loads this in every project that has warpchase installed, so the rest is imported only when needed.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "Check every scenario file under the test paths, as `des check` does."
    parser.getgroup("warpchase").addoption("--warpchase", action="store_true", help=about)
    about = "Folders whose scenario files are always checked. List them in testpaths too."
    parser.addini("warpchase_paths", about, type="paths")


def pytest_configure(config: pytest.Config) -> None:
    for path in config.getini("warpchase_paths"):
        if not path.exists():
            raise pytest.UsageError(f"warpchase_paths: there is no {path}. Check the name.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    folders = parent.config.getini("warpchase_paths")
    listed = any(file_path.resolve().is_relative_to(folder.resolve()) for folder in folders)
    if not (listed or parent.config.getoption("warpchase")):
        return None
    from des.analysis.check_folders import is_candidate, is_data

    if is_candidate(file_path) and (parent.session.isinitpath(file_path) or not is_data(file_path)):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioCheck.from_parent(self, name="check")


class ScenarioCheck(pytest.Item):
    def runtest(self) -> None:
        from des.analysis.check import check_file
        from des.reports.check import findings
        from des.reports.text import printable

        verdict = check_file(self.path)
        if verdict.status != "passed":
            pytest.fail("\n".join(map(printable, findings(verdict))), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, f"des check {self.path.name}"
