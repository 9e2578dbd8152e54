"""What a page in reStructuredText holds, before GitHub or a site generator gives it a meaning."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from linkcheck.model.links import Link, Span

IMAGES = ("image", "figure")
# Directives whose content is code or data. Any other is taken to hold prose, also one that is not known.
VERBATIM = re.compile(
    r"raw|math|meta|role|unicode|date|toctree|autosummary|productionlist|uml|mermaid|tikz|plot|bibliography|(?:di)?graph"
    r"|graphviz|program-output|command-output|(?:.*-)?example|(?:doc)?test(?:setup|cleanup|output)?|(?!parsed-).*"
    r"(?:code|literal|include|diag|diagram|console|prompt|terminal|ipython|jupyter|exec|-plot|wavedrom|schema)(?:-.*)?"
    r"|jupyter-.*|literalinclude"
)
# Directives whose prose begins on their first line.
PROSE_AT_ONCE = re.compile(
    r"attention|caution|danger|error|hint|important|note|tip|warning|admonition|seealso|todo|deprecated|version-?\w+"
    r"|replace|rubric|topic|sidebar|(?:list-|csv-)?table|epigraph|highlights|pull-quote|compound|header|footer|centered"
    r"|parsed-literal|line-block|(?:section|module|code)author|dropdown|(?:grid-item-)?card"
)


class Excerpt(NamedTuple):
    """A part of a page. Its span is empty if it has no room to grow, as in a table that is drawn with lines."""

    text: str
    span: Span | None

    def cut(self, start: int, end: int | None = None) -> "Excerpt":
        text = self.text[start:end]
        if self.span is None:
            return Excerpt(text, None)
        first = self.span[0] + start
        is_as_written = self.span[1] - self.span[0] == len(self.text)
        return Excerpt(text, (first, first + len(text) if is_as_written else first))

    def strip(self) -> "Excerpt":
        return self.cut(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))


class Interpreted(NamedTuple):
    """Text with a role, as in :role:`title <target>`."""

    role: str
    title: str | None
    target: Excerpt


class Directive(NamedTuple):
    name: str
    argument: Excerpt
    options: dict[str, Excerpt]
    lines: list[Excerpt]  # Of its content, if that is verbatim or a glossary.

    def option(self, name: str) -> str:
        return self.options[name].text if name in self.options else ""


@dataclass
class Outline:
    links: list[Link] = field(default_factory=list)  # Addresses and images.
    references: list[Link] = field(default_factory=list)  # To a name. Each href is the name.
    interpreted: list[Interpreted] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)  # Of the headings, from 1.
    labels: list[str] = field(default_factory=list)  # The names that the author gave to places on the page.
    names: set[str] = field(default_factory=set)  # All that a reference may name.
    ids: list[str] = field(default_factory=list)  # In its HTML, beyond those of headings and labels.
    slugs: list[str] = field(default_factory=list)  # By which a link in Markdown may name its headings.

    def add(self, other: "Outline") -> None:
        self.names |= other.names
        for name, values in vars(other).items():
            if isinstance(values, list):
                getattr(self, name).extend(values)


def split_title(written: Excerpt) -> tuple[str | None, Excerpt]:
    """Take "title <target>" apart."""
    opening = written.text.rfind("<")
    if opening > 0 and written.text.endswith(">") and written.text[opening - 1] != "\\":
        return written.text[:opening].strip(), written.cut(opening + 1, -1)
    return None, written


def as_name(written: str) -> str:
    """Names match in any letter case, and with any white space."""
    return " ".join(written.lower().split())


def in_order(links: list[Link]) -> list[Link]:
    return sorted(links, key=lambda link: (link.path or "", link.span or (0, 0)))
