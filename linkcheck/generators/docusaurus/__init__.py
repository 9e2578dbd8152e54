"""Docusaurus: its config, and where the links of its pages lead."""

import os
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from linkcheck.configs.front_matter import read_front_matter
from linkcheck.configs.javascript.scripts import ENDINGS, unwrapped
from linkcheck.configs.values import table
from linkcheck.documents.document import Document
from linkcheck.generators.docusaurus.content import MARKDOWN
from linkcheck.generators.docusaurus.page import read_page, unwrap
from linkcheck.generators.docusaurus.routes import Routes
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.components import Components
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Miss, Moved, Works
from linkcheck.model.doubts import May
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Span, Syntax
from linkcheck.model.paths import escape, join
from linkcheck.model.reasons import Reason
from linkcheck.model.redirects import Redirect, quoted

_AS_IT_IS = "pathname://"
_SITE = "@site/"


class Docusaurus(Generator):
    name = "Docusaurus"

    def configure(self) -> bool:
        sources = self.sources
        if sources.config and (not sources.config.endswith(ENDINGS) or sources.home.endswith("/.docusaurus")):
            return False  # The second is a build's copy.
        if sources.config is None:
            docs, sources.home = (
                sources.home,
                sources.home if sources.home == sources.root else os.path.dirname(sources.home),
            )
        written = unwrapped(sources.value(sources.config))
        self._is_known = bool(written) or not sources.config
        if not (self._is_known or sources.doubts):
            self.model.may_make("", "the code that makes the config")
        self._settings = written or {"presets": [["classic", {} if sources.config else {"docs": {"path": docs}}]]}
        # Sources lie in several folders, and their routes are most like their paths from the site's own.
        sources.content, sources.built = sources.home, sources.path("build")
        for key in ("url", "baseUrl"):
            self.model.publish_at(self._settings.get(key))
        self._routes = Routes(sources, self.model, self._settings)
        sources.other_folders += [*(each.folder for each in self._routes.sections), *self._routes.static_folders]
        return True

    def build(self) -> None:
        self._routes.add_all()

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        line = f"    {{from: {quoted(old.route.rstrip('/') or '/')}, to: {quoted(new.route)}}},"
        frame = 'plugins: [["@docusaurus/plugin-client-redirects", {\n  redirects: [\n{}\n  ],\n}]],'
        return Redirect(self.sources.config or "", line, frame)

    def read_page(self, source: PageSource) -> Document:
        keep_case = table(self._settings, "markdown", "anchors").get("maintainCase") is True
        components = self._components if self._is_mdx(source.path, source.front_matter("mdx")) else None
        return read_page(source, components, keep_case=keep_case)

    def target_span(self, href: str) -> Span:
        prefix = re.match(f"{_AS_IT_IS}|@site(?=/)", href)
        return prefix.end() if prefix else 0, super().target_span(href)[1]

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        if link.syntax is Syntax.DOCUMENT:
            return self._doc_with_id(link.href, link.base, preview)
        found = self._follow(link, page, preview)
        if not isinstance(found, Miss) or found.reason is Reason.SOFT_404:
            return found
        if link.syntax is Syntax.COMPONENT and link.component != "Link":
            return found.doubted(f"the component {link.component}", May.LINKS)
        around = self._routes.section_around(page.path)
        if around and not around[0].is_published and link.href.startswith("/"):
            return found.doubted("the release of these docs")
        return found

    @cached_property
    def _components(self) -> Components:
        source = self.sources.path("src")
        aliases = {_SITE: self.sources.home, "@theme/": join(source, "theme"), "@/": source}
        components = Components(self.sources, aliases, unwrap=unwrap)
        components.provide(components.file_of("@theme/MDXComponents", self.sources.home))
        return components

    def _is_mdx(self, path: str, front_matter: dict[str, Any]) -> bool:
        own = table(front_matter, "mdx").get("format")
        chosen = own or table(self._settings, "markdown").get("format")
        return path.endswith(".mdx") if chosen == "detect" else chosen != "md"

    def _mdx_settings(self, path: str) -> dict[str, Any]:
        with suppress(UnreadableError):  # Reading the page has reported that.
            return read_front_matter(self.sources.text(path, as_a_page=True), path, ["mdx"])
        return {}

    def _follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href, written_in = link.href.strip(), link.path or page.path
        name = urls.without_query(href)
        if link.syntax is Syntax.HTML:
            visited = preview.visit(href, page)
            # In CommonMark, though not in MDX, a raw link gets the base too.
            if isinstance(visited, Found | Moved | AsWritten) or self._is_mdx(page.path, self._mdx_settings(page.path)):
                return visited
        if link.syntax is Syntax.FROM_THE_TOP and not href.startswith(("/", "#", _AS_IT_IS)):
            href = f"/{href}"
        if link.syntax not in (Syntax.PLAIN, Syntax.FILE) or href.startswith(_AS_IT_IS) or not name:
            return self._through_the_router(href, page, preview, is_asset=link.role is Role.ASSET)
        if link.role is not Role.ASSET and name.lower().endswith(MARKDOWN):
            return self._to_markdown(href, written_in, page, preview)
        paths = self._files_named(href, written_in, self._routes.static_folders)
        is_bundled = link.role is Role.ASSET or name.startswith(_SITE)
        found = self.sources.first_file(paths) if is_bundled or os.path.splitext(name)[1] not in ("", ".html") else None
        if found or is_bundled:
            return preview.file(found or paths[0], href.partition("#")[2])
        return self._through_the_router(href, page, preview)

    def _through_the_router(
        self, href: str, page: SourcePage, preview: Preview, *, is_asset: bool = False
    ) -> Destination:
        """Follow an address as the Link component does. A translated page is published below its locale."""
        is_a_route = not (is_asset or href.startswith(_AS_IT_IS))
        href, locale = href.removeprefix(_AS_IT_IS), self._routes.origins.get(page.path, (None, ""))[1]
        base, path = escape(self.model.base + f"{locale}/"[1:]), urls.without_query(href)
        rest = href[len(path) :]
        if path.startswith("/") and not path.startswith(base):
            path = base if f"{path}/" == base else base + path[1:]
        return preview.visit((self._routes.with_trailing_slash(path) if is_a_route else path) + rest, page)

    def _to_markdown(self, href: str, written_in: str, page: SourcePage, preview: Preview) -> Destination:
        routes = self._routes
        section, locale = routes.section_around(written_in) or routes.section_around(page.path) or (None, "")
        tops = [*(routes.folders_of(section, locale) if section else ()), self.sources.home]
        paths = self._files_named(href, written_in, tops)
        if not href.startswith((".", "/", _SITE)):
            paths += self._files_named(f"/{href}", written_in, tops)
        pages = [each for each in paths if each in routes.origins]
        for path in pages:
            if section is None or not self._is_known or routes.origins[path][0].plugin.key == section.plugin.key:
                return Found(path, href.partition("#")[2])
        if works(visited := self._through_the_router(href, page, preview)):
            return visited
        if pages:
            message = "A link to a file works only within one plugin's folders. Link to this page by its URL."
            return preview.miss(pages[0], message)
        unbuilt = self.sources.first_file(paths)
        return visited if unbuilt and not self._is_known else preview.missing_file(unbuilt or paths[0])

    def _files_named(self, href: str, written_in: str, tops: list[str]) -> list[str]:
        if href.startswith(_SITE):
            href, tops = "/" + href.removeprefix(_SITE), [self.sources.home]
        return [self.sources.beside(href, written_in, top)[0] for top in (tops if href.startswith("/") else tops[:1])]

    def _doc_with_id(self, name: str, docs: str, preview: Preview) -> Destination:
        ids = self._routes.ids[docs]
        # Old sidebars put the version before each id, and a draft's entry is dropped.
        if (key := name if name in ids else name.removeprefix(f"{os.path.basename(docs)}/")) in ids:
            return Found(path) if (path := ids[key]) else Works(preview.name_of(f"/{name}"))
        folders = (each.folder for each in self._routes.sections if docs in (each.folder, each.plugin.id))
        stem = os.path.normpath(join(next(folders, self.sources.home), name))
        return preview.miss(stem, f"No doc has the id {name}.", f"/{name}", [stem + ending for ending in MARKDOWN])


GENERATOR = Docusaurus
