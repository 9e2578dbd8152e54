"""The links and anchors of a Docusaurus page."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect, blank
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.kit.anchors import REMARK, footnote_ids
from linkcheck.generators.kit.components import Components
from linkcheck.generators.page_source import PageSource, blanked, outside_code
from linkcheck.model.links import Role, Syntax

_THEME_IDS = ("__docusaurus", "__docusaurus_skipToContent_fallback")
_MDX_BLOCK = re.compile(r"^(`{3,})mdx-code-block\r?\n((?s:.*?))^\1(?=\r?$)", re.MULTILINE)
_COMMENT = re.compile(r"<(?<!\\<)!--(?!\s*(?:linkcheck-|#\S+[^<>\n]*-->))(?s:.{0,50000}?)-->")
_HEADING_ID = re.compile(r"\{#([^{}]+)\}\s*$")
_ID_IN_A_COMMENT = re.compile(r"(?:\{/\*\s*#(\S+?)(?:\s[^{}]*)?\*/\}|<!--\s*#(\S+)(?:\s[^<>]*?)?\s*-->)[\s#=-]*$")
_IN_CODE = re.compile(
    r"""\{(?:useBaseUrl\(\s*["'](?P<address>[^"'\n]+)["']\s*\)|require\(\s*["'](?P<file>(?:\.|@site)[^"'\n!]*\.\w+)["']\))"""
    r"""|\nimport \w+ from ["'](?P<module>(?:\.|@site)[^"'\n\\]*\.(?:mdx?|png|jpe?g|gif|svg|webp))["']"""
)
_TEXT_DIRECTIVE = re.compile(r"(?<!:):[^\W_][\w-]*(?<![-_])(?![:\w-])")


def unwrap(text: str) -> str:
    """What is fenced as mdx-code-block is not code, and HTML comments are allowed."""
    if "mdx-code-block" in text:
        text = _MDX_BLOCK.sub(lambda block: "\n" * (block.start(2) - block.start()) + block[2] + blank(block[1]), text)
    return blanked(text, map(re.Match.span, outside_code(_COMMENT, text)))


def read_page(source: PageSource, components: Components | None, *, keep_case: bool) -> Document:
    """Without `components`, the page is CommonMark."""
    if components:
        components.put_in(source)
        for piece in source.pieces:
            for each in outside_code(_IN_CODE, piece.text):
                syntax = Syntax.FROM_THE_TOP if each["address"] else Syntax.FILE
                source.links.append(piece.link(each.span(each.lastindex or 0), Role.ASSET, syntax))
    parsed = source.parse(Dialect(mdx=components is not None, math=True))
    text = source.joined
    starts = list(accumulate((len(each.text) for each in source.pieces), initial=0))
    # Repeats are numbered within a file, so a partial counts its own.
    by_file: dict[str, list[Heading]] = defaultdict(list)
    for heading in parsed.headings:
        written = heading._replace(markup=text[heading.start : heading.start + len(heading.markup)])
        by_file[source.pieces[bisect_right(starts, heading.start) - 1].path].append(written)
    anchors = [each for headings in by_file.values() for each in _anchors(headings, keep_case)]
    return source.document(parsed.document, [*anchors, *footnote_ids(parsed, REMARK), *_THEME_IDS])


def _anchors(headings: list[Heading], keep_case: bool) -> Iterator[str]:
    unnamed = []
    for heading in headings:
        if (named := _ID_IN_A_COMMENT.search(heading.markup) or _HEADING_ID.search(heading.text)) is None:
            unnamed.append(heading)
        elif heading.level > 1:
            yield named[named.lastindex or 0].strip()
    slug = _cased_slug if keep_case else slugs.github_slug
    for heading, anchor in zip(unnamed, slugs.numbered(slug(each.text) for each in unnamed), strict=True):
        if heading.level > 1:
            yield anchor
            yield from map(slug, _other_titles(heading))


def _other_titles(heading: Heading) -> Iterator[str]:
    """Yield what MDX may take for the text of a heading, where its parser differs from CommonMark's."""
    if heading.markup.rstrip().endswith(">"):
        yield f"{heading.text.rstrip()} "
    if "$" in heading.markup or "![" in heading.markup:
        yield re.sub(r"^#+\s*|\]\([^()]*\)", "", heading.markup.strip())
    if ":" in heading.text:
        yield _TEXT_DIRECTIVE.sub("", heading.text)


def _cased_slug(title: str) -> str:
    return re.sub(r"[^\w -]", "", title).replace(" ", "-")
