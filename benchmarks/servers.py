"""The benchmark's servers, all on loopback. Run as a script, this is the one that answers slowly."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

LATENCY = 0.05
_PORT = 8400
_SCHEDULER_PORT = 8786


@contextmanager
def nginx(site: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        config = Path(scratch, "nginx.conf")
        config.write_text(
            f"daemon off; master_process off; pid {scratch}/pid; events {{}} http {{ "
            + "".join(f"{kind}_temp_path {scratch}; " for kind in kinds)
            + "include /etc/nginx/mime.types; access_log off; sendfile on; "
            + f"server {{ listen 127.0.0.1:{_PORT}; root {site}; }} }}"
        )
        with _running(["/usr/sbin/nginx", "-e", os.devnull, "-c", config], _PORT):
            yield f"http://127.0.0.1:{_PORT}/"


@contextmanager
def slow_server(site: Path, latency: float = LATENCY) -> Iterator[str]:
    with _running([sys.executable, __file__, site, str(latency)], _PORT):
        yield f"http://127.0.0.1:{_PORT}/"


@contextmanager
def dask_cluster() -> Iterator[str]:
    dask, address = Path(sys.executable).with_name("dask"), f"tcp://127.0.0.1:{_SCHEDULER_PORT}"
    common = ["--host", "127.0.0.1", "--no-dashboard"]
    with ExitStack() as processes:
        scheduler = [dask, "scheduler", *common, "--dashboard-address", "127.0.0.1:0"]
        processes.enter_context(_running(scheduler, _SCHEDULER_PORT))
        for port in (_SCHEDULER_PORT + 10, _SCHEDULER_PORT + 11):
            worker = [dask, "worker", address, *common, "--no-nanny", "--nthreads", "16", "--worker-port", str(port)]
            processes.enter_context(_running(worker, port))
        yield address


@contextmanager
def _running(command: list[str | Path], port: int) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            else:
                raise SystemExit(f"{command[0]} did not start")
            yield
        finally:
            process.kill()


class _SlowConnection(asyncio.Protocol):
    """So bare that it takes little of the CPU time that is being measured."""

    def __init__(self, replies: dict[bytes, bytes], latency: float) -> None:
        self._replies, self._latency, self._received = replies, latency, b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._received += data
        if self._received.endswith(b"\r\n\r\n"):
            path, self._received = self._received.split(b" ")[1], b""
            reply = self._replies.get(path, b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            asyncio.get_running_loop().call_later(self._latency, self._transport.write, reply)


def _replies_for(site: Path) -> dict[bytes, bytes]:
    types = {".html": b"text/html", ".css": b"text/css", ".svg": b"image/svg+xml"}
    replies = {}
    for file in site.rglob("*.*"):
        body = file.read_bytes()
        head = b"HTTP/1.1 200 OK\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n" % (types[file.suffix], len(body))
        replies[b"/" + bytes(file.relative_to(site))] = head + body
    return replies | {b"/": replies[b"/index.html"]}


async def _serve_slowly(replies: dict[bytes, bytes], latency: float) -> None:
    await asyncio.get_running_loop().create_server(lambda: _SlowConnection(replies, latency), "127.0.0.1", _PORT)
    await asyncio.sleep(3600)


if __name__ == "__main__":
    import uvloop

    uvloop.run(_serve_slowly(_replies_for(Path(sys.argv[1])), float(sys.argv[2])))
