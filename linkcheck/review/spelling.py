"""Writing a new address the way the old one was written, and the way its file needs it."""

import posixpath
import re
from urllib.parse import quote, unquote

from linkcheck import urls
from linkcheck.documents.parsing import kind_of_file
from linkcheck.judge.problems import Written
from linkcheck.model import Kind, Role

_ENDS_AN_ADDRESS = re.compile(r"""[\s"'<>`\\]""")
_ENTITY_LIKE = re.compile(r"&(?=#?\w+;)")
_NON_ASCII_ESCAPES = re.compile(r"(?:%[89a-fA-F][0-9a-fA-F])+")


def in_the_style_of(href: str, url: str, base: str, top: str | None = None) -> str:
    """Spell `url`, for a page at `base`, as absolutely or as relatively as `href` is spelled."""
    href = href.strip()
    if urls.is_absolute(href) or not urls.is_web(base) or urls.origin(url) != urls.origin(base):
        return url.partition(":")[2] if href.startswith("//") and url.startswith("https:") else url
    path, tail = urls.split(url).path, url[len(urls.without_query(url)) :]
    if href.startswith("/"):
        spelled = "/" + urls.without_query(url).removeprefix(top) if top and url.startswith(top) else path
    else:
        spelled = posixpath.relpath(path, urls.split(urls.folder(base)).path) + "/" * path.endswith("/")
        if (href.startswith("./") and not spelled.startswith(".")) or ":" in spelled.partition("/")[0]:
            spelled = f"./{spelled}"
    if "%" not in href:
        spelled = _NON_ASCII_ESCAPES.sub(_readable, spelled)
    return spelled + tail


def with_anchor(href: str, anchor: str) -> str:
    address, _, fragment = href.strip().partition("#")
    directive = "".join(fragment.partition(":~:")[1:])
    return f"{address}#{quote(anchor) if '%' in fragment else anchor.replace(' ', '%20')}{directive}"


def fit_for_file(href: str, written: Written) -> str:
    """Escape what would end the address, or change its meaning, where it is to stand."""
    kind = kind_of_file(written.path)
    kept = written.spelling[: len(written.spelling) - len(written.href.partition("#")[2])]
    if "#" in href and kept.endswith("#") and href.partition("#")[0] == written.href.partition("#")[0]:
        href = href.partition("#")[2]  # All that comes before the fragment stays as it is written.
    else:
        kept = ""
    href = _ENDS_AN_ADDRESS.sub(lambda match: quote(match[0]), href)
    if kind is not Kind.MARKDOWN or href.count("(") != href.count(")") or ")(" in href:
        in_attribute = kind is Kind.HTML and written.role is not Role.ASSET
        href = href if in_attribute else href.replace("(", "%28").replace(")", "%29")
    if kind is Kind.MARKDOWN:
        href = href.replace("|", "%7C")
    # In a <style> element an entity would be taken literally, so one is written only where it is needed or was used.
    escapes_ampersands = "&amp;" in written.spelling or (kind is Kind.HTML and written.role is not Role.ASSET)
    return kept + (href.replace("&", "&amp;") if escapes_ampersands else _ENTITY_LIKE.sub("&amp;", href))


def _readable(escapes: re.Match[str]) -> str:
    text = unquote(escapes[0])
    return text if text.isprintable() and "\ufffd" not in text else escapes[0]
