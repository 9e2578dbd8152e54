"""Reading stdin, or another pipe, that is named as a target."""

import io
import os
import select
from collections.abc import Iterable

from linkcheck.model.errors import UsageError
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.paths import STDIN, is_glob, join
from linkcheck.model.stopping import Stopper

_STDIN = 0


def real_path(target: str) -> str:
    """Make a target absolute. A file keeps its own name, so a symbolic link is still known for one."""
    if os.path.isdir(target):
        return os.path.realpath(target)
    return join(os.path.realpath(os.path.dirname(target)), os.path.basename(target))


def read_pipes(targets: Iterable[str], stopper: Stopper) -> dict[str, bytes]:
    """Return what each pipe among the targets holds, by its path. It can be read only once."""
    pipes = (
        each for each in targets if each == STDIN or not (os.path.isfile(each) or os.path.isdir(each) or is_glob(each))
    )
    return {real_path(each): _drain(each, stopper) for each in dict.fromkeys(pipes)}


def _drain(target: str, stopper: Stopper) -> bytes:
    body = bytearray()
    try:
        with io.FileIO(os.dup(_STDIN) if target == STDIN else os.open(target, os.O_RDONLY | os.O_NONBLOCK)) as pipe:
            while len(body) <= MAX_PAGE_BYTES and not stopper.stop:
                if select.select([pipe], [], [], 0.2)[0]:
                    if not (chunk := pipe.read(2**16)):
                        break
                    body += chunk
    except OSError as error:
        raise UsageError(f"cannot read {target}: {error.strerror}.") from None
    return bytes(body)
