"""A repository as GitHub shows it."""

import os
import re
from functools import cached_property

from linkcheck.documents import source_code
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.files.tree import Entry, look_up
from linkcheck.generators.kit.readmes import is_a_readme, is_for_github
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in, is_a_tab_on_github
from linkcheck.model.destinations import Decided, Destination, Found, Local, Miss, Unchecked, Works
from linkcheck.model.doubts import ON_PURPOSE, UNKNOWN_SERVER, UNKNOWN_TOOL
from linkcheck.model.links import Link, Syntax
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import escape, is_inside, join
from linkcheck.model.reasons import Reason
from linkcheck.publishers.elsewhere import Elsewhere, is_a_changelog_entry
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

    @cached_property
    def _elsewhere(self) -> Elsewhere:
        return Elsewhere(Sources(self.tree, self.folder, self.folder, None))

    def read(self, path: str, body: bytes) -> Document:
        document = super().read(path, body)
        if not is_a_changelog_entry(os.path.relpath(path, self.folder)):
            return document
        # The changelog that it joins has the definitions.
        return document.with_links(each for each in document.links if each.syntax is not Syntax.UNDEFINED_REFERENCE)

    def follow(self, link: Link, page: str) -> Destination:
        destination = super().follow(link, page)
        match destination:
            case Miss(reason=Reason.NOT_FOUND, doubts=()):
                for other in self._elsewhere.places_of(page):
                    if isinstance(super().follow(link, other), Found | Works):
                        message = f"No such file from here. It works from {self.name_of(os.path.dirname(other))},"
                        message += " where this text seems meant to be shown."
                        return destination._replace(message=message, doubts=(UNKNOWN_TOOL,))
            case Unchecked(Local(path)) if not is_inside(path, self.folder) and self._climbs_to_nothing(link, page):
                message = "It leads out of the repository, and GitHub has no such page."
                return Miss(Local(path), message, doubts=(UNKNOWN_SERVER,))
        return destination

    def serve(self, path: str, fragment: str = "") -> Found | Decided:
        served, repository = super().serve(path, fragment), self.tree.repository(self.folder)
        if not (repository and isinstance(served, Found | Works) and self.tree.ignored_below(self.folder)):
            return served
        if repository.ignores(path) or repository.ignores(join(path, "")):
            return Miss(Local(path), "Git ignores this file, so only this machine has it.", doubts=(ON_PURPOSE,))
        return served

    def _serve_a_bare_folder(self, path: str, fragment: str) -> Decided:
        if not anchor_in(fragment) or is_a_tab_on_github(fragment):
            return Works(Local(path))
        message = f"The folder has no README, so GitHub shows only its files, and no anchor '{fragment[:100]}'."
        return Miss(Local(path, fragment), message, Reason.MISSING_FRAGMENT, (UNKNOWN_SERVER,))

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
