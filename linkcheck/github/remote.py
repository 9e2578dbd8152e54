"""Fetching the commits that a runner's checkout lacks, without writing to the checkout.

They go to repositories in a temporary folder. While that exists, git reads it as an alternate of the checkout.
"""

import base64
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from linkcheck.files.git import Repository
from linkcheck.github.runner import Runner, is_cancelled
from linkcheck.model.stopping import Stopper
from linkcheck.options.secrets import Secrets

_ALTERNATES = "GIT_ALTERNATE_OBJECT_DIRECTORIES"
_DEPTHS = (100, 2000, 2**31 - 1)  # git takes the last for "all".
_TIMEOUT = 180
_TRIES = 3
_PAUSE = 1.0


class FetchError(Exception):
    """git could not fetch. The message says why."""


class Remote:
    """The repository on the workflow's server."""

    def __init__(self, runner: Runner, checkout: Repository, folder: str, stopper: Stopper) -> None:
        self._runner, self._checkout, self._stopper = runner, checkout, stopper
        # Two repositories, since git does not fetch the files of a commit that it has got without them.
        self._files, self._history = os.path.join(folder, "files"), os.path.join(folder, "history")
        self._login = base64.b64encode(f"x-access-token:{runner.input('token')}".encode()).decode()

    def fetch(self, commit: str) -> None:
        """Make a commit readable from the checkout. Of its files, only those that differ from HEAD's are sent."""
        if self._checkout.run("ls-tree", "-r", "-d", "--end-of-options", commit) is None:
            self._fetch(self._files, [commit], "--filter=blob:none", "--depth=1")
            self._fetch_changed_files(commit)
        else:
            with suppress(FetchError):  # What a partial clone lacks may not be needed. If it is, the check says so.
                self._fetch_changed_files(commit)

    def last_shared_commit(self, commit: str, others: Sequence[str]) -> str | None:
        """Return the newest ancestor of a commit that one of the other commits or branches has too."""
        here = [self._in_the_checkout(each) for each in (commit, *others)]
        if shared := _merge_base(self._checkout, here):
            return shared
        tips = {f"refs/tips/{number}": name for number, name in enumerate((commit, *others))}
        for depth in _DEPTHS:
            refspecs = [f"+{name}:{tip}" for tip, name in tips.items()]
            self._fetch(self._history, refspecs, "--filter=tree:0", f"--depth={depth}")
            if shared := _merge_base(Repository(self._history), list(tips)):
                return shared
        return None

    def _in_the_checkout(self, name: str) -> str:
        return self._checkout.commit(name.replace("refs/heads/", "refs/remotes/origin/", 1)) or name

    def _fetch_changed_files(self, commit: str) -> None:
        trees = (f"{commit}^{{tree}}", "HEAD^{tree}")
        listed = self._checkout.line("rev-list", "--objects", "--missing=print", "--quiet", *trees) or ""
        missing = {each.removeprefix("?") for each in listed.split()}
        changes = self._checkout.line("diff-tree", "-r", "--raw", "--no-abbrev", *trees) or ""
        if wanted := missing.intersection(changes.split()):
            self._fetch(self._files, sorted(wanted), "--filter=blob:none")

    def _fetch(self, repository: str, refspecs: list[str], *options: str) -> None:
        if not os.path.exists(os.path.join(repository, "HEAD")):
            hashes = self._checkout.line("rev-parse", "--show-object-format")
            self._git(["init", "--bare", "--template=", f"--object-format={hashes}", repository])
        command = ["--git-dir", repository, "fetch", "--quiet", "--no-tags", "--no-auto-gc", "--stdin", *options]
        for tries_left in reversed(range(_TRIES)):
            try:
                self._git([*command, "server"], "\n".join(refspecs))
            except _FailedError:
                if not tries_left:
                    raise
                time.sleep(_PAUSE)
            else:
                return

    def _git(self, arguments: list[str], stdin: str = "") -> None:
        with tempfile.TemporaryFile() as lines:
            lines.write(stdin.encode())
            lines.seek(0)
            process = subprocess.Popen(
                ["git", *arguments],
                stdin=lines,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=os.path.dirname(self._files),
                env=self._environment(),
                start_new_session=True,
            )
        with process:
            complaints = self._wait_for(process).decode(errors="replace").splitlines()
        if process.returncode:
            cause = next((each for each in complaints if each.startswith(("fatal:", "error:"))), "it failed")
            secrets = Secrets([self._runner.input("token"), self._login])
            raise _FailedError(f"git says: {secrets.hide(cause).rstrip('.')}")

    def _wait_for(self, process: "subprocess.Popen[bytes]") -> bytes:
        end = time.monotonic() + _TIMEOUT
        while time.monotonic() < end and not is_cancelled(self._stopper):
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=0.2)[1]
        os.killpg(process.pid, signal.SIGKILL)  # With the helper that holds the connection.
        raise FetchError("the job was cancelled" if is_cancelled(self._stopper) else f"it took more than {_TIMEOUT} s")

    def _environment(self) -> dict[str, str]:
        """The token travels here, and so is on no command line and in no file."""
        url = self._runner.repository_url
        settings = {
            "remote.server.url": url,
            "remote.server.promisor": "true",
            "fetch.negotiationAlgorithm": "noop",  # Having a commit does not mean having its files.
            "http.followRedirects": "false",  # git would take the token along.
        }
        if self._runner.input("token"):
            settings[f"http.{url}.extraHeader"] = f"Authorization: Basic {self._login}"
        # A job's own settings for git could trace the request, or send it to another host.
        variables = {name: value for name, value in os.environ.items() if _is_passed_on(name)}
        if certificates := os.environ.get("SSL_CERT_FILE"):
            variables.setdefault("GIT_SSL_CAINFO", certificates)
        for number, (key, value) in enumerate(settings.items()):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return variables | {
            "GIT_CONFIG_COUNT": str(len(settings)),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_NO_LAZY_FETCH": "1",
            "GIT_TERMINAL_PROMPT": "0",
        }


class _FailedError(FetchError):
    """git gave up by itself, so another try may work."""


@contextmanager
def remote_of(runner: Runner, checkout: Repository, stopper: Stopper) -> Iterator[Remote]:
    """Inside this block, every git that the process starts can read what has been fetched."""
    earlier = os.environ.get(_ALTERNATES, "")
    with tempfile.TemporaryDirectory(prefix="linkcheck-") as folder:
        os.makedirs(objects := os.path.join(folder, "files", "objects"))
        os.environ[_ALTERNATES] = f'"{objects}"{os.pathsep}{earlier}'
        try:
            yield Remote(runner, checkout, folder, stopper)
        finally:
            os.environ[_ALTERNATES] = earlier
            if not earlier:
                del os.environ[_ALTERNATES]


def _is_passed_on(variable: str) -> bool:
    return variable == "PATH" or variable.lower().endswith("_proxy") or variable.startswith("GIT_SSL_")


def _merge_base(repository: Repository, names: list[str]) -> str | None:
    """In a shallow history the answer is only sure once it reaches back to where each of the others forks."""
    commit, *others = names
    is_shallow = repository.line("rev-parse", "--is-shallow-repository") == "true"
    if is_shallow and not all(repository.line("merge-base", "--end-of-options", commit, each) for each in others):
        return None
    return repository.line("merge-base", "--end-of-options", *names)
