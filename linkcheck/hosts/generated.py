"""The one Host for any generator's site. It is mounted on the whole repository, where its sources may lie anywhere."""

import os
import re
import zlib
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import final

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.configs.redirect_rules import Rules
from linkcheck.configs.values import Placed
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_named, format_of_file, is_page, is_prose
from linkcheck.documents.marks import with_marks
from linkcheck.files.door import why_closed
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.readmes import is_a_readme, is_for_github
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, end_of, works
from linkcheck.generators.site_model import SiteModel, SourcePage
from linkcheck.hosts.github import GitHubHost
from linkcheck.hosts.host import placeholder_url
from linkcheck.hosts.redirects import files_of_rules, rules_for
from linkcheck.model import urls
from linkcheck.model.destinations import Address, AsWritten, Destination, Found, Miss, Moved, Unchecked
from linkcheck.model.doubts import BY_A_SCRIPT, May, on_the_page, weigh
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.outcomes import Kind, Outcome, Reply
from linkcheck.model.paths import ancestors, escape, is_inside, join, path_in, unescape
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.redirects import Redirect, route_from
from linkcheck.model.text import decode

_MOVED_TO = "?linkcheck-moved-to="
_PAGE_ENDINGS = (".md", ".mdx", ".rst")


class Claim(Enum):
    """What a file is to a site."""

    PAGE = auto()
    NOT_BUILT = auto()  # A draft, a partial, a template or a static file. It is not read as a page of its own.


class _Menu(Format):
    """A config or a data file. Its entries were found when the site was worked out."""

    name = "menu"
    kind = Kind.LIST


