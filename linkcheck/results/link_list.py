"""What `linkcheck links` prints."""

from linkcheck.model.report import SCHEMA_VERSION
from linkcheck.model.wording import count
from linkcheck.results.escaping import as_json, printable
from linkcheck.views.link_list import ListedLink, ListedPage


def as_link_json(pages: list[ListedPage]) -> str:
    listed = [page._asdict() | {"links": [link._asdict() for link in page.links]} for page in pages]
    return as_json({"schema_version": SCHEMA_VERSION, "pages": listed})


def as_link_text(pages: list[ListedPage]) -> str:
    lines = []
    for page in pages:
        status = f"status {page.status}, " if page.status else ""
        lines += [page.page, f"  {status}base {page.base}, {count(len(page.links), 'link')}"]
        lines += [f"  {link.line or '':>5}  {link.url or link.href}{_note(link)}" for link in page.links]
        lines.append("")
    return "\n".join(map(printable, lines))


def _note(link: ListedLink) -> str:
    if link.reason:
        return f"  (skipped: {link.reason})"
    is_as_shown = link.identity in (None, (link.url or "").partition("#")[0])
    return "" if is_as_shown else f"  (the same page as {link.identity})"
