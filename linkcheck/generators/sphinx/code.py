"""What a repository's Python defines for the pages that autodoc and its kin make of it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from linkcheck.documents.rst.outline import as_name
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError

_LABEL = re.compile(r"\.\. _`?([^\n`]{1,500}?)`?:\s")
_SECTION = re.compile(r"^(.+)\n[ \t]*(?:-{3}|={3}|~{3}|\^{3})[-=~^]*[ \t\r]*$", re.MULTILINE)
_DEFINITION = re.compile(r"^ {0,4}(?:(?:async )?def |class |(?=\w+ ?[:=]))(\w+)", re.MULTILINE)
_NOT_SOURCES = ("/site-packages", "/_build/html", "/build/html")


class Code:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    @cached_property
    def labels(self) -> dict[str, list[str]]:
        """The files that define each label. The README of a gallery is among them."""
        found: dict[str, list[str]] = {}
        for path, text in self._texts():
            for label in labels_in_code(text):
                found.setdefault(label, []).append(path)
        return found

    @cached_property
    def sections(self) -> dict[str, list[str]]:
        """The files that have each title in a docstring."""
        found: dict[str, list[str]] = {}
        for path, text in self._texts():
            for title in _SECTION.findall(text) if is_python(path) else ():
                found.setdefault(as_name(title.strip("\"' ")), []).append(path)
        return found

    @cached_property
    def objects(self) -> set[str]:
        """The last parts of the names that autodoc may describe."""
        names = set(self.packages)
        for path, text in self._texts():
            names.update(_DEFINITION.findall(text), [os.path.splitext(os.path.basename(path))[0]])
        return names

    @cached_property
    def packages(self) -> set[str]:
        return {os.path.basename(os.path.dirname(path)) for path, _ in self._texts() if path.endswith("__init__.py")}

    def _texts(self) -> Iterator[tuple[str, str]]:
        sources = self._sources
        for path in sources.files_in(sources.root, lambda folder: folder.endswith(_NOT_SOURCES)):
            if is_python(path) or os.path.basename(path).lower().startswith(("readme.", "gallery_header.")):
                with suppress(UnreadableError):
                    yield path, sources.read(path).decode(errors="replace")  # Python's sources are UTF-8.


def is_python(path: str) -> bool:
    return path.endswith((".py", ".pyi", ".pyx"))


def labels_in_code(text: str) -> list[str]:
    return [as_name(each) for each in _LABEL.findall(text.replace("\\n", "\n"))]
