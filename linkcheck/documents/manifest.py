"""Web app manifests, whose icons and screenshots are links."""

from contextlib import suppress

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, escape_delimiters
from linkcheck.documents.json_strings import as_json_text, strings_in
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind

_IMAGES = {("icons", "src"), ("screenshots", "src")}


class Manifest(Format):
    name = "manifest"
    kind = Kind.PART

    def parse(self, text: str) -> Document:
        # Browsers do without a manifest that they cannot read, and other files have the same name.
        with suppress(UnreadableError):
            images = [each for each in strings_in(text) if each.keys[-3::2] in _IMAGES]
            return Document().with_links(Link(each.value, Role.ASSET, each.span) for each in images if each.value)
        return Document()

    def write(self, href: str, link: Link, spelling: str) -> str:
        return as_json_text(escape_delimiters(href))


FORMAT = Manifest()
