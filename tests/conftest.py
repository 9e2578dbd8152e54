import logging
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from linkcheck.cli.main import main
from tests.loopback import Server

pytest.register_assert_rewrite("tests.generators.sites")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Workspace:
    """The working directory."""

    def write(self, files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return Path(name).read_bytes().decode()

    def git(self, *arguments, stdin=None):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"]
        done = subprocess.run(["git", *identity, *arguments], input=stdin, capture_output=True, check=True)
        return done.stdout.decode().strip()

    def commit(self, files):
        self.write(files)
        self.git("init")
        self.git("add", "--all")
        self.git("commit", "--message=change")
        return self.git("rev-parse", "HEAD")


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    (tmp_path / "workspace").mkdir()
    monkeypatch.chdir(tmp_path / "workspace")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in [each for each in os.environ if each.lower().endswith("_proxy") or each.startswith(("GITHUB_", "GH_"))]:
        monkeypatch.delenv(name)
    return Workspace()


@pytest.fixture(autouse=True)
def brief_back_off(monkeypatch):
    monkeypatch.setattr("linkcheck.crawl.retries._FIRST_WAIT", 0.01)


@pytest.fixture(autouse=True)
def fresh_log():
    """The command sets up its log for the life of the process, on a stream that ends with the test."""
    yield
    log = logging.getLogger("linkcheck")
    log.handlers.clear()
    log.setLevel(logging.NOTSET)


@pytest.fixture
def serve():
    servers = []
    yield lambda tls=None: servers.append(Server(tls)) or servers[-1]
    for server in servers:
        server.close()


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def other(serve):
    """Another host, as far as linkcheck can tell: its port differs."""
    return serve()


@pytest.fixture
def cli(capfdbinary):
    def run(*arguments):
        code = main(list(arguments))
        out, err = capfdbinary.readouterr()
        return SimpleNamespace(code=code, raw=out, out=out.decode(errors="replace"), err=err.decode())

    return run
