"""A worker process: it reads batches of tasks from stdin and writes their outcomes to stdout.

It ends when stdin does, so it cannot outlive the run however the run ends.
"""

import gc
import os
import pickle
import struct
import sys
from typing import Any, BinaryIO

from linkcheck.read.reader import Reader

LENGTH = struct.Struct("!Q")


def serve() -> None:
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        reader = Reader(_receive(sys.stdin.buffer))
        _send(None)
        while True:
            tasks = _receive(sys.stdin.buffer)
            try:
                _send([reader.read(task) for task in tasks])
            except Exception as error:
                _send(RuntimeError(f"in a worker process: {error!r}"))
    except (EOFError, BrokenPipeError):
        os._exit(0)


def _receive(stream: BinaryIO) -> Any:
    header = stream.read(LENGTH.size)
    if len(header) < LENGTH.size or len(message := stream.read(size := LENGTH.unpack(header)[0])) < size:
        raise EOFError
    return pickle.loads(message)


def _send(value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.writelines((LENGTH.pack(len(message)), message))
    sys.stdout.buffer.flush()
