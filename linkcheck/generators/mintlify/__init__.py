"""Mintlify. A page's route is its path without the ending, and every other file is served where it lies."""

import os
import re
from collections.abc import Iterator
from typing import Any

from linkcheck.configs.values import MAX_DEPTH, Placed, items, strings, table, tables_within
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.components import Components
from linkcheck.generators.kit.route_patterns import add_rule
from linkcheck.generators.mintlify.anchors import anchors_of
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Miss, Moved
from linkcheck.model.doubts import May
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import ancestors, join, path_in
from linkcheck.model.redirects import JSON_FRAME, Redirect, as_a_json_rule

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


class Mintlify(Generator):
    name = "Mintlify"

    def configure(self) -> bool:
        """The config names no folder, so it is parsed only when the routes are needed."""
        sources, text = self.sources, self.sources.text(self.sources.config)
        self._components, self._references = Components(sources, {"/": sources.content}), 0
        is_mintlify = '"navigation"' in text and any(each in text for each in ("mintlify", '"colors"', '"theme"'))
        is_superseded = sources.config != sources.path("docs.json") and sources.has_file(sources.path("docs.json"))
        return not sources.config or (is_mintlify and not is_superseded)

    def build(self) -> None:
        settings: dict[str, Any] = {}
        with self.sources.reading(self.sources.config):
            settings = table(self._with_references(self.sources.value(self.sources.config), self.sources.home))
        self.model.add_menu(_entries(settings))
        self._add_files()
        for rule in map(table, items(settings.get("redirects"))):
            if isinstance(source := rule.get("source"), str) and isinstance(to := rule.get("destination"), str):
                self.model.check_redirect(to)
                source, stars = _BARE_STAR.subn(lambda star: f"{star[1]}(.*)", source)
                to = to.replace("*", "$1") if stars and ":" not in to else to
                add_rule(self.model, source, to, 307 if rule.get("permanent") is False else 308)
        self.model.add_made(self.name, *_ALWAYS_MADE)
        self.model.may_make(r"/\.well-known/|.*/rss\.xml$", self.name)
        for each in tables_within(settings):
            for key in sorted(_REFERENCES.keys() & each.keys()):
                folder = str(table(each, key).get("directory", _REFERENCES[key])).strip("/")
                self.model.may_make(f"(?:/.*)?/{re.escape(folder)}(?:/|$)", f"the {key} specification")
                self._add_named_routes(table(each, key).get("source", each[key]))
            if "sourceRef" in each:
                self.model.may_make("", "another repository that the navigation names")

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        return Redirect(self.sources.config or "", as_a_json_rule(old.route, new.route), JSON_FRAME)

    def read_page(self, source: PageSource) -> Document:
        self._components.put_in(source)
        parsed = source.parse(Dialect(mdx=True, smart_punctuation=True, math=True))
        if source.front_matter(*_DESCRIBES_AN_API).keys() & _DESCRIBES_AN_API:
            source.doubt("the API's specification")
        return source.document(parsed.document, anchors_of(parsed))

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        model, href = self.model, link.href.strip()
        if "{" in href:
            return AsWritten(href)  # A variable is put in there.
        # A relative link starts at its file's folder, and one without a dot may also start at the top.
        here = SourcePage(page.path, page.path[len(self.sources.content) :] if page.path in model.pages else "/")
        if works(found := preview.visit_with_base(href, here)):
            return found
        others = [preview.visit(href, model.page_at(link.path))] if link.path and href.startswith(".") else []
        if not href.startswith(("/", "./")):
            others.append(preview.visit_with_base("/" + re.sub(r"^(?:\.*/)+", "", href), here))
        if link.path and link.role is Role.ASSET:
            others.append(preview.file(self.sources.beside(href, link.path).path))
        found = next((each for each in others if isinstance(each, Found | Moved)), found)
        if not isinstance(found, Miss) or not (name := (found.route or "").rstrip("/")):
            return found
        if name.removesuffix(".mdx").lower() in model.by_lower_case:
            return found.doubted("whether Mintlify takes this spelling", May.LINKS)
        if name.startswith("/docs/") and model.find(name.removeprefix("/docs"), self.sources.has_file):
            return found.doubted("whether the site is under /docs", May.LINKS)
        return found

    def _add_named_routes(self, specifications: object) -> None:
        """An operation may name its own route."""
        for name in strings(specifications):
            if urls.is_absolute(name):
                self.model.may_make("", "a specification on another host")
            elif "x-mint" in self.sources.text(path := self.sources.path(name.lstrip("/"))):
                named = (table(each, "x-mint").get("href") for each in tables_within(self.sources.value(path)))
                self.model.add_made(name, *(f"/{each.strip('/')}" for each in named if isinstance(each, str)))

    def _add_files(self) -> None:
        listed = {f"/{link.href.strip('/')}" for menu in self.model.menus.values() for link in menu}
        rules = join(self.sources.content, ".mintignore")
        folders, is_ignored = set(), self.sources.ignore_test(rules, self.sources.text(rules).splitlines())
        self.model.unbuilt = r"\.mdx$|^snippets/"
        for path in self.sources.files_in(self.sources.content):
            stem, ending = os.path.splitext(path[len(self.sources.content) :])
            # A site often fills a repository's root. Markdown that its menus do not list is there for GitHub.
            if ending != ".mdx" and stem not in listed and self.sources.config and not stem.startswith("/snippets/"):
                self.model.read_elsewhere.add(path)
            if os.path.basename(path) in _NEVER_PUBLISHED or is_ignored(stem[1:] + ending):
                self.model.left_out[path] = "it is ignored by default or by .mintignore"
            elif ending not in _ENDINGS:
                self.model.add_file(stem + ending, path)
            elif stem.startswith(("/snippets/", "/_snippets/")):
                self.model.left_out[path] = "it is a snippet"
            else:
                self.model.add_page(stem.removesuffix("/index") or "/", path)
                self.model.add_page(stem, path)
                self.model.add_file(f"{stem}.md", path)
                folders.update(ancestors(os.path.dirname(stem)))
        for folder in sorted(folders):
            self.model.add_made("the redirect from a folder to its first page", join(folder, ""))

    def _with_references(self, value: Any, folder: str, depth: int = 0) -> Any:
        if depth > MAX_DEPTH or self._references > _MAX_REFERENCES:
            raise UnreadableError(f"its files refer to each other, or are past the limit of {_MAX_REFERENCES}")
        if isinstance(value, list):
            return [self._with_references(each, folder, depth + 1) for each in value]
        if not isinstance(value, dict):
            return value
        own = {key: self._with_references(each, folder, depth + 1) for key, each in value.items() if key != "$ref"}
        if not isinstance(name := value.get("$ref"), str):
            return own
        self._references += 1
        path = path_in(folder, name.lstrip("/"))
        named = self._with_references(self.sources.value(path), os.path.dirname(path), depth + 1)
        return named | own if isinstance(named, dict) else named


GENERATOR = Mintlify


def _entries(settings: dict[str, Any]) -> Iterator[Link]:
    for each in tables_within([settings.get(key) for key in ("navigation", "navbar", "footer")]):
        for page in (*items(each.get("pages")), each.get("root")):
            # "GET /users" is an operation of the API.
            if isinstance(page, Placed) and not re.search(r"(?:^|\s)(?:[A-Z]+|webhook) ", page):
                yield page.link(Syntax.MENU if urls.is_absolute(page) else Syntax.DOCUMENT)
        if isinstance(href := each.get("href"), Placed) and urls.is_absolute(href):
            yield href.link(text=each.get("label"))
