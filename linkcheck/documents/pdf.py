"""A PDF's links, which are the addresses in its pages' annotations. A link's line is the number of its page."""

import io
import logging
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.model import urls
from linkcheck.model.links import Link
from linkcheck.model.outcomes import AnchorRule

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It remarks on every flaw that it gets over.
_MAX_ANNOTATIONS = 500_000  # Each of many pages can name the same long list of them.


class Pdf(Format):
    name = "pdf"

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        document, links = Document(rule=AnchorRule.LINES), list[Link]()
        try:
            for number, (page, address) in enumerate(_annotations(PdfReader(io.BytesIO(body)))):
                if number == _MAX_ANNOTATIONS:
                    document.unreadable = f"it is past the limit of {_MAX_ANNOTATIONS:,} annotations"
                    break
                links += [Link(address, line=page, text=f"page {page}")] if address else []
        except (FileNotDecryptedError, DependencyError):
            document.unreadable = "it is encrypted"
        except Exception:  # Damage shows as an error of any type.
            document.unreadable = "it is damaged, or is no PDF"
        return document.with_links(dict.fromkeys(links))  # A link that wraps has an annotation on each line.


FORMAT = Pdf()


def _annotations(pdf: PdfReader) -> Iterator[tuple[int, str | None]]:
    base = _entry(_entry(pdf.root_object, "/URI"), "/Base")
    for number, page in enumerate(pdf.pages, 1):
        for annotation in _entry(page, "/Annots") or ():
            address = _entry(_entry(annotation.get_object(), "/A"), "/URI")
            href = None if address is None else _text_of(address.original_bytes)
            if href and base and not urls.is_absolute(href):
                href = urljoin(_text_of(base.original_bytes), href)
            yield number, href


def _text_of(written: bytes) -> str:
    return written.decode("utf-16" if written.startswith((b"\xfe\xff", b"\xff\xfe")) else "utf-8", errors="replace")


def _entry(table: Any, key: str) -> Any:
    return table[key] if isinstance(table, dict) and key in table else None
