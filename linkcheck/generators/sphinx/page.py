"""A page as Sphinx reads it: with its includes, and with a meaning for its roles and directives."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from linkcheck.configs.values import SPREAD, holds_unknown, strings, table
from linkcheck.documents import notebook
from linkcheck.documents.marks import with_marks
from linkcheck.documents.rst import html_ids
from linkcheck.documents.rst.outline import (
    PROSE_AT_ONCE,
    Directive,
    Excerpt,
    Interpreted,
    Outline,
    as_name,
    in_order,
    split_title,
)
from linkcheck.generators.kit.includes import between, lines_of
from linkcheck.generators.kit.python_code import PythonCode
from linkcheck.generators.page_source import PageSource, Piece
from linkcheck.generators.sphinx.autodoc import Docstrings
from linkcheck.model import urls
from linkcheck.model.links import MAX_TEXT, Link, Role, Syntax

# The roles that link, and the syntax that their links get. Those for objects, such as :func:, are not checked.
_ROLES = {"doc": Syntax.DOCUMENT, "ref": Syntax.LABEL, "numref": Syntax.LABEL, "term": Syntax.TERM}
_ROLES |= {"any": Syntax.ANY, "download": Syntax.FILE}
_NUMBERED = ("figure", "table", "list-table", "csv-table", "todo")  # Without a name, one gets an id such as id1.
_INCLUDES = ("include", "mdinclude")
# Directives that add no anchors but those read here. Any other may describe an object, or be an extension's.
_WITHOUT_ANCHORS = re.compile(
    r"image|figure(?:-md)?|toctree|(?:literal|md)?include|(?:source)?code(?:-block|-cell)?|highlight|raw|glossary|only"
    r"|contents|container|(?:rst-|css)class|(?:default-)?role|default-domain|(?:py:)?currentmodule|meta|unicode|date"
    r"|hlist|math|doctest|test\w+|tabularcolumns|sectnum|title|ifconfig|graphviz|mermaid|(?:group-|code-)?tabs?|tab-set"
    r"|tab-item|grid(?:-item)?|button-\w+|div|program|index"
)


@dataclass
class PageContents:
    links: list[Link] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    terms: set[str] = field(default_factory=set)
    directives: list[Directive] = field(default_factory=list)
    included: list[str] = field(default_factory=list)
    unread: str | None = None  # An include that is missing, and whose labels are therefore not known.


class PageReader:
    def __init__(self, source: PageSource, settings: dict[str, Any], is_markdown: Callable[[str], bool]) -> None:
        self._source, self._settings, self._is_markdown = source, settings, is_markdown
        self._all, self._contents = Outline(), PageContents()

    def read(self, code: PythonCode) -> PageContents:
        source, whole, contents = self._source, self._all, self._contents
        text, placed = notebook.as_one_text(source.text) if source.path.endswith(".ipynb") else (source.text, None)
        self._add(Piece(source.path, 0, text), self._is_markdown(source.path), (source.path,))
        if placed:
            own = [each for each in contents.links if not each.path]
            contents.links = [*placed(own), *(each for each in contents.links if each.path)]
        # Names may also come from an epilog, and in MyST from anywhere in the project.
        has_an_epilog = any(self._settings.get(key) for key in ("rst_epilog", "rst_prolog", SPREAD))
        has_all_names = not (has_an_epilog or self._is_markdown(source.path))
        undefined = [each for each in whole.references if has_all_names and each.href not in whole.names]
        for piece in Docstrings(source, code, self._settings).with_roles(whole.directives):
            roles = self._parse(source.pay_for(piece).text, is_markdown=False).interpreted
            links = with_marks(piece.text, (link for each in roles for link in self._links_of_role(each)))
            contents.links += (self._placed(link, piece) for link in links if link.syntax.is_a_name)
        contents.links = in_order(contents.links + undefined)
        contents.headings, contents.directives = whole.headings, whole.directives
        contents.labels = set(whole.labels)
        glossaries = (each for each in whole.directives if each.name == "glossary")
        terms = [line.text.split(" : ")[0].replace("`", "") for each in glossaries for line in each.lines]
        contents.terms, contents.anchors = set(map(as_name, terms)), list(_anchors(whole, terms))
        contents.included = source.included
        source.doubt(contents.unread)
        if any("caption" in each.options or each.name in _NUMBERED for each in whole.directives):
            source.uses("the numbering of", "captions", ["#id[0-9]*"])
        for name, argument, *_ in whole.directives:
            if not (_WITHOUT_ANCHORS.fullmatch(name) or PROSE_AT_ONCE.fullmatch(name)):
                source.uses(f"'{argument.text[:40]}' in the directive" if argument.text else "the directive", name)
        return contents

    def _add(self, piece: Piece, is_markdown: bool, within: tuple[str, ...]) -> None:
        outline = self._parse(piece.text, is_markdown)
        links = [*outline.links, *(link for each in outline.interpreted for link in self._links_of_role(each))]
        links += (link for each in outline.directives for link in _links_of_directive(each))
        links = with_marks(piece.text, links)
        if len(within) > 1 or any(each.name in _INCLUDES for each in outline.directives):
            # Another part of the page may define it.
            links = [each for each in links if each.syntax is not Syntax.UNDEFINED_REFERENCE]
        self._contents.links += (self._placed(link, piece) for link in links)
        outline.references = [self._placed(link, piece) for link in outline.references]
        self._all.add(outline)
        for directive in outline.directives:
            if directive.name in _INCLUDES and _names_a_file(directive):
                self._include(directive, is_markdown and directive.argument.text.endswith(".md"), within)

    def _parse(self, text: str, is_markdown: bool) -> Outline:
        if is_markdown:
            from linkcheck.generators.sphinx.myst import parse_myst

            depth = self._settings.get("myst_heading_anchors", 6 if self._settings.get(SPREAD) else 0)
            extensions = self._settings.get("myst_enable_extensions")
            html_images = "html_image" in strings(extensions) or holds_unknown(extensions)
            return parse_myst(text, depth if isinstance(depth, int) else 6, html_images=html_images)
        from linkcheck.documents.rst.parser import parse_rst

        return parse_rst(text)

    def _placed(self, link: Link, piece: Piece) -> Link:
        span = link.span and (link.span[0] + piece.start, link.span[1] + piece.start)
        return link._replace(span=span, path=None if piece.path == self._source.path else piece.path)

    def _include(self, directive: Directive, in_markdown: bool, within: tuple[str, ...]) -> None:
        name = directive.argument.text
        if "literal" in directive.options or "code" in directive.options:
            return
        paths = (path_from(name, each, self._source.sources.content) for each in (self._source.path, within[-1]))
        whole = self._source.read(paths, keep_front_matter=True)
        if whole is None:
            self._contents.unread = f"the include of {name}"
        elif self._source.may_include(len(within)) and whole.path not in within[1:]:
            parser = directive.option("parser")
            is_markdown = directive.name == "mdinclude" or (
                "rst" not in parser and "restructuredtext" not in parser if parser else in_markdown
            )
            known = len(self._contents.links)
            self._add(self._source.pay_for(_part_of(whole, directive)), is_markdown, (*within, whole.path))
            moved = {Syntax.IMAGE: "relative-images", Syntax.TARGET: "relative-docs"}
            self._contents.links[known:] = [
                link._replace(is_rebased=True) if moved.get(link.syntax) in directive.options else link
                for link in self._contents.links[known:]
            ]

    def _links_of_role(self, interpreted: Interpreted) -> Iterator[Link]:
        role, title, target = interpreted
        if pattern := next(iter(strings(table(self._settings, "extlinks").get(role))), None):
            # Only a part of the address is written here, so a fix has no place.
            span = target.span and (target.span[0], target.span[0])
            href = pattern.replace("%s", target.text.replace("\\", "")).replace("%%", "%")
            yield Link(href if "%s" in pattern else href + target.text, Role.PAGE, span, None, title or target.text)
        elif (syntax := _ROLES.get(role.removeprefix("std:"))) and not target.text.startswith("!"):
            yield _link(target, syntax, title)


def path_from(name: str, page: str, content: str) -> str:
    """Sphinx finds a file or a document from the page, or from the top of the sources if it begins with a slash."""
    return os.path.normpath(os.path.join(content if name.startswith("/") else os.path.dirname(page), name.lstrip("/")))


def _anchors(outline: Outline, terms: list[str]) -> Iterator[str]:
    from docutils.nodes import make_id

    yield from (*html_ids(outline), *outline.slugs)
    for term in terms:  # Older versions of Sphinx used the second form.
        yield from ("term-" + re.sub(r"[^A-Za-z0-9._]+", "-", term).strip("-"), f"term-{make_id(term)}")
    # Roles such as :pep: make an entry in the index too.
    indexed = sum(each.name == "index" for each in outline.directives)
    indexed += sum(each.role in ("index", "pep", "rfc", "cve", "cwe", "envvar") for each in outline.interpreted)
    yield from (f"index-{number}" for number in range(indexed))
    yield from (f"equation-{make_id(label)}" for each in outline.directives if (label := each.option("label")))


def _link(target: Excerpt, syntax: Syntax, title: str | None = None) -> Link:
    role = Role.ASSET if syntax in (Syntax.FILE, Syntax.INCLUDE) else Role.PAGE
    href = re.sub(r"\\(.)", r"\1", " ".join(target.text.split()))
    return Link(href, role, target.span, None, title and title[:MAX_TEXT], syntax)


def _links_of_directive(directive: Directive) -> Iterator[Link]:
    name, argument, options, lines = directive
    if name == "toctree":
        for title, entry in map(split_title, lines):
            is_pattern = "glob" in options and re.search(r"[*?\[]", entry.text) and not urls.is_absolute(entry.text)
            if not is_pattern and entry.text != "self":
                yield _link(entry, Syntax.PLAIN if "://" in entry.text else Syntax.CONTENTS, title)
    elif name in (*_INCLUDES, "literalinclude") and _names_a_file(directive):
        yield _link(argument, Syntax.INCLUDE)
    elif name in ("raw", "csv-table") and "file" in options:
        yield _link(options["file"], Syntax.INCLUDE)
    elif name in ("raw", "csv-table") and "url" in options:
        yield _link(options["url"], Syntax.PLAIN)
    elif name == "button-link":
        yield _link(argument, Syntax.PLAIN)
    elif name == "button-ref":
        yield _link(argument, _ROLES.get(directive.option("ref-type"), Syntax.ANY))
    elif name in ("card", "grid-item-card") and "link" in options:
        yield _link(options["link"], _ROLES.get(directive.option("link-type"), Syntax.PLAIN))


def _names_a_file(directive: Directive) -> bool:
    """A name in angle brackets is one of the files that come with docutils."""
    return directive.argument.text[:1] not in ("", "<")


def _part_of(whole: Piece, include: Directive) -> Piece:
    numbers = (include.option(each) for each in ("start-line", "end-line"))
    first, last = (int(each) if re.fullmatch(r"-?\d{1,9}", each) else None for each in numbers)
    return between(lines_of(whole, first, last), include.option("start-after"), include.option("end-before"))
