import pytest

from tests.server.served import PATROL, in_process, write


@pytest.fixture(autouse=True, scope="module")
def _links_of_their_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def seats(tmp_path):
    """The game master, the Patrol and the Smugglers."""
    with in_process(write(tmp_path, PATROL)) as seats:
        yield seats.values()
