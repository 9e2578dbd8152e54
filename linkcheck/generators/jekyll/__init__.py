"""Jekyll, by itself or as GitHub Pages runs it."""

import os
import re
from functools import cached_property

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.configs.values import Placed, table, tables_within
from linkcheck.documents import markdown
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.generators.generator import Generator
from linkcheck.generators.jekyll.config import Config
from linkcheck.generators.jekyll.liquid import FILE_TAG, STRING, UnknownValueError, evaluate
from linkcheck.generators.jekyll.page import PageReader
from linkcheck.generators.jekyll.routes import OPENS_FRONT_MATTER, Routes
from linkcheck.generators.kit.templates import TAG
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview, first_that_works, works
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Miss
from linkcheck.model.doubts import May
from linkcheck.model.links import Link, Span, Syntax
from linkcheck.model.paths import escape, is_inside, join
from linkcheck.model.redirects import Redirect, quoted

# Jupyter Book, Hexo and Hexo's themes have a _config.yml too.
_BESIDE_A_NAMESAKE = {"_toc.yml", "scaffolds", "layout"}
_KEYS_OF_A_NAMESAKE = {"source_dir", "public_dir", "execute", "sphinx"}
_USES_LIQUID = re.compile(r"\{\{-?\s*(?:site|page)\.|relative_url|\{%-?\s*(?:include|link|post_url)")
_WRITTEN_FOR_THE_SITE = re.compile(
    rf"^(?:layout|permalink):|\]\([^:()]*\.html[#)]|{_USES_LIQUID.pattern}", re.MULTILINE
)
_MENU_FILE = re.compile(r"(?:nav|menu|sidebar|toc).*\.ya?ml$")
_ID = re.compile(r"""(?<![\w-])id=["']([^"']+)["']""")


