"""Putting one commit of a public repository on disk."""

import os
import subprocess


class CheckoutError(Exception):
    pass


def _git(folder, *arguments, may_fail=False):
    done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True)
    if done.returncode and not may_fail:
        raise CheckoutError(os.fsdecode(done.stderr).strip())
    return os.fsdecode(done.stdout).strip()


def _url_of(repository):
    return f"https://github.com/{repository}"


def fetch(repository, commit, clone):
    """Make sure that a clone of our own has the commit, without its history."""
    clone.mkdir(parents=True, exist_ok=True)
    _git(clone, "init", "--bare", "--initial-branch=main")
    if not _git(clone, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}", may_fail=True):
        _git(clone, "fetch", "--depth=1", _url_of(repository), f"+{commit}:refs/heads/main")


def check_out(repository, commit, clone, folder):
    """Borrow the clone's objects, so that it is never written to. Return how many files it has no content for."""
    objects = _git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    branch = _git(clone, "symbolic-ref", "--short", "HEAD", may_fail=True) or "main"
    folder.mkdir()
    _git(folder, "init", f"--initial-branch={branch}")
    (folder / ".git/objects/info/alternates").write_text(objects)
    # linkcheck tells a repository's links to itself by its remote.
    _git(folder, "remote", "add", "origin", _url_of(repository))
    _git(folder, "update-ref", "HEAD", commit)
    _git(folder, "read-tree", "HEAD")
    _git(folder, "checkout-index", "--all", may_fail=True)
    absent = [folder / each for each in _git(folder, "ls-files", "--deleted", "-z").split("\0") if each]
    for path in absent:  # An empty file is still a target for links.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return len(absent)
