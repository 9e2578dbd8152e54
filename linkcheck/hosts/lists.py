"""Files that are named for the addresses in them. Their links are all absolute, so nothing is looked up here."""

import os

from linkcheck.documents import plain_text, spreadsheet
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.documents.positions import Lines
from linkcheck.hosts.github import GitHubHost
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Kind


class ListHost(GitHubHost):
    previews_own_sites = False
    completed_by: str | None = None  # --site-url, which lets a list hold paths.

    def format_of(self, path: str) -> Format | None:
        found = format_of_file(path)
        found = found if found and found.kind is Kind.LIST else plain_text.FORMAT
        return found.with_paths() if self.completed_by else found

    def resolve(self, href: str, base: str) -> str | None:
        if self.completed_by and href.startswith("/"):
            return urls.resolve(href, self.completed_by)
        return super().resolve(href, base)


class RedirectMapHost(ListHost):
    """A table whose rows each have an old address, and then its new one."""

    def format_of(self, path: str) -> Format | None:
        return spreadsheet.FORMAT

    def read(self, path: str, body: bytes) -> Document:
        text = spreadsheet.FORMAT.decode(body).text
        rows = list(spreadsheet.FORMAT.with_paths().rows(text))
        if not self.completed_by and any(row[0].href.startswith("/") for row in rows):
            raise UnreadableError(f"{os.path.basename(path)} has paths. Say which site they are on with --site-url.")
        links = (old._replace(role=Role.OLD_ADDRESS, within=new[0].href) if new else old for old, *new in rows)
        document = Document().with_links(links)
        if alone := next((row[0].span for row in rows if len(row) == 1), None):
            document.unreadable = (
                f"line {Lines(text).line(alone[0])} has only one address, so where it leads was not compared"
            )
        return document