@final
class GeneratedHost(GitHubHost):
    def __init__(self, generator: Generator) -> None:
        self.generator, self.files = generator, (files := generator.files)
        number = zlib.crc32(os.fsencode(f"{generator.name} {files.home} {files.config}"))
        super().__init__(files.tree, files.root, placeholder_url(number, files.root))
        self.content = files.content

    @cached_property
    def model(self) -> SiteModel:
        self.generator.build()
        files, model = self.files, self.generator.model
        self._published = list(
            dict.fromkeys([files.content, *(folder for route, folder in model.folders if route == "/")])
        )
        self._hosts_rules = rules_for(files, self._published)
        for to in (
            each.destination for each in self._hosts_rules if 300 <= each.status < 400 and not each.is_conditional
        ):
            # A file further up may serve other sites too.
            if isinstance(to, Placed) and to.startswith(model.base) and is_inside(to.path, files.home):
                model.check_redirect(to)
        model.doubts += files.doubts
        return model

    @cached_property
    def preview(self) -> Preview:
        rules = Rules([*self.model.rules, *self._hosts_rules], self.model.base)
        return Preview(self.generator.name, self.files, self.model, rules, urls.origin(self.url))

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        """Write a redirect in the form that the site already uses, or else in its generator's own, or its host's."""
        own, base = self.generator.redirect_for(old, new), self.model.base
        own = own if own and own.path else None
        in_use = {each.destination.path for each in self._hosts_rules if isinstance(each.destination, Placed)}
        for path, host in sorted(files_of_rules(self.files, self._published), key=lambda each: each[0] not in in_use):
            if not own or (path in in_use and not self.model.has_redirects):
                return host.redirect_in(path, base + old.route[1:], base + new.route[1:]) or own
        return own

    def route_at(self, url: str) -> str | None:
        """Return the route for a whole URL, if that lies where the site is published."""
        if (top := self.published_at) and f"{urls.without_query(url)}/".startswith(top):
            return self.generator.model.below_the_base(unescape(urls.split(url).path))
        return None

    def address_for(self, url: str) -> str | None:
        """Return the address here of what the site will serve at a whole URL, if it will serve a file there."""
        found = (route := self.route_at(url)) and self.preview.served_at(route)
        return self._address_of(found) if isinstance(found, Found | Moved) else None

    def serves(self, route: str) -> bool:
        return works(self.preview.served_at(route))

    def pages_in_menus(self) -> list[str]:
        entries = ((path, link) for path, links in self.model.menus.items() for link in links)
        led_to = (
            self.follow(link, self.model.page_at(path)) for path, link in entries if link.syntax is not Syntax.REDIRECT
        )
        return [end_of(each).path for each in led_to if isinstance(each, Found | Moved)]

    def page_at_route(self, route: str) -> SourcePage | None:
        found = self.preview.served_at(route) or self.preview.served_at(join(route, ""))
        return self.model.pages.get(end_of(found).path) if isinstance(found, Found | Moved) else None

    def spell_whole(self, path: str, like: str) -> str | None:
        """Write a file's published address in the style of another: whole, or from the root of its origin."""
        if (route := self.model.route_of(path)) is None:
            return None
        written = urls.without_query(like)
        routes = (route, route.removesuffix("index.html"), route.removesuffix(".html"), route.removesuffix("/"))
        routes_that_work = (each for each in (*routes, join(route, "")) if each and self.serves(each))
        best = min(routes_that_work, key=lambda each: (_unlikeness(each, written), len(each)), default=route)
        start = "" if written.startswith("/") and not written.startswith("//") else self.model.origin or ""
        return start + escape(self.model.base + best[1:]) + like[len(written) :]

    def has_built(self, path: str) -> bool:
        return bool(self.files.built and is_inside(path, self.files.built))

    def answer(self, url: str) -> Outcome | None:
        _, has_moved, path = url.partition(_MOVED_TO)
        return Reply(301, location=self.url + path) if has_moved else super().answer(url)

    def _address_of(self, found: Found | Moved) -> str:
        path, fragment = end_of(found)
        url = self.url_of(path)
        if isinstance(found, Moved):
            url = self.preview.name_of(found.route) + _MOVED_TO + url[len(self.url) :]
        return f"{url}#{fragment}" if fragment else url

    @property
    def published_at(self) -> str | None:
        """Where the site will be served, if that is known."""
        model = self.generator.model
        return model.origin and model.origin + escape(model.base)

    def route_behind(self, url: str) -> str | None:
        """Return the route that a file has, or that one which is missing would probably get."""
        path = self.path_of(url)
        if (route := self.model.route_of(path)) or not is_inside(path, self.content):
            return route
        if not is_prose(route := path.removeprefix(self.content)):
            return route
        stem, routes = os.path.splitext(route)[0], (each.route for each in self.model.pages.values())
        if os.path.basename(stem).lower() in ("index", "_index", "readme"):
            return join(os.path.dirname(stem), "")
        return f"{stem}.html" if any(each.endswith(".html") for each in routes) else f"{stem}/"

    def is_gone(self, url: str) -> bool:
        """Say whether git shows the page behind a missing address as moved or deleted."""
        return any(map(self.files.is_gone, self.files_behind(url.partition("#")[0])))

    def claim(self, path: str) -> Claim | None:
        """Say what a file is to this site. None leaves it to another site, or to GitHub."""
        files = self.files
        if not any(is_inside(path, each) for each in (files.content, *files.other_folders)):
            return None
        if path in (model := self.model).read_elsewhere:
            return None
        if path in model.pages or path in model.menus:
            return Claim.PAGE
        if is_for_github(path) and is_prose(path) and not front_matter_end(files.text(path)):
            return None
        is_ours = model.unbuilt is not None and re.search(model.unbuilt, os.path.relpath(path, files.home))
        return Claim.NOT_BUILT if is_ours or path in model.left_out else None

    def documents(self) -> list[str]:
        """Return the files to read for links that no search for documents would find, such as menus."""
        paths = [*self.model.menus, *(each for each in self.model.pages if not is_page(each))]
        return [each for each in paths if not why_closed(self.tree, self.folder, each, self.files.home)]

    def unreadable(self) -> Mapping[str, str]:
        _ = self.model  # The redirect files are read with it.
        return {path: why for path, why in self.files.unreadable.items() if self.files.has_file(path)}

    def is_only_a_partial(self, path: str) -> bool:
        return False

    def format_of(self, path: str) -> Format | None:
        if path in self.model.menus:
            return _Menu()
        return format_named("markdown") if path in self.model.pages and not is_page(path) else format_of_file(path)

    def read(self, path: str, body: bytes) -> Document:
        if path in self.model.menus:
            entries = dict.fromkeys(self.model.menus[path])  # Versions may share a menu.
            return Document().with_links(with_marks(decode(body).text, entries))
        if path not in self.model.pages and not is_prose(path):
            return super().read(path, body)
        document = self.generator.read_page(PageSource(self.files, path, body))
        route = self.model.page_at(path).route
        document.doubts += on_the_page(self.model.doubts, May.ANCHORS, route)
        if on_the_page(self.model.doubts, May.LINKS, route):  # What changes links may also define their labels.
            document.with_links(each for each in document.links if each.syntax is not Syntax.UNDEFINED_REFERENCE)
        return document

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        here = self.model.page_at(self.path_of(page))
        is_built = here.path in self.model.pages or here.path in self.model.menus
        doubt = None if is_built else f"where it is used, since {self.generator.name} does not build this page"
        addresses: list[Address] = []
        for link in document.links:
            match destination := self.follow(link, here):
                case Found() | Moved():
                    addresses.append(self._address_of(destination))
                case AsWritten(href):
                    addresses.append(href)
                case _:
                    addresses.append(
                        destination.doubted(doubt, May.LINKS) if isinstance(destination, Miss) else destination
                    )
        return addresses or None

    def follow(self, link: Link, page: SourcePage) -> Destination:
        href = link.href
        if link.role in (Role.IGNORED, Role.FORM, Role.HINT):
            return AsWritten(href)
        if link.role is Role.TEMPLATE:
            return Unchecked(href, Skip.TEMPLATE)
        if link.syntax is Syntax.INCLUDE and link.within:
            return self.preview.file(path_in(link.within, href))
        is_external = urls.is_absolute(href) and urls.is_absolute(href[self.generator.target_span(href)[0] :])
        if is_external and link.syntax.may_be_a_url:
            return AsWritten(href)
        if link.syntax is Syntax.REDIRECT:
            return self.preview.visit(href, SourcePage(page.path, link.within))
        led_to = self.generator.follow(link, page, self.preview)
        return self._unless_rewritten(led_to, link, page) if isinstance(led_to, Miss) else led_to

    def _unless_rewritten(self, miss: Miss, link: Link, page: SourcePage) -> Miss:
        doubts = on_the_page(self.model.doubts, May.LINKS, page.route) if page.path in self.model.pages else ()
        if not doubts or link.syntax.is_a_name or miss.reason is Reason.SOFT_404:
            return miss
        doubts = weigh(doubts, May.LINKS, "image" if link.role is Role.ASSET else "page")
        written = link.href[slice(*self.generator.target_span(link.href))]
        named = self.files.beside(written, link.path or page.path).path
        is_a_bare_word = written.isidentifier() and page.route.endswith(".html")  # Its pages go by longer names.
        if doubts and (is_a_bare_word or self.files.traces.may_be_rewritten(written)):
            return miss.with_doubts(doubts)
        is_written_later = doubts and not self.files.has_file(named) and self.files.is_written_by_a_script(named)
        return miss.doubted(BY_A_SCRIPT) if is_written_later else miss

    def other_names(self, url: str) -> list[str]:
        return [self.model.base + route[1:], route] if (route := self.route_behind(url)) else []

    def files_behind(self, url: str) -> list[str]:
        path = self.path_of(url)
        stem = path.rstrip("/").removesuffix(".html")
        names = () if is_prose(path) else (stem, f"{stem}/index", f"{stem}/_index", f"{stem}/README")
        with_endings = [name + each for name in names for each in _PAGE_ENDINGS]
        return list(dict.fromkeys([path, *with_endings, *self.preview.sources_for(path.removeprefix(self.content))]))

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        model, here = self.model, self.model.page_at(self.path_of(page))
        missed, (start, end) = self.follow(link, here), self.generator.target_span(link.href)
        if isinstance(missed, Miss) and missed.near:
            return missed.near, False
        written = link.href[start:end]
        for path in {model.with_base(written), model.below_the_base(written) or written} - {written}:
            href = link.href[:start] + path + link.href[end:]
            if written.startswith("/") and not isinstance(self.follow(link._replace(href=href), here), Miss):
                return href, True
        route = self.path_of(missed.url).removeprefix(self.content) if isinstance(missed, Miss) else ""
        in_other_case = model.by_lower_case.get(route.lower().rstrip("/").removesuffix(".html"))
        named = self.files.beside(written, link.path or here.path).path.removesuffix(".html")
        for path in filter(None, (in_other_case, named, *(named + each for each in _PAGE_ENDINGS))):
            if self.files.has_file(path) and (spelled := self.spell(self.url_of(path), link, page)):
                return spelled, spelled.lower() == link.href.lower()
        return None

    def spell(self, url: str, like: Link, base: str) -> str | None:
        """Try the ways in which generators name a page, the likeliest first, and keep the first that leads there."""
        page, (start, end) = self.model.page_at(self.path_of(base)), self.generator.target_span(like.href)
        written, target = like.href[start:end], self.path_of(url)
        if not written or like.syntax in (Syntax.LABEL, Syntax.TERM):
            return None
        page = SourcePage(page.path, like.within) if like.syntax is Syntax.REDIRECT else page
        for spelling in sorted(self._spellings(target, like, page), key=lambda each: _unlikeness(each, written)):
            spelling = f"./{spelling}" if written.startswith("./") and not spelling.startswith((".", "/")) else spelling
            href = like.href[:start] + spelling.replace("%", "%25").replace("#", "%23") + like.href[end:]
            if isinstance(found := self.follow(like._replace(href=href), page), Found) and found.path == target:
                return href
        return None

    def _spellings(self, target: str, like: Link, page: SourcePage) -> Iterator[str]:
        folders = [os.path.dirname(like.path or page.path), os.path.dirname(page.path)]
        as_files = [*(os.path.relpath(target, each) for each in folders), "/" + os.path.relpath(target, self.content)]
        yield from filter(None, (self.model.names.get(target), *as_files))
        stems = [os.path.splitext(each)[0] for each in as_files]
        yield from stems if like.syntax.is_a_name else ()  # A name does not depend on where the build puts a page.
        if route := self.model.route_of(target):
            for each in (route_from(page.route, route), self.model.base + route[1:], route):
                yield from (each, each.removesuffix(".html"), each.removesuffix("/") or "/", join(each, ""))
        yield from stems
        for tail in (target[len(each) :] for each in ancestors(os.path.dirname(target), self.folder)[::-1]):
            yield from (tail, tail[1:], os.path.splitext(tail[1:])[0])
        yield from (os.path.join(os.path.dirname(each), "index.md") for each in as_files if is_a_readme(target))


def _unlikeness(one: str, other: str) -> list[bool]:
    traits = ((each.startswith("/"), os.path.splitext(each)[1], each.endswith("/")) for each in (one, other))
    return [left != right for left, right in zip(*traits, strict=True)]
