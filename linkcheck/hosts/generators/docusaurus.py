"""Docusaurus: its config, and where the links of its pages lead."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from linkcheck.documents.document import Document
from linkcheck.files.tree import Tree
from linkcheck.hosts.building.front_matter import read_front_matter
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.mdx_page import Components, imports_in
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.script_file import ENDINGS, read_script, unwrapped
from linkcheck.hosts.generators import docusaurus_markdown
from linkcheck.hosts.generators.docusaurus_content import MARKDOWN, sections_of
from linkcheck.hosts.generators.docusaurus_markdown import IMPORTED
from linkcheck.hosts.generators.docusaurus_menus import DOC_ID, FROM_THE_BASE
from linkcheck.hosts.generators.docusaurus_plugins import changes_to_pages, plugins_in
from linkcheck.hosts.generators.docusaurus_site import Site
from linkcheck.hosts.values import strings, table
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Role, Span, Unfollowed
from linkcheck.model.paths import escape, is_inside, join
from linkcheck.model.reasons import Reason

_AS_IT_IS = "pathname://"
_SITE = "@site/"
_HARMLESS_PACKAGES = ("@theme/", "@theme-original/", "@docusaurus/", "react", "@mui/", "@fortawesome/", "lucide")
_BY_A_SCRIPT = "a script, since git ignores this path,"


class Docusaurus(Routed):
    name = "Docusaurus"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        is_a_builds_copy = os.path.dirname(config).endswith("/.docusaurus")
        return super().found_by(tree, root, config) if config.endswith(ENDINGS) and not is_a_builds_copy else []

    def configure(self) -> None:
        self._problem: str | None = None
        self.settings: dict[str, Any] = {"presets": ["classic"]}
        if self.config is None:
            docs, self.home = self.home, self.home if self.home == self.folder else os.path.dirname(self.home)
            self.settings = {"presets": [["classic", {"docs": {"path": docs}}]]}
        else:
            self._read_config(self.config)
        # Sources lie in several folders, and their routes are most like their paths from the site's own.
        self.content, self.built = self.home, self.path_from_home("build")
        for key in ("url", "baseUrl"):
            self.publish_at(self.settings.get(key))
        self.plugins = list(plugins_in(self.settings, self.code_of))
        with_content = (each for each in self.plugins if each.has_content)
        self.sections = [each for plugin in with_content for each in sections_of(plugin, self.home, self._json)]
        static = strings(self.settings.get("staticDirectories")) or ["static"]
        self.static_folders = [self.path_from_home(each) for each in static]

    def build(self, routes: Routes) -> None:
        if self._problem and self.config:
            self.doubt_everything(routes, self.config, self._problem)
        self._worked_out = Site(self, routes)

    @property
    def _site(self) -> Site:
        _ = self.routes  # It is worked out with them.
        return self._worked_out

    def source_folders(self) -> Iterable[str]:
        return *(each.folder for each in self.sections), *self.static_folders, self.home

    def claim(self, path: str) -> Claim | None:
        if (claim := super().claim(path)) is not Claim.NOT_BUILT:
            return claim
        name = os.path.relpath(path, self.home)
        is_ours = (
            self.routes.left_out.get(path) == "it is a draft"
            or re.search(r"(?:^|/)_|\.mdx$|^(?:\w*versioned_docs|i18n)/", name)
            or any(is_inside(path, each) for each in self.static_folders)
        )
        return claim if is_ours else None

    def read_page(self, source: PageSource) -> Document:
        around = self._site.section_around(source.path)
        if around and changes_to_pages(around[0].plugin)[0]:
            source.more_anchors_from = "a remark or rehype plugin"
        keep_case = table(self.settings, "markdown", "anchors").get("maintainCase") is True
        components = self._components if self._is_mdx(source.path, source.text) else None
        return docusaurus_markdown.read_page(source, components, keep_case=keep_case)

    def is_external(self, link: Link) -> bool:
        return super().is_external(link._replace(href=link.href.removeprefix(_AS_IT_IS)))

    def path_within(self, href: str) -> Span:
        return len(_AS_IT_IS) if href.startswith(_AS_IT_IS) else 0, super().path_within(href)[1]

    def address(self, link: Link, page: Page) -> Address:
        if link.syntax.startswith(DOC_ID):
            return self._doc_with_id(link.href, link.syntax.removeprefix(f"{DOC_ID} "))
        found = self._follow(link, page)
        if not isinstance(found, Unfollowed) or found.reason not in (Reason.NOT_FOUND, Reason.OUTSIDE_BASE):
            return found
        if link.syntax.startswith("<") and link.syntax != "<Link>":
            return self.in_doubt(found.url, f"the component {link.syntax[1:-1]}")
        around = self._site.section_around(page.path)
        if around and not around[0].is_published and link.href.startswith("/"):
            return self.in_doubt(found.url, "the release of these docs")
        if around and not link.syntax and changes_to_pages(around[0].plugin)[1]:
            return self.in_doubt(found.url, "a remark or rehype plugin that changes links")
        return found

    def missing_route(self, route: str) -> Unfollowed:
        missed = super().missing_route(route)
        sources = (path for path in self._sources_for(route) if not self.has_file(path))
        if missed.reason is Reason.NOT_FOUND and any(map(self.is_written_by_a_script, sources)):
            return self.in_doubt(missed.url, _BY_A_SCRIPT)
        return missed

    def files_behind(self, url: str) -> list[str]:
        route = self.path_of(url).removeprefix(self.content)
        return list(dict.fromkeys([*super().files_behind(url), *self._sources_for(route)]))

    def spellings(self, target: str, written_in: str, page: Page) -> Iterator[str]:
        section, locale = self._site.section_around(target) or (None, "")
        if section and not locale:
            yield "/" + os.path.relpath(target, section.folder)
            yield from (name for name, path in self._site.ids[section.folder].items() if path == target)
        yield from super().spellings(target, written_in, page)
        yield _SITE + os.path.relpath(target, self.home)

    def with_trailing_slash(self, route: str) -> str:
        wanted = self.settings.get("trailingSlash")
        if not isinstance(wanted, bool) or route in ("", "/", self.base):
            return route
        return route.removesuffix("/") + ("/" if wanted else "")

    def code_of(self, module: str) -> str | None:
        path = Components(self.text_of, {}, ()).file_of(module, join(self.home, "config"))
        return path and self.text_of(path)

    def _read_config(self, path: str) -> None:
        try:
            settings = unwrapped(read_script(path, self.text_of))
        except UnreadableError as error:
            self._problem = str(error)
        else:
            self._problem = None if settings else "its settings are made by code"
            self.settings = settings or self.settings

    def _json(self, path: str) -> Any:
        with suppress(UnreadableError):
            return read_script(path, self.text_of)
        return None

    @cached_property
    def _components(self) -> Components:
        aliases = {_SITE: self.home, "@theme/": join(self.home, "src/theme"), "@/": join(self.home, "src")}
        components = Components(self.text_of, aliases, _HARMLESS_PACKAGES, unwrap=docusaurus_markdown.unwrap)
        if scope := components.file_of("@theme/MDXComponents", self.home):
            modules = imports_in(self.text_of(scope) or "")
            components.everywhere = {name: components.file_of(each, scope) or each for name, each in modules.items()}
        return components

    def _is_mdx(self, path: str, text: str) -> bool:
        own = table(read_front_matter(text, path, ["mdx"]), "mdx").get("format")
        chosen = own or table(self.settings, "markdown").get("format")
        return path.endswith(".mdx") if chosen == "detect" else chosen != "md"

    def _follow(self, link: Link, page: Page) -> Address:
        href, written_in = link.href.strip(), link.path or page.path
        name = urls.without_query(href)
        if link.syntax == "html":
            visited = self.visit(href, page)
            # In CommonMark, though not in MDX, a raw link gets the base too.
            if isinstance(visited, str) or self._is_mdx(page.path, self.text_of(page.path) or ""):
                return visited
        if link.syntax == FROM_THE_BASE and not href.startswith(("/", "#", _AS_IT_IS)):
            href = f"/{href}"
        if link.syntax not in ("", IMPORTED) or href.startswith(_AS_IT_IS) or not name:
            return self._through_the_router(href, page, is_asset=link.role is Role.ASSET)
        if link.role is not Role.ASSET and name.lower().endswith(MARKDOWN):
            return self._to_markdown(href, written_in, page)
        files = self._files_named(href, written_in, self.static_folders)
        is_bundled = link.role is Role.ASSET or name.startswith(_SITE)
        if is_bundled or os.path.splitext(name)[1] not in ("", ".html"):
            if found := next(filter(self.has_file, files), None):
                return self.to_file(found, href.partition("#")[2])
            if is_bundled:
                return self.missing_file(files[0])
        return self._through_the_router(href, page)

    def _through_the_router(self, href: str, page: Page, *, is_asset: bool = False) -> Address:
        """Follow an address as the Link component does. A translated page is published below its locale."""
        is_a_route = not (is_asset or href.startswith(_AS_IT_IS))
        href, locale = href.removeprefix(_AS_IT_IS), self._site.origins.get(page.path, (None, ""))[1]
        base, path = escape(self.base + f"{locale}/"[1:]), urls.without_query(href)
        rest = href[len(path) :]
        if path.startswith("/") and not path.startswith(base):
            path = base if f"{path}/" == base else base + path[1:]
        return self.visit((self.with_trailing_slash(path) if is_a_route else path) + rest, page)

    def _to_markdown(self, href: str, written_in: str, page: Page) -> Address:
        section, locale = self._site.section_around(written_in) or self._site.section_around(page.path) or (None, "")
        tops = [*(self._site.folders_of(section, locale) if section else ()), self.home]
        files = self._files_named(href, written_in, tops)
        if not href.startswith((".", "/", _SITE)):
            files += self._files_named(f"/{href}", written_in, tops)
        pages = [each for each in files if each in self._site.origins]
        for path in pages:
            other = self._site.origins[path][0].plugin
            if section is None or self._problem or (other.name, other.id) == (section.plugin.name, section.plugin.id):
                return self.to_file(path, href.partition("#")[2])
        visited = self._through_the_router(href, page)
        if isinstance(visited, str) or visited.reason is None:
            return visited
        if pages:
            message = "A link to a file works only within one plugin's folders. Link to this page by its route."
            return Unfollowed(self.url_of(pages[0]), Reason.NOT_FOUND, message)
        path = next(filter(self.has_file, files), files[0])
        return visited if self._problem and self.has_file(path) else self.missing_file(path)

    def _files_named(self, href: str, written_in: str, tops: list[str]) -> list[str]:
        if href.startswith(_SITE):
            href, tops = "/" + href.removeprefix(_SITE), [self.home]
        return [self.beside(href, written_in, top)[0] for top in (tops if href.startswith("/") else tops[:1])]

    def _doc_with_id(self, name: str, docs: str) -> Address:
        ids = self._site.ids[docs]
        # Old sidebars put the version before each id, and a draft's entry is dropped.
        if (key := name if name in ids else name.removeprefix(f"{os.path.basename(docs)}/")) in ids:
            return self.to_file(path) if (path := ids[key]) else Unfollowed(self._name_of(f"/{name}"), None)
        folder = next((each.folder for each in self.sections if docs in (each.folder, each.plugin.id)), self.home)
        paths = [os.path.normpath(join(folder, name + ending)) for ending in MARKDOWN]
        url = self._placeholder_for(os.path.splitext(paths[0])[0])
        if any(map(self.is_written_by_a_script, paths)):
            return self.in_doubt(url, _BY_A_SCRIPT)
        if maker := self.routes.possible_maker(f"/{name}"):
            return self.in_doubt(url, maker)
        return Unfollowed(url, Reason.NOT_FOUND, f"No doc has the id {name}.")

    def _sources_for(self, route: str) -> Iterator[str]:
        """Yield the files that would plainly have a route."""
        for section in self.sections:
            if is_inside(route, section.route):
                stem = os.path.normpath(join(section.folder, route[len(section.route) :].strip("/")))
                yield from (stem + ending for ending in (*MARKDOWN, "/index.md"))


GENERATOR = Docusaurus
