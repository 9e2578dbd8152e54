"""Where a checkout lives on GitHub, as its git remotes show."""

import re
from collections.abc import Iterator

from linkcheck.files.git import Repository
from linkcheck.model.paths import escape

_GITHUB_REMOTE = re.compile(
    r"(?:\w+://)?(?:[^@/]+@)?(?:www\.|ssh\.)?github\.com(?::\d+)?[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)
_USUAL_BASE_BRANCHES = ("main", "master")


def github_urls(repository: Repository) -> dict[str, str]:
    """Return the address of the repository, and of the one that it was forked from, by the name of the remote."""
    found = {name: _GITHUB_REMOTE.fullmatch(repository.remotes.get(name, "")) for name in ("origin", "upstream")}
    return {name: f"https://github.com/{match[1]}" for name, match in found.items() if match}


def base_branch_urls(repository: Repository) -> Iterator[str]:
    """Yield the addresses under which GitHub shows the base branch, if the checkout is that branch or builds on it."""
    for remote, url in github_urls(repository).items():
        branches = repository.branches
        default = branches.get(f"refs/remotes/{remote}/HEAD", "").removeprefix(f"refs/remotes/{remote}/")
        for name in [default] if default else _USUAL_BASE_BRANCHES:
            refs = [each for each in (f"refs/heads/{name}", f"refs/remotes/{remote}/{name}") if each in branches]
            if any(repository.is_ancestor(each, "HEAD") for each in refs):
                yield from (f"{url}/{view}/{escape(name)}/" for view in ("blob", "tree"))
                break


def is_a_wiki(repository: Repository) -> bool:
    return repository.remotes.get("origin", "").rstrip("/").removesuffix(".git").endswith(".wiki")
