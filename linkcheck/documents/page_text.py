"""Looking for the words of a text fragment on a page, as a browser does."""

import re
import unicodedata
from html import unescape
from urllib.parse import unquote

import turbohtml

_NOT_SHOWN = "head,script,style,template,noscript,iframe,object,video,audio,select,textarea,title,desc,defs"
# Any element but these flows with the text around it, as one that a browser does not know does.
_INLINE = re.compile(
    r"(?i)</?(?!(?:address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|div|fieldset"
    r"|figcaption|figure|footer|form|h[1-6r]|header|hgroup|legend|li|main|menu|nav|[ou]l|p|pre|rt|search|section"
    r"|summary|svg|table|t[dhr]|text)[\s/>])[a-z][^>]*>|<!--.*?-->"
)
_DIRECTIVE = re.compile(
    r"text=(?:(?P<prefix>[^,]+)-,)?(?P<start>[^,]+)(?:,(?!-)(?P<end>[^,]+))?(?:,-(?P<suffix>[^,]+))?"
)
_SPACED_LETTER = r"[^\W\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff]"  # Some scripts do not part their words.
_BOUNDARY = rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"


def text_of(markup: str) -> str:
    """Return what a page shows, in a form for `missing_texts`. Each block is a line."""
    tree = turbohtml.parse(markup)
    for element in tree.select(_NOT_SHOWN):
        element.decompose()
    flowing = _INLINE.sub("", re.sub(r"(?i)(?:\s|<br>)+", " ", tree.serialize()))
    blocks = (" ".join(_folded(unescape(each)).split()) for each in re.split(r"<[^>]*>", flowing))
    return "\n".join(filter(None, blocks))


def missing_texts(fragment: str, text: str) -> list[str]:
    """Return the texts that a fragment asks for in vain. A browser ignores a directive that it cannot parse."""
    directives = filter(None, map(_DIRECTIVE.fullmatch, fragment.partition(":~:")[2].split("&")))
    return [unquote(each[0].removeprefix("text=")) for each in directives if not _is_in(each, text)]


def _is_in(directive: re.Match[str], text: str) -> bool:
    prefix, start, end, suffix = (
        re.escape(" ".join(_folded(unquote(each or "")).split())) for each in directive.groups()
    )
    opening = rf"{_BOUNDARY}{prefix}\s*{start}" if prefix else _BOUNDARY + start
    closing = rf"\s*{suffix}{_BOUNDARY}" if suffix else _BOUNDARY
    if not end:
        return re.search(opening + closing, text) is not None
    first = re.search(opening + _BOUNDARY, text)
    return bool(first and re.compile(_BOUNDARY + end + closing).search(text, first.end()))


def _folded(text: str) -> str:
    """Letter case, accents and the shape of quotation marks make no difference."""
    plain = re.sub("[\u0300-\u036f\xad\u200b]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.sub("[\u201c\u201d]", '"', re.sub("[\u2018\u2019]", "'", plain))
