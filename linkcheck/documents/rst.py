"""reStructuredText."""

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format


class Rst(Format):
    name = "rst"
    is_prose = True

    def parse(self, text: str) -> Document:
        return Document()


FORMAT = Rst()
