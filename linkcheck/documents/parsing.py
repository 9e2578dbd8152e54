"""Choosing the parser for a document. Each is imported when it is first needed."""

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.model import Kind

_BY_ENDING = {
    **dict.fromkeys(("html", "htm", "xhtml"), Kind.HTML),
    **dict.fromkeys(("md", "markdown", "mdx"), Kind.MARKDOWN),
    "css": Kind.CSS,
    "svg": Kind.SVG,
}
_BY_MEDIA_TYPE = {
    "text/html": Kind.HTML,
    "application/xhtml+xml": Kind.HTML,
    "text/markdown": Kind.MARKDOWN,
    "text/x-markdown": Kind.MARKDOWN,
    "text/css": Kind.CSS,
    "image/svg+xml": Kind.SVG,
}


def kind_of_file(name: str) -> Kind:
    _, dot, ending = name.rpartition(".")
    return _BY_ENDING.get(ending.lower(), Kind.OTHER) if dot else Kind.OTHER


def kind_of_media(media_type: str) -> Kind:
    return _BY_MEDIA_TYPE.get(media_type, Kind.OTHER)


def parse(text: str, kind: Kind, dialect: Dialect, *, locate: bool) -> Document:
    if kind is Kind.MARKDOWN:
        from linkcheck.documents.markdown import parse_markdown

        return parse_markdown(text, dialect)
    if kind is Kind.CSS:
        from linkcheck.documents.css import parse_css

        return parse_css(text)
    from linkcheck.documents.html import parse_html

    return parse_html(text, locate=locate)
