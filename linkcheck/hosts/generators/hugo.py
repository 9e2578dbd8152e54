"""Hugo."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import Self

from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Tree, listing, read_text
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.generators.hugo_config import Module, Modules
from linkcheck.hosts.generators.hugo_content import Content, Node
from linkcheck.hosts.generators.hugo_doubts import add_doubts
from linkcheck.hosts.generators.hugo_hooks import Hook
from linkcheck.hosts.generators.hugo_page import REFS, SHORTCODE, PageReader, argument, arguments_of
from linkcheck.hosts.generators.hugo_templates import Templates
from linkcheck.hosts.values import Placed, table, tables_within
from linkcheck.model import urls
from linkcheck.model.links import Address, Link, Role, Span, Unfollowed
from linkcheck.model.paths import is_inside, join, unescape
from linkcheck.model.reasons import Reason, Skip

# A file named config.toml is taken for Hugo's if it has one of these keys, or lies beside one of these folders.
_OWN_KEYS = {"baseurl", "contentdir", "languagecode", "defaultcontentlanguage", "permalinks", "module", "markup"}
_OWN_FOLDERS = {"archetypes", "layouts", "themes"}


class Hugo(Routed):
    name = "Hugo"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        home, name = os.path.split(config)
        beside = listing(tree, home).keys()
        if name == "config":
            is_likely = "_default" in listing(tree, config)
        else:
            is_likely = "content" in beside or "config" in beside or "content" in (read_text(tree, root, config) or "")
        if not is_likely:
            return []
        site = cls(tree, root, home, config)
        is_hugos = not name.startswith("config.") or _OWN_KEYS & site._settings.keys() or _OWN_FOLDERS & beside
        return [site] if is_hugos and "base_url" not in site._settings and site.has_folder(site.content) else []

    def configure(self) -> None:
        self._project = Module(self, self.home, has_config=self.config is not None)
        self._project.settings |= {} if self.config else {"contentdir": "."}
        self._settings = self._project.settings
        default = str(self._settings.get("defaultcontentlanguage", "en")).lower()
        mounts = [each for each in self._project.mounts("content") if self.has_folder(each.source)]
        mounts.sort(key=lambda each: (each.target != "", default not in (each.languages or [default])))
        self.content = mounts[0].source if mounts else self.path_from_home("content")
        self.built = self.path_from_home(self._settings.get("publishdir"), "public")
        self.publish_at(table(self._settings, "languages", default).get("baseurl") or self._settings.get("baseurl"))

    @cached_property
    def _modules(self) -> Modules:
        return Modules(self, self._project)

    @cached_property
    def _templates(self) -> Templates:
        return Templates(self, self._modules)

    def build(self, routes: Routes) -> None:
        for path, problem in self._project.problems.items():
            self.doubt_everything(routes, path, problem)
        self._pages = Content(self, self._settings, self._modules.mounts("content"))
        self._pages.add_to(routes)
        for mount in self._modules.mounts("static"):
            if self.has_file(mount.source):
                routes.add_file(mount.target, mount.source)
            elif self.has_folder(mount.source) or not mount.target:
                routes.add_folder(mount.target, mount.source)
            else:
                routes.may_make(re.escape(mount.target), f"the mount of {os.path.relpath(mount.source, self.home)}")
        for language in self._pages.languages.values():
            for route in {f"{top}/{name}" for top in ("", language.prefix) for name in ("sitemap.xml", "404.html")}:
                routes.add_made(route, self.name)
        if self._settings.get("enablerobotstxt") is True:
            routes.add_made("/robots.txt", self.name)
        add_doubts(self, self._modules, routes)
        routes.add_menu(self._menu_entries())

    def source_folders(self) -> Iterable[str]:
        return self._source_folders

    @cached_property
    def _source_folders(self) -> list[str]:
        mounts = (mount for each in ("content", "static", "layouts", "assets") for mount in self._modules.mounts(each))
        others = [join(self.home, each) for each in ("archetypes", "themes", "_vendor")]
        return [*filter(self.has_folder, (each.source for each in mounts)), *others]

    def claim(self, path: str) -> Claim | None:
        claim = super().claim(path)
        is_a_readme = os.path.basename(path).lower() == "readme.md"
        return None if claim is Claim.NOT_BUILT and is_a_readme and path not in self.routes.left_out else claim

    def read_page(self, source: PageSource) -> Document:
        here = self._node_of(self.page_at(source.path))
        language = self._pages.languages[here.language]
        reader = PageReader(source, language.settings, self._templates, partial(self._files_named, source.path, here))
        return reader.read(is_home=here.route == f"{language.prefix}/")

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if (tag := SHORTCODE.match(href)) and tag["name"] in REFS:
            return self._ref(tag, link, page)
        if "{{" in href:
            return href
        if link.syntax == "pageRef":
            homes = (Node(code, "", False, None, None) for code in self._pages.languages)
            found = (self._look_up(href, each, by_name_alone=True) for each in homes)
            return next(filter(None, found), None) or self._no_such_page(href, page)
        readings = list(self._readings(link, page))
        best = next(filter(_works, readings), readings[-1])
        return best if isinstance(best, str) or _works(best) else self._explained(best, link, page)

    def path_within(self, href: str) -> Span:
        spans = arguments_of(tag) if (tag := SHORTCODE.match(href)) else {}
        if span := spans.get("path") or spans.get(0):
            return span[0], span[0] + len(urls.without_query(href[slice(*span)]))
        return super().path_within(href)

    def _readings(self, link: Link, page: Page) -> Iterator[Address]:
        """Yield what a link may become. The last is the one to report if none works."""
        hook, is_menu = self._hook(link), link.syntax == "menu"
        href = "/" + link.href.strip().lstrip("/") if is_menu else link.href.strip()
        if (link.syntax == "figure" or (hook and hook.looks_up)) and (found := self._in_the_content(link, page)):
            # A hook may look up only some links. If it matters which, no anchor can be called missing.
            literal = self.visit(href, page) if hook and hook.template else found
            differs = isinstance(literal, str) and literal != found
            yield urls.without_fragment(found) if differs and isinstance(found, str) else found
            return
        rebases_all = True in (self._settings.get("canonifyurls"), self._settings.get("relativeurls"))
        is_rebased = rebases_all or is_menu or (hook and hook.adds_the_base)
        if href.startswith("/") and (is_rebased or self._pages.is_multihost):
            own = self._pages.languages[self._node_of(page).language]
            for language in self._pages.languages.values() if is_menu else [own]:
                yield self.visit(self.with_base(language.prefix + href), page)
        yield self.visit(href, page)
        if href.startswith("/") and is_rebased:
            yield self.visit(self.with_base(href), page)

    def _hook(self, link: Link) -> Hook | None:
        """Only Markdown's own links and images go through one."""
        return None if link.syntax else self._hooks["image" if link.role is Role.ASSET else "link"]

    @cached_property
    def _hooks(self) -> dict[str, Hook]:
        has_translations = len(self._pages.languages) > 1 and not self._pages.is_multihost
        hook = partial(Hook, settings=self._settings, templates=self._templates, has_translations=has_translations)
        return {kind: hook(kind) for kind in ("link", "image")}

    def _in_the_content(self, link: Link, page: Page) -> Address | None:
        written, _, fragment = link.href.strip().partition("#")
        if not (name := unescape(written.partition("?")[0])):
            return None
        has_own_hook = bool((hook := self._hook(link)) and hook.template)
        for here in self._nodes_of(link, page):
            found = self._look_up(f"{name.removeprefix('./')}#{fragment}", here, by_name_alone=has_own_hook)
            resource = self._pages.resources.get(posixpath.normpath(posixpath.join(f"{here.folder}/", name)).lower())
            if found and _works(found):
                return found
            if path := resource or self._asset(name):
                return self.to_file(path, fragment)
        return None

    def _explained(self, miss: Unfollowed, link: Link, page: Page) -> Unfollowed:
        hook, written = self._hook(link), urls.without_query(link.href.strip())
        if keyword := hook and hook.keyword_in(written):
            return (
                Unfollowed(written, Skip.TEMPLATE) if keyword == written else self.in_doubt(miss.url, "a render hook")
            )
        if hook and hook.unknown_theme and self._in_the_content(link, page):
            return self.in_doubt(miss.url, f"a render hook of {hook.unknown_theme}")
        if miss.reason is not Reason.NOT_FOUND:
            return miss
        if self._asset(self.below_the_base(written) or written):
            return self.in_doubt(miss.url, "a template that publishes it from the assets")
        if not (hook and is_prose(path := self.beside(written, page.path)[0])):
            return miss
        if path not in self.routes.pages:
            return self.missing_file(path)
        message = "Hugo leaves this link to a Markdown file as it is written. Use the page's route, or relref."
        return Unfollowed(self.url_of(path), Reason.NOT_FOUND, message)

    def _ref(self, tag: re.Match[str], link: Link, page: Page) -> Address:
        name, after = argument(tag, "path", 0), tag.string[tag.end() :]
        if "{{" in after or argument(tag, "outputFormat", 1) or self._templates.text(f"shortcodes/{tag['name']}"):
            return tag.string
        name += after.lstrip("/") if after.lstrip("/").startswith("#") else ""
        if not name.partition("#")[0]:
            return self.visit(name, page)
        for here in self._nodes_of(link, page):
            there = here._replace(language=argument(tag, "lang").lower() or here.language)
            if found := self._look_up(name, there, by_name_alone=True):
                below = after.strip("/") and not after.lstrip("/").startswith(("#", "?"))
                node = self._pages.find(name, there, by_name_alone=True) if below else None
                return self.visit(self.with_base(node.route + after), page) if node and node.route else found
        return self._no_such_page(name, page)

    def _look_up(self, written: str, here: Node, *, by_name_alone: bool) -> Address | None:
        name, _, fragment = written.partition("#")
        if (node := self._pages.find(name, here, by_name_alone=by_name_alone)) is None:
            return None
        if node.route is None:
            return self.missing_file(node.path) if node.path else None
        return (
            self.to_file(node.path, fragment)
            if node.path in self.routes.pages
            else self.served_at(node.route, fragment)
        )

    def _no_such_page(self, written: str, page: Page) -> Unfollowed:
        path = self.beside(written, page.path if page.path in self.routes.pages else join(self.content, "_"))[0]
        places = (path.removeprefix(self.content), "/" + written.partition("#")[0].lstrip("/"))
        if what := next(filter(None, (self.routes.possible_maker(each.lower()) for each in places)), None):
            return self.in_doubt(self.url_of(path), what)
        if not is_inside(path, self.folder) or self.is_written_by_a_script(path):
            return self.missing_file(path)
        return Unfollowed(self.url_of(path), Reason.NOT_FOUND, "No page has this path, or this name to itself.")

    def _node_of(self, page: Page) -> Node:
        return self._pages.by_path.get(page.path) or Node(self._pages.default_language, "", False, None, None)

    def _nodes_of(self, link: Link, page: Page) -> list[Node]:
        """A link in an included page may be looked up from either page."""
        return [self._node_of(page), *filter(None, [self._pages.by_path.get(link.path or "")])]

    def _files_named(self, path: str, here: Node, name: str) -> list[str]:
        node = self._pages.find(name, here, by_name_alone=True)
        folders = (os.path.dirname(path), self.home, self.content)
        files = [os.path.normpath(join(each, name.lstrip("/"))) for each in folders]
        return [*files, *filter(None, [node and node.path]), *(f"{each}.md" for each in files)]

    def _asset(self, name: str) -> str | None:
        place = "/" + name.removeprefix("./").lstrip("/")
        mounts = (each for each in self._modules.mounts("assets") if is_inside(place, each.target))
        return next(filter(self.has_file, (each.source + place[len(each.target) :] for each in mounts)), None)

    def _menu_entries(self) -> Iterator[Link]:
        for settings in (self._settings, *table(self._settings, "languages").values()):
            for entry in tables_within([table(settings).get("menus"), table(settings).get("menu")]):
                url, page = entry.get("url"), entry.get("pageref")
                if isinstance(page, Placed) and page and not url:
                    yield page.link("pageRef", text=entry.get("name"))
                elif isinstance(url, Placed) and url[:1] not in ("", "#") and not page:
                    yield url.link(text=entry.get("name"))


GENERATOR = Hugo


def _works(address: Address) -> bool:
    return isinstance(address, str) or not isinstance(address.reason, Reason)
