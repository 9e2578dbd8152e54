"""Files that are named for the addresses in them. Their links are all absolute, so nothing is looked up here."""

import os
import re

from linkcheck.documents import plain_text, spreadsheet
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.documents.table import Table, host_in_front, read_table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind
from linkcheck.publishers.mounts import Mount

_OLD = re.compile(
    r"(?<![a-z])(?:old|from|source|src|origin(?:al)?|legacy|previous|before|alte?|von|ancien\w*)(?![a-z])"
)
_NEW = re.compile(r"(?<![a-z])(?:new|to|target|dest(?:ination)?|final|after|neue?|nach|ziel|nouve\w+)(?![a-z])")


class ListFile(Mount):
    holds_sources = True
    completed_by: str | None = None  # --site-url, which lets a list hold paths.

    def format_of(self, path: str) -> Format | None:
        found = format_of_file(path)
        found = found if found and found.kind is Kind.LIST else plain_text.FORMAT
        return found.with_paths() if self.completed_by else found

    def resolve(self, href: str, base: str) -> str | None:
        href = self._with_a_scheme(href)
        if self.completed_by and href.startswith("/"):
            return urls.resolve(href, self.completed_by)
        return super().resolve(href, base)

    def _with_a_scheme(self, href: str) -> str:
        """A cell may begin with its host. It gets the scheme of --site-url if it names that site."""
        host = host_in_front(href)
        if host is None:
            return href
        site = urls.split(self.completed_by) if self.completed_by else None
        return f"{site.scheme if site and site.host == host.lower() else 'https'}://{href}"


class RedirectMap(ListFile):
    """A table whose rows each have an old address and its new one."""

    def format_of(self, path: str) -> Format | None:
        return spreadsheet.FORMAT

    def read(self, path: str, body: bytes) -> Document:
        text = spreadsheet.FORMAT.decode(body).text
        table, links, without_old, without_new = read_table(text), [], [], []
        old_column, new_column = _old_and_new_columns(table)
        for row in table.rows:
            addresses = {column: cell for column, cell in row.items() if cell.is_an_address}
            old, new = addresses.get(old_column), addresses.get(new_column)
            if old is None:
                without_old.append(next(iter(row.values())).span[0])
                continue
            if new is None:
                without_new.append(old.span[0])
            if not self.completed_by and old.value.startswith("/"):
                raise UnreadableError(
                    f"{os.path.basename(path)} has paths. Say which site they are on with --site-url."
                )
            links.append(
                Link(old.value, Role.OLD_ADDRESS, old.span, expected_end=self._with_a_scheme(new.value) if new else "")
            )
        gaps = {
            "no old URL or path that begins with /, so nothing there was checked": without_old,
            "only one URL, so where it leads was not compared": without_new,
        }
        clauses = [plain_text.on_the_lines_at(offsets, text, what) for what, offsets in gaps.items() if offsets]
        return Document(unreadable="; ".join(clauses) or None).with_links(links)


def _old_and_new_columns(table: Table) -> tuple[int, int]:
    """Go by the header where it says which is which, and else take the first two columns that have addresses."""
    columns = sorted({column for row in table.rows for column, cell in row.items() if cell.is_an_address})
    named = table.columns_named_for_addresses
    columns.sort(key=lambda column: column not in named)
    says_old = [each for each in columns if _OLD.search(table.header.get(each, ""))]
    says_new = [each for each in columns if _NEW.search(table.header.get(each, ""))]
    old = [each for each in says_old if each not in says_new]
    new = [each for each in says_new if each not in says_old]
    unnamed = iter([each for each in columns if each not in old + new])
    return old[0] if old else next(unnamed, -1), new[0] if new else next(unnamed, -1)
