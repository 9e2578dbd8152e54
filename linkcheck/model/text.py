"""Bytes to text, for every file but HTML, which its parser decodes."""

from typing import NamedTuple

import webencodings

from linkcheck.model.errors import UnreadableError

UTF_8 = "utf-8"


class Text(NamedTuple):
    text: str  # Without any byte order mark.
    encoding: str


def decode(body: bytes, charset: str | None = None) -> Text:
    """Without a charset, a file is read as people save it."""
    if charset and webencodings.lookup(charset):
        text, encoding = webencodings.decode(body, charset)
        return Text(refuse_binary(text), encoding.codec_info.name)
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It takes an empty file for one that it could not decode.
    decoded = UnicodeDammit(body, user_encodings=[UTF_8, "windows-1252", "latin-1"])
    return Text(refuse_binary(decoded.unicode_markup or ""), decoded.original_encoding or UTF_8)


def source_text(body: bytes) -> str:
    """Generators and static hosts read their sources as UTF-8, so one stray byte changes no other character."""
    return decode(body, UTF_8).text


def refuse_binary(text: str) -> str:
    if text.count("\0", 0, 1024) > 2:
        raise UnreadableError("It is binary, or UTF-16 without a byte order mark. Save it as UTF-8.")
    return text
