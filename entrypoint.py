"""The image's entry point. With arguments it is the command. Without any, in a workflow, it is the Action."""

import os
import sys
from pathlib import Path

# Python runs this in isolated mode, so that nothing is imported from the workspace. That also leaves
# this folder off the path.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from linkcheck.cli.main import exit_with, main
from linkcheck.fetch.gateway import default_gateway


def start() -> int:
    if len(sys.argv) == 1 and os.environ.get("GITHUB_ACTIONS") == "true":
        from linkcheck.github.action import run_action

        return run_action(os.environ, default_gateway())
    return main(sys.argv[1:], default_gateway())


if __name__ == "__main__":
    exit_with(start)
