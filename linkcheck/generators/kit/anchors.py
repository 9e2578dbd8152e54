"""The ids that generators give to headings and footnotes."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from linkcheck.documents.markdown import Parsed, parse_markdown
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import Heading

# The forms of a footnote's ids, by the parser that makes them.
REMARK = ("user-content-fn-{lower}", "user-content-fnref-{lower}", "footnote-label")
BY_LABEL = ("fn:{label}", "fnref:{label}")
# Unicode's Extended_Pictographic, with the selector that makes one an emoji.
PICTOGRAPHS = "\ufe0f©®‼⁉™\u2139↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾\u2600-\u27bf⤴⤵\u2b00-\u2bff〰〽㊗㊙\U0001f000-\U0001faff"

_OWN_ID = re.compile(r"""(?:(?<![^\s{:])#|\bid=["']?)([^\s"'}]+)""")


def footnote_ids(parsed: Parsed, forms: Iterable[str]) -> list[str]:
    numbered = enumerate(parsed.footnotes, 1)
    return [form.format(label=each, lower=each.lower(), number=number) for number, each in numbered for form in forms]


def id_among(attributes: str) -> str | None:
    """Return the id in a heading's attributes, such as {.wide #setup}."""
    named = _OWN_ID.search(attributes)
    return named[1] if named else None


def without_accents(text: str, form: Literal["NFD", "NFKD"] = "NFKD") -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize(form, text))


def with_smart_dashes(heading: Heading) -> Heading:
    """Quotes and dots are no part of an anchor in either form, so only "--" matters.

    It is for headings alone. In a whole page, it would change the dashes and quotes of bare URLs.
    """
    again = parse_markdown(heading.markup, Dialect(smart_punctuation=True)).headings if "--" in heading.text else []
    return heading._replace(text=again[0].text) if again else heading


def names_an_option(heading: Heading) -> bool:
    """Whether "--verbose" keeps its dashes in an anchor depends on the generator's version."""
    return re.search(r"(?<!\S)--\w", heading.text) is not None
