"""A generator whose built site can be worked out from its sources, so that a link gets the built site's verdict."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeGuard

from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.files.tree import Entry, listing
from linkcheck.hosts.building.front_matter import read_front_matter
from linkcheck.hosts.building.generator import Claim, Generator
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routes import Made, Page, Routes
from linkcheck.hosts.host import PLACEHOLDER_DOMAIN
from linkcheck.hosts.redirects import rules_for
from linkcheck.hosts.redirects.rules import Rules
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.limits import MAX_REDIRECTS
from linkcheck.model.links import Address, Link, Role, Span, Unfollowed
from linkcheck.model.outcomes import Kind
from linkcheck.model.paths import escape, is_inside, join, unescape
from linkcheck.model.reasons import Reason, Skip

_NOWHERE = f"https://site{PLACEHOLDER_DOMAIN}"
_ABOVE = "/above" * 50  # Under this, a link that climbs out of the site does not stop at the root.
_PAGE_ENDINGS = (".md", ".mdx", ".rst")


class Menu(Format):
    """A config or a data file. Its entries were found when the site was worked out."""

    name = "menu"
    kind = Kind.LIST


_MENU = Menu()


class Routed(Generator):
    """A subclass gives `configure`, `build` and `read_page`, and usually `address`. The rest are its tools.

    A link's address is the URL of the source file that its target is built from, or else an Unfollowed.
    """

    def build(self, routes: Routes) -> None:
        """Fill in the table of routes."""
        raise NotImplementedError

    def read_page(self, source: PageSource) -> Document:
        """Return a page's links and the anchors that it will have, with those of what it includes."""
        raise NotImplementedError

    def address(self, link: Link, page: Page) -> Address:
        """Say where a link leads. It is not asked about one that is ignored, or that names a scheme or a host."""
        return self.visit(link.href, page)

    def source_folders(self) -> Iterable[str]:
        """Return the folders in which a document is either a page or not built at all."""
        return (self.content,)

    @cached_property
    def routes(self) -> Routes:
        self.build(routes := Routes())
        return routes

    def claim(self, path: str) -> Claim | None:
        if not any(is_inside(path, each) for each in self.source_folders()):
            return None
        return Claim.PAGE if path in self.routes.pages else Claim.NOT_BUILT

    def documents(self) -> Iterable[str]:
        return self.routes.menus

    def format_of(self, path: str) -> Format | None:
        return _MENU if path in self.routes.menus else format_of_file(path)

    def read(self, path: str, body: bytes) -> Document:
        if path in self.routes.menus:
            return Document().with_links(self.routes.menus[path])
        if path not in self.routes.pages and not is_prose(path):
            return super().read(path, body)
        return self.read_page(PageSource(self.tree, self.folder, path, body))

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        path = self.path_of(page)
        if not document.links:
            return None
        addresses = [self._address(link, self.page_at(path)) for link in document.links]
        if path in self.routes.pages or path in self.routes.menus:
            return addresses
        unsure = Unfollowed("", Reason.NEEDS_BUILD, f"{self.name} does not build this page, so nothing is certain.")
        return [unsure._replace(url=each.url) if _is_a_miss(each) else each for each in addresses]

    def page_at(self, path: str) -> Page:
        """A menu's links, and those of a file that is not built, are resolved from the top of the site."""
        return self.routes.pages.get(path) or Page(path, "/")

    def visit(self, href: str, page: Page) -> Address:
        """Follow an address as a browser on the built page will."""
        written, mark, fragment = href.strip().partition("#")
        if not written.partition("?")[0]:
            return self.url_of(page.path) + mark + fragment
        here = escape(self.base + page.route[1:])
        if (url := urls.resolve(written, _NOWHERE + here)) is None or not url.startswith(f"{_NOWHERE}/"):
            return href
        wanted = unescape(urls.split(url).path)
        if (route := self.below_the_base(wanted)) and (found := self.served_at(route, fragment)):
            return found
        if ".." in written and not written.startswith("/") and self._climbs_out(written, here):
            return self._above_the_site(written, page)
        return self.missing_route(route) if route else self._outside_the_base(wanted)

    def below_the_base(self, wanted: str) -> str | None:
        """Return the route for the path of a URL, or None if that leaves the base path."""
        return "/" + wanted[len(self.base) :] if f"{wanted}/".startswith(self.base) else None

    def with_base(self, href: str) -> str:
        """Put the base path before an address that begins with a slash."""
        return escape(self.base) + href[1:] if href.startswith("/") else href

    def served_at(self, route: str, fragment: str = "", hops: int = 0) -> Address | None:
        found = self.routes.find(re.sub("//+", "/", route), self.has_file)
        if found is None:
            return self._redirected(route, fragment, hops)
        if isinstance(found, Made):
            if not anchor_in(fragment):
                return Unfollowed(self._name_of(route), None)
            return self.in_doubt(f"{self._name_of(route)}#{fragment}", found.by)
        return self.to_file(found.path, fragment if found.fragment is None else found.fragment)

    def to_file(self, path: str, fragment: str = "") -> Address:
        """Return the address of a file that exists."""
        return f"{self.url_of(path)}#{fragment}" if fragment else self.url_of(path)

    def to_source(self, path: str, fragment: str = "") -> Address:
        """Return the address of a link that names a source file, which works only if the file reaches the site."""
        if self.has_file(path) and self.routes.route_of(path):
            return self.to_file(path, fragment)
        return self.missing_file(path)

    def beside(self, href: str, path: str, top: str | None = None) -> tuple[str, str]:
        """Read an address as a path from a file, or from `top` if it begins with a slash. Return its fragment too."""
        written, _, fragment = href.strip().partition("#")
        written = unescape(written.partition("?")[0])
        start = (top or self.content) if written.startswith("/") else os.path.dirname(path)
        return (os.path.normpath(join(start, written.lstrip("/"))) if written else path), fragment

    def missing_file(self, path: str) -> Unfollowed:
        if not is_inside(path, self.folder):
            return Unfollowed(self._placeholder_for(path), Skip.OUTSIDE_ROOT)
        if self.has_file(path):
            why = self.routes.left_out.get(path, "it is not among the site's sources")
            return Unfollowed(self.url_of(path), Reason.NOT_FOUND, f"{self.name} does not publish this file: {why}.")
        if self.is_written_by_a_script(path):
            return self.in_doubt(self.url_of(path), "a script, since git ignores this path,")
        return Unfollowed(self.url_of(path), Reason.NOT_FOUND, "No such file.")

    def missing_route(self, route: str) -> Unfollowed:
        name = self._name_of(route)
        if what := self.routes.possible_maker(route):
            return self.in_doubt(name, what)
        sources = [*self.routes.copied_from(route), *self.files_behind(name)[1:2]]
        if any(self.is_written_by_a_script(each) for each in sources if not each.endswith(("/", ".html"))):
            return self.in_doubt(name, "a script, since git ignores this path,")
        return Unfollowed(name, Reason.NOT_FOUND, f"The site that {self.name} builds has nothing at {route}.")

    def in_doubt(self, url: str, what: str) -> Unfollowed:
        return Unfollowed(url, Reason.NEEDS_BUILD, f"Not in the sources, but {what} may make it.")

    def doubt_everything(self, routes: Routes, path: str, problem: str) -> None:
        """Call this when a config cannot be read."""
        self.hints.append(f"Could not read {os.path.relpath(path)}: {problem}. Routes that miss are only warnings.")
        routes.may_make("", f"{os.path.relpath(path)}, which could not be read,")

    def files_in(self, folder: str, skip: Callable[[str], bool] | None = None) -> Iterator[str]:
        """Yield the files below a folder, whether git ignores them or not. `skip` is asked about each subfolder."""
        folders = [(folder, folder)] if self.has_folder(folder) else []
        while folders:
            here, real = folders.pop()
            for name, entry in sorted(listing(self.tree, real).items(), key=lambda each: each[0]):
                path, target = join(here, name), join(real, name)
                if entry is Entry.SYMLINK:
                    target = self.tree.follow(target)
                    # A link to a folder above itself would never end.
                    if not (
                        self.has_file(target)
                        or (self.has_folder(target) and here == real and not is_inside(real, target))
                    ):
                        continue
                if name.startswith(".") or name == "node_modules" or path == self.built:
                    continue
                if entry is Entry.FOLDER or (entry is Entry.SYMLINK and self.has_folder(target)):
                    folders += [] if skip and skip(path) else [(path, target)]
                else:
                    yield path

    def front_matter(self, path: str, *keys: str) -> dict[str, Any]:
        """Return a page's front matter. With `keys`, it is parsed only if it mentions one of them."""
        return read_front_matter(self.text_of(path) or "", path, keys)

    def files_behind(self, url: str) -> list[str]:
        path = self.path_of(url)
        stem = path.rstrip("/").removesuffix(".html")
        return [path] if is_prose(path) else [path, *(stem + each for each in _PAGE_ENDINGS)]

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        here = self.page_at(self.path_of(page))
        start, end = self.path_within(link.href)
        written = link.href[start:end]
        without_base = "/" + written[len(self.base) :] if written.startswith(self.base) else written
        for path in {self.with_base(written), without_base} - {written}:
            href = link.href[:start] + path + link.href[end:]
            if written.startswith("/") and not _is_a_miss(self._address(link._replace(href=href), here)):
                return href, True
        missed = self._address(link, here)
        route = self.path_of(missed.url).removeprefix(self.content) if isinstance(missed, Unfollowed) else ""
        in_other_case = self.routes.by_lower_case.get(route.lower().rstrip("/").removesuffix(".html"))
        named = self.beside(written, link.path or here.path)[0].removesuffix(".html")
        for path in filter(None, (in_other_case, named, *(named + each for each in _PAGE_ENDINGS))):
            if self.has_file(path) and (spelled := self.spell(self.url_of(path), link, page)):
                return spelled, spelled.lower() == link.href.lower()
        return None

    def spell(self, url: str, like: Link, base: str) -> str | None:
        """Try the ways in which generators name a page, the likeliest first, and keep the first that leads there."""
        page, (start, end) = self.page_at(self.path_of(base)), self.path_within(like.href)
        written = like.href[start:end]

        def unlikeness(spelling: str) -> list[bool]:
            return [one != other for one, other in zip(_style_of(spelling), _style_of(written), strict=True)]

        for spelling in sorted(self.spellings(self.path_of(url), like.path or page.path, page), key=unlikeness):
            spelling = f"./{spelling}" if written.startswith("./") and not spelling.startswith((".", "/")) else spelling
            href = like.href[:start] + spelling.replace("%", "%25").replace("#", "%23") + like.href[end:]
            address = self._address(like._replace(href=href), page)
            if isinstance(address, str) and urls.without_fragment(address) == url:
                return href
        return None

    def path_within(self, href: str) -> Span:
        """Return the part of a link that names its target. Within a template's tag, a subclass knows better."""
        return 0, len(urls.without_query(href))

    def spellings(self, target: str, written_in: str, page: Page) -> Iterator[str]:
        as_files = [os.path.relpath(target, os.path.dirname(written_in)), "/" + os.path.relpath(target, self.content)]
        yield from as_files
        if route := self.routes.route_of(target):
            relative = posixpath.relpath(route, posixpath.dirname(page.route)) + ("/" if route.endswith("/") else "")
            for each in (relative, self.base + route[1:], route):
                yield from (each, each.removesuffix(".html"), each.removesuffix("/") or "/", join(each, ""))
        yield from (os.path.splitext(each)[0] for each in as_files)
        yield from (as_files[1][1:], os.path.splitext(as_files[1][1:])[0])

    def _address(self, link: Link, page: Page) -> Address:
        if link.role in (Role.IGNORED, Role.FORM, Role.HINT):
            return link.href
        if not self.is_external(link):
            return self.address(link, page)
        # A link to the published site is looked up here if it can be, so a page that is new is not called missing.
        url = urls.resolve(link.href) if self.origin and link.href.startswith(f"{self.origin}/") else None
        route = url and self.below_the_base(unescape(urls.split(url).path))
        found = url and route and self.served_at(route, url.partition("#")[2])
        return found if found and isinstance(found, str) else link.href

    def is_external(self, link: Link) -> bool:
        """Say whether a link leaves the site. A generator with schemes of its own knows better."""
        return urls.is_absolute(link.href)

    @cached_property
    def redirect_rules(self) -> Rules:
        published = [self.content, *(folder for route, folder in self.routes.folders if route == "/")]
        return rules_for(self.tree, self.folder, dict.fromkeys(published), self.home, self.built)

    def _redirected(self, route: str, fragment: str, hops: int) -> Address | None:
        """Follow the rules of the host that the site is deployed to."""
        rule = self.redirect_rules.match(self.base + route[1:], has_a_file=False)
        if rule is None or rule.destination is None or hops > MAX_REDIRECTS:
            return None
        if rule.is_catch_all:
            return Unfollowed(self._name_of(route), Reason.SOFT_404, "Only a catch-all rule will serve it.")
        if rule.is_conditional or not rule.destination.startswith("/") or rule.destination.startswith("/.netlify/"):
            return Unfollowed(self._name_of(route), None)
        target = self.below_the_base(unescape(urls.without_query(rule.destination)))
        found = self.served_at(target, rule.destination.partition("#")[2] or fragment, hops + 1) if target else None
        return found or (
            self.missing_route(target)._replace(url=self._name_of(route))
            if target
            else Unfollowed(self._name_of(route), None)
        )

    def _climbs_out(self, written: str, here: str) -> bool:
        url = urls.resolve(written, _NOWHERE + _ABOVE + here) or ""
        return not f"{urls.without_query(url)}/".startswith(_NOWHERE + _ABOVE + escape(self.base))

    def _above_the_site(self, written: str, page: Page) -> Unfollowed:
        path = self.beside(written, page.path)[0]
        if self.has_file(path) or (self.has_folder(path) and path != self.folder):
            return Unfollowed(
                self.url_of(path),
                Reason.NOT_FOUND,
                f"This link to it will lead out of the site that {self.name} builds.",
            )
        return Unfollowed(self._placeholder_for(path), Skip.OUTSIDE_ROOT)

    def _outside_the_base(self, wanted: str) -> Unfollowed:
        if self.routes.find(wanted, self.has_file):
            message = f"It lacks {self.base}, the path under which the site is published."
            return Unfollowed(self._name_of(wanted), Reason.NOT_FOUND, message)
        message = f"It leads out of {self.base}, where the site is published, and was not checked."
        return Unfollowed(
            self.origin + escape(wanted) if self.origin else self._name_of(wanted), Reason.OUTSIDE_BASE, message
        )

    def _name_of(self, route: str) -> str:
        return self._placeholder_for(self.content + route)

    def _placeholder_for(self, path: str) -> str:
        return urls.origin(self.url) + escape(path)


def _is_a_miss(address: Address) -> TypeGuard[Unfollowed]:
    return isinstance(address, Unfollowed) and isinstance(address.reason, Reason)


def _style_of(path: str) -> tuple[bool, str, bool]:
    return path.startswith("/"), os.path.splitext(path)[1], path.endswith("/")
