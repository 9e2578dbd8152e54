"""A repository as GitHub shows it."""

import os
import re

from linkcheck.documents import source_code
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.files.tree import Entry, look_up
from linkcheck.generators.kit.readmes import is_a_readme, is_for_github
from linkcheck.hosts.host import Host
from linkcheck.hosts.remotes import github_urls
from linkcheck.model import urls
from linkcheck.model.outcomes import Failure, Kind, Outcome, Reply
from linkcheck.model.paths import join
from linkcheck.model.reasons import Reason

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


class GitHubHost(Host):
    holds_sources = previews_own_sites = True

    def format_of(self, path: str) -> Format | None:
        found = format_of_file(path)
        is_rendered = found is not None and (found.is_prose or found.kind is Kind.ANCHORS)
        return found if is_rendered else source_code.FORMAT

    def is_a_template(self, page: str) -> bool:
        return _TEMPLATE.search(page[len(self.url) - 1 :]) is not None

    def is_only_a_partial(self, path: str) -> bool:
        return os.path.dirname(path) != self.folder and not is_for_github(path)

    def _files_for(self, path: str) -> list[str]:
        if look_up(self.tree, self.folder, path) is not Entry.FOLDER:
            return [path.rstrip("/")]
        # GitHub shows a folder with its README, whose anchors a link to the folder may name.
        names = sorted(self.tree.entries(path.rstrip("/") or "/"))
        return [join(path, name) for name in names if is_a_readme(name) and is_prose(name)]

    def _answer_for_a_folder(self) -> Outcome:
        return Reply()


class CheckoutHost(GitHubHost):
    """The files that git tracks, or is about to. GitHub has none of the others."""

    def answer(self, url: str) -> Outcome | None:
        outcome, repository = super().answer(url), self.tree.repository(self.folder)
        if not (repository and isinstance(outcome, Reply | None) and self.tree.ignored_below(self.folder)):
            return outcome
        if repository.ignores(path := self.path_of(url)) or repository.ignores(join(path, "")):
            return Failure(Reason.NOT_FOUND, "Git ignores this file, so only this machine has it.", doubtful=True)
        return outcome

    def climbs_to_nothing(self, href: str, page: str) -> bool:
        repository, href = self.tree.repository(self.folder), href.strip()
        if repository and "origin" in repository.remotes and not github_urls(repository):
            return False  # Another forge has other pages there.
        url = urls.resolve(
            f".{href}" if href.startswith("/") else href,
            _BLOB + ("" if href.startswith("/") else page[len(self.url) :]),
        )
        return url is not None and not _GITHUBS_OWN.match(urls.split(url).path)
