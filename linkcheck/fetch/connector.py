"""Connections that hang up on a server which sends answers without end."""

from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler
from aiohttp.http import HttpProcessingError

from linkcheck.model.limits import MAX_INTERIM_ANSWERS


class Connector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # aiohttp has no public way to choose the protocol.
        self._factory = partial(_Connection, loop=self._loop)  # type: ignore[assignment]


class _Connection(ResponseHandler):
    """aiohttp queues every head that arrives, such as "103 Early Hints", even while no request waits for one."""

    _heads = 0

    def set_response_params(self, **options: Any) -> None:
        self._heads = 0  # A new request begins.
        super().set_response_params(**options)

    def feed_data(self, data: Any, size: int = 0) -> None:
        if self._heads <= MAX_INTERIM_ANSWERS:
            self._heads += 1
            super().feed_data(data, size)
        elif self.transport:
            self.set_exception(HttpProcessingError(message="too many answers to one request"))
            self.transport.abort()
