"""Keeping text from a page as text, in each place where it is shown."""

import json
import re

# Control characters move a terminal's cursor or end a log's line. The others reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKDOWN_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|~&#!$]")
_LONGEST = 300
LONGEST_MESSAGE = 600


def printable(text: str) -> str:
    """Return one line that is safe on a terminal and in a runner's log, where "##[" and "::" open commands."""
    text = _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text).replace("##[", "##\\[")
    return text.replace("::", "\\::", 1) if text.lstrip().startswith("::") else text


def brief(text: str, longest: int = _LONGEST) -> str:
    return printable(text if len(text) <= longest else f"{text[: longest - 60]}…{text[-59:]}")


def as_json(value: object, indent: int | None = 2) -> str:
    return inert_json(json.dumps(value, indent=indent, ensure_ascii=False))


def inert_json(text: str) -> str:
    text = text.replace("##[", "##\\u005b")
    return re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def markdown_code(text: str) -> str:
    text = brief(text) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def markdown_block(text: str, language: str = "", indent: str = "") -> str:
    fence = "`" * (1 + max(2, *map(len, re.findall("`+", text)), 0))
    return indent + re.sub(r"\r\n?|\n", lambda end: end[0] + indent, f"{fence}{language}\n{text}\n{fence}")


def markdown_text(text: str) -> str:
    """Escape a sentence. Its addresses and quotations become code, where GitHub links and mentions nothing."""
    pieces = re.split(r"((?<!\w)'.*?'(?!\w)|\S*(?:://|www\.|@)\S*[^\s.,])", printable(text))
    return "".join(
        markdown_code(piece.strip("'")) if index % 2 else _MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", piece)
        for index, piece in enumerate(pieces)
    )
