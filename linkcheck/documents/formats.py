"""The registry of formats. Each is imported when a run first meets it."""

from functools import cache
from importlib import import_module

from linkcheck.documents.format import Format
from linkcheck.model.outcomes import Kind

# The format's module, the endings or names of its files, and its media types. The module's FORMAT is the Format.
_REGISTRY = (
    ("html", "html htm", "text/html"),
    ("xhtml", "xhtml", "application/xhtml+xml"),
    ("markdown", "md markdown", "text/markdown text/x-markdown"),
    ("mdx", "mdx", ""),
    ("rst", "rst", "text/x-rst"),
    ("asciidoc", "adoc asciidoc", ""),
    ("pandoc", "qmd rmd", ""),
    ("notebook", "ipynb", "application/x-ipynb+json"),
    ("manifest", "webmanifest manifest.json", "application/manifest+json"),
    ("spreadsheet", "csv tsv", ""),
    ("css", "css", "text/css"),
    ("svg", "svg", "image/svg+xml"),
)
# A variant's module is in the folder of the format that it varies.
_VARIANTS = {"xhtml": "html.xhtml", "mdx": "markdown.mdx", "pandoc": "markdown.pandoc"}
_VAGUE_MEDIA_TYPES = ("application/json", "application/octet-stream", "text/plain")
_NOT_READ = {"org": "Org", "textile": "Textile", "mediawiki": "MediaWiki markup", "creole": "Creole", "rdoc": "RDoc"}
_BY_ENDING = {ending: name for name, endings, _ in _REGISTRY for ending in endings.split()}
_BY_MEDIA_TYPE = {media_type: name for name, _, media_types in _REGISTRY for media_type in media_types.split()}


@cache
def format_named(name: str) -> Format:
    found: Format = import_module(f"linkcheck.documents.{_VARIANTS.get(name, name)}").FORMAT
    return found


def format_of_file(path: str) -> Format | None:
    stem, dot, ending = path.rpartition("/")[2].lower().rpartition(".")
    name = _BY_ENDING.get(ending) or _BY_ENDING.get(f"{stem}.{ending}") if dot else None
    return format_named(name) if name else None


def format_of_response(media_type: str | None, path: str) -> Format | None:
    """Without a media type, the ending decides, and an address without an ending is taken for a web page."""
    if media_type is None and "." in path.rpartition("/")[2]:
        return format_of_file(path)
    if media_type in _VAGUE_MEDIA_TYPES and (found := format_of_file(path)) and found.name == "manifest":
        return found
    name = _BY_MEDIA_TYPE.get(media_type or "text/html")
    return format_named(name) if name else None


def unread_format_of(path: str) -> str | None:
    """Name the format of a document that has links, and that linkcheck cannot read."""
    return _NOT_READ.get(path.rpartition(".")[2].lower())


def is_page(path: str) -> bool:
    return (found := format_of_file(path)) is not None and found.kind is Kind.PAGE


def is_web_page(path: str) -> bool:
    return (found := format_of_file(path)) is not None and found.is_web_page


def is_prose(path: str) -> bool:
    return (found := format_of_file(path)) is not None and found.is_prose


def format_of_a_sitemap() -> Format:
    """A sitemap is known by who names it, and not by its ending or its media type."""
    return format_named("sitemap")


def format_of_a_pdf(path: str, media_type: str | None = None) -> Format | None:
    """A PDF is read only if that was asked for, so the registry does not know it."""
    by_its_ending = media_type in (None, *_VAGUE_MEDIA_TYPES) and path.lower().endswith(".pdf")
    return format_named("pdf") if by_its_ending or media_type == "application/pdf" else None
