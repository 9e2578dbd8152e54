"""A site whose routes are learned from its links. A link that misses under that reading may still work once built."""

import os
import re

from linkcheck.documents import slugs
from linkcheck.documents.document import Document
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.templates import captured, without_blocks
from linkcheck.generators.learning.reading import ANCHOR_RULES, own_ids, titles
from linkcheck.generators.learning.study import Study
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.model import urls
from linkcheck.model.destinations import AsWritten, Destination, Found, Miss
from linkcheck.model.doubts import Doubt, May
from linkcheck.model.links import Link, Role
from linkcheck.model.paths import is_inside, path_in, unescape

_HEADING = re.compile(r"^ *#{1,6} +(.+)", re.MULTILINE)


class Learned(Generator):
    study: Study | None = None  # The one that showed the site, if no config and no flag did.

    def build(self) -> None:
        sources, model = self.sources, self.model
        model.has_routes, model.unbuilt = False, None if self.study else r"html?$"
        study = self.study or Study(sources, list(filter(is_prose, sources.files_in(sources.content))))
        self._skim, self._pages, self._reading = study.skim, study.pages, study.reading(sources.content)
        if not self._reading.mounts and sources.config:
            self._reading.mounts.append((model.base.rstrip("/"), sources.content))
        for path in (each for each in study.paths if is_inside(each, sources.content)):
            route = self._reading.route_of(path)
            if path in self._pages.permalinks:
                route = model.base + self._pages.permalinks[path][1:]
            model.add_page((route and model.below_the_base(route)) or path[len(sources.content) :], path)
        model.doubts += [Doubt(self.name, May.ROUTES), Doubt(self.name, May.ANCHORS)]
        model.reading = f"Its links suggest that {self._reading}."
        if self.study:
            model.reading += f" If it is not a website, use --generator {os.path.relpath(sources.content)}=github."

    def exports(self, path: str, text: str) -> object:
        seen = self._skim(path, text)
        # The links that work on GitHub count only towards whether a folder with no config is a site.
        return super().exports(path, text), seen if self.study else seen.misses

    def read_page(self, source: PageSource) -> Document:
        document = (format_of_file(source.path) or Format()).parse(without_blocks(source.text))
        written = _HEADING.findall(source.text)
        words = titles(document.headings)
        for title in titles(each for each in written if own_ids([each])):  # Such a heading has no other id.
            if title in words:
                words.remove(title)
        document.anchors += own_ids(written) + slugs.github(words)
        for name in ANCHOR_RULES if self.sources.config else self._reading.anchor_rules:
            document.anchors += ANCHOR_RULES[name](words)
        if any("{{" in each for each in document.headings):
            document.doubts += (Doubt("a variable in a heading", May.ANCHORS),)
        is_captured = captured(source.text)
        return document.with_links(
            each._replace(role=Role.TEMPLATE) if each.span and is_captured(each.span[0]) else each
            for each in document.links
        )

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        if "{" in link.href:
            return AsWritten(link.href)
        sources, written = self.sources, unescape(urls.without_query(link.href.strip()))
        path, fragment, _ = sources.beside(link.href, page.path, sources.root)
        if sources.has_file(path):
            return Found(path, fragment)
        if found := self._at_permalink(written, page):
            return Found(found, fragment)
        stems = []
        for stem in self._reading.stems_for(written, page.path):
            if found := self._pages.at(stem):
                return Found(found, fragment)
            stems.append(stem)
        served = [*stems, *self._reading.files_for(written, page.path), sources.beside(link.href, page.path).path]
        if found := sources.first_file(served):
            return Found(found, fragment)
        if self._reading.is_flat and (found := self._pages.by_name.get(written.removeprefix("./"))):
            return Found(found, fragment)
        if sources.has_folder(path) and (path != sources.root or not written.startswith("/")):
            return Found(self._pages.at(path) or path, fragment)
        named = next(iter(stems), sources.beside(link.href, page.path).path) if written.startswith("/") else path
        missed = preview.missing_file(named)
        if not isinstance(missed, Miss) or self._is_surely_missing(link, page, [named, *stems]):
            return missed
        return missed.doubted(self.name)

    def _at_permalink(self, written: str, page: SourcePage) -> str | None:
        if not written.startswith("/") and page.path not in self._pages.permalinks:
            return None
        route = path_in(os.path.dirname(page.route), written)
        return self._pages.at_permalink(self.model.below_the_base(route) or route)

    def _is_surely_missing(self, link: Link, page: SourcePage, paths: list[str]) -> bool:
        stems = [os.path.splitext(each)[0] if is_prose(each) else each.removesuffix(".html") for each in paths]
        if is_prose(paths[0]) and not link.href.startswith("@"):
            return not any(map(self._pages.at, stems))  # The same page under another ending may be meant.
        if link.role is Role.ASSET and "." in os.path.basename(paths[0]) and not self.sources.traces.has(paths[0]):
            # A whole folder that is absent may be served from elsewhere.
            places = [*paths, *self._reading.files_for(link.href, page.path)]
            has_a_folder = not link.href.startswith("/") or any(
                map(self.sources.has_folder, map(os.path.dirname, places))
            )
            return has_a_folder and not link.href.startswith(("@", "~"))
        if any(map(self._pages.has_one_like, stems)):
            return False  # It may have been renamed in a way that keeps its route.
        return any(self.sources.is_gone(each + ending) for each in stems for ending in ("", ".md", ".mdx"))
