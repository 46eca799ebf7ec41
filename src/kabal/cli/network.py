"""Finds a port to listen on, and the address that a phone can reach."""

import socket

DEFAULT_PORT = 8752
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"  # noqa: S104 - only with --lan

_NEARBY_PORTS = 20
_ANY_FREE_PORT = 0


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port that is asked for or, if none is, on a free one near the default."""
    listener = _bound(host, port)
    # Without this, asyncio's own loop lets each answer wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _bound(host: str, port: int | None) -> socket.socket:
    if port is not None:
        return socket.create_server((host, port))
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _NEARBY_PORTS):
        try:
            return socket.create_server((host, candidate))
        except OSError:
            continue
    return socket.create_server((host, _ANY_FREE_PORT))


def lan_address() -> str | None:
    """Return this machine's address on the local network, if it is on one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing: it only picks the outgoing interface.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])
