"""Mintlify. A page's route is its path without the ending, and every other file is served where it lies."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.files.tree import Tree, read_text
from linkcheck.files.walk import PathTest, path_patterns
from linkcheck.hosts.building.front_matter import read_front_matter
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.mdx_page import Components
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.route_patterns import Redirecting
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.script_file import read_script
from linkcheck.hosts.generators.mintlify_anchors import anchors_of
from linkcheck.hosts.values import Placed, items, table, tables_within
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError, UsageError
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import ancestors, is_inside, join
from linkcheck.model.reasons import Reason

_ENDINGS = (".mdx", ".md")
_NEVER_PUBLISHED = ("README.md", "LICENSE.md", "CHANGELOG.md", "CONTRIBUTING.md")
_ALWAYS_MADE = ("/", "/llms.txt", "/llms-full.txt", "/skill.md", "/sitemap.xml", "/robots.txt", "/mcp")
# The key that names a specification, and the folder in which its pages are made unless the config names another.
_REFERENCES = {
    "openapi": "api-reference",
    "asyncapi": "api-reference",
    "graphql": "graphql-reference",
    "sdk": "sdk-reference",
}
_DESCRIBES_AN_API = ("openapi", "asyncapi", "api", "openapi-schema")
_BARE_STAR = re.compile(r"(/[^/:(]*)\*$")
_MAX_REFERENCES = 200


class Mintlify(Redirecting):
    name = "Mintlify"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        text = read_text(tree, root, config) or ""
        is_mintlify = '"navigation"' in text and any(each in text for each in ("mintlify", '"colors"', '"theme"'))
        newer = (
            read_text(tree, root, join(os.path.dirname(config), "docs.json")) if config.endswith("mint.json") else None
        )
        return super().found_by(tree, root, config) if is_mintlify and not newer else []

    def configure(self) -> None:
        """The config names no folder, so it is read only when the routes are needed."""
        self._references = 0

    def build(self, routes: Routes) -> None:
        settings: dict[str, Any] = {}
        try:
            settings = table(self._read_json(self.config)) if self.config else {}
        except UnreadableError as error:
            self.doubt_everything(routes, self.config or self.home, str(error))
        self._add_files(routes)
        self._redirects = [table(each) for each in items(settings.get("redirects"))]
        for route in _ALWAYS_MADE:
            routes.add_made(route, self.name)
        routes.may_make(r"/\.well-known/|.*/rss\.xml$", self.name)
        for each in tables_within(settings):
            for key in sorted(_REFERENCES.keys() & each.keys()):
                folder = str(table(each, key).get("directory", _REFERENCES[key])).strip("/")
                routes.may_make(f"(?:/.*)?/{re.escape(folder)}(?:/|$)", f"the {key} specification")
            if "sourceRef" in each:
                routes.may_make("", "another repository that the navigation names")
        routes.add_menu(_entries(settings))

    def redirects(self) -> Iterator[tuple[str, str]]:
        for rule in self._redirects:
            if isinstance(source := rule.get("source"), str) and isinstance(to := rule.get("destination"), str):
                source, stars = _BARE_STAR.subn(lambda star: f"{star[1]}(.*)", source)
                yield source, to.replace("*", "$1") if stars and ":" not in to else to

    def claim(self, path: str) -> Claim | None:
        """A site often fills a repository's root. Markdown that its menus do not list is there for GitHub."""
        if not is_inside(path, self.content):
            return None
        if path in self.routes.pages:
            return Claim.PAGE if path.endswith(".mdx") or path in self._listed or not self.config else None
        return Claim.NOT_BUILT if path.endswith(".mdx") or is_inside(path, join(self.content, "snippets")) else None

    def read_page(self, source: PageSource) -> Document:
        self._components.put_in(source)
        parsed = source.parse(Dialect(mdx=True, smart_punctuation=True, math=True))
        if read_front_matter(source.text, source.path, _DESCRIBES_AN_API).keys() & _DESCRIBES_AN_API:
            source.more_anchors_from = "the API's specification"
        return source.document(parsed.document, anchors_of(parsed))

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if "{" in href:
            return href  # A variable is put in there.
        # A relative link starts at its file's folder, and one without a dot may also start at the top.
        here = Page(page.path, page.path[len(self.content) :] if page.path in self.routes.pages else "/")
        found = self.visit(self.with_base(href), here)
        if isinstance(found, str) or found.reason is None:
            return found
        others = [(href, self.page_at(link.path))] if link.path and href.startswith(".") else []
        others += (
            [(self.with_base("/" + re.sub(r"^(?:\.*/)+", "", href)), here)] if not href.startswith(("/", "./")) else []
        )
        for other in (self.visit(*each) for each in others):
            if isinstance(other, str):
                return other
        if link.path and link.role is Role.ASSET and self.has_file(beside := self.beside(href, link.path)[0]):
            return self.to_file(beside)
        return found

    def missing_route(self, route: str) -> Unfollowed:
        missing = super().missing_route(route)
        name = route.rstrip("/")
        if name.removesuffix(".mdx").lower() in self.routes.by_lower_case:
            return missing._replace(reason=Reason.NEEDS_BUILD, message="Only Mintlify knows if it takes this spelling.")
        if name.startswith("/docs/") and self.routes.find(name.removeprefix("/docs"), self.has_file):
            return missing._replace(reason=Reason.NEEDS_BUILD, message="It works only if the site is under /docs.")
        return missing

    def _add_files(self, routes: Routes) -> None:
        folders, is_ignored = set(), self._ignored()
        for path in self.files_in(self.content):
            stem, ending = os.path.splitext(path[len(self.content) :])
            if os.path.basename(path) in _NEVER_PUBLISHED or is_ignored(path):
                routes.left_out[path] = "it is ignored by default or by .mintignore"
            elif ending not in _ENDINGS:
                routes.add_file(stem + ending, path)
            elif stem.startswith(("/snippets/", "/_snippets/")):
                routes.left_out[path] = "it is a snippet"
            else:
                routes.add_page(stem.removesuffix("/index") or "/", path)
                routes.add_page(stem, path)
                routes.add_file(f"{stem}.md", path)
                folders.update(ancestors(os.path.dirname(stem)))
        for folder in sorted(folders):
            routes.add_made(join(folder, ""), "the redirect from a folder to its first page")

    def _read_json(self, path: str) -> Any:
        self._references += 1
        if self._references > _MAX_REFERENCES:
            raise UnreadableError(f"it is past the limit of {_MAX_REFERENCES} files")
        return self._with_references(read_script(path, self.text_of), os.path.dirname(path))

    def _with_references(self, value: Any, folder: str) -> Any:
        if isinstance(value, list):
            return [self._with_references(each, folder) for each in value]
        if not isinstance(value, dict):
            return value
        own = {key: self._with_references(each, folder) for key, each in value.items() if key != "$ref"}
        if not isinstance(name := value.get("$ref"), str):
            return own
        try:
            named = self._read_json(os.path.normpath(join(folder, name)))
        except RecursionError:
            raise UnreadableError("its files refer to each other") from None
        return named | own if isinstance(named, dict) else named

    def _ignored(self) -> PathTest:
        with suppress(UsageError):
            return path_patterns((self.text_of(join(self.content, ".mintignore")) or "").splitlines(), [self.content])
        return path_patterns([], [])

    @cached_property
    def _listed(self) -> set[str]:
        return {
            join(self.content, f"{link.href.strip('/')}.md") for menu in self.routes.menus.values() for link in menu
        }

    @cached_property
    def _components(self) -> Components:
        return _Snippets(self.text_of, {"/": self.content}, ("react",))


class _Snippets(Components):
    def file_of(self, module: str, imported_by: str) -> str | None:
        """An import that begins with a slash starts at the site's folder."""
        return super().file_of(self.aliases["/"] + module if module.startswith("/") else module, imported_by)


GENERATOR = Mintlify


def _entries(settings: dict[str, Any]) -> Iterator[Link]:
    for each in tables_within([settings.get(key) for key in ("navigation", "navbar", "footer")]):
        for page in (*items(each.get("pages")), each.get("root")):
            # "GET /users" is an operation of the API.
            if isinstance(page, Placed) and not re.search(r"(?:^|\s)(?:[A-Z]+|webhook) ", page):
                yield page.link()
        if isinstance(href := each.get("href"), Placed) and urls.is_absolute(href):
            yield href.link(text=each.get("label"))
