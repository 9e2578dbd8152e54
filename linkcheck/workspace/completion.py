"""What a link that is being typed may go on with. Each offer is tried, so it works by the site's own rules."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.files.tree import Entry, listing
from linkcheck.model import urls
from linkcheck.model.links import ASSET_ROLES, Link, Span
from linkcheck.model.paths import escape, is_inside, join, path_in, unescape
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File
from linkcheck.workspace.navigation import Navigator, read_as
from linkcheck.workspace.workspace import Workspace

_STAND_IN = "x"  # For what is yet to be typed, without which an empty link would be none.
_CLOSERS = ("", ")", "`", ">`", ">`_", "[]", '">', "]]")  # One of these makes a whole link of an unfinished one.


class Offer(NamedTuple):
    text: str
    span: Span  # What it replaces.
    kind: Entry | None  # None for an anchor.


def complete(workspace: Workspace, path: str, offset: int) -> list[Offer]:
    page, text = next(iter(workspace.pages_showing([path])), None), Navigator(workspace).text_of(path)
    link = _link_being_typed(page, text, offset) if page and is_prose(page.path) else None
    if not (page and link and link.span):
        return []
    start, end = link.span[0], max(link.span[1] - len(_STAND_IN), offset)
    address, mark, _ = text[start:offset].partition("#")
    if mark:
        anchors = _anchors_on(workspace, workspace.resolve(page, link).end)
        return [Offer(each.replace(" ", "%20"), (start + len(address) + 1, end), None) for each in anchors]
    if urls.is_absolute(address) or "{" in address:
        return []
    span = start, offset + len(urls.without_query(text[offset:end]))
    write = (format_of_file(path) or Format()).write
    paths = dict(_paths(workspace, page, link, address))
    return [
        Offer(href if link.syntax.is_a_name else write(href, link, address), span, kind) for href, kind in paths.items()
    ]


def _link_being_typed(page: File, text: str, offset: int) -> Link | None:
    for closer in _CLOSERS:
        for link in read_as(page, text[:offset] + _STAND_IN + closer + text[offset:]).links:
            if link.span and link.path is None and link.span[0] <= offset < link.span[1]:
                return link
    return None


def _anchors_on(workspace: Workspace, target: File | None) -> list[str]:
    """Those that even an empty page would have are its theme's."""
    anchors = workspace.content_of(target).anchors if target else ()
    of_the_theme = read_as(target, "").anchors if target and anchors else []
    return [each for each in anchors if each and each not in of_the_theme]


def _paths(workspace: Workspace, page: File, link: Link, typed: str) -> Iterator[tuple[str, Entry]]:
    """Offer every page, and what else lies in the folder that has been typed so far."""

    def leads_to(path: str, href: str) -> bool:
        end = workspace.resolve(page, link._replace(href=href)).end
        return end is not None and end.path == path

    publisher, typed_folder = page.publisher, typed[: typed.rfind("/") + 1]
    for top in _tops(page) if typed.startswith("/") else [os.path.dirname(page.path)]:
        folder = path_in(top, unescape(typed_folder).lstrip("/"))
        for name, entry in listing(workspace.tree, folder).items() if is_inside(folder, publisher.folder) else ():
            href = typed_folder + (name if link.syntax.is_a_name else escape(name))
            is_a_page = is_prose(name) and File(publisher, join(folder, name)) in workspace.pages
            if name.startswith(".") or name == "node_modules" or is_a_page:
                continue
            if entry is Entry.FOLDER:
                yield f"{href}/", entry
            elif leads_to(join(folder, name), href):
                yield href, Entry.FILE
    if link.role in ASSET_ROLES and not link.syntax.is_a_name:
        return
    start = "/" if typed.startswith("/") else "./" if typed.startswith("./") else ""
    usual = _usual_ending(workspace, page, link, start)
    for path in (each.path for each in workspace.pages if each.publisher is publisher and is_prose(each.path)):
        ending = os.path.splitext(path)[1]
        if usual is not None and not is_prose(_STAND_IN + usual):
            ending = "/" if _is_an_index(path) and not link.syntax.is_a_name else usual
        spelled = publisher.spell(path, link._replace(href=start + _STAND_IN + ending), page.path)
        if spelled and leads_to(path, spelled):
            yield spelled, Entry.FILE


def _tops(page: File) -> list[str]:
    """Return the folders at which a path with a leading slash may start."""
    site = page.publisher
    static = [folder for route, folder in site.model.folders if route == "/"] if isinstance(site, GeneratedSite) else []
    return [site.content, *static]


def _usual_ending(workspace: Workspace, page: File, link: Link, start: str) -> str | None:
    """Return how most of the site's working links of this kind end: with .md, .html, a slash or nothing."""
    endings = Counter[str]()
    for each in (
        each for other, links in workspace.pages.items() if other.publisher is page.publisher for each in links
    ):
        if each.link.syntax is link.syntax and each.end and is_prose(each.end.path) and not _is_an_index(each.end.path):
            written = urls.without_query(each.link.href)
            if written and not urls.is_absolute(written) and written.startswith("/") == (start == "/"):
                endings["/" if written.endswith("/") else os.path.splitext(written)[1]] += 1
    return max(endings, key=endings.__getitem__, default="" if link.syntax.is_a_name else None)


def _is_an_index(path: str) -> bool:
    return os.path.basename(path).lower().startswith(("index.", "_index.", "readme."))
