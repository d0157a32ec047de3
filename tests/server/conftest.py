from contextlib import ExitStack

import pytest

from des.server.network import Listener
from tests.reports.browser import chromium
from tests.server.served import PATROL, in_process, write

INSECURE = "table.test"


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


@pytest.fixture(scope="module")
def browser():
    # A browser trusts localhost, and so hides what a page on plain HTTP lacks. This name leads there too.
    with chromium(f"--host-resolver-rules=MAP {INSECURE} 127.0.0.1", "--no-proxy-server") as browser:
        yield browser


@pytest.fixture
def sit(browser, monkeypatch):
    """Opens a seat's page. That of a server in this process is on an insecure origin, as on a network."""
    from tests.server.players import LAPTOP, PATIENCE, PHONE, Player

    names, players = Listener.names, []
    monkeypatch.setattr(Listener, "names", lambda self: {*names(self), INSECURE})

    def sit(seat, *, phone=False, host=INSECURE):
        context = exits.enter_context(browser.new_context(**(PHONE if phone else LAPTOP)))
        context.set_default_timeout(PATIENCE)
        players.append(Player(context, seat.link.replace("127.0.0.1", host), is_phone=phone))
        return players[-1]

    with ExitStack() as exits:
        yield sit
    assert [trouble for player in players for trouble in player.troubles] == []
