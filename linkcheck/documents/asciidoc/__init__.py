"""AsciiDoc, as GitHub renders it. There an include is only a link to its file."""

import posixpath

from linkcheck.documents import slugs
from linkcheck.documents.asciidoc.scanner import Scanner
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.positions import count_lines, shared_length
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.outcomes import AnchorRule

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
        """What an attribute, the folder of images or a reference's brackets put in front stays as it is written."""
        shared = shared_length(link.href[::-1], spelling[::-1])
        meant, written = link.href[: len(link.href) - shared], spelling[: len(spelling) - shared]
        if meant and href.startswith(meant):
            href = written + href[len(meant) :]
        elif link.role is Role.ASSET and link.within:
            href = posixpath.relpath(href, link.within)
        href = href.replace("[", "%5B").replace("]", "%5D")
        return href if link.syntax in (Syntax.TARGET, Syntax.IMAGE) else href.replace(" ", "%20")


FORMAT = AsciiDoc()


def document_of(scanner: Scanner) -> Document:
    document = Document(anchors=scanner.anchors, headings=scanner.titles, title=next(iter(scanner.titles), None))
    # Within its page, a reference may name its target by that one's title or text.
    named = {each.href[1:] for each in scanner.links if each.syntax is Syntax.TARGET and each.href.startswith("#")}
    document.anchors += sorted(named.intersection([*scanner.titles, *scanner.reference_texts]))
    if scanner.unknown_title:
        document.doubts = (Doubt(f"the attribute in the title '{scanner.unknown_title[:60]}'", May.ANCHORS),)
    return document.with_links(scanner.links)
