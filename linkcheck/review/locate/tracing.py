"""From a link in a built page to the line that its author wrote. A wrong line is worse than none."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import cast

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Entry, Tree, look_up
from linkcheck.files.walk import walk
from linkcheck.judge.problems import Place, Written
from linkcheck.model import urls
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import is_inside, unescape
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stopper
from linkcheck.read.resolver import resolve_in
from linkcheck.review.locate.layouts import Layout, best_layouts, route_of
from linkcheck.review.locate.source_file import SourceFile, by_page

_TEMPLATE = re.compile(
    r".*\.(?:x?html?|jinja2?|j2|njk|liquid|hbs|mustache|tmpl|gohtml|erb|ejs|pug|twig|php|astro|vue|svelte"
    r"|m?[jt]sx?|s?css|sass|less|ya?ml|toml|json)|conf\.py",
    re.IGNORECASE,
)
_NOT_A_TEMPLATE = re.compile(r"/(?:\.github|tests?|__tests__|fixtures?)/|[/.-](?:linkcheck\.toml|lock\.json|min\.js)$")
_OUR_REPORT = re.compile(r'"tool":\s*\{\s*"name":\s*"linkcheck"')
_MAX_TEMPLATE_BYTES = 2**20
_OPENS = r"""(?:(?<![^\s"'`(<=\[,]))"""
_CLOSES = r"""(?=["'`)>\],]|[.;:]*(?:\s|$))"""


class Tracer:
    def __init__(self, site: Site, scope: Scope, tree: Tree, sources: str) -> None:
        self._site, self._scope, self._tree, self.sources = site, scope, tree, sources
        self._in_templates = cache(self._search_templates)

    def trace(self, places: Iterable[Place], stopper: Stopper) -> None:
        for url, in_page in by_page(places).items():
            if self._site.pages[url].kind is Kind.LIST or self.is_handwritten(url):
                continue
            found, in_doubt = self._in_own_source(url, {place.link.href for place in in_page if place.link})
            for place in in_page:
                assert place.link
                if stopper.is_overdue():
                    return
                place.written = found.get(place.index)
                if place.written is None and place.link.href not in in_doubt:
                    place.written = self._in_templates(place.link.href)
                place.traced = place.written is not None

    def is_handwritten(self, url: str) -> bool:
        """Say whether a checked file is written by hand: it is among the sources, and built from no others."""
        host = self._scope.mounts.find(url)
        if host is None or host.holds_sources:
            return host is not None
        layout = self._layouts[0]
        # Any repository has a README.md, which alone does not make a site's index.html a built page.
        built = layout is not None and any(not each.lower().endswith("/readme.md") for each in layout.paths)
        return not built and host.path_of(url) in self._listing

    @cached_property
    def _listing(self) -> set[str]:
        files = walk(self._tree, self.sources, lambda name: is_prose(name) or bool(_TEMPLATE.fullmatch(name)))
        return {path for path in files if look_up(self._tree, self.sources, path) is Entry.FILE}

    @cached_property
    def _candidates(self) -> list[str]:
        scope = self._scope
        mounts = [host for host in scope.mounts.hosts if not host.holds_sources]
        built = [each.folder for each in mounts if not is_inside(self.sources, each.folder)]
        checked = {host.path_of(url) for url in self._site.pages for host in mounts if url.startswith(host.url)}
        return sorted(path for path in self._listing - checked if not any(is_inside(path, each) for each in built))

    @cached_property
    def _layouts(self) -> tuple[Layout | None, Layout | None]:
        pages = (url for url, page in self._site.pages.items() if page.kind is Kind.PAGE)
        return best_layouts({route for url in pages if (route := self._route(url)) is not None}, self._candidates)

    def _route(self, url: str) -> str | None:
        """Return the route of an address within the site, or None for one outside it."""
        scope = self._scope
        host, origin = scope.mounts.find(url), scope.origin_of(url)
        roots = [host.top or host.url] if host else origin.folders if origin else []
        root = next((each for each in roots if url.startswith(each)), None)
        return None if root is None else route_of(unescape(urls.without_query(url)[len(root) :]))

    def _in_own_source(self, url: str, wanted: set[str]) -> tuple[dict[int, Written], set[str]]:
        """Return the page's links that its source accounts for, and the hrefs that are there but not surely."""
        layout, route = self._layouts[0], self._route(url)
        path = layout.source_of(route) if layout and route is not None else None
        if layout is None or path is None or (file := SourceFile.read(self._tree, path)) is None:
            return {}, set()
        hrefs = self._site.pages[url].written.hrefs()
        if file.format.is_prose:
            built = [self._built_key(href, url) for href in hrefs]
            as_written = {unescape(href): key for href, key in zip(hrefs, built, strict=True)}
            links = list(filter(None, map(file.written, file.format.generously().parse(file.text).links)))
            authored = [as_written.get(unescape(each.link.href)) or _source_key(each, layout) for each in links]
        else:
            built = hrefs
            links = sorted(
                (each for href in wanted for each in _literals(file, href)), key=lambda each: each.link.span or ()
            )
            authored = [each.link.href for each in links]
        pairs = dict(_paired(built, authored))
        spare = {authored[index] for index in set(range(len(authored))) - set(pairs.values())}
        in_doubt = {href for href, key in zip(hrefs, built, strict=True) if key in spare}
        return {index: links[paired] for index, paired in pairs.items()}, in_doubt

    def _built_key(self, href: str, page: str) -> str:
        url = resolve_in(self._scope.mounts.find(page), href, self._site.base_of(page))
        route = self._route(url) if url and urls.is_web(url) and not urls.is_absolute(href) else None
        return href if route is None else f"/{route}#{unescape(href.partition('#')[2])}"

    @cached_property
    def _templates(self) -> list[SourceFile]:
        pages = {path for layout in self._layouts if layout for path in layout.paths}
        paths = (each for each in self._candidates if each not in pages and not is_prose(each))
        wanted = (each for each in paths if not _NOT_A_TEMPLATE.search(each[len(self.sources) :]))
        files = (SourceFile.read(self._tree, each) for each in wanted if os.path.getsize(each) <= _MAX_TEMPLATE_BYTES)
        return [file for file in files if file and not _OUR_REPORT.search(file.text)]

    def _search_templates(self, href: str) -> Written | None:
        found = [(file, each) for file in self._templates for each in _literals(file, href)]
        if len(found) != 1:
            return None
        file, written = found[0]
        # A word such as "about" may stand anywhere. Only as the value of an attribute is it surely an address.
        before = file.text[: written.link.span[0]][-12:] if written.link.span else ""
        is_address = urls.is_absolute(href) or href.startswith("/") or re.search(r"(?:href=|src=|url\()[\"']?$", before)
        return written if is_address else None


def _source_key(written: Written, layout: Layout) -> str:
    """Return the key of the built link that a generator makes of a Markdown link."""
    link = written.link
    path, _, fragment = link.href.partition("#")
    if urls.is_absolute(link.href) or link.role is Role.RAW_PAGE:
        return link.href
    path = unescape(path.partition("?")[0])
    start = layout.root if path.startswith("/") else os.path.dirname(written.path)
    return f"/{layout.route_from(os.path.join(start, path.lstrip('/')) if path else written.path)}#{unescape(fragment)}"


def _literals(file: SourceFile, href: str) -> Iterator[Written]:
    for spelling in {href, href.replace("&", "&amp;")}:
        if spelling.strip() and spelling in file.text:
            for match in re.finditer(_OPENS + re.escape(spelling) + _CLOSES, file.text):
                yield cast(Written, file.written(Link(href, Role.RAW_PAGE, match.span())))


def _paired(built: list[str], authored: list[str]) -> Iterator[tuple[int, int]]:
    """Pair the links of a page with those of its source, by index."""
    in_page, in_source = defaultdict(list), defaultdict(list)
    for index, key in enumerate(built):
        in_page[key].append(index)
    for index, key in enumerate(authored):
        in_source[key].append(index)
    uneven = {key for key in in_source if len(in_page[key]) not in (0, len(in_source[key]))}
    for key in in_source.keys() - uneven:
        yield from zip(in_page[key], in_source[key], strict=False)
    if uneven:  # The menu may link there too, so only the order of the links around it can tell which is which.
        shared = [index for index, key in enumerate(built) if key in in_source]
        matcher = SequenceMatcher(None, [built[index] for index in shared], authored, autojunk=False)
        for start, source_start, size in matcher.get_matching_blocks():
            for step in range(size):
                if authored[source_start + step] in uneven:
                    yield shared[start + step], source_start + step
