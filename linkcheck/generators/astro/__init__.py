"""Astro: the files in src/pages, the entries of content collections, and Starlight's pages."""

import os
import re
from functools import cached_property
from typing import Any

from linkcheck.configs.javascript.scripts import unwrapped
from linkcheck.configs.values import SPREAD, Unknown, strings, table
from linkcheck.documents import html, slugs
from linkcheck.documents.document import Document
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.markdown.events import EXPLICIT_ID
from linkcheck.generators.astro import plugins, starlight
from linkcheck.generators.astro.collections import ENDINGS, SCRIPTS, Collection, collections_in, entries, pages_made_by
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit import npm_plugins
from linkcheck.generators.kit.anchors import REMARK, footnote_ids
from linkcheck.generators.kit.components import Components
from linkcheck.generators.kit.route_patterns import PARAMETER, UNKNOWN_PUBLIC_FOLDER, add_rule, pattern_of
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import Destination, Found, Local, Miss
from linkcheck.model.doubts import May
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import is_inside, join
from linkcheck.model.redirects import Redirect, quoted

_FOLLOWS_FILES = "astro-rehype-relative-markdown-links"
_LITERAL_ID = re.compile(r"""\sid=["']([^"'\s]+)""")
_BADGE = re.compile(r":badge\[[^\]]*\](?:\{[^}]*\})?")
_MARKDOC_TAG = re.compile(r"\{%(?:(?!\{%|\n```)(?s:.)){0,2000}?%\}")
_MARKDOC_ID = re.compile(r"\{%\s*(?:\.[\w-]+\s+)*#([\w-]+)")


