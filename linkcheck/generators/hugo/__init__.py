"""Hugo."""

import os
import re
from collections.abc import Iterator
from functools import partial

from linkcheck.configs.values import Placed, table, tables_within
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.generators.generator import Generator
from linkcheck.generators.hugo.config import Module, Modules, default_language, read_settings
from linkcheck.generators.hugo.content import ContentTree, RefTarget, json_front_matter
from linkcheck.generators.hugo.doubts import add_doubts
from linkcheck.generators.hugo.hooks import Hook
from linkcheck.generators.hugo.page import REFS, SHORTCODE, PageReader, argument, arguments_of
from linkcheck.generators.hugo.templates import Layouts
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Local, Miss, Moved, Unchecked, end_of
from linkcheck.model.doubts import May
from linkcheck.model.links import Link, Role, Span, Syntax
from linkcheck.model.paths import is_inside, join, path_in, unescape
from linkcheck.model.reasons import Skip
from linkcheck.model.redirects import Redirect, quoted

# A file named config.toml is taken for Hugo's if it has one of these keys, or lies beside one of these folders.
_OWN_KEYS = {"baseurl", "contentdir", "languagecode", "defaultcontentlanguage", "permalinks", "module", "markup"}
_OWN_FOLDERS = {"archetypes", "layouts", "themes"}


