"""The links, roles and targets within a paragraph, by docutils' rules for inline markup."""

import re
from functools import cache

from docutils.utils import escape2null, punctuation_chars, split_escaped_whitespace, unescape, urischemes

from linkcheck.documents.rst.outline import Excerpt, Interpreted, Outline, as_name, split_title
from linkcheck.documents.rst.positions import Block
from linkcheck.model.links import MAX_TEXT, Link, Role, Syntax

# A name or an address may begin after any hyphen, so without their bounds a long word would take quadratic time.
NAME = r"[^\W_]++(?:[-._+:][^\W_]++){0,50}"
# In the text that is searched, \0 is a backslash that escapes, and \1 to \3 are punctuation beyond ASCII.
_BEFORE = r"""(?<![^\s"'(<\[{\-/:\1\3])"""
_AFTER = r"""(?![^\s"')>\]}\-/:\\.,;!?\0\2\3])"""
_MARK = re.compile(r"[*`|_]")
_START_HERE = re.compile(
    r"(?:(?P<opening>\*\*|\*(?!\*)|``|_`|\|(?!\|))(?!\s)"
    rf"|(?:(?P<name>{NAME})__?|\[(?P<note>#|#?{NAME}|\*)\]_){_AFTER}|(?::(?P<role>{NAME}):)?`(?![`\s]))"
)
_START = re.compile(_BEFORE + _START_HERE.pattern)
_ENDS = {
    "*": re.compile(rf"\*(?<![\s\0].){_AFTER}"),
    "**": re.compile(rf"\*\*(?<![\s\0]..){_AFTER}"),
    "``": re.compile(rf"``(?<!\s..){_AFTER}"),
    "_`": re.compile(rf"`(?<![\s\0].){_AFTER}"),
    "|": re.compile(rf"\|(?<![\s\0].)_{{0,2}}{_AFTER}"),
    None: re.compile(rf"`(?<!(?<!\0)[\s\0].)(?::(?P<role>{NAME}):)?_{{0,2}}{_AFTER}"),
}
_EMBEDDED = re.compile(r"(?:(?<![ \n])[ \n]++|^)<(?!\s)((?:[^<>]|\0[<>])+)(?<![\s\0])>$")
_IN_A_URI, _IN_AN_EMAIL = r"[-_.!~*'()[\];/:@&=+$,%a-zA-Z0-9\0]", r"[-_!~*'{|}/#?^`&=+$%a-zA-Z0-9\0]"
_LAST = rf"(?:[_~*/=+a-zA-Z0-9]|{_IN_A_URI}(?=>))"
_EMAIL = (
    rf"(?=[^@]{{1,256}}+@){_IN_AN_EMAIL}+(?:\.{_IN_AN_EMAIL}+)*(?<!\0)@{_IN_AN_EMAIL}+(?:\.{_IN_AN_EMAIL}*)*{_LAST}"
)
_PART = rf"{_IN_A_URI}*{_LAST}"
_URI = re.compile(
    rf"{_BEFORE}(?:(?P<scheme>[a-zA-Z][a-zA-Z0-9.+-]{{0,63}}+):{_PART}(?:\?{_PART})?(?:#{_PART})?|{_EMAIL}){_AFTER}"
)
_MAY_HOLD_A_URI = re.compile(r"(?:@|:\S)[^ \n]*")  # To the end of its word.


def address_in(escaped: str) -> str:
    """White space is dropped, unless it is escaped."""
    return " ".join("".join(unescape(part).split()) for part in split_escaped_whitespace(escaped))


def with_mailto(address: str) -> str:
    return f"mailto:{address}" if "@" in address and re.fullmatch(_EMAIL, address) else address


@cache
def _stand_in(character: str) -> str:
    """docutils' own lists of punctuation would make each pattern slow to compile."""
    marks = punctuation_chars
    opens = re.match(f"[{marks.openers}{marks.delimiters}]", character) is not None
    closes = re.match(f"[{marks.closers}{marks.delimiters}]", character) is not None
    return chr(opens + 2 * closes) if opens or closes else character


