"""Bytes to text, by the rules of the HTML standard."""

import re

import webencodings

from linkcheck.errors import UnreadableError
from linkcheck.model import Kind

_DECLARATION = re.compile(rb"""(?:charset|encoding)=["']?(?P<utf_8>utf-8)?""", re.IGNORECASE)


def decode(body: bytes, kind: Kind = Kind.OTHER, charset: str | None = None) -> tuple[str, str]:
    """Return the text, without any byte order mark, and Python's name for its encoding."""
    text, encoding = webencodings.decode(body, _label(body, kind, charset))
    if text.count("\0", 0, 1024) > 2:
        raise UnreadableError("It is binary, or UTF-16 without a byte order mark. Save it as UTF-8.")
    return text, encoding.codec_info.name


def _label(body: bytes, kind: Kind, charset: str | None) -> str:
    if charset and webencodings.lookup(charset):
        return charset
    if body.isascii():
        return "utf-8"
    if kind in (Kind.HTML, Kind.SVG) and (declared := _declared(body)):
        return declared
    try:
        body.decode()
    except UnicodeDecodeError:
        return "windows-1252"
    return "utf-8"


def _declared(body: bytes) -> str | None:
    if (first := _DECLARATION.search(body, 0, 1024)) and first["utf_8"]:
        return "utf-8"  # As on nearly every page, which spares each process the import.
    from bs4.dammit import EncodingDetector

    encoding = webencodings.lookup(EncodingDetector.find_declared_encoding(body, is_html=True) or "")
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return encoding and ("utf-8" if encoding.name.startswith("utf-16") else encoding.name)
