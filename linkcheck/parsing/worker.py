"""A worker process: it reads batches of tasks from a socket, and writes their outcomes back.

It ends when the socket closes, so it cannot outlive the run however the run ends.
"""

import gc
import os
import pickle
import socket
import struct
from typing import Any, BinaryIO, NoReturn, cast

from linkcheck.model.errors import UsageError
from linkcheck.parsing.reader import Reader

LENGTH = struct.Struct("!Q")


def serve(descriptor: int, reader: Reader | None = None) -> NoReturn:
    """A worker that was not forked has no `reader`, and is first sent the options for one."""
    try:
        gc.freeze()
        gc.set_threshold(50_000)
        stream = cast(BinaryIO, socket.socket(fileno=descriptor).makefile("rwb"))
        reader = reader or Reader(_receive(stream))
        _send(stream, None)
        while True:
            tasks = _receive(stream)
            try:
                _send(stream, [reader.read(task) for task in tasks])
            except UsageError as error:
                _send(stream, error)
            except Exception as error:
                _send(stream, RuntimeError(f"in a worker process: {error!r}"))
    finally:
        os._exit(0)  # A forked worker must never return to its parent's code.


def _receive(stream: BinaryIO) -> Any:
    (size,) = LENGTH.unpack(stream.read(LENGTH.size))
    return pickle.loads(stream.read(size))


def _send(stream: BinaryIO, value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    stream.writelines((LENGTH.pack(len(message)), message))
    stream.flush()
