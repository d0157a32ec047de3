"""A mark for the tests that Windows cannot run."""

import os

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals, links or modes as on POSIX")
