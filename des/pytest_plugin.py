"""Lets `pytest -p des.pytest_plugin` load the plugin, which is `pytest_warpchase`."""

from importlib import import_module

import pytest


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    plugin = import_module("pytest_warpchase")
    if not pluginmanager.is_registered(plugin):
        # Or pytest would go on to load it a second time, from the entry point.
        pluginmanager.set_blocked("warpchase")
        pluginmanager.register(plugin, "warpchase-by-module")