class Paragraph:
    def __init__(self, block: Block, outline: Outline) -> None:
        self._block, self._outline = block, outline
        self._text = self._searched = escape2null(block.text)
        if not self._text.isascii():
            self._searched = re.sub(r"[^\0-\x7f]", lambda each: _stand_in(each[0]), self._text)
        self._shown: list[str] = []
        self._unclosed: set[str | None] = set()  # To look for their ends again and again would take quadratic time.

    def read(self) -> str:
        """Add to the outline, and return the text that a reader sees."""
        plain = at = 0
        while start := self._next_start(at):
            may_be_quoted = start.start() > at and not (start["name"] or start["note"] or start["role"])
            first, at = start.span()
            if not (may_be_quoted and self._is_quoted(first, at)):
                self._read_plain(plain, first)
                plain = at = self._read_markup(start, first, at)
        self._read_plain(plain, len(self._text))
        return str(unescape("".join(self._shown)))

    def _next_start(self, at: int) -> re.Match[str] | None:
        """Right after other markup, it does not matter which character comes before."""
        text = self._searched
        mark = _MARK.search(text, at)
        if mark is None:
            return None
        word = text.rfind(" ", at, mark.start()) + 1
        return _START.search(text, word) if word else _START_HERE.match(text, at) or _START.search(text, at)

    def _is_quoted(self, first: int, end: int) -> bool:
        """As in "*" or (`)."""
        before, after = self._text[first - 1], self._text[end : end + 1]
        return not after or (before != " " and punctuation_chars.match_chars(before, after))

    def _read_plain(self, start: int, end: int) -> None:
        text, at = self._searched, start
        while sign := _MAY_HOLD_A_URI.search(text, at, end):
            word = max(at, text.rfind(" ", at, sign.start()) + 1, text.rfind("\n", at, sign.start()) + 1)
            uri = _URI.search(text[word : sign.end()])
            if uri is None:
                at = sign.end()
                continue
            if uri["scheme"] and uri["scheme"].lower() not in urischemes.schemes:
                break  # docutils looks no further either.
            self._shown.append(self._text[start : word + uri.start()])
            start = at = word + uri.end()
            self._add_link(("" if uri["scheme"] else "mailto:") + unescape(uri[0]), uri[0], word + uri.start(), at)
        self._shown.append(self._text[start:end])

    def _read_markup(self, start: re.Match[str], first: int, inside: int) -> int:
        """Return where it ends."""
        if name := start["name"]:
            if start[0].endswith("__"):
                self._shown.append(name)
            else:
                self._add_reference(name, name, first, inside - 1)
            return inside
        if note := start["note"]:
            self._shown.append("" if note[0] in "#*" else note)
            return inside
        opening = start["opening"]
        closing = None if opening in self._unclosed else _ENDS[opening].search(self._searched, inside)
        if not closing:
            self._unclosed.add(opening)
        if not closing or closing.start() == inside:
            self._shown.append(self._text[first:inside])
            return inside
        last, end = closing.span()
        text, roles = self._text[inside:last], [] if opening else list(filter(None, (start["role"], closing["role"])))
        is_a_reference, is_anonymous = closing[0].endswith("_"), closing[0].endswith("__")
        if len(roles) + is_a_reference > 1:
            self._shown.append(self._block.text[first:end])
        elif is_a_reference and not opening and (embedded := _EMBEDDED.search(text)):
            self._read_embedded(embedded, inside, last, is_anonymous)
        elif is_a_reference and not is_anonymous:
            lacks_a_space = not opening and text.endswith(">") and "<" in text  # As in `text<address>`_.
            span = (inside + text.rindex("<") + 1, last - 1) if lacks_a_space else (inside, last)
            self._add_reference(unescape(text), text, *span)
        else:
            self._shown.append(self._block.text[inside:last] if opening == "``" else text)
            if opening == "_`":
                self._outline.labels.append(as_name(unescape(text)))
            elif roles:
                title, target = split_title(Excerpt(self._block.text[inside:last], (inside, last)))
                target = self._block.excerpt(*target.span or (inside, last))
                self._outline.interpreted.append(Interpreted(roles[0].lower(), title, target))
        return end

    def _read_embedded(self, embedded: re.Match[str], inside: int, last: int, is_anonymous: bool) -> None:
        """`text <address>`_ or `text <name_>`_."""
        target, start = embedded[1], inside + embedded.start(1)
        is_a_name = (
            target.endswith("_") and not target.endswith("\0_") and not _URI.match(self._searched[start : last - 1])
        )
        href = as_name(unescape(target[:-1])) if is_a_name else with_mailto(address_in(target))
        text = embedded.string[: embedded.start()] or href
        (self._add_reference if is_a_name else self._add_link)(href, text, start, last - 1)
        if not is_anonymous:
            self._outline.names.add(as_name(unescape(text)))

    def _add_link(self, href: str, text: str, start: int, end: int) -> None:
        self._shown.append(text)
        span = self._block.excerpt(start, end).span
        self._outline.links.append(Link(href, Role.PAGE, span, None, unescape(text)[:MAX_TEXT]))

    def _add_reference(self, name: str, text: str, start: int, end: int) -> None:
        self._shown.append(text)
        span, text = self._block.excerpt(start, end).span, unescape(text)[:MAX_TEXT]
        self._outline.references.append(Link(as_name(name), Role.PAGE, span, None, text, Syntax.UNDEFINED_REFERENCE))
