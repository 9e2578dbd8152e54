"""Starting a worker process and talking to it.

multiprocessing would fork a process that has threads, or import the caller's main module again.
"""

import asyncio
import os
import pickle
import socket
import sys
from typing import Any

from linkcheck.parsing.forks import stop_process
from linkcheck.parsing.reader import Reader, ReadOptions
from linkcheck.parsing.worker import LENGTH, serve

# Isolated, and with our own path: the working directory may hold a stranger's modules.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from linkcheck.parsing.worker import serve; serve(0)"


class Worker:
    def __init__(self, reader: Reader, options: ReadOptions, *, fork: bool) -> None:
        self._socket, theirs = socket.socketpair()
        self._options = None if fork else options
        self._turn = asyncio.Lock()  # It is fair, so each answer goes to whoever asked first.
        self._writer: asyncio.StreamWriter | None = None
        with theirs:
            self._pid = _fork(theirs.fileno(), reader) if fork else _spawn(theirs.fileno())

    async def connect(self) -> None:
        self._answers, self._writer = await asyncio.open_connection(sock=self._socket, limit=2**20)
        await (self.ask(self._options) if self._options else self._answer())

    async def ask(self, question: object) -> Any:
        if self._writer is None or self._writer.is_closing():
            raise ChildProcessError("a worker process has died")
        message = pickle.dumps(question, pickle.HIGHEST_PROTOCOL)
        self._writer.write(LENGTH.pack(len(message)))
        self._writer.write(message)
        del message
        return await self._answer()

    def stop(self) -> None:
        (self._writer or self._socket).close()
        stop_process(self._pid)

    async def _answer(self) -> Any:
        async with self._turn:
            try:
                (size,) = LENGTH.unpack(await self._answers.readexactly(LENGTH.size))
                answer = pickle.loads(await self._answers.readexactly(size))
            except (asyncio.IncompleteReadError, ConnectionError):
                raise ChildProcessError("a worker process has died, perhaps for lack of memory") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


# Each worker has a process group of its own. Ctrl-C is for the coordinator, which still needs to finish its report.
def _fork(descriptor: int, reader: Reader) -> int:
    if pid := os.fork():
        return pid
    try:
        os.setpgid(0, 0)
        # The coordinator's connections must close when it closes them, and its output must end when it does.
        nowhere = os.open(os.devnull, os.O_RDWR)
        for each in set(map(int, os.listdir("/proc/self/fd"))) - {descriptor, nowhere}:
            os.dup2(nowhere, each, inheritable=False)
    finally:
        serve(descriptor, reader)


def _spawn(descriptor: int) -> int:
    command = [sys.executable, "-I", "-c", _PROGRAM, *sys.path]
    streams = [(os.POSIX_SPAWN_DUP2, descriptor, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    return os.posix_spawn(sys.executable, command, os.environ, file_actions=streams, setpgroup=0)
