"""Asking the git program about a repository. It only reads: nothing is fetched, and no hook or filter runs."""

import io
import os
import re
import subprocess
import weakref
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from linkcheck.files.history import History
from linkcheck.model.paths import ancestors, is_inside, join

_SETTINGS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "protocol.allow=never")
_VARIABLES = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_FLUSH": "1",
    "LC_ALL": "C",
}
# Inside a hook these name the hook's repository, which need not be the one that is checked.
_VARIABLES_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


class Repository:
    """Paths are absolute. Whatever git cannot answer is None or empty."""

    def __init__(self, root: str) -> None:
        self.root, self.history = root, History(self)
        self.is_about_to_commit = False  # Then only the index counts, and not the work tree.
        self._index: dict[str, str] = {}
        self._running: dict[tuple[object, ...], subprocess.Popen[bytes]] = {}

    @cached_property
    def trouble(self) -> str | None:
        """Why git cannot read this repository, if it cannot."""
        try:
            with self._start("rev-parse", "--git-dir", stderr=subprocess.PIPE) as process:
                complaint = process.communicate()[1].decode(errors="replace")
        except OSError:
            return "the git program is not installed"
        return f"git says: {complaint.strip().splitlines()[0]}" if process.returncode else None

    def commit(self, name: str) -> str | None:
        """Return the id of the commit that a name means, if this clone has it."""
        return self.line("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")

    def parents(self, commit: str) -> list[str]:
        # The commit itself names its parents even where a shallow clone has cut them off.
        header = (self.run("cat-file", "commit", commit) or b"").partition(b"\n\n")[0]
        return [line.split()[1].decode() for line in header.splitlines() if line.startswith(b"parent ")]

    def merge_base(self, commit: str) -> str | None:
        """Return the commit at which HEAD has left another's history, if the clone reaches back so far."""
        return self.line("merge-base", commit, "HEAD")

    def turn_to_the_coming_commit(self) -> None:
        """For `git commit --all`, or a commit of some paths, git gives its hooks an index of their own."""
        self.is_about_to_commit = True
        if index := os.environ.get("GIT_INDEX_FILE"):
            self._index = {"GIT_INDEX_FILE": os.path.abspath(index)}

    def branches_being_merged(self) -> list[str]:
        """Return the coming commit's parents other than HEAD. A merge without conflicts has written no file yet."""
        heads = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
        with suppress(OSError):
            heads += Path(self.root, self.line("rev-parse", "--git-path", "MERGE_HEAD") or "").read_text().split()
        return list(filter(None, map(self.commit, dict.fromkeys(heads))))

    def tracked_in(self, folders: Iterable[str]) -> list[str]:
        return self.paths("--literal-pathspecs", "ls-files", "-z", "--", *folders)

    def files_with(self, texts: Iterable[str], *where: str) -> list[str]:
        """Return the tracked text files that hold any of the texts: on the disk, or in a commit, or "--cached"."""
        command = ("grep", "-lIzF", "--no-color", "--no-recurse-submodules", *(f"-e{each}" for each in texts), *where)
        prefix = f"{where[0]}:" if where else ""
        return [join(self.root, each.removeprefix(prefix)) for each in self.fields(*command, "--", partial=True)]

    def is_ancestor(self, earlier: str, later: str) -> bool:
        return self.run("merge-base", "--is-ancestor", "--end-of-options", earlier, later) is not None

    @cached_property
    def remotes(self) -> dict[str, str]:
        listed = self.fields("config", "-z", "--get-regexp", r"^remote\..*\.url$")
        return {key[len("remote.") : -len(".url")]: url for key, _, url in (each.partition("\n") for each in listed)}

    @cached_property
    def branches(self) -> dict[str, str]:
        """The full name of each branch, and what it stands for if it is symbolic."""
        listed = self.line("for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes") or ""
        return {name: target for name, _, target in (each.partition(" ") for each in listed.splitlines())}

    def changed_between(self, earlier: str, later: str) -> set[str]:
        return set(self.paths("diff-tree", "-r", "-z", "--name-only", earlier, later))

    @cached_property
    def tracked(self) -> set[str]:
        """The files in the index, and the folders that hold them, with a slash."""
        files = set(self.paths("ls-files", "-z"))
        folders = {os.path.dirname(path) for path in files}
        return files | {join(each, "") for folder in folders for each in ancestors(folder, self.root)}

    @cached_property
    def ignored(self) -> set[str]:
        """The untracked files that an ignore rule matches. A folder, with a slash, stands for all that it holds."""
        return set(self.paths("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"))

    def ignores(self, path: str) -> bool:
        """Say whether git ignores something that is on the disk. A folder's path ends in a slash."""
        folders = ancestors(os.path.dirname(path), self.root)
        return path in self.ignored or any(f"{each}/" in self.ignored for each in folders)

    def would_ignore(self, path: str) -> bool:
        """Say whether an ignore rule matches a path, which need not exist."""
        answer = self.ask(("check-ignore", "--stdin", "--verbose", "--non-matching"), _quoted(path)).readline()
        rule = re.match(rb".+?:\d+:(!?)", answer.partition(b"\t")[0])
        return rule is not None and not rule[1]

    def marked_as_generated(self, paths: Iterable[str]) -> list[str]:
        """Return those of the files that .gitattributes calls generated."""
        asked = b"".join(os.fsencode(each) + b"\0" for each in paths if is_inside(each, self.root))
        answers = self.fields("check-attr", "-z", "--stdin", "linguist-generated", stdin=asked)
        return [path for path, value in zip(answers[::3], answers[2::3], strict=True) if value in ("set", "true")]

    def ask(self, command: tuple[str, ...], line: bytes) -> IO[bytes]:
        """Send a line to a command that keeps running, and return the stream that its answer comes on."""
        try:
            key = (os.getpid(), *command)  # A forked worker needs a process of its own.
            if key not in self._running or self._running[key].poll() is not None:
                self._running[key] = self._start(*command)
                weakref.finalize(self, _stop, self._running[key])
            process = self._running[key]
            assert process.stdin
            assert process.stdout
            os.write(process.stdin.fileno(), line + b"\n")
        except OSError:
            return io.BytesIO()
        return process.stdout

    def blob(self, name: str) -> bytes:
        """Return a file's content by the name of its object. Raise KeyError if this clone lacks it."""
        answer = self.ask(("cat-file", "--batch"), os.fsencode(name))
        match answer.readline().split():
            case [_, b"blob", size]:
                return answer.read(int(size) + 1)[:-1]
        raise KeyError(name)

    @cached_property
    def outside_sparse_checkout(self) -> list[str]:
        """The tracked files that a sparse checkout has left off the disk."""
        if self.line("config", "--bool", "core.sparseCheckout") != "true":
            return []
        return [join(self.root, each[2:]) for each in self.fields("ls-files", "-z", "-t") if each[0] == "S"]

    def fields(self, *arguments: str, stdin: bytes = b"", partial: bool = False) -> list[str]:
        """Return what git prints under -z."""
        return os.fsdecode(self.run(*arguments, stdin=stdin, partial=partial) or b"").split("\0")[:-1]

    def line(self, *arguments: str) -> str | None:
        return os.fsdecode(self.run(*arguments) or b"").strip() or None

    def run(self, *arguments: str, stdin: bytes = b"", partial: bool = False) -> bytes | None:
        """Return what git prints. If it fails that is None, unless a `partial` answer will do."""
        try:
            with self._start(*arguments) as process:
                printed = process.communicate(stdin)[0]
        except OSError:
            return None
        return printed if partial or process.returncode == 0 else None

    def _start(self, *arguments: str, stderr: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        # In a container the checkout belongs to another user, and git would refuse it.
        settings = [part for each in (f"safe.directory={self.root}", *_SETTINGS) for part in ("-c", each)]
        inherited = {name: value for name, value in os.environ.items() if name not in _VARIABLES_OF_A_HOOK}
        return subprocess.Popen(
            ["git", "-C", self.root, *settings, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=inherited | _VARIABLES | self._index,
            start_new_session=True,  # Ctrl-C must not turn an answer into "git knows nothing".
        )

    def paths(self, *arguments: str) -> list[str]:
        return [join(self.root, each) for each in self.fields(*arguments)]


def _quoted(path: str) -> bytes:
    return b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path))


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.communicate()