class Jekyll(Generator):
    name = "Jekyll"

    def configure(self) -> bool:
        if self.sources.config and not _BESIDE_A_NAMESAKE.isdisjoint(self.sources.names_in(self.sources.home)):
            return False
        self._config = config = Config(self.sources)
        self._doubtful_menus: set[str] = set()
        self._read_on_github: dict[str, bool] = {}
        self.sources.content = self.sources.path(config.settings.get("source"))
        self.sources.built = self.sources.path(config.settings.get("destination"), "_site")
        self.model.publish_at(config.text("url") if urls.is_web(config.text("url")) else None)
        self._url_has_a_path = self.model.base != "/"
        self.model.publish_at(config.text("baseurl") or None)
        # GitHub Pages puts a project's site under the repository's name, which no file has to tell.
        has_domain = self.sources.has_file(join(self.sources.content, "CNAME"))
        self._may_have_a_base = config.is_on_github_pages and "baseurl" not in config.settings and not has_domain
        return _KEYS_OF_A_NAMESAKE.isdisjoint(config.settings)

    def build(self) -> None:
        self._routes = Routes(self.sources, self._config, self.model)
        self._routes.add_all()
        for path in self.sources.files_in(join(self.sources.content, self._config.text("data_dir", "_data"))):
            if _MENU_FILE.search(os.path.relpath(path, self.sources.content)):
                self._add_menu(path)
        built = re.escape(os.path.relpath(self.sources.built or "", self.sources.home))
        self.model.unbuilt = rf"^(?!{built}/)(?:(?:.*/)?_{'' if self._config.has_only_a_theme else '|.*html?$'})"
        for path in (*self._routes.rendered, *self.model.pages, *self.model.left_out):
            name = path[len(self.sources.content) :]
            if "/_" not in name and self._is_for_the_repository(path, name):
                self.model.read_elsewhere.add(path)
            elif path not in self.model.pages and is_prose(path):
                self.model.left_out.setdefault(path, "it only redirects")

    def _is_for_the_repository(self, path: str, name: str) -> bool:
        if not self._config.has_only_a_theme:
            return is_prose(path) and self._config.is_excluded(name[1:])
        # Somebody once chose a theme. The repository's files are still written for GitHub.
        is_for_the_site = self.sources.content != self.sources.root or name.endswith("/index.md")
        return path not in self.model.pages or not (
            is_for_the_site or _WRITTEN_FOR_THE_SITE.search(self.sources.text(path))
        )

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        frame = "---\n# The plugin jekyll-redirect-from reads this.\nredirect_from:\n{}\n---"
        return Redirect(new.path, f"  - {quoted(old.route)}", frame)

    def exports(self, path: str, text: str) -> object:
        """How a page is written tells whether it is for the site or for GitHub. A template's ids are on every page."""
        signs = (OPENS_FRONT_MATTER.match(text), _USES_LIQUID.search(text), _WRITTEN_FOR_THE_SITE.search(text))
        ids = _ID.findall(text) if any(is_inside(path, each) for each in self._template_folders()) else None
        return super().exports(path, text), [each is not None for each in signs], ids

    def read_page(self, source: PageSource) -> Document:
        document = PageReader(source, self._config).read(self._layout_ids(source))
        if source.path in self.model.pages and not self._is_read_on_github(source.path):
            return document
        on_github = markdown.FORMAT.parse(source.text)
        on_github.anchors += document.anchors
        return on_github

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        href = link.href.strip()
        if link.syntax is Syntax.MENU:
            found = first_that_works(preview.visit_with_base(href, page), preview.visit(href, page))
            layout = "the layout that reads this file" if page.path in self._doubtful_menus else None
            return found.doubted(layout, May.LINKS) if isinstance(found, Miss) else found
        if "{{" in href or "{%" in href:
            return self._through_liquid(link, page, preview)
        path, fragment, _ = self.sources.beside(href, page.path)
        if rewritten := self._rewritten(link, page):
            return Found(rewritten, fragment)
        if works(visited := preview.visit(href, page)):
            return visited
        if self._is_read_on_github(page.path):
            on_github = self.sources.beside(href, page.path, self.sources.root)[0]
            if self.sources.has_file(on_github) or self.sources.has_folder(on_github):
                return Found(on_github, fragment)
        under = self._may_have_a_base and re.match(r"/[^/.#][^/#]*(/.*)", href)
        if isinstance(visited, Miss) and under and works(preview.visit(under[1], page)):
            return visited.doubted("GitHub Pages, which publishes a project under its name,")
        if not (isinstance(visited, Miss) and visited.is_certain and is_prose(path)):
            return visited
        if path not in self.model.pages:
            return preview.missing_file(path)
        if link.syntax is Syntax.VERBATIM and self._config.runs("relative-links"):
            odd = "wraps, has a title or an escape, or begins with a slash"
            return preview.miss(path, f"jekyll-relative-links misses a link that {odd}.")
        message = "Jekyll leaves this link to a Markdown file as it is written. Use the page's URL, or a link tag."
        return preview.miss(path, message)

    def target_span(self, href: str) -> Span:
        if tag := FILE_TAG.search(href):
            return tag.span("name")
        if not (tags := list(TAG.finditer(href))):
            return super().target_span(href)
        literal = STRING.search(href, *tags[0].span())
        start, end = literal.span(literal.lastindex or 0) if literal else (tags[-1].end(), len(href))
        return start, start + len(urls.without_query(href[start:end]))

    def _rewritten(self, link: Link, page: SourcePage) -> str | None:
        """Return the file that jekyll-relative-links finds. It runs before Liquid, so it does not see includes."""
        in_collections = table(self._config.settings, "relative_links").get("collections") is True
        is_seen = not link.syntax and not link.path and (in_collections or page.path not in self._routes.documents)
        if not (is_seen and self._config.runs("relative-links")):
            return None
        here = join(self.sources.content, self._routes.name_of(page.path))
        name = os.path.relpath(self.sources.beside(link.href, here)[0], self.sources.content)
        path = self._file_at(name)
        is_published = self.sources.has_file(path) and self._routes.route_of(path)
        return path if is_published and self._routes.name_of(path) == name else None

    def _is_read_on_github(self, path: str) -> bool:
        """A link in such a page may be meant for either place."""
        if path not in self._read_on_github:
            config, text = self._config, self.sources.text(path)
            is_in_view = self.sources.content == self.sources.root or os.path.basename(path).lower().startswith(
                "readme."
            )
            is_plain = config.has_only_a_theme or (is_in_view and not front_matter_end(text))
            self._read_on_github[path] = is_prose(path) and is_plain and not _USES_LIQUID.search(text)
        return self._read_on_github[path]

    def _through_liquid(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        for tag in FILE_TAG.finditer(link.href):
            if not self._routes.route_of(path := self._file_named(tag)) or not self.sources.has_file(path):
                return preview.missing_file(path)
        try:
            href = TAG.sub(self._printed, link.href.strip())
        except UnknownValueError:
            return AsWritten(link.href)
        if re.match(r"https?://", href):
            return AsWritten(href)
        href = re.sub("^/+", "/", href)
        # In Jekyll 3, a link tag lacks the base path. And a config may have that in its url.
        is_loose = (self._config.may_be_version_3 and FILE_TAG.search(link.href)) or self._url_has_a_path
        base = self.model.base[:-1]
        once = self.model.with_base("/" + href.removeprefix(base).removeprefix(base).lstrip("/"))
        hrefs = [href, once] if is_loose and href.startswith("/") else [href]
        return first_that_works(*(preview.visit(each, page) for each in hrefs))

    def _printed(self, tag: re.Match[str]) -> str:
        if names_a_file := FILE_TAG.fullmatch(tag[0]):
            return self.model.with_base(escape(self._routes.route_of(self._file_named(names_a_file)) or ""))
        base = escape(self.model.base[:-1])
        addresses = {"url": "", "baseurl": base, "github": {"url": base, "baseurl": base}}
        return evaluate(tag[0], self._config.settings | addresses)

    def _file_named(self, tag: re.Match[str]) -> str:
        name = tag["name"].lstrip("/")
        if tag["tag"] == "post_url":
            return self._routes.posts.get(name) or self._file_at(f"_posts/{name}.md")
        return self._file_at(name)

    def _file_at(self, name: str) -> str:
        """A document is named without collections_dir."""
        in_collections = os.path.normpath(join(self.sources.content, f"{self._config.text('collections_dir')}/{name}"))
        is_a_document = name.startswith("_") and self.sources.has_file(in_collections)
        return in_collections if is_a_document else os.path.normpath(join(self.sources.content, name))

    def _layout_ids(self, source: PageSource) -> list[str]:
        layout = rendered.layout if (rendered := self._routes.rendered.get(source.path)) else ""
        if any("{" in each for each in self._ids_in_templates.get(layout, ())):
            source.doubt(f"the layout {layout}")
        elif layout not in (*self._ids_in_templates, "") and not source.pieces[0].text.strip():
            source.doubt(f"the theme's layout {layout}")
        if not (layout or self._config.is_on_github_pages or "default-layout" in self._config.plugins):
            return []
        return [each for ids in self._ids_in_templates.values() for each in ids if "{" not in each]

    def _template_folders(self) -> list[str]:
        names = (self._config.text(f"{each}_dir", f"_{each}") for each in ("layouts", "includes"))
        return [join(self.sources.content, name) for name in names]

    @cached_property
    def _ids_in_templates(self) -> dict[str, list[str]]:
        """A layout is named as front matter names it."""
        layouts, includes = self._template_folders()
        names = {path: os.path.splitext(os.path.relpath(path, layouts))[0] for path in self.sources.files_in(layouts)}
        names |= {path: path for path in self.sources.files_in(includes) if path.endswith(".html")}
        return {name: _ID.findall(self.sources.text(path)) for path, name in names.items()}

    def _add_menu(self, path: str) -> None:
        """What a layout does with a data file is not known, so it is surely a menu only if half of it works."""
        entries = tables_within(self.sources.value(path, reach=None))
        values = (each.get(key) for each in entries for key in ("url", "link", "href", "path"))
        links = [each.link() for each in values if isinstance(each, Placed) and re.match("/(?!/)", each)]
        wanted = (urls.without_query(each.href) for each in links)
        found = [self.model.find(self.model.below_the_base(each) or each, self.sources.has_file) for each in wanted]
        self._doubtful_menus |= {path} if 2 * found.count(None) > len(links) else set()
        self.model.add_menu(links)


GENERATOR = Jekyll
