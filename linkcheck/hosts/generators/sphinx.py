"""Sphinx, with pages in reStructuredText or in MyST: where each kind of link leads."""

import os
import re
from collections.abc import Iterator

from linkcheck.documents.rst_outline import as_name
from linkcheck.files.tree import listing
from linkcheck.hosts.building.routes import Page
from linkcheck.hosts.generators.sphinx_pages import path_from
from linkcheck.hosts.generators.sphinx_project import nearest_name
from linkcheck.hosts.generators.sphinx_site import MADE_PAGES, SphinxSite
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.links import Address, Link, Span, Unfollowed
from linkcheck.model.paths import escape, is_inside, join, unescape
from linkcheck.model.reasons import Reason, Skip

_NAMES = ("doc", "toctree", "ref", "term", "any")  # A colon in these does not end a scheme.
_OWN_SCHEME = re.compile(r"(?:project|path):")
_LIKE_A_FILE = re.compile(r"/$|\.(?:html|png|svg|jpe?g|gif|pdf|txt|zip|csv|json|ya?ml|toml|py|ipynb|md|rst)$")


class Sphinx(SphinxSite):
    def is_external(self, link: Link) -> bool:
        is_own = link.syntax in _NAMES or (link.syntax.endswith("myst") and _OWN_SCHEME.match(link.href))
        return not is_own and super().is_external(link)

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if "{{" in href or "{%" in href:
            return Unfollowed(href, Skip.TEMPLATE)
        start = link.path if link.path and link.syntax.startswith("moved") else page.path
        match link.syntax.removeprefix("moved "):
            case "doc":
                return self._to_document(href, page)
            case "toctree":
                name = next((href.removesuffix(each) for each in self._endings if href.endswith(each)), href)
                return self._made(href) if href.lstrip("/") in MADE_PAGES else self._to_document(name, page)
            case "ref" | "term":
                return self._to_label(href, is_term=link.syntax == "term")
            case "any":
                found = self._to_anything(href, page)
                return found or (self._made(href) if self._project.describes(href) else self._to_label(href))
            case "file" | "include" | "image":
                return self._to_asset(link, start, page)
            case "myst":
                return self._from_myst(href, start, page)
        return self.visit(href, page)

    def _stem_of(self, name: str, start: str) -> str:
        """A document's name cannot climb out of the sources: at the top, ".." stays there."""
        return self.content + path_from(name, "/" + os.path.relpath(start, self.content), "/")

    def _page_named(self, name: str, start: str) -> str | None:
        stem = self._stem_of(name, start)
        return next((stem + each for each in self._endings if stem + each in self.routes.pages), None)

    def _to_document(self, name: str, page: Page) -> Address:
        if path := self._page_named(name, page.path):
            return self.to_file(path)
        if self._project.is_in_another_project(name):
            return Unfollowed(name, Skip.SCHEME)
        return self._missing_document(self._stem_of(name, page.path))

    def _missing_document(self, stem: str, ending: str = "") -> Unfollowed:
        url, paths = self._placeholder_for(stem + ending), [stem + each for each in self._endings]
        if stem in self.routes.pages:
            return Unfollowed(url, Reason.NOT_FOUND, "Sphinx names a document without the ending of its file.")
        if unbuilt := next(filter(self.has_file, [stem + ending] if ending else paths), None):
            return self.missing_file(unbuilt)
        maker = self._problem and "conf.py, which could not be read,"
        if any(map(self.is_written_by_a_script, paths)):
            maker = "a script, since git ignores this path,"
        if is_inside(stem, self.content) and (maker := maker or self._project.maker_of_document(stem)):
            return self.in_doubt(url, maker)
        return Unfollowed(url, Reason.NOT_FOUND, "The Sphinx project has no such document.")

    def _to_label(self, written: str, *, is_term: bool = False) -> Address:
        name, project = as_name(written), self._project
        if path := project.terms.get(name) if is_term else project.page_with_label(name):
            return self.to_file(path)
        if name in MADE_PAGES and not is_term:
            return self._made(name)
        if project.is_in_another_project(name):
            return Unfollowed(written, Skip.SCHEME)
        url = f"{self.url_of(self.content)}#{escape(name)}"
        if maker := project.maker_of_label(name, is_term=is_term):
            return self.in_doubt(url, maker)
        what = "glossary defines the term" if is_term else "page defines the label"
        return Unfollowed(url, Reason.NOT_FOUND, f"No {what} '{name}'.")

    def _to_anything(self, name: str, page: Page) -> Address | None:
        project = self._project
        path = self._page_named(name, page.path) or project.page_with_label(as_name(name))
        if path := path or project.terms.get(as_name(name)):
            return self.to_file(path)
        return self._made(name) if name in MADE_PAGES else None

    def _to_asset(self, link: Link, start: str, page: Page) -> Address:
        path = path_from(link.href, start, self.content)
        candidates = [path, path_from(unescape(urls.without_query(link.href)), start, self.content)]
        if link.syntax == "include" and link.path:
            candidates.append(path_from(link.href, link.path, self.content))
        if path.endswith(".*") and self.has_folder(folder := os.path.dirname(path)):
            candidates += [
                each for name in listing(self.tree, folder) if (each := join(folder, name)).startswith(path[:-1])
            ]
        if found := next(filter(self.has_file, candidates), None):
            return self.to_file(found)
        if maker := next((what for folder, what in self._written_folders() if is_inside(path, folder)), None):
            return self.in_doubt(self.url_of(path), maker)
        # An image that Sphinx cannot find is left as it is written, and the built site may have it there.
        visited = self.visit(link.href, page) if link.syntax.endswith("image") else None
        return visited if isinstance(visited, str) else self.missing_file(path)

    def _written_folders(self) -> Iterator[tuple[str, str]]:
        return (each for each in self._project.written_folders if each[0] != self.content)

    def _from_myst(self, href: str, start: str, page: Page) -> Address:
        """A target is a page, a file, a name of any kind, or else an address that is left as it is written."""
        if self._settings.get("myst_all_links_external") is True:
            return self.visit(href, page)
        written, _, fragment = unescape(href[self.path_within(href)[0] :]).partition("#")
        if not written:
            return self._within_the_page(fragment, page)
        path = path_from(written, start, self.content)
        if target := path if path in self.routes.pages else self._page_named(written, start):
            return self._to_section(target, fragment)
        stem, ending = os.path.splitext(path)
        if self.has_file(path) and ending not in self._endings:
            return self.to_file(path)
        if found := None if fragment else self._to_anything(written, page):
            return found
        visited = self.visit(href, page)
        if not (isinstance(visited, Unfollowed) and visited.reason):
            return visited
        if ending in self._endings:
            return self._missing_document(stem, ending)
        if not fragment and not _LIKE_A_FILE.search(written):
            return self._to_unread_name(written, path)
        return visited if ending in ("", ".html") else self.missing_file(path)

    def _to_section(self, path: str, fragment: str) -> Address:
        """MyST turns a label into its id."""
        is_a_label = fragment and as_name(fragment) in self._project.contents(path).labels
        return self.to_file(path, "" if is_a_label else escape(fragment))

    def _within_the_page(self, name: str, page: Page) -> Address:
        here, project = self._to_section(page.path, name), self._project
        if here == self.to_file(page.path) or not anchor_in(name) or name in project.contents(page.path).anchors:
            return here
        if found := self._to_anything(name, page):
            return found
        if project.is_in_another_project(name):
            return Unfollowed(name, Skip.SCHEME)
        if project.describes(name):
            return self._to_object(name, f"{self.url_of(page.path)}#{name}")
        is_a_slip = project.is_a_slip(name, project.contents(page.path).slugs)
        maker = None if is_a_slip else project.maker_of_label(as_name(name))
        return self.in_doubt(f"{self.url_of(page.path)}#{escape(name)}", maker) if maker else here

    def _to_object(self, name: str, url: str) -> Unfollowed:
        """Objects are not checked, as in :func:. But a plain word may as well be meant for a heading or a page."""
        is_a_plain_word = name.isalpha() and name.islower()
        return self.in_doubt(url, "the description of an object") if is_a_plain_word else Unfollowed(url, None)

    def _to_unread_name(self, name: str, path: str) -> Unfollowed:
        project, url = self._project, self._placeholder_for(path)
        if project.describes(name):
            return self._to_object(name, url)
        if project.is_a_slip(as_name(name), project.labels) or project.is_a_slip_in_a_document(path):
            return Unfollowed(url, Reason.NOT_FOUND, "The Sphinx project has no such document or label.")
        maker = project.maker_of_label(as_name(name))
        return self.in_doubt(url, maker) if maker else self._missing_document(path)

    def missing_route(self, route: str) -> Unfollowed:
        missed, stem = super().missing_route(route), route.removesuffix(".html").rstrip("/")
        is_a_page = route.endswith((".html", "/")) and not self._page_named(stem, self.content)
        maker = is_a_page and missed.reason is Reason.NOT_FOUND and self._project.maker_of_document(self.content + stem)
        return self.in_doubt(missed.url, maker) if maker else missed

    def _made(self, name: str) -> Unfollowed:
        return Unfollowed(self._name_of(f"/{name}"), None)

    def path_within(self, href: str) -> Span:
        scheme = _OWN_SCHEME.match(href)
        return scheme.end() if scheme else 0, super().path_within(href)[1]

    def suggest(self, link: Link, page: str) -> tuple[str, bool] | None:
        if link.syntax in ("ref", "term"):
            near = nearest_name(
                as_name(link.href), self._project.terms if link.syntax == "term" else self._project.labels
            )
            return (near, False) if near else None
        return super().suggest(link, page)

    def spell(self, url: str, like: Link, base: str) -> str | None:
        return None if like.syntax in ("ref", "term") else super().spell(url, like, base)


GENERATOR = Sphinx
