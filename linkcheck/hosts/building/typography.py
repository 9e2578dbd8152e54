"""Smart punctuation for headings alone. In a whole page, it would change the dashes and quotes of bare URLs."""

import re

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.markdown import parse_markdown
from linkcheck.documents.markdown_events import Heading


def with_smart_dashes(heading: Heading) -> Heading:
    """Quotes and dots are no part of an anchor in either form, so only "--" matters."""
    again = parse_markdown(heading.markup, Dialect(smart_punctuation=True)).headings if "--" in heading.text else []
    return heading._replace(text=again[0].text) if again else heading


def names_an_option(heading: Heading) -> bool:
    """Whether "--verbose" keeps its dashes in an anchor depends on the generator's version."""
    return re.search(r"(?<!\S)--\w", heading.text) is not None
