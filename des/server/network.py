"""Where the server listens, and the names by which it may be reached."""

import socket
from ipaddress import ip_address
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]

from des.core.errors import InputError

LOOPBACK = "127.0.0.1"


class Listener(NamedTuple):
    socket: socket.socket
    is_on_lan: bool

    def origin(self, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.socket.getsockname()[1]}"

    def lan_origins(self) -> dict[str, str]:
        """Each way in from another device, with the name of its network adapter."""
        return {self.origin(address): adapter for address, adapter in self._lan_addresses().items()}

    def names(self) -> set[str]:
        """They are looked up each time, since a laptop may join another network as it serves."""
        name = socket.gethostname().lower()
        own = (name, f"{name}.local") if self.is_on_lan else ()
        return {LOOPBACK, "localhost", *own, *self._lan_addresses()}

    def _lan_addresses(self) -> dict[str, str]:
        found = {
            each.address: adapter
            for adapter, addresses in (psutil.net_if_addrs() if self.is_on_lan else {}).items()
            for each in addresses
            if each.family == socket.AF_INET and not ip_address(each.address).is_loopback
        }
        # Home routers give out these addresses, and a VPN seldom does.
        return dict(sorted(found.items(), key=lambda each: not each[0].startswith("192.168.")))


def listen(port: int, *, lan: bool) -> Listener:
    try:
        listening = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(
            f"--port: cannot listen on {port}: {cause}. Give another port, or 0 for any that is free."
        ) from None
    # Without this, a reply's body waits about 40 ms for its headers to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Listener(listening, lan)
