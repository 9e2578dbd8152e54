"""Nextra, which makes Next.js pages of the Markdown in pages/, content/ or app/."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.documents.document import Document
from linkcheck.files.tree import Tree, read_text
from linkcheck.hosts.building.mdx_page import Components, imports_in
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.route_patterns import Redirecting, pattern_of
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.script_file import Scripts, read_script, unwrapped
from linkcheck.hosts.building.script_values import Function
from linkcheck.hosts.values import Placed, Unknown, items, strings, table, tables_within
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Role, Unfollowed
from linkcheck.model.paths import join
from linkcheck.model.reasons import Reason

_ENDINGS = (".md", ".mdx")
_CODE = (".js", ".jsx", ".ts", ".tsx")
_OPTIONS = "nextra"  # The key under which Nextra's own options are kept among those of Next.js.
_NAMES_THE_PACKAGE = re.compile(r"""["']nextra["']""")
_GROUP = re.compile(r"/(?:\([^/]*\)|@[^/]*)(?=/|$)")
_LANGUAGE = re.compile(r"^/\[(?:lang|locale)\]")
_METADATA_FILES = r".*/(?:(?:apple-)?icon|favicon|opengraph-image|twitter-image|sitemap|robots|manifest)(?:\d*\.\w+)?$"
_OWN_ID = re.compile(r"\s*\[#([^\]]+)\]\s*$")
_SUMMARY = re.compile(r"<summary[^<>]*>([^\n]*?)</summary>")
_TABS = re.compile(r"<Tabs\s[^<>]*?items=\{\[([^\]]*)\]")
_STRING = re.compile(r"""(["'`])(.*?)\1""")


class Nextra(Redirecting):
    name = "Nextra"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        is_nextra = _NAMES_THE_PACKAGE.search(read_text(tree, root, config) or "")
        return super().found_by(tree, root, config) if is_nextra else []

    def configure(self) -> None:
        self._problem: str | None = None
        try:
            self._settings = self._read_config(self.config) if self.config else {}
        except UnreadableError as error:
            self._settings, self._problem = {}, str(error)
        self._folders = {name: self._folder(name) for name in ("content", "pages", "app")} if self.config else {}
        self.content = next(filter(self.has_folder, self._folders.values()), self.home)
        self.built = self.path_from_home(self._settings.get("distDir"), "out")
        self.publish_at(self._settings.get("basePath"))
        self._public = self.path_from_home("public")
        self._locales = strings(table(self._settings, "i18n").get("locales"))
        self._top = "/" + "".join(strings(table(self._settings, _OPTIONS).get("contentDirBasePath"))).strip("/")

    def source_folders(self) -> Iterable[str]:
        return self.content, self._public, *self._folders.values()

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        if not self.config:
            routes.may_make(r".*\.(?!mdx?$)\w+$", "the site's public folder, which is not known,")
        routes.add_folder("/", self._public)
        for kind, folder in (self._folders or {"pages": self.home}).items():
            for path in self.files_in(folder):
                self._add(routes, kind, path, path[len(folder) :])
        if len(list(self.redirects())) < len(self._listed_rules()):
            routes.may_make("", "the code that lists redirects or rewrites")
        for name in (stem + ending for stem in ("middleware", "proxy") for ending in (".ts", ".js")):
            code = self.text_of(self.path_from_home(name)) or self.text_of(self.path_from_home(f"src/{name}"))
            if re.search(r"\b(?:redirect|rewrite)\(", code or ""):
                routes.may_make("", name)
        routes.may_make(rf"/_next/|/_pagefind/|/(?:feed|rss)\.xml$|{_METADATA_FILES}", "Next.js or a script")

    def redirects(self) -> Iterator[tuple[str, str]]:
        for rule in map(table, self._listed_rules()):
            if isinstance(source := rule.get("source"), str) and isinstance(to := rule.get("destination"), str):
                yield source, to

    def _listed_rules(self) -> list[Any]:
        """Rewrites may be a table of three lists."""
        rewrites = self._settings.get("rewrites")
        lists = [self._settings.get("redirects"), *(table(rewrites).values() or [rewrites])]
        return [rule for each in lists for rule in items(each)]

    def read_page(self, source: PageSource) -> Document:
        is_mdx = source.path.endswith(".mdx")
        if is_mdx:
            self._components.put_in(source)
        parsed = source.parse(Dialect(mdx=is_mdx))
        text = "".join(each.text for each in source.pieces)
        titles = [
            own[1] if (own := _OWN_ID.search(each.text)) else each.text for each in parsed.headings if each.level > 1
        ]
        titles += [re.sub("<[^<>]*>", "", each) for each in _SUMMARY.findall(text)]
        titles += [label for listed in _TABS.findall(text) for _, label in _STRING.findall(listed)]
        anchors = slugs.github(titles) + [own[1] for each in parsed.headings if (own := _OWN_ID.search(each.text))]
        anchors += [f"user-content-{kind}-{each.lower()}" for each in parsed.footnotes for kind in ("fn", "fnref")]
        return source.document(parsed.document, anchors)

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if (
            link.role is Role.ASSET
            and not link.syntax
            and table(self._settings, _OPTIONS).get("staticImage") is not False
        ):
            path = self.beside(href, link.path or page.path, self._public)[0]
            if self.has_file(path) or href.startswith("."):
                return self.to_file(path) if self.has_file(path) else self.missing_file(path)
        if not link.syntax and link.role is Role.PAGE:
            href = re.sub(r"\.mdx?(?=[#?]|$)", "", href, count=1)
        found, *others = (self.visit(*each) for each in self._readings(href, link, page))
        working = (each for each in (found, *others) if isinstance(each, str) or each.reason is None)
        found = next(working, found)
        if isinstance(found, Unfollowed) and found.reason and link.syntax[:1] == "<" and not href.startswith("/"):
            return found._replace(reason=Reason.NEEDS_BUILD, message=f"Where it leads depends on {link.syntax}.")
        return found

    def _readings(self, href: str, link: Link, page: Page) -> Iterator[tuple[str, Page]]:
        """Yield the addresses that a link may become, each with the page from which it starts."""
        if not href.startswith("/"):
            yield href, page
            # One of the two routers ignores trailingSlash when it resolves a link.
            yield href, page._replace(route=page.route.rstrip("/") or "/")
            return
        yield (href if link.syntax == "html" else self.with_base(href)), page
        if link.syntax[:1] == "<":
            yield href, page
        own = page.route.split("/")[1]
        default = strings(table(self._settings, "i18n").get("defaultLocale"))
        for locale in (own, *default) if own in self._locales else default:
            yield self.with_base(f"/{locale}{href}"), page

    def _add(self, routes: Routes, kind: str, path: str, name: str) -> None:
        stem, ending = os.path.splitext(name)
        folder, _, last = stem.rpartition("/")
        if last.startswith("_meta"):
            with suppress(UnreadableError):
                routes.add_menu(_entries(read_script(path, self.text_of)))
            return
        if kind == "app" and last in ("page", "route") and "/_" not in folder:
            stem = _GROUP.sub("", folder)
        elif kind == "app" or ending not in (_ENDINGS if kind == "content" else _ENDINGS + _CODE):
            return
        for route in self._routes_of(stem, is_content=kind == "content"):
            if "[" in route:
                if "generateStaticParamsFor(" not in (self.text_of(path) or ""):  # That page serves content/.
                    routes.may_make(pattern_of(route), os.path.relpath(path, self.home))
            elif ending in _ENDINGS:
                routes.add_page(join(route, "") if self._settings.get("trailingSlash") is True else route, path)
            else:
                routes.add_made(route, os.path.relpath(path, self.home))

    def _routes_of(self, stem: str, *, is_content: bool) -> list[str]:
        """A page's language is its first folder, or in Nextra 2 the end of its name."""
        if _LANGUAGE.match(stem) and self._locales:
            return [_LANGUAGE.sub(f"/{each}", stem) for each in self._locales]
        locale, (start, _, suffix) = "", stem.rpartition(".")
        if suffix in self._locales:
            locale, stem = f"/{suffix}", start
        elif (first := f"{stem}/".split("/")[1]) in self._locales:
            locale, stem = f"/{first}", stem[len(first) + 1 :]
        top = self._top.rstrip("/") if is_content else ""
        return [locale + top + stem.removesuffix("/index") or "/"]

    def _folder(self, name: str) -> str:
        at_home = self.path_from_home(name)
        return at_home if self.has_folder(at_home) else self.path_from_home(f"src/{name}")

    def _read_config(self, path: str) -> dict[str, Any]:
        scripts = Scripts(self.text_of, {"nextra": Function("nextra", _plugin)})
        if (settings := unwrapped(scripts.value_of(path))) is None or isinstance(settings.get("basePath"), Unknown):
            raise UnreadableError("its settings are made by code")
        for key in ("redirects", "rewrites"):
            if isinstance(listing := settings.get(key), Function):
                settings[key] = listing.call([])
        return table(scripts.plain(settings))

    @cached_property
    def _components(self) -> Components:
        aliases = {"@/": self.home, "~/": self.home, "@": self.home, "": self.home}
        aliases = (
            {"@/": self.path_from_home("src")} if self.has_folder(self.path_from_home("src/components")) else aliases
        )
        names = (f"{stem}{ending}" for stem in ("mdx-components", "theme.config") for ending in _CODE)
        everywhere = {
            name: self.path_from_home(module) if module.startswith(".") else module
            for each in names
            for name, module in imports_in(self.text_of(self.path_from_home(each)) or "").items()
        }
        harmless = ("nextra/components", "nextra/icons", "nextra-theme-", "next/", "react", "lucide", "@heroicons/")
        return Components(self.text_of, aliases, harmless, everywhere)


GENERATOR = Nextra


def _plugin(options: list[Any]) -> Function:
    """Stand in for nextra(options), which returns a function that takes the config of Next.js."""
    own = {_OPTIONS: next(iter(options), None)}
    return Function("withNextra", lambda config: (unwrapped(next(iter(config), None)) or {}) | own)


def _entries(meta: object) -> Iterator[Link]:
    for each in tables_within(meta):
        if isinstance(href := each.get("href"), Placed) and (href.startswith("/") or urls.is_absolute(href)):
            yield href.link(text=each.get("title"))
