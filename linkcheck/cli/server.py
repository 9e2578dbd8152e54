"""`linkcheck server`."""

import sys
from importlib.util import find_spec

from linkcheck.model.errors import UsageError


def server_command(targets: list[str], config: str | None) -> int:
    if targets:
        raise UsageError("'linkcheck server' takes no target. It checks the folder that the editor has open.")
    if find_spec("pygls") is None:
        raise UsageError("the language server needs pygls. In linkcheck's checkout, run: pip install '.[server]'")
    from linkcheck.server.protocol import serve

    with open(sys.stdout.fileno(), "wb", closefd=False) as stdout:  # The server closes what it writes to.
        return serve(config, sys.stdin.buffer, stdout)
