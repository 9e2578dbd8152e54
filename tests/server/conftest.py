from pathlib import Path

import pytest

from tests.helpers import COMMAND
from tests.server.client import Client


@pytest.fixture
def edit(workspace):
    """Commit the files, and start an editor on them."""
    clients = []

    def start(files, folder=".", **options):
        workspace.commit(files)
        clients.append(Client(COMMAND, Path(folder).absolute(), **options))
        return clients[-1]

    yield start
    for each in clients:
        each.close()
