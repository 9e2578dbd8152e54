"""Any other file of a repository. GitHub shows it with numbered lines, and those are its anchors."""

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.model.outcomes import AnchorRule, Kind


class SourceCode(Format):
    name = "source_code"
    kind = Kind.ANCHORS

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        return Document(rule=AnchorRule.LINES, line_count=len(body.splitlines()))


FORMAT = SourceCode()