class Hugo(Generator):
    name = "Hugo"

    def configure(self) -> bool:
        sources, name = self.sources, os.path.basename(self.sources.config or "")
        beside = set(sources.names_in(sources.home))
        if name and not (beside & {"content", "config"} or "content" in sources.text(sources.config)):
            return False
        self._settings = settings = read_settings(sources, sources.home) if name else {"contentdir": "."}
        project, default = Module(sources.home, settings, []), default_language(settings)
        mounts = [each for each in project.mounts("content") if sources.has_folder(each.source)]
        mounts.sort(key=lambda each: (each.target != "", default not in (each.languages or [default])))
        sources.content = mounts[0].source if mounts else sources.path("content")
        sources.built = sources.path(settings.get("publishdir"), "public")
        self.model.publish_at(table(settings, "languages", default).get("baseurl") or settings.get("baseurl"))
        self._modules = Modules(sources, project)
        mounted = (mount for each in ("content", "static", "layouts", "assets") for mount in self._modules.mounts(each))
        sources.other_folders += filter(sources.has_folder, (each.source for each in mounted))
        sources.other_folders += map(sources.path, ("archetypes", "themes", "_vendor"))
        is_hugos = not name.startswith("config.") or _OWN_KEYS & settings.keys() or _OWN_FOLDERS & beside
        return not name or bool(is_hugos and "base_url" not in settings and sources.has_folder(sources.content))

    def build(self) -> None:
        sources, model, settings = self.sources, self.model, self._settings
        self._templates = Layouts(sources, self._modules)
        self._pages = ContentTree(sources, settings, self._modules.mounts("content"))
        self._pages.add_to(model)
        has_translations = len(self._pages.languages) > 1 and not self._pages.is_multihost
        hook = partial(Hook, settings=settings, templates=self._templates, has_translations=has_translations)
        self._hooks = {kind: hook(kind) for kind in ("link", "image")}
        for mount in self._modules.mounts("static"):
            if sources.has_file(mount.source):
                model.add_file(mount.target, mount.source)
            elif sources.has_folder(mount.source) or not mount.target:
                model.add_folder(mount.target, mount.source)
            else:
                model.may_make(re.escape(mount.target), f"the mount of {os.path.relpath(mount.source, sources.home)}")
        for top in ("", *(language.prefix for language in self._pages.languages.values())):
            model.add_made(self.name, f"{top}/sitemap.xml", f"{top}/404.html")
        if settings.get("enablerobotstxt") is True:
            model.add_made(self.name, "/robots.txt")
        add_doubts(sources, self._modules, model)
        model.add_menu(self._menu_entries())

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        if self.sources.text(new.path).startswith("+++"):
            return Redirect(new.path, f"  {quoted(old.route)},", "+++\naliases = [\n{}\n]\n+++")
        return Redirect(new.path, f"  - {quoted(old.route)}", "---\naliases:\n{}\n---")

    def exports(self, path: str, text: str) -> object:
        """Front matter may be JSON, and may follow blank lines."""
        return super().exports(path, text.lstrip()), text[: json_front_matter(text)[1]]

    def read_page(self, source: PageSource) -> Document:
        here = self._node_of(self.model.page_at(source.path))
        language = self._pages.languages[here.language]
        reader = PageReader(source, language.settings, self._templates, partial(self._files_named, source.path, here))
        return reader.read(is_home=here.route == f"{language.prefix}/")

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href = link.href.strip()
        if (tag := SHORTCODE.match(href)) and tag["name"] in REFS:
            return self._ref(tag, link, page, preview)
        if "{{" in href:
            return AsWritten(href)
        if link.syntax is Syntax.TARGET:
            return self._named_by_a_ref(href, "", "", link, page, preview)
        if link.syntax is Syntax.INCLUDE:
            return Miss(Local(self.sources.beside(href, page.path).path)).doubted("its shortcode", May.LINKS)
        if link.syntax is Syntax.DOCUMENT:
            found = (
                self._look_up(href, RefTarget(code), preview, by_name_alone=True) for code in self._pages.languages
            )
            return next(filter(None, found), None) or self._no_such_page(href, page, preview)
        readings = list(self._readings(link, page, preview))
        best = next((each for each in readings if not isinstance(each, Miss)), readings[-1])
        return self._explained(best, link, page, preview) if isinstance(best, Miss) else best

    def target_span(self, href: str) -> Span:
        spans = arguments_of(tag) if (tag := SHORTCODE.match(href)) else {}
        if span := spans.get("path") or spans.get(0):
            return span[0], span[0] + len(urls.without_query(href[slice(*span)]))
        return super().target_span(href)

    def _readings(self, link: Link, page: SourcePage, preview: Preview) -> Iterator[Destination]:
        """Yield what a link may become. The last is the one to report if none works."""
        hook, is_menu = self._hook(link), link.syntax is Syntax.MENU
        href = "/" + link.href.strip().lstrip("/") if is_menu else link.href.strip()
        is_looked_up = link.syntax is Syntax.IMAGE or (hook and hook.looks_up)
        if is_looked_up and (found := self._in_the_content(link, page, preview)):
            # A hook may look up only some links. If it matters which, no anchor can be called missing.
            literal = preview.visit(href, page) if hook and hook.template else found
            differs = isinstance(literal, Found | Moved) and end_of(literal) != found
            yield Found(found.path) if differs and isinstance(found, Found) else found
            return
        rebases_all = True in (self._settings.get("canonifyurls"), self._settings.get("relativeurls"))
        is_rebased = rebases_all or is_menu or (hook and hook.adds_the_base)
        if href.startswith("/") and (is_rebased or self._pages.is_multihost):
            own = self._pages.languages[self._node_of(page).language]
            for language in self._pages.languages.values() if is_menu else [own]:
                yield preview.visit_with_base(language.prefix + href, page)
            if self._pages.is_multihost and own.prefix:  # Its language's folder is the root of a host of its own.
                yield preview.visit(self.model.with_base(own.prefix + (self.model.below_the_base(href) or href)), page)
                return
        yield preview.visit(href, page)
        if href.startswith("/") and is_rebased:
            yield preview.visit_with_base(href, page)

    def _hook(self, link: Link) -> Hook | None:
        """Only Markdown's own links and images go through one."""
        return None if link.syntax else self._hooks["image" if link.role is Role.ASSET else "link"]

    def _in_the_content(self, link: Link, page: SourcePage, preview: Preview) -> Destination | None:
        written, _, fragment = link.href.strip().partition("#")
        if not (name := unescape(written.partition("?")[0])):
            return None
        has_own_hook = bool((hook := self._hook(link)) and hook.template)
        for here in self._nodes_of(link, page):
            found = self._look_up(f"{name.removeprefix('./')}#{fragment}", here, preview, by_name_alone=has_own_hook)
            resource = self._pages.resources.get(path_in(f"{here.folder}/", name).lower())
            if found and not isinstance(found, Miss):
                return found
            if path := resource or self._asset(name):
                return Found(path, fragment)
        return None

    def _explained(self, miss: Miss, link: Link, page: SourcePage, preview: Preview) -> Destination:
        hook, written = self._hook(link), urls.without_query(link.href.strip())
        if keyword := hook and hook.keyword_in(written):
            return Unchecked(written, Skip.TEMPLATE) if keyword == written else miss.doubted("a render hook", May.LINKS)
        if hook and hook.unknown_theme and self._in_the_content(link, page, preview):
            return miss.doubted(f"a render hook of {hook.unknown_theme}", May.LINKS)
        if not miss.is_certain:
            return miss
        if self._asset(self.model.below_the_base(written) or written):
            return miss.doubted("a template that publishes it from the assets")
        if not (hook and is_prose(path := self.sources.beside(written, page.path)[0])):
            return miss
        if path not in self.model.pages:
            return preview.missing_file(path)
        message = "Hugo leaves this link to a Markdown file as it is written. Use the page's URL, or relref."
        return preview.miss(path, message)

    def _ref(self, tag: re.Match[str], link: Link, page: SourcePage, preview: Preview) -> Destination:
        name, after = argument(tag, "path", 0), tag.string[tag.end() :]
        if "{{" in after or argument(tag, "outputFormat", 1) or self._templates.text(f"shortcodes/{tag['name']}"):
            return AsWritten(tag.string)
        name += after.lstrip("/") if after.lstrip("/").startswith("#") else ""
        return self._named_by_a_ref(name, argument(tag, "lang").lower(), after, link, page, preview)

    def _named_by_a_ref(
        self, name: str, language: str, after: str, link: Link, page: SourcePage, preview: Preview
    ) -> Destination:
        """`after` is what the link has after the shortcode."""
        name = name.partition("#")[0] if link.is_in_a_comment else name
        if not name.partition("#")[0]:
            return preview.visit(name, page)
        for here in self._nodes_of(link, page):
            there = here._replace(language=language or here.language)
            if found := self._look_up(name, there, preview, by_name_alone=True):
                below = re.match("/*[^/#?]", after)
                node = self._pages.find(name, there, by_name_alone=True) if below else None
                return preview.visit_with_base(node.route + after, page) if node and node.route else found
        return self._no_such_page(name, page, preview)

    def _look_up(self, written: str, here: RefTarget, preview: Preview, *, by_name_alone: bool) -> Destination | None:
        name, _, fragment = written.partition("#")
        if (node := self._pages.find(name, here, by_name_alone=by_name_alone)) is None:
            return None
        if node.route is None:
            return preview.missing_file(node.path) if node.path else None
        return Found(node.path, fragment) if node.path in self.model.pages else preview.served_at(node.route, fragment)

    def _no_such_page(self, written: str, page: SourcePage, preview: Preview) -> Destination:
        sources, message = self.sources, "No page has this path, and no single page has this name."
        path = sources.beside(written, page.path if page.path in self.model.pages else join(sources.content, "_")).path
        routes = (path.removeprefix(sources.content), "/" + written.partition("#")[0].lstrip("/"))
        from_the_page, from_the_top = (preview.miss(path, message, each.lower(), [path]) for each in routes)
        missed = from_the_page if from_the_page.doubts else from_the_top
        return missed if missed.doubts or is_inside(path, sources.root) else preview.missing_file(path)

    def _node_of(self, page: SourcePage) -> RefTarget:
        return self._pages.by_path.get(page.path) or RefTarget(self._pages.default_language)

    def _nodes_of(self, link: Link, page: SourcePage) -> list[RefTarget]:
        """A link in an included page may be looked up from either page."""
        return [self._node_of(page), *filter(None, [self._pages.by_path.get(link.path or "")])]

    def _files_named(self, path: str, here: RefTarget, name: str) -> list[str]:
        node = self._pages.find(name, here, by_name_alone=True)
        folders = (os.path.dirname(path), self.sources.home, self.sources.content)
        paths = [path_in(each, name.lstrip("/")) for each in folders]
        return [*paths, *filter(None, [node and node.path]), *(f"{each}.md" for each in paths)]

    def _asset(self, name: str) -> str | None:
        place = "/" + name.removeprefix("./").lstrip("/")
        mounts = (each for each in self._modules.mounts("assets") if is_inside(place, each.target))
        return self.sources.first_file(each.source + place[len(each.target) :] for each in mounts)

    def _menu_entries(self) -> Iterator[Link]:
        for settings in (self._settings, *table(self._settings, "languages").values()):
            for entry in tables_within([table(settings).get("menus"), table(settings).get("menu")]):
                url, page = entry.get("url"), entry.get("pageref")
                if isinstance(page, Placed) and page and not url:
                    yield page.link(Syntax.DOCUMENT, text=entry.get("name"))
                elif isinstance(url, Placed) and url[:1] not in ("", "#") and not page:
                    yield url.link(text=entry.get("name"))


GENERATOR = Hugo
