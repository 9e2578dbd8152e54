"""Finding the runner from inside the Action's container, where "localhost" is the container itself."""

import socket
import sys
from pathlib import Path

_ROUTES = Path("/proc/net/route")


def default_gateway() -> str | None:
    return gateway_in(_ROUTES.read_text()) if _ROUTES.exists() else None


def gateway_in(routes: str) -> str | None:
    for _, destination, gateway, *_ in map(str.split, routes.splitlines()[1:]):
        if int(destination, 16) == 0 and int(gateway, 16):
            return socket.inet_ntoa(int(gateway, 16).to_bytes(4, sys.byteorder))
    return None
