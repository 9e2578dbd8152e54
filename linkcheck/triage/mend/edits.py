"""Suggestions as edits of files. Only the bytes of the addresses change."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from linkcheck.files.tree import Tree
from linkcheck.judge.problems import Place
from linkcheck.model.links import Span
from linkcheck.triage.locate.source_file import SourceFile


class Replacement(NamedTuple):
    """A new text for one address. Several pages may show it, each with a place of its own."""

    file: SourceFile
    span: Span
    text: str
    places: list[Place]


class Edit(NamedTuple):
    """All the replacements in one file, in their order."""

    file: SourceFile
    after: bytes
    replacements: list[Replacement]


def replacements_for(places: Iterable[Place], tree: Tree, refusals: dict[str, str]) -> list[Replacement]:
    """`refusals` is told why a file cannot be edited, by its path."""
    by_file: dict[str, dict[Span, list[Place]]] = defaultdict(lambda: defaultdict(list))
    versions = defaultdict(set)
    for place in places:
        if place.written and place.written.link.span and place.written.spelling:
            by_file[place.written.path][place.written.link.span].append(place)
            versions[place.written.path].add((place.written.checksum, place.written.encoding))
    replacements = []
    for path, by_span in sorted(by_file.items()):
        checksums, encodings = map(set, zip(*versions[path], strict=True))
        file, copied = SourceFile.read(tree, path, min(encodings)), 0
        if file is None or checksums != {file.checksum}:
            refusals[path] = "it has changed since it was read"
            continue
        marks = (b"", "\ufeff".encode(file.encoding, errors="ignore"))
        if len(encodings) > 1 or _byte_order_mark(file) not in marks:
            refusals[path] = "it has bytes that are not valid in its encoding"
            continue
        for span, sharing in sorted(by_span.items()):
            # A template's relative link may need a different fix on each page that uses it.
            texts = {each.suggestion.text for each in sharing if each.suggestion}
            if len(texts) == 1 and span[0] >= copied and texts != {file.text[slice(*span)]}:
                replacements.append(Replacement(file, span, _encodable(texts.pop(), file.encoding), sharing))
                copied = span[1]
    return replacements


def edits_of(replacements: Iterable[Replacement]) -> list[Edit]:
    by_file = defaultdict(list)
    for each in replacements:
        by_file[each.file].append(each)
    edits = []
    for file, in_file in by_file.items():
        pieces, copied = [], 0
        for _, (start, end), text, _ in in_file:
            pieces += [file.text[copied:start], text]
            copied = end
        text = "".join([*pieces, file.text[copied:]])
        edits.append(Edit(file, _byte_order_mark(file) + text.encode(file.encoding), in_file))
    return edits


def _byte_order_mark(file: SourceFile) -> bytes:
    return file.body.removesuffix(file.text.encode(file.encoding, errors="replace"))


def _encodable(href: str, encoding: str) -> str:
    return "".join(each if each.encode(encoding, errors="ignore") else quote(each) for each in href)
