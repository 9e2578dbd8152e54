"""Jekyll, by itself or as GitHub Pages runs it."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from linkcheck.documents import markdown
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Tree, listing
from linkcheck.hosts.building.front_matter import front_matter_end
from linkcheck.hosts.building.generator import Claim
from linkcheck.hosts.building.page_source import PageSource
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Page, Routes
from linkcheck.hosts.building.yaml_file import parse_yaml
from linkcheck.hosts.generators.jekyll_config import Config
from linkcheck.hosts.generators.jekyll_files import Files
from linkcheck.hosts.generators.jekyll_liquid import FILE_TAG, STRING, TAG, UnknownValueError, evaluate
from linkcheck.hosts.generators.jekyll_page import PageReader
from linkcheck.hosts.values import Placed, table, tables_within
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address, Link, Span, Unfollowed
from linkcheck.model.paths import escape, is_inside, join, unescape
from linkcheck.model.reasons import Reason

# Jupyter Book, Hexo and Hexo's themes have a _config.yml too.
_BESIDE_A_NAMESAKE = {"_toc.yml", "scaffolds", "layout"}
_KEYS_OF_A_NAMESAKE = {"source_dir", "public_dir", "execute", "sphinx"}
_USES_LIQUID = re.compile(r"\{\{-?\s*(?:site|page)\.|relative_url|\{%-?\s*(?:include|link|post_url)")
_WRITTEN_FOR_THE_SITE = re.compile(rf"^(?:layout|permalink):|\]\([^:)]*\.html[#)]|{_USES_LIQUID.pattern}", re.MULTILINE)
_MENU_FILE = re.compile(r"(?:nav|menu|sidebar|toc).*\.ya?ml$")
_ID = re.compile(r"""(?<![\w-])id=["']([^"']+)["']""")


class Jekyll(Routed):
    name = "Jekyll"

    @classmethod
    def found_by(cls, tree: Tree, root: str, config: str) -> list[Self]:
        if not _BESIDE_A_NAMESAKE.isdisjoint(listing(tree, os.path.dirname(config))):
            return []
        sites = super().found_by(tree, root, config)
        return [each for each in sites if _KEYS_OF_A_NAMESAKE.isdisjoint(each._config.settings)]

    def configure(self) -> None:
        self._config = config = Config(self)
        self._read_on_github: dict[str, bool] = {}
        self.content = self.path_from_home(config.settings.get("source"))
        self.built = self.path_from_home(config.settings.get("destination"), "_site")
        self.publish_at(config.text("url") if urls.is_web(config.text("url")) else None)
        self._url_has_a_path = self.base != "/"
        self.publish_at(config.text("baseurl") or None)
        # GitHub Pages puts a project's site under the repository's name, which no file has to tell.
        has_domain = self.has_file(join(self.content, "CNAME"))
        self._may_have_a_base = config.is_on_github_pages and "baseurl" not in config.settings and not has_domain

    def build(self, routes: Routes) -> None:
        if self._config.problem and self.config:
            self.doubt_everything(routes, self.config, self._config.problem)
        self._files = Files(self, self._config, routes)
        self._files.add_all()
        for path in self.files_in(join(self.content, self._config.text("data_dir", "_data"))):
            if _MENU_FILE.search(os.path.relpath(path, self.content)):
                routes.add_menu(self._menu_in(path, routes))

    def claim(self, path: str) -> Claim | None:
        name = path[len(self.content) :]
        if not is_inside(path, self.content) or "/." in name or (self.built and is_inside(path, self.built)):
            return None
        if self._config.has_only_a_theme and "/_" not in name:
            # Somebody once chose a theme. The repository's files are still written for GitHub.
            is_for_the_site = self.content != self.folder or name.endswith("/index.md")
            is_for_the_site = is_for_the_site or bool(_WRITTEN_FOR_THE_SITE.search(self.text_of(path) or ""))
            return Claim.PAGE if is_for_the_site and path in self.routes.pages else None
        if path in self.routes.pages:
            return Claim.PAGE
        is_unpublished = path in self.routes.left_out and not self._config.is_excluded(name[1:])
        is_a_template = "/_" in name or is_unpublished or path in self._files.rendered
        return Claim.NOT_BUILT if is_a_template or not is_prose(path) else None

    def read_page(self, source: PageSource) -> Document:
        is_a_page = source.path in self.routes.pages
        source.more_anchors_from = self._files.anchor_maker
        reader = PageReader(source, self._config, self.content)
        document = reader.read(self._layout_ids(source))
        if is_a_page and not self._is_read_on_github(source.path):
            return document
        on_github = markdown.FORMAT.parse(source.text)
        on_github.anchors += document.anchors
        return on_github

    def address(self, link: Link, page: Page) -> Address:
        href = link.href.strip()
        if link.syntax == "menu":
            return self._first_that_works([self.with_base(href), href], page)
        if "{{" in href or "{%" in href:
            return self._through_liquid(link, page)
        path, fragment = self.beside(href, page.path)
        if rewritten := self._rewritten(link, page):
            return self.to_file(rewritten, fragment)
        visited = self.visit(href, page)
        if isinstance(visited, str) or visited.reason is None:
            return visited
        if self._is_read_on_github(page.path):
            on_github = self.beside(href, page.path, self.folder)[0]
            if self.has_file(on_github) or self.has_folder(on_github):
                return self.to_file(on_github, fragment)
        if (
            self._may_have_a_base
            and (under := re.match(r"/[^/.#][^/#]*(/.*)", href))
            and _works(self.visit(under[1], page))
        ):
            return self.in_doubt(visited.url, "GitHub Pages, which publishes a project under its name,")
        if visited.reason is not Reason.NOT_FOUND or not is_prose(path):
            return visited
        if path not in self.routes.pages:
            return self.missing_file(path)
        message = "Jekyll leaves this link to a Markdown file as it is written. Use the page's route, or a link tag."
        return Unfollowed(self.url_of(path), Reason.NOT_FOUND, message)

    def path_within(self, href: str) -> Span:
        if tag := FILE_TAG.search(href):
            return tag.span("name")
        if not (tags := list(TAG.finditer(href))):
            return super().path_within(href)
        literal = STRING.search(href, *tags[0].span())
        start, end = literal.span(literal.lastindex or 0) if literal else (tags[-1].end(), len(href))
        return start, start + len(urls.without_query(href[start:end]))

    def spellings(self, target: str, written_in: str, page: Page) -> Iterator[str]:
        yield from super().spellings(target, written_in, page)
        yield os.path.splitext(os.path.basename(target))[0]  # For post_url.

    def _rewritten(self, link: Link, page: Page) -> str | None:
        """Return the file that jekyll-relative-links finds. It runs before Liquid, so it does not see includes."""
        in_collections = table(self._config.settings, "relative_links").get("collections") is True
        is_seen = not link.syntax and not link.path and (in_collections or page.path not in self._files.documents)
        if not (is_seen and self._config.runs("relative-links")):
            return None
        here = join(self.content, self._files.name_of(page.path))
        name = os.path.relpath(self.beside(link.href, here)[0], self.content)
        path = self._file_at(name)
        return (
            path if self.has_file(path) and self._files.route_of(path) and self._files.name_of(path) == name else None
        )

    def _is_read_on_github(self, path: str) -> bool:
        """A link in such a page may be meant for either place."""
        if path not in self._read_on_github:
            config, text = self._config, self.text_of(path) or ""
            is_in_view = self.content == self.folder or os.path.basename(path).lower().startswith("readme.")
            is_plain = config.has_only_a_theme or (is_in_view and not front_matter_end(text))
            self._read_on_github[path] = is_prose(path) and is_plain and not _USES_LIQUID.search(text)
        return self._read_on_github[path]

    def _through_liquid(self, link: Link, page: Page) -> Address:
        for tag in FILE_TAG.finditer(link.href):
            if not self._files.route_of(path := self._file_named(tag)) or not self.has_file(path):
                return self.missing_file(path)
        try:
            href = TAG.sub(self._printed, link.href.strip())
        except UnknownValueError:
            return link.href
        if re.match(r"https?://", href):
            return href
        href = re.sub("^/+", "/", href)
        # In Jekyll 3, a link tag lacks the base path. And a config may have that in its url.
        is_loose = (self._config.may_be_version_3 and FILE_TAG.search(link.href)) or self._url_has_a_path
        once = self.with_base("/" + href.removeprefix(self.base[:-1]).removeprefix(self.base[:-1]).lstrip("/"))
        return self._first_that_works([href, once] if is_loose and href.startswith("/") else [href], page)

    def _printed(self, tag: re.Match[str]) -> str:
        if names_a_file := FILE_TAG.fullmatch(tag[0]):
            return self.with_base(escape(self._files.route_of(self._file_named(names_a_file)) or ""))
        return evaluate(tag[0], self._site_variable)

    @cached_property
    def _site_variable(self) -> dict[str, Any]:
        base = escape(self.base[:-1])
        return self._config.settings | {"url": "", "baseurl": base, "github": {"url": base, "baseurl": base}}

    def _file_named(self, tag: re.Match[str]) -> str:
        name = unescape(tag["name"]).lstrip("/")
        if tag["tag"] == "post_url":
            return self._files.posts.get(name) or self._file_at(f"_posts/{name}.md")
        return self._file_at(name)

    def _file_at(self, name: str) -> str:
        """A document is named without collections_dir."""
        in_collections = os.path.normpath(join(self.content, f"{self._config.text('collections_dir')}/{name}"))
        is_a_document = name.startswith("_") and self.has_file(in_collections)
        return in_collections if is_a_document else os.path.normpath(join(self.content, name))

    def _first_that_works(self, hrefs: list[str], page: Page) -> Address:
        addresses = [self.visit(each, page) for each in hrefs]
        return next(filter(_works, addresses), addresses[0])

    def _layout_ids(self, source: PageSource) -> list[str]:
        layout = rendered.layout if (rendered := self._files.rendered.get(source.path)) else ""
        if any("{" in each for each in self._ids_in_templates.get(layout, ())):
            source.more_anchors_from = f"the layout {layout}"
        elif layout not in (*self._ids_in_templates, "") and not source.pieces[0].text.strip():
            source.more_anchors_from = f"the theme's layout {layout}"
        return [each for ids in self._ids_in_templates.values() for each in ids]

    @cached_property
    def _ids_in_templates(self) -> dict[str, list[str]]:
        """A layout is named as front matter names it."""
        layouts, includes = (
            join(self.content, self._config.text(f"{each}_dir", f"_{each}")) for each in ("layouts", "includes")
        )
        names = {path: os.path.splitext(os.path.relpath(path, layouts))[0] for path in self.files_in(layouts)}
        names |= {path: path for path in self.files_in(includes) if path.endswith(".html")}
        return {name: _ID.findall(self.text_of(path) or "") for path, name in names.items()}

    def _menu_in(self, path: str, routes: Routes) -> list[Link]:
        """What a layout does with a data file is not known, so it is a menu only if half of it leads to pages."""
        try:
            entries = list(tables_within(parse_yaml(self.text_of(path) or "", path)))
        except UnreadableError:
            return []
        values = (each.get(key) for each in entries for key in ("url", "link", "href", "path"))
        links = [each.link() for each in values if isinstance(each, Placed) and re.match("/(?!/)", each)]
        wanted = (urls.without_query(each.href) for each in links)
        found = [each for each in wanted if routes.find(self.below_the_base(each) or each, self.has_file)]
        return links if 2 * len(found) >= len(links) else []


GENERATOR = Jekyll


def _works(address: Address) -> bool:
    return isinstance(address, str) or address.reason is None
