"""What a link to github.com names."""

import re
from typing import NamedTuple

from linkcheck.model import urls

SITE = "https://github.com"
_IN_A_REPOSITORY = re.compile(r"https?://(?:www\.)?github\.com/([\w-]+/[\w.-]+)([/?].*)?", re.ASCII)
_PAGES_FOR_MEMBERS = re.compile(r"/(?:stargazers|watchers|settings|network/updates)(?:[/?]|$)")


class Repository(NamedTuple):
    """What GitHub's API says of one."""

    name: str  # As owner/name, after any rename.
    is_private: bool
    is_archived: bool


def split(url: str) -> tuple[str, str]:
    """Return the owner/name of a URL's repository in lower case, and the rest. Both are empty for any other URL."""
    match = _IN_A_REPOSITORY.fullmatch(url)
    return (match[1].lower(), match[2] or "") if match else ("", "")


def is_for_members(url: str) -> bool:
    """GitHub answers 404 there to a visitor, even in a public repository."""
    return _PAGES_FOR_MEMBERS.match(split(url)[1]) is not None


def has_the_same_owner(url: str, repository_url: str | None) -> bool:
    """The owner of the checked repository has private things too, for which GitHub answers 404 to a visitor."""
    if repository_url is None:
        return False
    owner = repository_url.lower().rpartition("/")[0] + "/"
    return url.lower().replace("//www.", "//", 1).startswith((owner, owner.replace("github.com/", "github.com/orgs/")))


def front_page_of(url: str) -> str | None:
    """Return the front page of the repository in which a URL lies, unless it is that page."""
    name, rest = split(urls.without_query(url))
    if not rest.strip("/") or name.startswith("orgs/"):
        return None
    return SITE + urls.split(url).path.removesuffix(rest)
