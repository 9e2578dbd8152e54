"""The tags of Liquid and Jinja, which are written alike."""

import re
from bisect import bisect
from collections.abc import Callable

from linkcheck.documents.markdown.dialects import blank

TAG = re.compile(r"\{\{.{0,2000}?\}\}|\{%(?:(?!\{%)(?s:.)){0,2000}?%\}")
_EDGE_OF_A_BLOCK = re.compile(r"\{%-?\s*(?P<end>end)?(?P<name>raw|comment|highlight)\b[^%]{0,200}%\}")
_EDGE_OF_A_CAPTURE = re.compile(r"\{%-?\s*(?:(?P<end>end)(?:set|capture)|(?:set|capture)\s+\w+)\s*-?%\}")
_IN_A_RAW_BLOCK = re.compile(r"(?P<whole>\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\})|\{[{%]")


def without_blocks(text: str) -> str:
    """Blank comments and highlighted code, and make the tags in a raw block mean nothing. The length is kept."""
    parts, copied, opening = [], 0, None
    for edge in _EDGE_OF_A_BLOCK.finditer(text):
        if opening is None and not edge["end"]:
            opening = edge
        elif opening and edge["end"] and edge["name"] == opening["name"]:
            start, end = (opening.end(), edge.start()) if edge["name"] == "raw" else (opening.start(), edge.end())
            shown = _IN_A_RAW_BLOCK.sub(_inert, text[start:end]) if edge["name"] == "raw" else blank(text[start:end])
            parts += [text[copied:start], shown]
            copied, opening = end, None
    return "".join(parts) + text[copied:]


def captured(text: str) -> Callable[[int], bool]:
    """Return a test of whether an offset lies in text that a template keeps in a variable, and may show as code."""
    edges = list(_EDGE_OF_A_CAPTURE.finditer(text))
    starts = [each.start() for each in edges]
    return lambda offset: 0 < (after := bisect(starts, offset)) < len(edges) and not edges[after - 1]["end"]


def _inert(tag: re.Match[str]) -> str:
    return "{{" + "?" * (len(tag[0]) - 4) + "}}" if tag["whole"] else "{?"
