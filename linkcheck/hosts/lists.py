"""Files that are named for the addresses in them. Their links are all absolute, so nothing is looked up here."""

from linkcheck.documents import plain_text
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.hosts.github import GitHubHost
from linkcheck.model.outcomes import Kind


class ListHost(GitHubHost):
    previews_own_sites = False

    def format_of(self, path: str) -> Format | None:
        found = format_of_file(path)
        return found if found and found.kind is Kind.LIST else plain_text.FORMAT
