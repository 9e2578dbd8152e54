"""A page that is written in HTML, with a template's tags in it."""

import re

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.markdown import Parsed
from linkcheck.hosts.building.page_source import PageSource, made_up

# To Markdown this opens a block of HTML that blank lines do not end. To HTML it is a whole comment.
_ALL_IS_HTML = "<![CDATA[>"


def parse_html(source: PageSource, tags: re.Pattern[str]) -> Parsed:
    """Do for HTML what PageSource.parse does for Markdown."""
    source.hide(re.compile(r"\]\](?=>)"))
    source.pieces.insert(0, made_up(_ALL_IS_HTML, source.path))
    return source.parse(Dialect(), tags)
