"""The one Publisher for any generator's site. Its folder is the whole repository, where sources may lie anywhere."""

import os
import re
from collections.abc import Mapping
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
from linkcheck.generators.kit.readmes import is_for_github
from linkcheck.generators.preview import Preview, works
from linkcheck.generators.registry import name_of
from linkcheck.generators.site_model import SiteModel, SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Miss, Moved, Unchecked, end_of
from linkcheck.model.doubts import INTERSPHINX, Doubt, May, on_the_page, weigh
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import escape, is_inside, join, path_in, unescape
from linkcheck.model.reasons import Skip
from linkcheck.model.redirects import Redirect
from linkcheck.model.text import UTF_8, source_text
from linkcheck.publishers.github import GitHub
from linkcheck.publishers.redirects import files_of_rules, rules_for
from linkcheck.publishers.speller import PAGE_ENDINGS, Speller


class Claim(Enum):
    """What a file is to a site."""

    PAGE = auto()
    NOT_BUILT = auto()  # A draft, a partial, a template or a static file. It is not read as a page of its own.


class _Menu(Format):
    """A config or a data file. Its entries were found when the site was worked out."""

    name = "menu"
    kind = Kind.LIST


@final
class GeneratedSite(GitHub):
    def __init__(self, generator: Generator) -> None:
        self.generator, self.sources = generator, (sources := generator.sources)
        super().__init__(sources.tree, sources.root)
        self.content = sources.content
        self.identity = generator.name, sources.home, sources.config  # It is the same in another revision.

    @cached_property
    def model(self) -> SiteModel:
        self.generator.build()
        sources, model = self.sources, self.generator.model
        self._published = dict.fromkeys([sources.content, *(folder for route, folder in model.folders if route == "/")])
        self._hosts_rules = rules_for(sources, self._published)
        for rule in self._hosts_rules:
            # A file further up may serve other sites too.
            is_ours = isinstance(to := rule.destination, Placed) and is_inside(to.path, sources.home)
            is_sure = not rule.is_conditional and rule.origin in (None, model.origin)
            if is_ours and to.startswith(model.base) and 300 <= rule.status < 400 and is_sure:
                model.check_redirect(to)
        model.doubts += sources.doubts
        self.generator.freeze()
        return model

    @cached_property
    def preview(self) -> Preview:
        rules = Rules([*self.model.rules, *self._hosts_rules], self.model.base, self.model.origin)
        return Preview(self.generator.name, self.sources, self.model, rules)

    @cached_property
    def possibilities(self) -> frozenset[Doubt]:
        """The doubts that point at nothing, since their code could make any page, anchor or label."""
        sources = self.sources
        return frozenset(
            each
            for each in self.model.doubts
            if not (each.reach or each.pages or each.may is May.LINKS or each.by == INTERSPHINX)
            and not (each in sources.doubts or sources.plugins.is_declared(each.plugin))
        )

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.generator, self.preview, self.by_its_rules)

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        """Write a redirect in the form that the site already uses, or else in its generator's own, or its host's."""
        own, base = self.generator.redirect_for(old, new), self.model.base
        own = own if own and own.path else None
        in_use = {each.destination.path for each in self._hosts_rules if isinstance(each.destination, Placed)}
        for path, host in sorted(files_of_rules(self.sources, self._published), key=lambda each: each[0] not in in_use):
            if not own or (path in in_use and not self.model.has_redirects):
                return host.redirect_in(path, base + old.route[1:], base + new.route[1:]) or own
        return own

    def route_at(self, url: str) -> str | None:
        """Return the route for a whole URL, if that lies where the site is published."""
        if (top := self.published_at) and f"{urls.without_query(url)}/".startswith(top):
            return self.generator.model.below_the_base(unescape(urls.split(url).path))
        return None

    def file_at(self, url: str, fragment: str = "") -> Found | Moved | None:
        """Return the file that the site will serve at a whole URL, if it will serve one there."""
        route = self.route_at(url)
        found = self.preview.served_at(route, fragment) if route else None
        return found if isinstance(found, Found | Moved) else None

    def serves(self, route: str) -> bool:
        return works(self.preview.served_at(route))

    def pages_in_menus(self) -> list[str]:
        entries = ((link, self.model.page_at(path)) for path, links in self.model.menus.items() for link in links)
        led_to = (self.by_its_rules(link, page) for link, page in entries if link.syntax is not Syntax.REDIRECT)
        return [end_of(each).path for each in led_to if isinstance(each, Found | Moved)]

    def page_at_route(self, route: str) -> SourcePage | None:
        found = self.preview.served_at(route) or self.preview.served_at(join(route, ""))
        return self.model.pages.get(end_of(found).path) if isinstance(found, Found | Moved) else None

    def spell_whole(self, path: str, like: str) -> str | None:
        return self._speller.whole(path, like)

    @property
    def is_worked_out(self) -> bool:
        """Until then it has read only its config."""
        return "model" in vars(self)

    def has_built(self, path: str) -> bool:
        return bool(self.sources.built and is_inside(path, self.sources.built))

    @property
    def published_at(self) -> str | None:
        """Where the site will be served, if that is known."""
        model = self.generator.model
        return model.origin and model.origin + escape(model.base)

    @property
    def title(self) -> str:
        return "Site with an unknown generator" if name_of(self.generator) == "other" else f"{self.generator.name} site"

    def url_of(self, route: str) -> str:
        return (self.model.origin or "") + self.model.base + route[1:]

    def route_behind(self, path: str) -> str | None:
        """Return the route that a file has, or that one which is missing would probably get."""
        if (route := self.model.route_of(path)) or not is_inside(path, self.content):
            return route
        if not is_prose(route := path.removeprefix(self.content)):
            return route
        stem, routes = os.path.splitext(route)[0], (each.route for each in self.model.pages.values())
        if os.path.basename(stem).lower() in ("index", "_index", "readme"):
            return join(os.path.dirname(stem), "")
        return f"{stem}.html" if any(each.endswith(".html") for each in routes) else f"{stem}/"

    def is_gone(self, path: str) -> bool:
        """Say whether git shows the page behind a missing address as moved or deleted."""
        return any(map(self.sources.is_gone, self.files_behind(path)))

    def claim(self, path: str) -> Claim | None:
        """Say what a file is to this site. None leaves it to another site, or to GitHub."""
        sources = self.sources
        if not any(is_inside(path, each) for each in (sources.content, *sources.other_folders)):
            return None
        if path in (model := self.model).read_elsewhere:
            return None
        if path in model.pages or path in model.menus:
            return Claim.PAGE
        if is_for_github(path) and is_prose(path) and not front_matter_end(sources.text(path)):
            return None
        is_ours = model.unbuilt is not None and re.search(model.unbuilt, os.path.relpath(path, sources.home))
        return Claim.NOT_BUILT if is_ours or path in model.left_out else None

    def documents(self) -> list[str]:
        """Return the files to read for links that no search for documents would find, such as menus."""
        unusual = (each for each in self.model.pages if not is_page(each) or "/." in each[len(self.folder) :])
        paths = [*self.model.menus, *unusual]
        return [each for each in paths if not why_closed(self.tree, self.folder, each, self.sources.home)]

    def unreadable(self) -> Mapping[str, str]:
        _ = self.model  # The redirect files are read with it.
        return {path: why for path, why in self.sources.unreadable.items() if self.sources.has_file(path)}

    def is_only_a_partial(self, path: str) -> bool:
        return False

    def format_of(self, path: str) -> Format | None:
        if path in self.model.menus:
            return _Menu()
        return format_named("markdown") if path in self.model.pages and not is_page(path) else format_of_file(path)

    def read(self, path: str, body: bytes) -> Document:
        if path in self.model.menus:
            entries = dict.fromkeys(self.model.menus[path])  # Versions may share a menu.
            return Document(encoding=UTF_8).with_links(with_marks(source_text(body), entries))
        if path not in self.model.pages and not is_prose(path):
            return super().read(path, body)
        from linkcheck.generators.page_source import PageSource

        document = self.generator.read_page(PageSource(self.sources, path, body))
        route, document.encoding = self.model.page_at(path).route, UTF_8
        document.doubts += on_the_page(self.model.doubts, May.ANCHORS, route)
        if on_the_page(self.model.doubts, May.LINKS, route):  # What changes links may also define their labels.
            document.with_links(each for each in document.links if each.syntax is not Syntax.UNDEFINED_REFERENCE)
        return document

    def follow(self, link: Link, page: str) -> Destination:
        destination = self.by_its_rules(link, self.model.page_at(page))
        match destination:
            case Found(path, fragment) if path != page:
                return self.serve(path, fragment)
            case AsWritten(href) if href.startswith("/") and "{" in href:
                return Unchecked(href, Skip.TEMPLATE)
            case AsWritten(href):
                return super().follow(link._replace(href=href), page)
            case Miss() if page not in self.model.pages and page not in self.model.menus:
                by = f"where it is used, since {self.generator.name} does not build this page"
                return destination.doubted(by, May.LINKS)
        return destination

    def by_its_rules(self, link: Link, page: SourcePage) -> Destination:
        href = link.href
        if link.role in (Role.IGNORED, Role.FORM, Role.HINT):
            return AsWritten(href)
        if link.role is Role.TEMPLATE:
            return Unchecked(href, Skip.TEMPLATE)
        if link.syntax is Syntax.INCLUDE and link.base:
            return self.preview.file(path_in(link.base, href))
        is_external = urls.is_absolute(href) and urls.is_absolute(href[self.generator.target_span(href)[0] :])
        if is_external and link.syntax.may_be_a_url:
            return AsWritten(href)
        if link.syntax is Syntax.REDIRECT:
            return self.preview.visit(href, SourcePage(page.path, link.base))
        led_to = self.generator.follow(link, page, self.preview)
        return self._unless_rewritten(led_to, link, page) if isinstance(led_to, Miss) else led_to

    def _unless_rewritten(self, miss: Miss, link: Link, page: SourcePage) -> Miss:
        doubts = on_the_page(self.model.doubts, May.LINKS, page.route) if page.path in self.model.pages else ()
        if not doubts or link.syntax.is_a_name:
            return miss
        doubts = weigh(doubts, May.LINKS, "image" if link.role is Role.ASSET else "page")
        written = link.href[slice(*self.generator.target_span(link.href))]
        named = self.sources.beside(written, link.path or page.path).path
        is_a_bare_word = written.isidentifier() and page.route.endswith(".html")  # Its pages go by longer names.
        if doubts and (is_a_bare_word or self.sources.traces.may_be_rewritten(written)):
            return miss.with_doubts(doubts)
        is_written_later = doubts and not self.sources.has_file(named) and self.sources.is_written_by_a_script(named)
        return miss.with_doubts([self.sources.doubt_about_an_ignored(named)]) if is_written_later else miss

    def other_names(self, path: str) -> list[str]:
        return [self.model.base + route[1:], route] if (route := self.route_behind(path)) else []

    def files_behind(self, path: str) -> list[str]:
        stem = path.rstrip("/").removesuffix(".html")
        names = () if is_prose(path) else (stem, f"{stem}/index", f"{stem}/_index", f"{stem}/README")
        with_endings = [name + each for name in names for each in PAGE_ENDINGS]
        return list(dict.fromkeys([path, *with_endings, *self.preview.sources_for(path.removeprefix(self.content))]))

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        return self._speller.suggest(link, self.model.page_at(page))

    def spell(self, path: str, like: Link, page: str) -> str | None:
        return self._speller.spell(path, like, self.model.page_at(page))
