"""HTML, parsed as a browser parses it."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, cast

import webencodings

from linkcheck.documents.css import addresses_in_css
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format, Positions, escape_ampersands, escape_delimiters
from linkcheck.documents.html import attributes as known
from linkcheck.documents.html.positions import LineNumbers, Spans
from linkcheck.documents.html.shells import is_a_shell
from linkcheck.documents.marks import IN_MARKDOWN, with_marks
from linkcheck.model import actions
from linkcheck.model.links import ASSET_ROLES, Link, Role, Span, is_a_placeholder
from linkcheck.model.text import Text, refuse_binary

if TYPE_CHECKING:
    from turbohtml import Document as HtmlTree
    from turbohtml import Element

_MAX_FORWARD_DELAY = 10  # A page that waits longer is there to be read.
_PAST_A_LINK = 2048  # Enough, as a rule, to hold its text and the next link.
_TAGS = {*known.ADDRESS_ATTRIBUTES, "meta", "base", "style", "title"} - {"table", "td", "th"}
_IGNORED = "[data-linkcheck-ignore],[data-proofer-ignore]"
# These draw a page from an API's description, anchors and all.
_API_VIEWERS = "redoc,rapi-doc,elements-api,#swagger-ui,#redoc,#redoc-container,script#api-reference"
# Most pages have none of these, and then an <a> has nothing to give but its href.
_UNUSUAL_ON_A_LINK = ",".join(f"[{name}]" for name in ("name", "ping", "onclick", r"xlink\:href", *actions.ATTRIBUTES))
_UNUSUAL = (
    f'{_IGNORED},{_API_VIEWERS},template,[style*="("],[background],a:is({_UNUSUAL_ON_A_LINK},{actions.UNWRITTEN})'
)
_API_VIEWER_SCRIPT = re.compile(r"redoc\.standalone|swagger-ui-bundle|@scalar/api-reference")
# React's marks for a part that the server has not made, and that of Next.js for a page that says "use client".
_LEFT_TO_THE_BROWSER = (b"<!--$!-->", b'$RX("', rb"\"ClientPageRoot\"")
_ON_A_COMPONENT = {"href": Role.PAGE, "to": Role.PAGE, "src": Role.ASSET}
_PAGE = Role.PAGE  # Looking a member up on its enum takes as long as the rest of a link.


class Html(Format):
    name = "html"
    is_web_page = True

    def __init__(self, content: str | None = None) -> None:
        self._content = content

    def only_within(self, selector: str) -> Format:
        return type(self)(selector)

    def parse(self, text: str, *, components: bool = False) -> Document:
        """With `components`, as in MDX, `href` and `src` count on elements of any name."""
        return _Page(_tree(text, source_locations=True), Spans(text), self._content, components, is_whole=False).read()

    def read(self, body: bytes, charset: str | None = None, positions: Positions = Positions.IF_CHEAP) -> Document:
        with_lines = positions is Positions.LINES
        tree = _tree(body, charset, source_locations=with_lines)
        if b"\0" in body[:1024]:
            refuse_binary(self.decode(body[:1024], tree.encoding).text)
        document = _Page(tree, LineNumbers(body) if with_lines else None, self._content).read()
        if b"check-disable" in body:
            text = self.decode(body, charset).text
            links = _Page(_tree(text, source_locations=True), Spans(text), self._content).read().links
            document.roles = [each.role for each in with_marks(text, links, only=IN_MARKDOWN)]
        if document.has_scripts:
            is_marked = any(mark in body for mark in _LEFT_TO_THE_BROWSER)
            document.is_unfinished = is_marked or (tree.select_one("a") is None and is_a_shell(tree))
        return document

    def is_a_shell(self, body: bytes, charset: str | None) -> bool:
        return b"<script" in body and is_a_shell(_tree(body, charset))

    def locate(self, text: str, hrefs: Mapping[int, str]) -> list[Link]:
        # A fault in a site's template is on every page, often near its top. The search only says how much to parse.
        last = max(hrefs)
        end = len(text) if "usemap" in text else text.rfind(hrefs[last]) + _PAST_A_LINK  # Its map may come last.
        for part in (text[:end], text):
            links = _Page(_tree(part, source_locations=True), Spans(part, hrefs)).read(most=last + 2).links
            if len(part) == len(text) or len(links) > last + 1:
                break
        return links

    def decode(self, body: bytes, charset: str | None = None) -> Text:
        text, encoding = webencodings.decode(body, _known(charset) or _tree(body).encoding)
        return Text(text, encoding.codec_info.name)

    def write(self, href: str, link: Link, spelling: str) -> str:
        if link.role is not Role.ASSET:
            return escape_ampersands(escape_delimiters(href), always=True)
        # An asset may stand in a <style> element, where an entity would be taken literally.
        return escape_ampersands(super().write(href, link, spelling), always="&amp;" in spelling)


FORMAT = Html()


def _tree(markup: str | bytes, charset: str | None = None, *, source_locations: bool = False) -> "HtmlTree":
    import turbohtml

    return turbohtml.parse(markup, encoding=_known(charset), source_locations=source_locations)


def _picture_of(element: "Element", attribute: str | None) -> "Element | None":
    if attribute == "style" or not (element.tag in ("img", "source") or attribute == "imagesrcset"):
        return None
    parent = element.parent
    if getattr(parent, "tag", None) == "picture":
        return cast("Element", parent)
    return None if element.tag == "source" else element


def _known(charset: str | None) -> str | None:
    return charset if charset and webencodings.lookup(charset) else None


class _Page:
    def __init__(
        self,
        tree: "HtmlTree",
        placer: Spans | LineNumbers | None,
        content: str | None = None,
        components: bool = False,
        is_whole: bool = True,
    ) -> None:
        """`is_whole` is false for markup that is only a piece of a page, or is yet to be filled in."""
        self._is_whole = is_whole
        self._picture: Element | None = None  # That the last link was a size of.
        self._tree, self._placer, self._components = tree, placer, components
        self._document = Document(encoding=tree.encoding)
        self._ignored: set[Element] = set()
        self._in_templates: set[Element] = set()
        self._unusual = set(tree.select(_UNUSUAL))
        self._in_content: set[Element] | None = None
        if content:
            self._in_content = {each for top in tree.select(content) for each in top.iter_elements(include_self=True)}
            self._document.lacks_content = not self._in_content

    def read(self, most: int | None = None) -> Document:
        """With `most`, stop once there are so many links."""
        document, unusual, placer = self._document, self._unusual, self._placer
        if not most:
            document.anchors = [each.attr("id") or "" for each in self._tree.select("[id]")]
        for marked in self._tree.select(_IGNORED) if unusual else ():
            self._ignored.update(marked.iter_elements(include_self=True))
        for template in (each for each in unusual if each.tag == "template"):
            self._in_templates.update(template.iter_elements())
        document.has_api_viewer = any(each.matches(_API_VIEWERS) for each in unusual if each.tag != "a")
        unusual |= self._ignored | self._in_templates
        tags = None if self._components else {*_TAGS, *(each.tag for each in unusual)}
        last_href, last, in_content = None, None, self._in_content
        # This runs for every link of the site, and most are an <a> with nothing but an href.
        for element in self._tree.iter_elements(tags):
            if most and len(document.hrefs) >= most:
                break
            if element.tag != "a":
                self._read_element(element)
                continue
            href = element.attr("href")
            if href == last_href and last and element.position == last.position:
                continue  # The parser opens an unclosed <a> again in each later block.
            last_href, last = href, element
            if (unusual and element in unusual) or (in_content is not None and element not in in_content):
                self._read_element(element)
            elif href is not None:
                document.hrefs.append(href)
                document.roles.append(_PAGE)
                if placer:
                    placer.place(href, _PAGE, element, "href")
        if placer:
            placer.hand_to(document)
        return document

    def _read_element(self, element: "Element") -> None:
        roles = self._roles_on(element)
        if self._is_whole and ("src" in roles or element.tag == "object") and element not in self._in_templates:
            self._find_slips(element)
        for name in element.attrs:
            if name not in roles and name != "style":
                continue
            value = element.attr(name) or ""
            if name.startswith("data-") and "{" in value:
                continue  # A script fills it in.
            if name == "style":
                self._add_parts(addresses_in_css(value), Role.ASSET, element, name)
            elif name.endswith("srcset"):
                self._add_parts(known.addresses_in_srcset(value), roles[name], element, name)
            elif value or name == "href":
                self._add(value, roles[name], element, name)

    def _find_slips(self, element: "Element") -> None:
        if known.has_an_empty_source(element.tag, element.attr, element.attrs):
            self._add("", Role.EMPTY_SOURCE, element, "src")
        if (usemap := element.attr("usemap")) and usemap.partition("#")[2] not in self._maps:
            self._add(usemap, Role.MISSING_MAP, element, "usemap")

    @cached_property
    def _maps(self) -> set[str]:
        return {name for each in self._tree.select("map") for name in (each.attr("name"), each.attr("id")) if name}

    def _roles_on(self, element: "Element") -> Mapping[str, Role]:
        """Note what an element says about the page, and return which of its attributes hold addresses."""
        document, tag, attribute = self._document, element.tag, element.attr
        roles = known.ADDRESS_ATTRIBUTES.get(tag, _ON_A_COMPONENT if self._components else {})
        match tag:
            case "a":
                if (name := attribute("name")) is not None:
                    document.anchors.append(name)
                if element.matches(actions.UNWRITTEN):
                    return roles | {"href": Role.UNWRITTEN}
                return roles | {"href": Role.ACTION} if known.asks_before_it_acts(attribute) else roles
            case "link":
                relations = set((attribute("rel") or "").lower().split())
                if "canonical" in relations and document.canonical is None:
                    document.canonical = attribute("href")
                return roles | {"href": known.role_of_link_element(relations)}
            case "meta" if (attribute("http-equiv") or "").strip().lower() == "refresh":
                self._read_refresh(element)
            case "meta" if (attribute("name") or "").lower() == "robots":
                document.robots += f",{attribute('content')}"
            case "meta" if "upgrade-insecure-requests" in (attribute("content") or ""):
                document.upgrades_requests = True
            case "meta" if (role := known.role_of_meta_element(attribute)) is not None:
                return {"content": role}
            case "base":
                document.base = attribute("href") if document.base is None else document.base
                return {}
            case "title" if document.title is None and element.namespace.value == "html":
                document.title = " ".join(element.text.split()) or None
            case "script":
                document.has_scripts = True
                document.has_api_viewer |= bool(_API_VIEWER_SCRIPT.search(attribute("src") or ""))
            case "style":
                self._add_parts(addresses_in_css(element.text), Role.ASSET, element, None)
        return roles

    def _read_refresh(self, element: "Element") -> None:
        if refresh := known.address_in_refresh(element.attr("content") or ""):
            href, part, delay = refresh
            self._add(href, Role.PAGE, element, "content", part)
            if delay <= _MAX_FORWARD_DELAY and self._document.forward is None:
                self._document.forward = href

    def _add_parts(self, parts: Iterable[tuple[str, Span]], role: Role, element: "Element", name: str | None) -> None:
        for href, part in parts:
            self._add(href, role, element, name, part)

    def _add(self, href: str, role: Role, element: "Element", name: str | None, part: Span | None = None) -> None:
        if element in self._ignored:
            role = Role.IGNORED
        elif element in self._in_templates and is_a_placeholder(href):
            role = Role.TEMPLATE
        elif self._in_content is not None and element not in self._in_content:
            leads_on = role is Role.PAGE and element.tag != "link" and element.attr("property") is None
            is_wanted = leads_on and "nofollow" not in (element.attr("rel") or "").lower().split()
            role = Role.NAVIGATION if is_wanted else Role.OUTSIDE_CONTENT
        elif role is Role.ASSET and name != "style" and element.tag == "img":
            role = Role.IMAGE
        picture = _picture_of(element, name) if self._is_whole and role in ASSET_ROLES else None
        if picture is not None and picture == self._picture and self._document.roles[-1] in ASSET_ROLES:
            role = Role.OTHER_SIZE
        self._picture = picture
        self._document.hrefs.append(href)
        self._document.roles.append(role)
        if self._placer:
            self._placer.place(href, role, element, name, part)