class Astro(Generator):
    name = "Astro"

    def configure(self) -> bool:
        self._settings = self._read_config(self.sources.config) if self.sources.config else {}
        self._source = self.sources.path(self._settings.get("srcDir"), "src")
        self._public = self.sources.path(self._settings.get("publicDir"), "public")
        self.sources.built = self.sources.path(self._settings.get("outDir"), "dist")
        self.model.publish_at(self._settings.get("site"))
        self.model.publish_at(self._settings.get("base") or "/")
        self._integrations = npm_plugins.listed(self._settings.get("integrations"))
        self._markdown = plugins.markdown_options(self._settings)
        used = (*npm_plugins.markdown_plugins(*self._markdown), *self._integrations)
        self._follows_files = any(npm_plugins.name_of(each, self.sources) == _FOLLOWS_FILES for each in used)
        self._docs = join(self._source, "content/docs") if self.sources.config else self.sources.home
        self._starlight = starlight.options_among(self._integrations)
        if self._starlight is None and not self._settings and self.sources.has_folder(self._docs):
            self._starlight = {}
        listed = npm_plugins.listed(table(self._starlight).get("plugins"))
        self._starlights_plugins = [npm_plugins.name_of(each, self.sources) for each in listed]
        self.sources.content = self._source if self._starlight is None else self._docs
        self._unplaced: dict[str, str] = {}  # The entries whose route only code knows, each with its collection.
        self._collections = collections_in(self.sources, self._source)
        self.sources.other_folders += [
            self._source,
            self._public,
            *(each.folder for each in self._collections.values()),
        ]
        return True

    def build(self) -> None:
        if not self.sources.config:
            self.model.doubts.append(UNKNOWN_PUBLIC_FOLDER)
        self.model.add_folder("/", self._public)
        collections = dict(self._collections)
        self._add_pages(collections)
        if self._starlight is not None:
            docs = collections.pop("docs", None)
            folder = docs.folder if docs and self.sources.config else self._docs
            starlight.add_routes(self.sources, self.model, self._route_for, folder, self._starlight)
            starlight.add_plugins(self.sources, self.model, self._starlight, collections)
            if docs and docs.has_own_ids:
                self.model.may_make("", "the loader of the docs collection")
        for name, collection in collections.items():
            for entry, path, _ in entries(self.sources, collection.folder):
                if path not in self.model.pages:
                    self.model.pages[path], self._unplaced[path] = SourcePage(path, f"/{name}/{entry}/"), name
        self._add_redirects()
        self._components = Components(self.sources, self._aliases())
        self.model.doubts += plugins.doubts_of(self.sources, "the integration", self._integrations)
        self.model.doubts += npm_plugins.markdown_doubts(self.sources, *self._markdown)

    def _route_for(self, name: str, *, is_an_index: bool = False) -> str:
        """`name` is a path without an ending, or a slash at either end."""
        layout = table(self._settings, "build").get("format")
        is_a_file = layout == "file" or (layout == "preserve" and not is_an_index)
        return "/" if not name else f"/{name}.html" if is_a_file else f"/{name}/"

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        line = f"  {quoted(old.route)}: {quoted(self.model.with_base(new.route))},"
        return Redirect(self.sources.config or "", line, "redirects: {\n{}\n},")

    def read_page(self, source: PageSource) -> Document:
        if source.path.endswith(".html"):
            return html.FORMAT.parse(source.text)
        is_mdx, is_markdoc = source.path.endswith(".mdx"), source.path.endswith(".mdoc")
        if is_mdx:
            self._components.put_in(source)
        features = {key: value for each in self._markdown for key, value in (each | table(each, "features")).items()}
        smart = False not in (features.get("smartypants"), features.get("smartPunctuation")) and not is_markdoc
        dialect = Dialect(mdx=is_mdx, smart_punctuation=smart, indented_code=not is_markdoc)
        parsed = source.parse(dialect, _MARKDOC_TAG if is_markdoc else None)
        titles = [each.text for each in parsed.headings]
        if "starlight-heading-badges" in self._starlights_plugins:
            titles = [_BADGE.sub("", each).strip() for each in titles]
        has_own_ids = features.get("headingAttributes")
        anchors = slugs.github(each for each in titles if not (has_own_ids and EXPLICIT_ID.search(each)))
        # Older versions drop a hyphen from the end, and Markdoc's tags leave one there.
        anchors += [each[:-1] for each in anchors if each.endswith("-")]
        if has_own_ids or any(each.may is May.ANCHORS for each in self.model.doubts):  # A plugin may read them.
            anchors += (name for each in titles for name in EXPLICIT_ID.findall(each))
        if is_markdoc:
            anchors += _MARKDOC_ID.findall(source.text)
            source.doubt("a Markdoc partial" if "{% partial" in source.text else None)
        anchors += footnote_ids(parsed, REMARK)
        if self._starlight is not None:
            anchors += () if is_inside(source.path, join(self._source, "pages")) else starlight.ANCHORS
            source.links += starlight.links_in(source.front_matter(*starlight.KEYS_WITH_LINKS))
        if self._starlight is None or self._starlight.get("components") or not is_inside(source.path, self._docs):
            anchors += self._ids_in_layouts
        return source.document(parsed.document, dict.fromkeys(anchors))

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href = link.href.strip()
        if link.syntax in (Syntax.DOCUMENT, Syntax.FROM_THE_TOP):
            return preview.visit_with_base(self._sidebar_route(link), page)
        if link.role is Role.ASSET and link.syntax not in (Syntax.HTML, Syntax.COMPONENT) and href[:1] != "/":
            return self._image(href, link.path or page.path, page, preview)
        if self._settings.get("trailingSlash") == "never":  # A reader is then at the address without the slash.
            page = page._replace(route=page.route.rstrip("/") or "/")
        if works(found := preview.visit(href, page)):
            return found
        named = self.sources.beside(href, link.path or page.path)
        if named.path in self.model.pages and self._follows_files:
            return named
        return found.doubted(self._doubt_about(link, page, preview), May.LINKS) if isinstance(found, Miss) else found

    def _doubt_about(self, link: Link, page: SourcePage, preview: Preview) -> str | None:
        """Name what may change a link that misses into one that works."""
        is_relative = not link.href.startswith("/")
        if is_relative and page.path in self._unplaced:
            return f"the route that code gives to the entries of {self._unplaced[page.path]}"
        lacks_the_base = not is_relative and preview.served_at(urls.without_query(link.href)) is not None
        is_on_a_component = link.syntax is Syntax.COMPONENT and link.component not in starlight.LINKING_COMPONENTS
        if is_on_a_component and (is_relative or lacks_the_base or link.role is Role.ASSET):
            return f"the component {link.component}"
        return None

    def _image(self, href: str, written_in: str, page: SourcePage, preview: Preview) -> Destination:
        """Astro imports an image that has no slash before it, so it may also begin with an alias."""
        aliases = self._components.aliases
        aliased = [join(to, href[len(name) :]) for name, to in aliases.items() if href.startswith(name)]
        paths = [self.sources.beside(href, written_in).path, *map(os.path.normpath, aliased)]
        if found := self.sources.first_file(paths):
            return Found(found)
        if href.startswith(("@", "~", "$")) and not aliased:
            return Miss(Local(paths[0])).doubted("an alias or a package")
        # From the page's URL, a bare name may reach a file in the public folder.
        if not href.startswith(".") and isinstance(served := preview.visit(href, page), Found):
            return served
        from_home = href.startswith("src/") and self.sources.first_file([self.sources.path(href)])
        return preview.file(from_home or paths[-1])

    def _sidebar_route(self, link: Link) -> str:
        """Without a slash or an ending, it reaches a page in any build format."""
        locale, path = starlight.default_locale(self._starlight or {}), urls.without_query(link.href)
        name = "" if path == "index" else path.strip("/").removesuffix(".html")
        return "/" + f"{locale}/{name}".strip("/") + link.href[len(path) :]

    def _read_config(self, path: str) -> dict[str, Any]:
        settings = unwrapped(value := self.sources.value(path))
        is_empty = value in (Unknown("astro/config", [{}]), Unknown("astro/config", []))
        if settings is None and not is_empty and value != Unknown(path):
            self.model.may_make("", "the code that makes the config")
        keys = ("base", "srcDir", "publicDir", "build", SPREAD)
        self.model.doubt_settings(key for key in keys if isinstance(table(settings).get(key), Unknown | list))
        return settings or {}

    def _add_pages(self, collections: dict[str, Collection]) -> None:
        folder = join(self._source, "pages")
        for path in self.sources.files_in(folder):
            stem, ending = os.path.splitext(path[len(folder) + 1 :])
            name = f"/{stem}".removesuffix("/index")[1:]
            maker = os.path.relpath(path, self.sources.home)
            route = self._route_for(name, is_an_index=name != stem)
            if "/_" in f"/{stem}":
                self.model.left_out[path] = "its name, or its folder's, begins with an underscore"
            elif ending not in (*ENDINGS, *SCRIPTS, ".astro", ".html"):
                continue
            elif PARAMETER.search(stem):
                pages, is_complete = pages_made_by(self.sources, path, name, collections)
                for file, entry in pages.items():
                    self.model.add_page(self._route_for(entry), file)
                if not is_complete:
                    self.model.may_make(pattern_of(f"/{name}"), maker)
            elif ending in (*ENDINGS, ".html"):
                self.model.add_page(route, path)
            else:
                self.model.add_made(maker, f"/{name}" if ending in SCRIPTS else route)
        if self._starlight is not None or self.model.find("/404", self.sources.has_file):
            self.model.add_made(self.name, "/404.html", "/404/")
        self.model.may_make(r"/(?:_astro/|_image)", self.name)

    def _add_redirects(self) -> None:
        redirects = self._settings.get("redirects")
        for source, rule in table(redirects).items():
            for to in strings(table(rule).get("destination", rule))[:1]:
                self.model.check_redirect(to)
                status = 302 if table(rule).get("status") in (302, 303, 307) else 301
                add_rule(self.model, _with_colons(source), _with_colons(self.model.below_the_base(to) or to), status)
        if isinstance(redirects, Unknown) or SPREAD in table(redirects):
            self.model.may_make("", "the code that lists the redirects")
        for locale in table(self._settings, "i18n", "fallback"):
            self.model.may_make(f"/{re.escape(locale)}(?:/|$)", "the fallback of that language")
        for name in ("middleware.ts", "middleware.js", "middleware/index.ts", "middleware/index.js"):
            # Without a server, middleware sees only the pages that are built anyway.
            if "adapter" in self._settings and self.sources.has_file(join(self._source, name)):
                self.model.doubts += self.sources.plugins.doubts("the middleware", name, ["routes"])

    def _aliases(self) -> dict[str, str]:
        config = self.sources.first_file([self.sources.path("tsconfig.json")])
        options = table(self.sources.value(config, reach=None), "compilerOptions")
        start = self.sources.path(options.get("baseUrl"))
        targets = ((name, to) for name, listed in table(options, "paths").items() for to in strings(listed)[:1])
        return {name.removesuffix("*"): os.path.join(start, to.removesuffix("*")) for name, to in targets}

    @cached_property
    def _ids_in_layouts(self) -> list[str]:
        """Only code knows which layouts surround a page, so the ids in any of them count."""
        paths = (each for each in self.sources.files_in(self._source) if each.endswith(".astro"))
        return [anchor for each in paths for anchor in _LITERAL_ID.findall(self.sources.text(each))]


GENERATOR = Astro


def _with_colons(route: str) -> str:
    return PARAMETER.sub(lambda found: f":{found[2]}{'*' if found[1] else ''}", route)
