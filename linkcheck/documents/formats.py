"""The registry of formats. Each is imported when a run first meets it."""

from functools import cache
from importlib import import_module

from linkcheck.documents.format import Format
from linkcheck.model.outcomes import Kind

# The module in this package, the endings of its files, and its media types. The module's FORMAT is the Format.
_REGISTRY = (
    ("html", "html htm", "text/html"),
    ("xhtml", "xhtml", "application/xhtml+xml"),
    ("markdown", "md markdown", "text/markdown text/x-markdown"),
    ("mdx", "mdx", ""),
    ("rst", "rst", "text/x-rst"),
    ("css", "css", "text/css"),
    ("svg", "svg", "image/svg+xml"),
)
_BY_ENDING = {ending: name for name, endings, _ in _REGISTRY for ending in endings.split()}
_BY_MEDIA_TYPE = {media_type: name for name, _, media_types in _REGISTRY for media_type in media_types.split()}


@cache
def format_named(name: str) -> Format:
    found: Format = import_module(f"linkcheck.documents.{name}").FORMAT
    return found


def format_of_file(path: str) -> Format | None:
    _, dot, ending = path.rpartition(".")
    name = _BY_ENDING.get(ending.lower()) if dot else None
    return format_named(name) if name else None


def format_of_response(media_type: str | None, path: str) -> Format | None:
    """Without a media type, the ending decides, and an address without an ending is taken for a web page."""
    if media_type is None and "." in path.rpartition("/")[2]:
        return format_of_file(path)
    name = _BY_MEDIA_TYPE.get(media_type or "text/html")
    return format_named(name) if name else None


def is_page(path: str) -> bool:
    return (found := format_of_file(path)) is not None and found.kind is Kind.PAGE


def is_web_page(path: str) -> bool:
    return (found := format_of_file(path)) is not None and found.is_web_page


def is_prose(path: str) -> bool:
    return (found := format_of_file(path)) is not None and found.is_prose


def format_of_a_list() -> Format:
    """A sitemap is known by who names it, and not by its ending or its media type."""
    return format_named("sitemap")
