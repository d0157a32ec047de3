import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from des.cli.main import des as des_command

# `--hypothesis-profile thorough` hunts for new cases; the default is seeded and quick.
settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000)
settings.load_profile("quick")


@pytest.fixture
def cli():
    """Run `des` in this process. A traceback fails the test."""

    def run(*args, input=None):
        return CliRunner().invoke(
            des_command, [str(arg) for arg in args], input=input, catch_exceptions=False
        )

    return run
