"""Undoing a body's Content-Encoding. aiohttp would take a gzip stream that is cut short for a whole one."""

import zlib

import brotli

ACCEPTED = "gzip, deflate, br"
_GZIP, _ZLIB, _RAW = 16 + zlib.MAX_WBITS, zlib.MAX_WBITS, -zlib.MAX_WBITS


def inflate(body: bytes, encoding: str, limit: int) -> tuple[bytes, bool]:
    """Return the content, or a little more than `limit` of it, and whether the stream was whole."""
    if not body or encoding not in ("gzip", "x-gzip", "deflate", "br"):
        return body, True
    try:
        if encoding == "br":
            reader = brotli.Decompressor()
            return reader.process(body, output_buffer_limit=limit + 1), reader.is_finished()
        # Some servers send "deflate" without the zlib header that it should have.
        return _unzip(body, _GZIP if encoding != "deflate" else _ZLIB if body[0] & 0x0F == 8 else _RAW, limit)
    except (zlib.error, brotli.error):
        return b"", False


def _unzip(body: bytes, framing: int, limit: int) -> tuple[bytes, bool]:
    reader = zlib.decompressobj(framing)
    return reader.decompress(body, limit + 1), reader.eof
