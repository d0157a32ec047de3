"""The pytest plugin: scenario files are tests, when `--warpchase` or `warpchase_paths` asks for it.

pytest loads this in every project that has warpchase installed, whatever its version of pytest, and even if
it has a `des` of its own. So this file is installed as the top-level module `pytest_warpchase`, and until it
is asked it only declares its two options.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "Check every scenario file under the test paths, as `des check` does."
    parser.getgroup("warpchase").addoption("--warpchase", action="store_true", help=about)
    about = "Folders whose scenario files are checked, as `des check` does."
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
    folders = [Path(os.path.normpath(base / name)) for name in names]
    for folder in folders:
        if not folder.exists():
            raise pytest.UsageError(f"warpchase_paths: there is no {folder}. Check the name.")
    config.pluginmanager.register(ScenarioFinder(config, folders))


class ScenarioFinder:
    """It walks folders as `des check` does, since pytest's own walk leaves out `build` and broken links."""

    def __init__(self, config: pytest.Config, folders: list[Path]) -> None:
        self._config, self._folders = config, folders

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        from des.analysis.checks.folders import is_candidate

        is_wanted = self._config.getoption("warpchase") or _is_under(file_path, self._folders)
        if is_wanted and parent.session.isinitpath(file_path) and is_candidate(file_path):
            return ScenarioFile.from_parent(parent, path=file_path)
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        named = {item.path for item in items if isinstance(item, ScenarioCheck)}
        ignored = list(map(self._absolute, self._config.getoption("ignore") or ()))
        for path in self._paths_to_check(bool(named)):
            if path not in named and not _is_under(path, ignored):
                name = Path(os.path.relpath(path, self._config.rootpath)).as_posix()
                items.extend(session.genitems(ScenarioFile.from_parent(session, path=path, nodeid=name)))

    def _paths_to_check(self, has_named_files: bool) -> list[Path]:
        """Each scenario, and each folder that should have had one."""
        from des.analysis.checks.folders import listed_files

        config, listed = self._config, self._folders
        asked = [path for path in map(self._absolute, config.args) if path.is_dir()]
        if config.getoption("file_or_dir") or config.invocation_params.dir != config.rootpath:
            # The run is of a part of the project.
            listed = [folder for folder in listed if _is_under(folder, asked)]
        others = [path for path in asked if config.getoption("warpchase") or _is_under(path, self._folders)]
        found = list(listed_files([*listed, *others]))
        # Test paths need not each have scenarios, so long as there are some.
        has_any = has_named_files or any(kind == "scenario" for _, kind in found)
        return [
            *dict.fromkeys(
                path
                for path, kind in found
                if kind == "scenario" or (kind == "empty" and (path in listed or not has_any))
            )
        ]

    def _absolute(self, name: str) -> Path:
        return Path(os.path.normpath(self._config.invocation_params.dir / name))


def _is_under(path: Path, folders: list[Path]) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioCheck.from_parent(self, name="check")


class ScenarioCheck(pytest.Item):
    def runtest(self) -> None:
        from des.analysis.checks.check import check_paths
        from des.core.words import printable
        from des.reports.check import findings

        # A folder is here only if it has no scenarios, and the last verdict says so.
        *_, verdict = check_paths([self.path])
        if verdict.status != "passed":
            pytest.fail("\n".join(map(printable, findings(verdict))), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, f"des check {self.path.name}"
