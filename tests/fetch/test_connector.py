"""A server cannot fill the memory with answers that nobody asked for."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from linkcheck import Settings
from linkcheck.fetch.access import Access
from linkcheck.fetch.transport import Answer, BodyLimit, Transport
from linkcheck.model.limits import MAX_INTERIM_ANSWERS
from linkcheck.model.outcomes import Job, Want

EARLY = b"HTTP/1.1 103 Early Hints\r\n\r\n"
FINAL = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


@asynccontextmanager
async def answering_with(sent):
    """Yield a function that makes a request."""

    async def serve(reader, writer):
        while line := await reader.readline():
            if line == b"\r\n":
                writer.write(sent)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        transport = Transport(Settings(), Access(Settings(), [url]))
        try:
            yield lambda: transport.request(Job(url, Want.STATUS, own=True), lambda head: BodyLimit(100))
        finally:
            await transport.aclose()


@pytest.mark.parametrize("sent", [EARLY * MAX_INTERIM_ANSWERS + FINAL, FINAL + EARLY * 100], ids=["before", "after"])
async def test_each_request_on_a_connection_gets_its_answer_among_interim_ones(sent):
    async with answering_with(sent) as get:
        assert [type(await get()) for _ in range(3)] == [Answer] * 3


async def test_too_many_interim_answers_fail_the_request():
    async with answering_with(EARLY * (MAX_INTERIM_ANSWERS + 1) + FINAL) as get:
        assert (await get()).reason == "connection"
