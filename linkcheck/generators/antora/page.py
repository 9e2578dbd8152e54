"""A page as Antora reads it: with its includes, and with the attributes of its component."""

import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from linkcheck.documents.asciidoc import document_of
from linkcheck.documents.asciidoc.scanner import Scanner
from linkcheck.documents.document import Document
from linkcheck.generators.page_source import PageSource, Piece
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role

_ANTORAS_OWN = {"env": "site", "env-site": "", "site-gen-antora": "", "env-github": None, "backend-html5": ""}
_ANTORAS_OWN |= {"partialsdir": "partial$", "examplesdir": "example$"}
_ID_STYLES = list(product(("_", ""), ("_", "-")))  # A playbook, which may be in another repository, chooses among them.
_TAGS = re.compile(r"\btags?=\"?([^\",\]]*(?:,[^\"=,]*(?=[\",]))*)")
_MAX_SEARCHED = 256 * 2**20


def read_page(source: PageSource, attributes: Mapping[str, Any], find: Callable[[Link], list[str]]) -> Document:
    """`find` returns the files that an include may name."""
    within, searched = [source.path], 0

    def include(link: Link, options: str) -> None:
        nonlocal searched
        if scanner.is_in_code and not link.href.endswith((".adoc", "}")):
            return
        if link.role is Role.TEMPLATE or (whole := source.read(find(link), keep_front_matter=True)) is None:
            source.doubt(f"the include of {link.href}")
        elif source.may_include(len(within)):
            # The file is searched once for each tag, however little of it is taken.
            if (searched := searched + len(whole.text) * len(re.split("[;,]", options))) > _MAX_SEARCHED:
                raise UnreadableError(f"The files that it includes are past the limit of {_MAX_SEARCHED >> 20} MiB.")
            within.append(whole.path)
            parts, is_certain = _parts_of(whole, options)
            path = None if whole.path == source.path else whole.path
            for part in map(source.pay_for, parts):
                scanner.scan(part.text, part.start, path, is_certain=is_certain)
            within.pop()

    given = {
        name: None if value is None or value is False else str(value).removesuffix("@")
        for name, value in attributes.items()
        if not isinstance(value, list | dict)
    }
    scanner = Scanner(_ANTORAS_OWN | given, _ID_STYLES, include)
    scanner.scan(source.text)
    document = document_of(scanner)
    for doubt in document.doubts:
        source.doubt(doubt.by)
    return source.document(document, ())


def _parts_of(whole: Piece, options: str) -> tuple[list[Piece], bool]:
    """Return what an include takes of a file, and whether it is sure to take all of that."""
    tags = _TAGS.search(options)
    if tags is None or re.search(r"[*!{]", tags[1]):
        return [whole], tags is None and "lines=" not in options
    names = (re.escape(each.strip()) for each in re.split("[;,]", tags[1]))
    regions = (rf"(?s)\btag::{name}\[\][^\n]*\n(.*?)(?:\bend::{name}\[\]|\Z)" for name in names)
    return [whole.cut(*found.span(1)) for region in regions for found in re.finditer(region, whole.text)], True
