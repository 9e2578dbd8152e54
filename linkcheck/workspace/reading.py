"""Reading one file. The result depends on no other reading, so any process may do it, in any order."""

import zlib
from typing import NamedTuple

from linkcheck.documents.formats import format_of_a_pdf
from linkcheck.files.door import read_file
from linkcheck.model.destinations import Found, Miss, Unchecked, Works
from linkcheck.model.doubts import UNKNOWN_TOOL
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import MAX_TEXT, Link, Syntax
from linkcheck.model.outcomes import Content, Failure, Kind
from linkcheck.model.reasons import Reason, Skip
from linkcheck.publishers.publisher import File, Publisher


class Parsed(NamedTuple):
    kind: Kind
    content: Content
    links: list[Link]


ParseResult = Parsed | Failure | Skip | None  # None for a file in which there is nothing to look for.


def parse(file: File, *, reads_a_pdf: bool = False) -> ParseResult:
    publisher, path = file
    served = publisher.serve(path)
    if isinstance(served, Miss):
        return Failure(served.reason, served.message or "", doubts=served.doubts)
    if not isinstance(served, Found):
        return served.reason if isinstance(served, Unchecked) else None
    pdf = format_of_a_pdf(path) if reads_a_pdf else None
    document_format = pdf or publisher.format_of(path)
    if document_format is None:
        return None
    try:
        body = read_file(publisher.tree, publisher.folder, path, as_a_page=True)
        document = pdf.read(body) if pdf else publisher.read(path, body)
    except UnreadableError as error:
        if document_format.kind is Kind.ANCHORS:
            return None  # For a link such as manual.pdf#page=3 it is enough that the file exists.
        return Failure(Reason.UNREADABLE, str(error), doubts=(UNKNOWN_TOOL,) if pdf else ())
    content = Content(
        size=len(body),
        anchors=dict.fromkeys(document.anchors),  # In their order, and quick to look up.
        rule=document.rule,
        doubts=document.doubts,
        unreadable=document.unreadable,
        line_count=document.line_count,
        checksum=zlib.crc32(body),
        included=document.included or None,
        encoding=document.encoding,
        forward=document.forward,
        has_scripts=document.has_scripts,
        has_api_viewer=document.has_api_viewer,
        title=document.title and document.title[:MAX_TEXT],
    )
    links = document.links or list(map(Link, document.hrefs, document.roles))
    return Parsed(document_format.kind, content, [each for each in links if not _is_just_prose(each, file)])


def _is_just_prose(link: Link, file: File) -> bool:
    """[text](two words) was meant as a link only if there is such a file."""
    if link.syntax is not Syntax.NOT_A_LINK:
        return False
    return not isinstance(Publisher.follow(file.publisher, link, file.path), Found | Works)
