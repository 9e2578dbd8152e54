"""AsciiDoc, as GitHub renders it. There an include is only a link to its file."""

import posixpath

from linkcheck.documents import slugs
from linkcheck.documents.asciidoc import inline
from linkcheck.documents.asciidoc.scanner import Scanner
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.positions import count_lines, shared_length
from linkcheck.model import urls
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.outcomes import AnchorRule
from linkcheck.model.paths import join

ON_GITHUB = {"env": "github", "env-github": "", "outfilesuffix": ".adoc", "relfilesuffix": ".adoc", "backend-html5": ""}
_GITHUBS_IDS = ("", "-")


class AsciiDoc(Format):
    name = "asciidoc"
    is_prose = links_to_built_pages = True

    def parse(self, text: str) -> Document:
        scanner = Scanner(ON_GITHUB, [_GITHUBS_IDS])
        scanner.scan(text)
        document = document_of(scanner)
        document.anchors += slugs.github(scanner.titles)
        document.rule, document.line_count = AnchorRule.GITHUB, count_lines(text)
        if any(each.syntax is Syntax.INCLUDE and each.href.endswith((".adoc", ".asciidoc")) for each in scanner.links):
            document.doubts += (Doubt("what it includes", May.ANCHORS),)
        return document

    def write(self, href: str, link: Link, spelling: str) -> str:
        """Attributes and the form of a reference stay. If the new address leaves them no place, nothing changes."""
        href, old = href.replace("[", "%5B").replace("]", "%5D"), link.href
        if link.syntax not in (Syntax.TARGET, Syntax.IMAGE):
            href = href.replace(" ", "%20")
        if "#" in old and "#" not in href and "/" not in href:  # Only the fragment is being written.
            return href
        if link.role is Role.ASSET and link.base:
            old, href = (_from_the_folder_of_images(each, link.base) for each in (old, href))
        if inline.has_an_attribute(spelling):
            return _spelled_alike(href, old, spelling) or spelling
        if link.syntax is Syntax.TARGET:
            return _as_a_reference(href, old, spelling) or spelling
        return href


FORMAT = AsciiDoc()


def document_of(scanner: Scanner) -> Document:
    document = Document(anchors=scanner.anchors, headings=scanner.titles, title=next(iter(scanner.titles), None))
    # Within its page, a reference may name its target by that one's title or text.
    named = {each.href[1:] for each in scanner.links if each.syntax is Syntax.TARGET and each.href.startswith("#")}
    document.anchors += sorted(named.intersection([*scanner.titles, *scanner.reference_texts]))
    if scanner.unknown_title:
        document.doubts = (Doubt(f"the attribute in the title '{scanner.unknown_title[:60]}'", May.ANCHORS),)
    return document.with_links(scanner.links)


def _from_the_folder_of_images(href: str, folder: str) -> str:
    top = join(folder, "")
    if href.startswith((top, "/")) or urls.is_absolute(href):
        return href.removeprefix(top)
    return posixpath.relpath(href, folder)


def _spelled_alike(href: str, old: str, spelling: str) -> str | None:
    """Keep the start, or the end, at which an address and its spelling differ. None if the new one has neither."""
    same_end = shared_length(old[::-1], spelling[::-1])
    meant, written = old[: len(old) - same_end], spelling[: len(spelling) - same_end]
    if href.startswith(meant) and (meant or "{" in written):
        return written + href.removeprefix(meant)
    same_start = shared_length(old, spelling)
    meant, written = old[same_start:], spelling[same_start:]
    return href.removesuffix(meant) + written if same_start and href.endswith(meant) else None


def _as_a_reference(href: str, old: str, spelling: str) -> str | None:
    """<<a.adoc#>> names a document, and <<a.adoc>> an id. So the new spelling is read back, in the form that it has."""
    forms = [is_a_macro for is_a_macro in (True, False) if inline.reference(spelling, is_a_macro) == old]
    for written in filter(None, (_spelled_alike(href, old, spelling), href, f"{href}#")):
        is_cut_short = False in forms and "," in written and "," not in spelling
        if not is_cut_short and all(inline.reference(written, is_a_macro) == href for is_a_macro in forms):
            return written
    return None
