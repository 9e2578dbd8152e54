"""Nextra, which makes Next.js pages of the Markdown in pages/, content/ or app/."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

from linkcheck.configs.javascript.operations import Function
from linkcheck.configs.javascript.scripts import unwrapped
from linkcheck.configs.values import Placed, Unknown, items, string, strings, table, tables_within
from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.anchors import REMARK, footnote_ids
from linkcheck.generators.kit.components import Components
from linkcheck.generators.kit.npm_plugins import markdown_doubts
from linkcheck.generators.kit.route_patterns import UNKNOWN_PUBLIC_FOLDER, add_rule, pattern_of
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, first_that_works
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import Destination, Miss
from linkcheck.model.doubts import May
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import join
from linkcheck.model.redirects import Redirect, quoted

_ENDINGS = (".md", ".mdx")
_OWN_PACKAGES = ("next", "nextra/components", "nextra/icons", "nextra-theme-blog", "nextra-theme-docs")
_CODE = (".js", ".jsx", ".ts", ".tsx")
_OPTIONS = "nextra"  # The key under which Nextra's own options are kept among those of Next.js.
_NAMES_THE_PACKAGE = re.compile(r"""["']nextra["']""")
_GROUP = re.compile(r"/(?:\([^/]*\)|@[^/]*)(?=/|$)")
_LANGUAGE = re.compile(r"^/\[(?:lang|locale)\]")
_METADATA_FILES = r".*/(?:(?:apple-)?icon|favicon|opengraph-image|twitter-image|sitemap|robots|manifest)(?:\d*\.\w+)?$"
_OWN_ID = re.compile(r"(?<!\s)\s*+\[#([^\[\]]+)\]\s*$")
_SUMMARY = re.compile(r"<summary[^<>]*>((?s:.){0,1000}?)</summary>")
_TABS = re.compile(r"<Tabs\s[^<>]*?items=\{\[([^\]]*)\]")
_STRING = re.compile(r"""(["'`])(.*?)\1""")


class Nextra(Generator):
    name = "Nextra"

    def configure(self) -> bool:
        sources = self.sources
        if sources.config and not _NAMES_THE_PACKAGE.search(sources.text(sources.config)):
            return False
        self._settings: dict[str, Any] = {}
        with sources.reading(sources.config):
            self._settings = self._read_config(sources.config) if sources.config else {}
        self._folders = {
            name: sources.path(name if sources.has_folder(sources.path(name)) else f"src/{name}")
            for name in (("content", "pages", "app") if sources.config else ())
        }
        self.sources.content = next(filter(self.sources.has_folder, self._folders.values()), self.sources.home)
        self.sources.built = self.sources.path(self._settings.get("distDir"), "out")
        self.model.publish_at(self._settings.get("basePath"))
        self._public = self.sources.path("public")
        self._locales = strings(table(self._settings, "i18n").get("locales"))
        self._top = "/" + string(table(self._settings, _OPTIONS).get("contentDirBasePath")).strip("/")
        sources.other_folders += [self._public, *self._folders.values()]
        return True

    def build(self) -> None:
        if not self.sources.config:
            self.model.doubts.append(UNKNOWN_PUBLIC_FOLDER)
        self.model.add_folder("/", self._public)
        for kind, folder in (self._folders or {"pages": self.sources.home}).items():
            for path in self.sources.files_in(folder):
                self._add(kind, path, path[len(folder) :])
        rewrites = self._settings.get("rewrites")  # They may be a table of three lists.
        lists = [self._settings.get("redirects"), *(table(rewrites).values() or [rewrites])]
        for rule in (table(each) for listed in lists for each in items(listed)):
            if isinstance(source := rule.get("source"), str) and isinstance(to := rule.get("destination"), str):
                if self.model.base == "/":
                    self.model.check_redirect(to)
                status = 308 if rule.get("permanent") or rule.get("statusCode") in (301, 308) else 307
                add_rule(self.model, source, to, status, is_conditional=bool(rule.get("has") or rule.get("missing")))
            else:
                self.model.may_make("", "the code that lists redirects or rewrites")
        names = map("".join, product(("", "src/"), ("middleware", "proxy"), (".ts", ".js")))
        for name in filter(self._has_own_middleware, names):
            self.model.doubts += self.sources.plugins.doubts("the middleware", name, ["routes"])
        self.model.doubts += markdown_doubts(self.sources, table(self._settings, _OPTIONS, "mdxOptions"))
        self.model.may_make(rf"/_next/|/_pagefind/|/(?:feed|rss)\.xml$|{_METADATA_FILES}", "Next.js or a script")

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        line = f"  {{source: {quoted(old.route)}, destination: {quoted(new.route)}, permanent: true}},"
        return Redirect(self.sources.config or "", line, "redirects: async () => [\n{}\n],")

    def read_page(self, source: PageSource) -> Document:
        is_mdx = source.path.endswith(".mdx")
        if is_mdx:
            self._components.put_in(source)
        parsed = source.parse(Dialect(mdx=is_mdx))
        text = source.joined
        own_ids = {each: own[1] for each in parsed.headings if (own := _OWN_ID.search(each.text))}
        titles = [own_ids.get(each, each.text) for each in parsed.headings if each.level > 1]
        titles += [re.sub("<[^<>]*>", "", each).strip() for each in _SUMMARY.findall(text)]
        titles += [label for listed in _TABS.findall(text) for _, label in _STRING.findall(listed)]
        anchors = [*slugs.github(titles), *own_ids.values(), *footnote_ids(parsed, REMARK)]
        return source.document(parsed.document, anchors)

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href = link.href.strip()
        imports_images = table(self._settings, _OPTIONS).get("staticImage") is not False
        if link.role is Role.ASSET and not link.syntax and imports_images:
            path = self.sources.beside(href, link.path or page.path, self._public)[0]
            if self.sources.has_file(path) or href.startswith("."):
                return preview.file(path)
        if not link.syntax and link.role is Role.PAGE:
            href = re.sub(r"\.mdx?(?=[#?]|$)", "", href, count=1)
        found = first_that_works(*(preview.visit(*each) for each in self._readings(href, link, page)))
        if isinstance(found, Miss) and link.syntax is Syntax.COMPONENT and not href.startswith("/"):
            return found.doubted(f"the component {link.component}", May.LINKS)
        return found

    def _has_own_middleware(self, name: str) -> bool:
        """Nextra's own only picks a language."""
        if not self.sources.has_file(path := self.sources.path(name)):
            return False
        exported = table(self.sources.value(path))
        return (exported.get("middleware") or exported.get("proxy")) != Unknown("nextra/locales")

    def _readings(self, href: str, link: Link, page: SourcePage) -> Iterator[tuple[str, SourcePage]]:
        """Yield the addresses that a link may become, each with the page from which it starts."""
        if not href.startswith("/"):
            yield href, page
            # One of the two routers ignores trailingSlash when it resolves a link.
            yield href, page._replace(route=page.route.rstrip("/") or "/")
            return
        yield (href if link.syntax is Syntax.HTML else self.model.with_base(href)), page
        if link.syntax is Syntax.COMPONENT:
            yield href, page
        own = page.route.split("/")[1]
        default = strings(table(self._settings, "i18n").get("defaultLocale"))
        for locale in (own, *default) if own in self._locales else default:
            yield self.model.with_base(f"/{locale}{href}"), page

    def _add(self, kind: str, path: str, name: str) -> None:
        stem, ending = os.path.splitext(name)
        folder, _, last = stem.rpartition("/")
        if last.startswith("_meta") and ending in (*_CODE, ".json"):
            self.model.add_menu(_entries(self.sources.value(path, reach=None)))
            return
        if kind == "app" and last in ("page", "route") and "/_" not in folder:
            stem = _GROUP.sub("", folder)
        elif kind == "app" or ending not in (_ENDINGS if kind == "content" else _ENDINGS + _CODE):
            return
        for route in self._routes_of(stem, is_content=kind == "content"):
            if "[" in route:
                if "generateStaticParamsFor(" not in (self.sources.text(path)):  # That page serves content/.
                    self.model.may_make(pattern_of(route), os.path.relpath(path, self.sources.home))
            elif ending in _ENDINGS:
                self.model.add_page(join(route, "") if self._settings.get("trailingSlash") is True else route, path)
            else:
                self.model.add_made(os.path.relpath(path, self.sources.home), route)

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

    def _read_config(self, path: str) -> dict[str, Any]:
        scripts = self.sources.scripts({"nextra": Function("nextra", _plugin)})
        if (settings := unwrapped(scripts.value_of(path))) is None or isinstance(settings.get("basePath"), Unknown):
            self.model.may_make("", "the code that makes the config")
            return {}
        for key in ("redirects", "rewrites"):
            if isinstance(listing := settings.get(key), Function):
                settings[key] = listing.call([])
        return table(scripts.plain(settings))

    @cached_property
    def _components(self) -> Components:
        sources, aliases = self.sources, dict.fromkeys(("@/", "~/", "@", ""), self.sources.home)
        aliases = {"@/": sources.path("src")} if sources.has_folder(sources.path("src/components")) else aliases
        components = Components(sources, aliases, built_in=_OWN_PACKAGES)
        for name in (f"{stem}{ending}" for stem in ("mdx-components", "theme.config") for ending in _CODE):
            components.provide(sources.path(name))
        return components


GENERATOR = Nextra


def _plugin(options: list[Any]) -> Function:
    """Stand in for nextra(options), which returns a function that takes the config of Next.js."""
    own = {_OPTIONS: next(iter(options), None)}
    return Function("withNextra", lambda config: (unwrapped(next(iter(config), None)) or {}) | own)


def _entries(meta: object) -> Iterator[Link]:
    for each in tables_within(meta):
        if isinstance(href := each.get("href"), Placed) and (href.startswith("/") or urls.is_absolute(href)):
            yield href.link(text=each.get("title"))
