"""Where each kind of link leads in a Sphinx project."""

import os
import re

from linkcheck.documents.rst.outline import as_name
from linkcheck.generators.preview import Preview, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.generators.sphinx.page import path_from
from linkcheck.generators.sphinx.project import Project, alike_names
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Moved, Unchecked, Works
from linkcheck.model.doubts import May
from linkcheck.model.links import Link, Syntax
from linkcheck.model.paths import escape, is_inside, join, unescape
from linkcheck.model.reasons import Skip

MADE_PAGES = ("genindex", "modindex", "py-modindex", "search")
OWN_SCHEME = re.compile(r"^(?:project|path):")
_SUBSTITUTION = re.compile(r"\|[\w-]+\|")
_LIKE_A_FILE = re.compile(r"/$|\.(?:html|png|svg|jpe?g|gif|pdf|txt|zip|csv|json|ya?ml|toml|py|ipynb|md|rst)$")


class Follower:
    """Follows the links of one page."""

    def __init__(self, project: Project, page: SourcePage, preview: Preview) -> None:
        self._project, self._page, self._preview = project, page, preview
        self._sources, self._pages, self._endings = project.sources, project.model.pages, project.endings

    def follow(self, link: Link) -> Destination:
        href = link.href.strip()
        if "{{" in href or "{%" in href or _SUBSTITUTION.search(href):
            return Unchecked(href, Skip.TEMPLATE)
        start = link.path if link.path and link.is_rebased else self._page.path
        if link.syntax.is_a_name and (own := self._project.settings.get("intersphinx_resolve_self")):
            href = href.removeprefix(f"{own}:") if link.syntax is not Syntax.DOCUMENT else href.replace(f"{own}:", "/")
        match link.syntax:
            case Syntax.DOCUMENT:
                return self._to_document(href)
            case Syntax.CONTENTS:
                name = next((href.removesuffix(each) for each in self._endings if href.endswith(each)), href)
                return self._made(href) if href.lstrip("/") in MADE_PAGES else self._to_document(name)
            case Syntax.LABEL | Syntax.TERM:
                return self._to_label(href, is_term=link.syntax is Syntax.TERM)
            case Syntax.ANY:
                found = self._to_anything(href)
                return found or (self._made(href) if self._project.describes(href) else self._to_label(href))
            case Syntax.FILE | Syntax.INCLUDE | Syntax.IMAGE:
                return self._to_asset(link, start)
            case Syntax.TARGET if self._project.settings.get("myst_all_links_external") is not True:
                return self._from_myst(href, start)
        return self._visit(href)

    def _visit(self, href: str) -> Destination:
        found = self._preview.visit(href, self._page)
        if isinstance(found, Miss) and found.route and self._project.publishes_as_an_image(found.route):
            return Works(found.target)
        if not (isinstance(found, Miss) and found.is_certain and found.route and found.route.endswith((".html", "/"))):
            return found
        stem, content = found.route.removesuffix(".html").rstrip("/"), self._sources.content
        makers = () if self._page_named(stem, content) else self._project.makers_of_document(content + stem)
        return found.with_doubts(each for each in makers if each.may is May.ROUTES)

    def _stem_of(self, name: str, start: str) -> str:
        """A document's name cannot climb out of the sources: at the top, ".." stays there."""
        return self._sources.content + path_from(name, "/" + os.path.relpath(start, self._sources.content), "/")

    def _page_named(self, name: str, start: str) -> str | None:
        stem = self._stem_of(name, start)
        return next((stem + each for each in self._endings if stem + each in self._pages), None)

    def _to_document(self, name: str) -> Destination:
        if path := self._page_named(name, self._page.path):
            return Found(path)
        if self._project.is_in_another_project(name):
            return Unchecked(name, Skip.SCHEME)
        return self._missing_document(self._stem_of(name, self._page.path))

    def _missing_document(self, stem: str, ending: str = "") -> Destination:
        sources, paths = self._sources, [stem + each for each in self._endings]
        if stem in self._pages:
            return self._preview.miss(stem + ending, "Sphinx names a document without the ending of its file.")
        if unbuilt := sources.first_file([stem + ending] if ending else paths):
            return self._preview.missing_file(unbuilt)
        paths = paths if is_inside(stem, sources.content) else []
        missed = self._preview.miss(stem + ending, "The Sphinx project has no such document.", scripts_may_write=paths)
        if missed.doubts or not paths:
            return missed
        return missed.with_doubts(sources.doubts or self._project.makers_of_document(stem))

    def _to_label(self, written: str, *, is_term: bool = False) -> Destination:
        name, project = as_name(written), self._project
        if path := project.terms.get(name) if is_term else project.page_with_label(name):
            return Found(path)
        if name in MADE_PAGES and not is_term:
            return self._made(name)
        if project.is_in_another_project(name):
            return Unchecked(written, Skip.SCHEME)
        label = Local(self._sources.content, escape(name))
        message = f"No {'glossary defines the term' if is_term else 'page defines the label'} '{name}'."
        near = next(alike_names(name, project.terms), None) if is_term else project.nearest_label(name)
        return Miss(label, message, near=near).with_doubts(project.makers_of_label(name, is_term=is_term))

    def _to_anything(self, name: str) -> Destination | None:
        path = self._page_named(name, self._page.path) or self._project.page_with_label(as_name(name))
        if path := path or self._project.terms.get(as_name(name)):
            return Found(path)
        return self._made(name) if name in MADE_PAGES else None

    def _to_asset(self, link: Link, start: str) -> Destination:
        sources = self._sources
        path = path_from(link.href, start, sources.content)
        candidates = [path, path_from(unescape(urls.without_query(link.href)), start, sources.content)]
        if link.syntax is Syntax.INCLUDE and link.path:
            candidates.append(path_from(link.href, link.path, sources.content))
        if path.endswith(".*"):
            beside = (join(os.path.dirname(path), name) for name in sources.names_in(os.path.dirname(path)))
            candidates += [each for each in beside if each.startswith(path[:-1])]
        if found := sources.first_file(candidates):
            return Found(found)
        for folder, maker in self._project.written_folders:
            if folder != sources.content and is_inside(path, folder):
                return Miss(Local(path)).doubted(maker)
        # An image that Sphinx cannot find is left as it is written, and the built site may have it there.
        visited = self._preview.visit(link.href, self._page) if link.syntax is Syntax.IMAGE else None
        return visited if isinstance(visited, Found | Moved | AsWritten) else self._preview.missing_file(path)

    def _from_myst(self, href: str, start: str) -> Destination:
        """A target is a page, a file, a name of any kind, or else an address that is left as it is written."""
        written, _, fragment = unescape(OWN_SCHEME.sub("", href)).partition("#")
        if not written:
            return self._within_the_page(fragment)
        path = path_from(written, start, self._sources.content)
        if target := path if path in self._pages else self._page_named(written, start):
            if fragment and target != path:
                return self._preview.miss(path, "Before a fragment, MyST needs the ending of the page's file.")
            return self._to_section(target, fragment)
        stem, ending = os.path.splitext(path)
        if self._sources.has_file(path) and ending not in self._endings:
            return Found(path)
        if found := None if fragment else self._to_anything(written):
            return found
        if works(visited := self._visit(href)):
            return visited
        if ending in self._endings:
            return self._missing_document(stem, ending)
        if not fragment and not _LIKE_A_FILE.search(written):
            missed = Miss(Local(path), "The Sphinx project has no such document or label.")
            return self._to_unread_name(written, missed) or self._missing_document(path)
        return visited if ending in ("", ".html") else self._preview.missing_file(path)

    def _to_section(self, path: str, fragment: str) -> Found:
        """MyST turns a label into its id."""
        is_a_label = fragment and as_name(fragment) in self._project.contents(path).labels
        return Found(path, "" if is_a_label else escape(fragment))

    def _within_the_page(self, name: str) -> Destination:
        project, path = self._project, self._page.path
        here, target = self._to_section(path, name), Local(path, escape(name))
        if not here.fragment or not anchor_in(name) or name in project.contents(path).anchors:
            return here
        if found := self._to_anything(name):
            return found
        if project.is_in_another_project(name):
            return Unchecked(name, Skip.SCHEME)
        return self._to_unread_name(name, Miss(target, f"Neither the page nor the project has '{name}'.")) or here

    def _to_unread_name(self, name: str, missed: Miss) -> Destination | None:
        """Objects are not checked, as in :func:. But a plain word may as well be meant for a heading or a page."""
        if self._project.describes(name):
            is_a_word = name.isalpha() and name.islower()
            return Miss(missed.target).doubted("the description of an object") if is_a_word else Works(missed.target)
        missed = missed.with_doubts(self._project.makers_of_label(as_name(name)))
        return missed if missed.doubts else None

    def _made(self, name: str) -> Works:
        return Works(self._preview.name_of(f"/{name}"))
