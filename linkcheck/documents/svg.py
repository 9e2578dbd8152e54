"""SVG images, which are read for the anchors that sprites and views have."""

from typing import cast

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions
from linkcheck.model.outcomes import AnchorRule, Kind


class Svg(Format):
    name = "svg"
    kind = Kind.ANCHORS

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        from lxml import etree

        parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, huge_tree=True)
        root = etree.fromstring(body, parser) if body.strip() else None
        ids = root.xpath("//@id", smart_strings=False) if root is not None else []
        return Document(anchors=cast(list[str], ids), rule=AnchorRule.SVG)


FORMAT = Svg()
