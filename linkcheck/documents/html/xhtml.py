"""XHTML. Only the HTML parser gives columns, so it is told how to read what XML writes differently."""

import re

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.html import Html

# To an HTML parser these would not be closed, and all that follows would be their text.
_SELF_CLOSED = re.compile(r"<(script|iframe|style|title|textarea)(?=(?:\s[^<>]*)?/>)")


class Xhtml(Html):
    name = "xhtml"

    def parse(self, text: str, *, components: bool = False) -> Document:
        return super().parse(_SELF_CLOSED.sub(lambda tag: "<embed".ljust(len(tag[0])), text))

    read, locate = Format.read, Format.locate


FORMAT = Xhtml()
