"""VitePress: its config, its routes, and where the links of its pages lead."""

import os
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from linkcheck.configs.javascript.operations import Function, NotKnownError
from linkcheck.configs.javascript.scripts import Scripts, unwrapped
from linkcheck.configs.json_file import parse_json
from linkcheck.configs.values import SPREAD, Unknown, holds_unknown, string, strings, table
from linkcheck.documents.document import Document
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.components import Components
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.generators.vitepress.menus import config_entries
from linkcheck.generators.vitepress.page import file_named, read_page, slug
from linkcheck.generators.vitepress.plugins import doubts_of
from linkcheck.generators.vitepress.rewrites import rewriter
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Works
from linkcheck.model.doubts import May
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.paths import ancestors, is_inside, join, path_in, unescape
from linkcheck.model.patterns import glob_test

_ENDINGS = (".js", ".ts", ".mjs", ".mts")
_PARAMETER = re.compile(r"\[\w+\]")
# The endings that VitePress takes for a file's. To any other it adds .html.
_FILE_ENDINGS = frozenset(
    re.findall(
        r"\w+",
        """3g2 3gp aac ai apng au avif bin bmp cer class conf crl css csv dll doc eps epub exe gif gz ics ief jar jpe
        jpeg jpg js json jsonld m4a man mid midi mjs mov mp2 mp3 mp4 mpe mpeg mpg mpp oga ogg ogv ogx opus otf p10 p7c
        p7m p7s pdf png ps qt roff rtf rtx ser svg t tif tiff tr ts tsv ttf txt vtt wav weba webm webp woff woff2 xhtml
        xml yaml yml zip""",
    )
)
_AS_GIVEN = Function("(config) => config", lambda arguments: next(iter(arguments), None))
_PACKAGES = {"vitepress": dict.fromkeys(("defineConfig", "defineConfigWithTheme", "defineAdditionalConfig"), _AS_GIVEN)}


