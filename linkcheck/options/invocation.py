"""What the command and the Action know about a run beyond its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from linkcheck.model.progress import Progress
from linkcheck.model.stopping import Stopper


@dataclass(frozen=True)
class Invocation:
    from_file: frozenset[str] = frozenset()  # The settings that a config file chose. They are trusted less.
    gateway: str | None = None  # Where to look for a "localhost" that is not this container's.
    repository_urls: tuple[str, ...] = ()  # Links under these are looked up in the checkout.
    repository_url: str | None = None  # Such as https://github.com/owner/name. Unset, the git remote gives it.
    github_token: str | None = field(default=None, repr=False)  # For the API that knows about links to github.com.
    hints: tuple[str, ...] = ()  # What the caller wants the report to say besides.
    for_map: bool = False  # Keep the titles and digests that a map needs.
    for_patch: bool = False  # Return the fixes for the new findings as a patch.
    only_line: tuple[str, int] | None = None  # A file and a line. No other source's link to another host is requested.
    outputs: tuple[Path, ...] = ()  # The files that are to be written afterwards.
    stopper: Stopper = field(default_factory=Stopper)
    progress: Progress = field(default_factory=Progress)


def if_for_github_com(token: str | None, environment: Mapping[str, str]) -> str | None:
    """GitHub Enterprise Server, Gitea and Forgejo give a job a token under the same name, which must not leave them."""
    servers = (environment.get(name, "").strip().rstrip("/").lower() for name in ("GITHUB_SERVER_URL", "GH_HOST"))
    token = (token or "").strip()
    is_usable = token.isascii() and token.isprintable() and set(servers) <= {"", "github.com", "https://github.com"}
    return token if token and is_usable else None
