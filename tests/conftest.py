import gc
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from des.cli.main import des as des_command

# Property tests try a few seeded examples. CI runs `--hypothesis-profile full`; thorough hunts for new ones.
_SEEDED = {
    "derandomize": True,
    "deadline": None,
    "database": None,
    "suppress_health_check": list(HealthCheck),
}
settings.register_profile("quick", max_examples=6, **_SEEDED)
settings.register_profile("full", max_examples=100, **_SEEDED)
settings.register_profile("thorough", settings.get_profile("full"), derandomize=False, max_examples=3000)
settings.load_profile("quick")


def pytest_sessionstart():
    # A shell's background job ignores Ctrl-C, and so would each `des` that a test starts and interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The collector would otherwise walk every collected test, again and again, as games are played.
    gc.freeze()


@pytest.fixture
def cli():
    """Run `des` in this process. A traceback fails the test."""

    def run(*args, input=None):
        return CliRunner().invoke(
            des_command, [str(arg) for arg in args], input=input, catch_exceptions=False
        )

    return run