class VitePress(Generator):
    name = "VitePress"

    def configure(self) -> bool:
        names = (f".vitepress/{stem}{ending}" for stem in ("config", "config/index") for ending in _ENDINGS)
        self._file = self.sources.first_file(map(self.sources.path, names))
        self._settings = self._plain_config(self._file, reach="")
        self.sources.content = self.sources.path(self._settings.get("srcDir"))
        self.sources.built = self.sources.path(self._settings.get("outDir"), ".vitepress/dist")
        self._public = path_in(self.sources.content, string(table(self._settings, "vite").get("publicDir"), "public"))
        self.model.publish_at(self._settings.get("base"))
        self.sources.other_folders += [self._public, self.sources.path(".vitepress")]
        return True

    def build(self) -> None:
        paths = list(self.sources.files_in(self.sources.content, lambda folder: os.path.basename(folder) == "dist"))
        is_excluded = glob_test(strings(self._settings.get("srcExclude")))
        names = {path: path[len(self.sources.content) + 1 :] for path in paths if path.endswith(".md")}
        self.model.left_out |= {path: "srcExclude names it" for path, name in names.items() if is_excluded(name)}
        # A file such as MIGRATION.md is excluded so as to be read on GitHub. Others are drafts and partials.
        self.model.read_elsewhere |= {each for each in self.model.left_out if os.path.basename(each)[:-3].isupper()}
        self.model.unbuilt = rf"^(?:\.vitepress|{re.escape(os.path.relpath(self._public, self.sources.home))})/"
        built = {path: name for path, name in names.items() if path not in self.model.left_out}
        for path, name in self._rewritten(built).items():
            route = re.sub(r"(?<=/)index\.html$", "", f"/{name.removesuffix('.md')}.html")
            self.model.add_page(route, path)
            if _PARAMETER.search(name):
                pattern = ".*".join(map(re.escape, _PARAMETER.split(route.removesuffix(".html").rstrip("/"))))
                self.model.may_make(rf"{pattern}(?:\.html|/|/index\.html)?$", f"the dynamic route {names[path]}")
            if is_inside(path, self._public):
                self.model.add_made("a copy of the file", path.removeprefix(self._public))
        self.model.add_folder("/", self._public)
        self.model.add_made(self.name, "/404.html", "/hashmap.json")
        if self._settings.get("sitemap"):
            self.model.add_made(self.name, "/sitemap.xml")
        self._add_doubts()
        self._add_menus(paths)

    def read_page(self, source: PageSource) -> Document:
        anchor = table(self._settings, "markdown", "anchor")
        if anchor.keys() & {"slugify", "slugifyWithState", "getTokensText"}:
            source.doubt("the code that sets markdown.anchor in the config")
        attributes = table(self._settings, "markdown", "attrs")
        left, right = string(attributes.get("leftDelimiter"), "{"), string(attributes.get("rightDelimiter"), "}")
        document = read_page(source, self._components, left, right)
        if self._may_be_version_2:
            document.anchors += [slug(each) for each in document.anchors]
        return document

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        if "{{" in link.href:
            return AsWritten(link.href)
        if link.syntax in (Syntax.PLAIN, Syntax.VERBATIM) and self._may_be_version_2:
            path, _, fragment = link.href.partition("#")
            if link.role is not Role.ASSET and anchor_in(fragment):
                link = link._replace(href=f"{path}#{slug(unescape(anchor_in(fragment)))}")
            if link.path and path.startswith("."):
                rebased = os.path.relpath(os.path.dirname(link.path), os.path.dirname(page.path))
                found = self._follow(link._replace(href=f"{rebased}/{link.href}"), page, preview)
                if not isinstance(found, Miss):
                    return found
        return self._follow(link, page, preview)

    @cached_property
    def _may_be_version_2(self) -> bool:
        """Version 2 makes a slug of each link's fragment, and resolves an included file's links from that file."""
        for folder in ancestors(self.sources.home, self.sources.root):
            with suppress(UnreadableError):
                package = parse_json(self.sources.text(join(folder, "package.json")))[0]
                wanted = (table(package, "dependencies") | table(package, "devDependencies")).get("vitepress")
                if isinstance(wanted, str):
                    return not re.match(r"[~^=v]*[01]\b", wanted)
        return False

    def _follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href = link.href.strip()
        if link.syntax is Syntax.INCLUDE:
            return preview.file(file_named(href, link.path or page.path, self.sources.content))
        if link.syntax is Syntax.MENU:
            return self._from_a_menu(link, page, preview)
        if link.component == "Teleport":  # Its `to` is a selector.
            return Works(Local(page.path))
        if link.role is Role.ASSET:
            found = self._to_an_asset(link, page, preview)
        elif link.syntax is Syntax.HTML:
            found = preview.visit(href, page)
        elif link.syntax is not Syntax.VERBATIM or isinstance(found := preview.visit(href, page), Miss):
            found = self._to_a_page(href, page, preview)
        if link.component and isinstance(found, Miss):
            return found.doubted(f"the component {link.component}", May.LINKS)
        return found

    def _plain_config(self, path: str | None, reach: str | None) -> dict[str, Any]:
        with self.sources.reading(path, reach):
            scripts = self.sources.scripts(_PACKAGES)
            return table(scripts.plain(_read_config(scripts, path)))
        return {}

    def _rewritten(self, names: dict[str, str]) -> dict[str, str]:
        rewrites = self._settings.get("rewrites")
        try:
            if isinstance(rewrites, Unknown):  # A function is not kept with the settings.
                rewrites = _read_config(self.sources.scripts(_PACKAGES), self._file).get("rewrites")
            new_name = rewriter(rewrites)
            return {path: new_name(name) for path, name in names.items()}
        except (NotKnownError, UnreadableError):
            self.model.doubt_settings(["rewrites"])
            return names

    def _add_doubts(self) -> None:
        self.model.doubt_settings(key for key in ("base", "srcDir", SPREAD) if holds_unknown(self._settings.get(key)))
        with suppress(UnreadableError):
            scripts = self.sources.scripts(_PACKAGES)
            self.model.doubts += doubts_of(self.sources, scripts, _read_config(scripts, self._file))

    def _add_menus(self, sources: list[str]) -> None:
        """A folder of pages may have a config of its own, which is not the only kind of file with that name."""
        named = (path for path in sources if path.endswith(tuple(f"/config{each}" for each in _ENDINGS)))
        others = (self._plain_config(path, reach=None) for path in named if "vitepress" in self.sources.text(path))
        self.model.add_menu(link for each in (self._settings, *others) for link in config_entries(each))

    @cached_property
    def _components(self) -> Components:
        own = join(self.sources.home, ".vitepress")
        components = Components(self.sources, {"@theme/": join(own, "theme"), "@/": self.sources.content})
        paths = (path for path in self.sources.files_in(own) if path.endswith(".vue"))
        components.everywhere = {os.path.basename(path).removesuffix(".vue"): path for path in paths}
        components.provide(components.file_of("./theme", join(own, "config")))
        return components

    def _to_a_page(self, href: str, page: SourcePage, preview: Preview) -> Destination:
        """A link is changed as text, and is never looked up among the sources."""
        path = urls.without_query(href)
        rest, stem = href[len(path) :], re.sub(r"(?:^|(?<=/))index\.md$", "./", path).removesuffix(".md")
        clean = preview.visit_with_base(stem + rest, page)
        if not path or stem.endswith(("/", ".html")):
            return clean
        is_a_file = os.path.splitext(path)[1][1:].lower() in _FILE_ENDINGS
        # Without a config, it is not known whether .html is added.
        if self._settings.get("cleanUrls") or self.sources.config is None or isinstance(clean, Miss) or is_a_file:
            return clean
        found = preview.visit_with_base(f"{stem}.html{rest}", page)
        if isinstance(found, Miss) and isinstance(clean, Found) and clean.path not in self.model.pages:
            message = 'VitePress takes this ending for a page\'s, and adds .html. Give the link {target="_self"}.'
            return clean if self._may_be_version_2 else found._replace(message=message)
        return found

    def _from_a_menu(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        base, href = link.base, link.href.strip()
        href = base + (href.removeprefix("/") if base.endswith("/") else href)
        if link.role is Role.ASSET or urls.is_absolute(href):
            return AsWritten(href) if urls.is_absolute(href) else preview.visit_with_base(href, page)
        if page.path not in self.model.pages and href.startswith((".", "#")):
            return Works(Local(page.path))  # It leads somewhere else from each page.
        stays_relative = href.startswith((".", "#", "/")) or urls.without_query(href).endswith(("/", ".html"))
        return self._to_a_page(href if stays_relative else f"/{href}", page, preview)

    def _to_an_asset(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        """The bundler looks up an image among the sources, and knows nothing of the base or of rewrites."""
        href = link.href.strip()
        if link.syntax and not href.startswith((".", "/", "@", "~")):
            return preview.visit(href, page)
        tops = (self._public, self.sources.content)
        paths = [self.sources.beside(href, page.path, top) for top in tops]
        if found := next((each for each in paths if self.sources.has_file(each.path)), None):
            return found
        if link.syntax and not isinstance(visited := preview.visit(href, page), Miss):
            return visited  # Only some elements go through the bundler.
        if href.startswith(("@", "~", "/@")):
            return Miss(Local(paths[0].path)).doubted("an alias in the config")
        return preview.missing_file(paths[0].path)


GENERATOR = VitePress


def _read_config(scripts: Scripts, path: str | None) -> dict[str, Any]:
    settings = unwrapped(scripts.value_of(path) if path else {})
    return {SPREAD: [Unknown("config")]} if settings is None else (unwrapped(settings.get("extends")) or {}) | settings
