"""The options that docsify reads from a link's title, and the anchors that it gives to headings."""

import os
import re
import unicodedata
from collections.abc import Iterator

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown import parse_markdown
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import Heading
from linkcheck.generators.kit.anchors import PICTOGRAPHS
from linkcheck.generators.page_source import PageSource
from linkcheck.model import urls
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import join, unescape

_SYNTAXES = {"include": Syntax.INCLUDE, "ignore": Syntax.VERBATIM}  # By the option that asks for each.
_TITLE = re.compile(r""">?[ \t]+(["'])(.*?)\1""")
_OPTION = re.compile(r"(?:^|\s):([\w-]+)(?![\w-]*:)=?([\w%-]+)?")
_ID_IN_A_TITLE = re.compile(r"""["' ]:id=([\w%-]+)""")
_IGNORE_MARK = re.compile(r"(?:<!-- )?\{docsify-ignore(?:-all)?\}(?: -->)?")
_PUNCTUATION = re.compile("<[^>]{1,500}+>|[\u2000-\u206f\u2e00-\u2e7f\\\\'!\"#$%&()*+,./:;<=>?@[\\]^`{|}~]")
_EMOJI = re.compile(f"[{PICTOGRAPHS}]")
_ENTITIES = str.maketrans({"&": "amp", "'": "39", '"': "quot", "<": "lt", ">": "gt"})
_DIALECT = Dialect()


def read_page(source: PageSource) -> Document:
    parsed = source.parse(_DIALECT)
    document, headings = parsed.document, list(parsed.headings)
    document.with_links([_with_its_options(each, source.text) for each in document.links])
    for link in document.links:
        if link.syntax is Syntax.INCLUDE and ".md" in link.href:
            path = os.path.normpath(join(os.path.dirname(source.path), unescape(link.href)))
            if urls.is_absolute(link.href):
                source.doubt("a file that it embeds from the web")
            elif embedded := source.read([path]):
                headings += parse_markdown(source.pay_for(embedded).text, _DIALECT).headings
    written = [*document.anchors, *_ID_IN_A_TITLE.findall(source.text)]
    return source.document(document, dict.fromkeys([*map(lower, written), *_anchors(headings)]))


def lower(text: str) -> str:
    """docsify changes the case of no letters but those of ASCII."""
    return re.sub("[A-Z]+", lambda letters: letters[0].lower(), text)


def _with_its_options(link: Link, text: str) -> Link:
    title = _TITLE.match(text, link.span[1]) if link.span and not link.syntax else None
    options = {name for name, _ in _OPTION.findall(title[2])} if title else set()
    if "disabled" in options:
        return link._replace(role=Role.IGNORED)
    return link._replace(syntax=next((_SYNTAXES[each] for each in _SYNTAXES if each in options), link.syntax))


def _anchors(headings: list[Heading]) -> Iterator[str]:
    """A site seldom pins its version, so both count. Version 4 starts from a heading's HTML, and 5 from its source."""
    older = (_slug(_title(each.text).translate(_ENTITIES)) for each in headings)
    yield from slugs.numbered(re.sub("-+", "-", each) for each in older)
    sources = [re.sub(r"^\s*#+\s|\s#+\s*$|\n[-=]+\s*$", "", each.markup) for each in headings]
    yield from (_slug(each.strip()) for each in sources if "<!--" in each)  # The space before a comment counts.
    yield from slugs.numbered(_slug(_EMOJI.sub("", _title(each))) for each in sources)


def _title(heading: str) -> str:
    own_id = dict(_OPTION.findall(heading)).get("id")
    return own_id or _IGNORE_MARK.sub("", _OPTION.sub("", heading)).strip()


def _slug(title: str) -> str:
    slug = re.sub(r"\s", "-", _PUNCTUATION.sub("", lower(unicodedata.normalize("NFC", title))))
    return f"_{slug}" if re.match("[0-9]", slug) else slug
