"""Between the workspace's paths and offsets, and an editor's URIs and positions."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lsprotocol import types
from pygls.workspace import PositionCodec

from linkcheck.documents.positions import Lines
from linkcheck.model.links import Span
from linkcheck.model.paths import is_inside


class Uris:
    """The workspace has real paths, and an editor may have reached them through a symbolic link."""

    def __init__(self, root_uri: str | None) -> None:
        self._root = path_in(root_uri or "")
        self.real_root = self._root and os.path.realpath(self._root)
        self.open: dict[str, str] = {}  # The editor's own URI for each file that is open, by path.

    def of(self, path: str) -> str:
        if path in self.open:
            return self.open[path]
        if self._root and self.real_root and is_inside(path, self.real_root):
            return Path(self._root, os.path.relpath(path, self.real_root)).as_uri()
        return Path(path).as_uri()


def path_in(uri: str) -> str | None:
    """A text that was never saved has no path."""
    parts = urlsplit(uri)
    return unquote(parts.path, errors="surrogateescape") if parts.scheme == "file" else None


def real_path_in(uri: str) -> str | None:
    path = path_in(uri)
    return path and os.path.realpath(path)


class Positions:
    """pygls's own also end a line at a form feed and at U+2028, which the protocol does not."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._mark = int(text.startswith("\ufeff"))  # The workspace's offsets leave out a byte order mark.
        self._text, self._codec, self._lines = text, codec, Lines(text)

    def range_of(self, span: Span) -> types.Range:
        return types.Range(self._position(span[0]), self._position(span[1]))

    def offset_of(self, position: types.Position) -> int:
        last = self._lines.line(len(self._text))
        offset, units = self._lines.offset(min(position.line + 1, last), 1), 0
        while units < position.character and self._text[offset : offset + 1] not in ("", "\r", "\n"):
            units += self._codec.client_num_units(self._text[offset])
            offset += 1
        return max(offset - self._mark, 0)

    def _position(self, offset: int) -> types.Position:
        offset += self._mark
        line, column = self._lines.position(offset)
        return types.Position(line - 1, self._codec.client_num_units(self._text[offset - column + 1 : offset]))
