"""Looking up names with the system's resolver, and refusing those that lead to private addresses."""

import asyncio
import socket
import threading
from concurrent.futures import Future

from aiohttp.abc import AbstractResolver, ResolveResult

from linkcheck.fetch.access import is_private


class PrivateAddressError(OSError):
    """The name leads to an address that this run may not request."""


class SystemResolver(AbstractResolver):
    """The check is made on the very addresses that are then connected to, so DNS cannot change its mind."""

    def __init__(self, *, public_only: bool) -> None:
        self._public_only = public_only

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        addresses = await look_up(host)
        if self._public_only and any(is_private(address) for _, address in addresses):
            raise PrivateAddressError(host)
        flags = socket.AI_NUMERICHOST | socket.AI_NUMERICSERV
        return [
            ResolveResult(hostname=host, host=address, port=port, family=its_family, proto=0, flags=flags)
            for its_family, address in addresses
        ]

    async def close(self) -> None:
        """There is nothing to release."""


async def look_up(host: str) -> list[tuple[int, str]]:
    """Return each address of a name, with its family."""
    # The loop's own pool has a few threads, which slow names would fill, and it is waited for at exit.
    found: Future[list[tuple[int, str]]] = Future()

    def ask() -> None:
        if not found.set_running_or_notify_cancel():
            return
        try:
            answers = socket.getaddrinfo(host.encode(), None, type=socket.SOCK_STREAM)
            found.set_result([(family, str(address[0])) for family, _, _, _, address in answers])
        except OSError as error:
            found.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return await asyncio.wrap_future(found)
