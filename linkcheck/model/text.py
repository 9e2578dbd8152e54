"""Bytes to text, for every file but HTML, which its parser decodes."""

import logging
from typing import NamedTuple

from linkcheck.model.errors import UnreadableError


class Text(NamedTuple):
    text: str  # Without any byte order mark.
    encoding: str


def decode(body: bytes, charset: str | None = None) -> Text:
    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It takes an empty file for one that it could not decode.
    if not charset and not body.isascii():
        # A few stray bytes do not make the rest of a UTF-8 file mean something else.
        text = body.decode("utf-8-sig", errors="replace")
        if 0 < 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", errors="ignore")):
            return Text(refuse_binary(text), "utf-8")
    decoded = UnicodeDammit(body, user_encodings=[charset or "utf-8", "utf-8", "windows-1252", "latin-1"])
    return Text(refuse_binary(decoded.unicode_markup or ""), decoded.original_encoding or "utf-8")


def refuse_binary(text: str) -> str:
    if text.count("\0", 0, 1024) > 2:
        raise UnreadableError("It is binary, or UTF-16 without a byte order mark. Save it as UTF-8.")
    return text
