"""A repository as GitHub shows it."""

import os
import re

from linkcheck.documents import source_code
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.files.tree import Entry, look_up
from linkcheck.generators.kit.readmes import is_a_readme, is_for_github
from linkcheck.model import urls
from linkcheck.model.destinations import Decided, Destination, Found, Local, Miss, Unchecked, Works
from linkcheck.model.doubts import ON_PURPOSE, UNKNOWN_SERVER
from linkcheck.model.links import Link
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import escape, is_inside, join
from linkcheck.publishers.mounts import Mount
from linkcheck.publishers.publisher import Publisher
from linkcheck.publishers.remotes import github_urls

_TEMPLATE = re.compile(r"/(?:issue|pull_request|merge_request|discussion)_templates?(?:/|\.\w+$)", re.IGNORECASE)
_BLOB = "https://github.com/owner/repository/blob/branch/"
# What a link can reach by climbing: the repository's own pages, a usual branch, or another repository.
_GITHUBS_OWN = re.compile(
    r"/owner/repository(?:/?$|/(?:actions|activity|archive|blame|branches|commits?|community|compare|contribute"
    r"|contributors|deployments|discussions|edit|find|forks?|generate|graphs|issues|labels|milestones?|network|new"
    r"|packages|pkgs|projects|pulls?|pulse|raw|releases|search|security|settings|stargazers|tags|tree|watchers|wiki"
    r"|workflows)(?:[/.]|$)|/blob/(?:main|master|dev|develop|gh-pages|HEAD|v?\d[\d.x]*)(?:/|$))"
    r"|/owner/(?!repository/)[\w-]*(?:/?$|/(?:blob|tree|issues|wiki|releases)\b)"
)


class GitHub(Publisher):
    holds_sources = True

    def format_of(self, path: str) -> Format | None:
        found = format_of_file(path)
        is_rendered = found is not None and (found.is_prose or found.kind is Kind.ANCHORS)
        return found if is_rendered else source_code.FORMAT

    def is_a_template(self, page: str) -> bool:
        return _TEMPLATE.search(page[len(self.folder.rstrip("/")) :]) is not None

    def is_only_a_partial(self, path: str) -> bool:
        return os.path.dirname(path) != self.folder and not is_for_github(path)

    def _files_for(self, path: str) -> list[str]:
        if look_up(self.tree, self.folder, path) is not Entry.FOLDER:
            return [path.rstrip("/")]
        # GitHub shows a folder with its README, whose anchors a link to the folder may name.
        names = sorted(self.tree.entries(path.rstrip("/") or "/"))
        return [join(path, name) for name in names if is_a_readme(name) and is_prose(name)]


class Checkout(GitHub):
    """The files that git tracks, or is about to. GitHub has none of the others."""

    def follow(self, link: Link, page: str) -> Destination:
        destination = super().follow(link, page)
        match destination:
            case Unchecked(Local(path)) if not is_inside(path, self.folder) and self._climbs_to_nothing(link, page):
                message = "It climbs out of the repository, and GitHub has no such page."
                return Miss(Local(path), message, doubts=(UNKNOWN_SERVER,))
        return destination

    def serve(self, path: str, fragment: str = "") -> Found | Decided:
        served, repository = super().serve(path, fragment), self.tree.repository(self.folder)
        if not (repository and isinstance(served, Found | Works) and self.tree.ignored_below(self.folder)):
            return served
        if repository.ignores(path) or repository.ignores(join(path, "")):
            return Miss(Local(path), "Git ignores this file, so only this machine has it.", doubts=(ON_PURPOSE,))
        return served

    def _climbs_to_nothing(self, link: Link, page: str) -> bool:
        repository, href = self.tree.repository(self.folder), link.href.strip()
        if repository and "origin" in repository.remotes and not github_urls(repository):
            return False  # Another forge has other pages there.
        if href.startswith("/"):
            url = urls.resolve(f".{href}", _BLOB)
        else:
            url = urls.resolve(href, _BLOB + escape(os.path.relpath(page, self.folder)))
        return url is not None and not _GITHUBS_OWN.match(urls.split(url).path)


class Branch(Mount, Checkout):
    """The checkout, at the address under which GitHub shows its base branch."""
