"""Sphinx, with pages in reStructuredText or in MyST: which files are its pages, and at which routes they are served."""

import os
import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from linkcheck.configs.python_file import parse_python
from linkcheck.configs.values import SPREAD, Placed, holds_unknown, string, strings, table, tables_within
from linkcheck.documents.document import Document
from linkcheck.generators.generator import Generator
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.generators.sphinx.layout import builds_folders, find_sources, matcher
from linkcheck.generators.sphinx.links import MADE_PAGES, OWN_SCHEME, Follower
from linkcheck.generators.sphinx.plugins import doubts_of, inventories_of
from linkcheck.generators.sphinx.project import Project
from linkcheck.model import urls
from linkcheck.model.destinations import Destination
from linkcheck.model.doubts import INTERSPHINX, Doubt, May
from linkcheck.model.links import Link, Span, Syntax
from linkcheck.model.paths import escape, is_inside, join, path_in, unescape
from linkcheck.model.redirects import Redirect, quoted, route_from

# A conf.py without any of these belongs to another tool.
_TELLTALE = re.compile(
    r"^[ \t]*(?:extensions|master_doc|root_doc|html_theme|source_suffix|exclude_patterns|project)\b[^\n=]*=", re.M
)
_ENDINGS_BY_EXTENSION = {"myst_nb": ".md .ipynb", "nbsphinx": ".ipynb"}
_ENDINGS_BY_EXTENSION |= dict.fromkeys(("myst_parser", "recommonmark", "m2r", "m2r2", "sphinx_mdinclude"), ".md")
_MENTION = re.compile(r"(?:^[ \t]*|[<`(/])((?i:readme))(?:\.\w+)?(?:\s*$|[>`)#])|(:glob:)", re.MULTILINE)
_BUILT_ROUTES = {
    r"/_static/(?:.*\.(?:css|js|woff2?|ttf)|(?:file|plus|minus)\.png)$": "the theme",
    r"/_(?:images|downloads|sources|modules)/": "Sphinx, which copies files there,",
    r"/(?:[a-z]{2}(?:[-_]\w+)?/(?:latest|stable|dev|main|master|v?\d[\w.]*)|latest|stable|projects|_)(?:/|$)": (
        "a host that publishes each version"
    ),
}


class Sphinx(Generator):
    name = "Sphinx"

    def configure(self) -> bool:
        sources, text = self.sources, self.sources.text(self.sources.config)
        if sources.config and not (_TELLTALE.search(text) or "index.rst" in sources.names_in(sources.home)):
            return False
        self._settings: dict[str, Any] = {SPREAD: True}
        if sources.config:
            with sources.reading(sources.config):
                self._settings = parse_python(
                    text, sources.config, must_be_sure=("exclude_patterns", "include_patterns")
                )
            sources.content = find_sources(sources, self._settings)
        is_apart = os.path.basename(self.sources.content) == "source"
        self.sources.built = self.sources.path("../build/html" if is_apart else "_build/html")
        self.model.publish_at(self._settings.get("html_baseurl"))
        keys = ("templates_path", "html_static_path", "html_theme_path")
        sources.other_folders += [sources.path(each) for key in keys for each in strings(self._settings.get(key))]
        return True

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        written, extensions = self._settings.get("source_suffix"), self._settings.get("extensions")
        endings = (list(written) if isinstance(written, dict) else strings(written)) or [".rst"]
        endings += [ending for each in strings(extensions) for ending in _ENDINGS_BY_EXTENSION.get(each, "").split()]
        if SPREAD in self._settings or holds_unknown([written, extensions]):
            endings += [".rst", ".md"]
        return tuple(filter(None, dict.fromkeys(endings)))

    @property
    def _reads_notebooks(self) -> bool:
        """With MyST-NB their cells are MyST. Those that nbsphinx reads are checked as GitHub shows them."""
        return "myst_nb" in strings(self._settings.get("extensions"))

    @property
    def _table_of_contents(self) -> str:
        return path_in(self.sources.content, string(self._settings.get("external_toc_path"), "_toc.yml"))

    def build(self) -> None:
        self._builds_folders = builds_folders(self.sources)
        self._project = Project(self.sources, self.model, self._settings, self._endings)
        self._add_pages()
        self._leave_to_github()
        for setting, top in (("html_static_path", "/_static/"), ("html_extra_path", "/")):
            for path in map(self.sources.path, strings(self._settings.get(setting))):
                if self.sources.has_file(path):
                    self.model.add_file(top + os.path.basename(path), path)
                else:
                    self.model.add_folder(top, path)
            if holds_unknown(self._settings.get(setting)):
                self.model.may_make(top, f"{setting}, which is not a literal,")
        for path in (self.sources.path(self._settings.get(each), "") for each in ("html_logo", "html_favicon")):
            if self.sources.has_file(path):
                self.model.add_file(f"/_static/{os.path.basename(path)}", path)
        made = map(self._route, (*MADE_PAGES, *table(self._settings, "html_additional_pages")))
        self.model.add_made(self.name, *made, "/objects.inv", "/searchindex.js")
        for pattern, what in _BUILT_ROUTES.items():
            self.model.may_make(pattern, what)
        self._add_redirects()
        if "sphinx_external_toc" in strings(self._settings.get("extensions")):
            self.model.add_menu(_entries(self.sources.value(self._table_of_contents, reach=None)))
        self.model.doubts += doubts_of(self.sources, self._settings)
        if self._project.looks_elsewhere_for("std:label"):
            self.model.doubts.append(Doubt(INTERSPHINX, May.LABELS))
        self.model.inventories += inventories_of(self._settings)

    def _add_pages(self) -> None:
        templates = strings(self._settings.get("templates_path"))
        copied = [*strings(self._settings.get("html_static_path")), *strings(self._settings.get("html_extra_path"))]
        is_excluded = matcher([*strings(self._settings.get("exclude_patterns")), *templates, *copied, "**/_sources"])
        included = self._settings.get("include_patterns")
        is_included = matcher((not holds_unknown(included) and strings(included)) or ["**"])
        unbuilt = ("_build", "site-packages")
        for path in self.sources.files_in(self.sources.content, lambda folder: os.path.basename(folder) in unbuilt):
            name = path[len(self.sources.content) + 1 :]
            if ending := next((each for each in self._endings if name.endswith(each)), None):
                if is_included(name) and not is_excluded(name):
                    self.model.add_page(self._route(name.removesuffix(ending)), path)
                elif not any(is_inside(path, self.sources.path(each)) for each in copied):
                    self.model.left_out[path] = "conf.py excludes it"

    def _leave_to_github(self) -> None:
        """Sphinx builds a README too, but if no page leads to it, its readers are on GitHub."""
        model = self.model
        model.unbuilt = rf"(?:html?|{'|'.join(map(re.escape, self._endings))})$"
        notebooks = model.left_out if self._reads_notebooks else (*model.pages, *model.left_out)
        model.read_elsewhere |= {each for each in notebooks if each.endswith(".ipynb")}
        readmes = list(filter(is_a_readme, model.pages))
        mentions = defaultdict(set)
        for page, text in self._project.texts.items() if readmes else ():
            for name, glob in _MENTION.findall(text):
                mentions[name or glob].add(page)
        for path in readmes:
            names = (os.path.splitext(os.path.basename(path))[0], ":glob:")
            model.read_elsewhere |= {path} if all(mentions[each] <= {path} for each in names) else set()

    def _add_redirects(self) -> None:
        for setting in ("redirects", "rediraffe_redirects"):
            redirects = self._settings.get(setting)
            if isinstance(redirects, str) and (listed := self.sources.text(self.sources.path(redirects))):
                redirects = dict(_pairs_in(listed, self.sources.path(redirects)))
            if isinstance(redirects, str) or holds_unknown(redirects):
                self.model.may_make("", f"{setting} in conf.py")
            for old, new in table(redirects).items():
                if "*" in old or not isinstance(new, str):
                    self.model.may_make(re.escape("/" + old.partition("*")[0]), f"{setting} in conf.py")
                elif setting == "rediraffe_redirects":
                    self.model.add_redirect(*(self._route(os.path.splitext(each)[0]) for each in (old, new)))
                    if isinstance(new, Placed):
                        self.model.add_menu([new.link(Syntax.CONTENTS)])
                else:
                    self.model.check_redirect(new, self._route(old))
                    there = urls.resolve(new, "https://site" + escape(self._route(old))) or new
                    self.model.add_redirect(self._route(old), unescape(there.removeprefix("https://site")))

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        config, names = (
            self.sources.config or "",
            [os.path.relpath(each.path, self.sources.content) for each in (old, new)],
        )
        if isinstance(listed := self._settings.get("rediraffe_redirects"), str):
            return Redirect(self.sources.path(listed), " ".join(map(quoted, names)))
        if listed is not None:
            return Redirect(config, f"    {': '.join(map(quoted, names))},", "rediraffe_redirects = {\n{}\n}")
        line = f"    {quoted(os.path.splitext(names[0])[0])}: {quoted(route_from(old.route, new.route))},"
        return Redirect(config, line, 'extensions += ["sphinx_reredirects"]\nredirects = {\n{}\n}')

    def exports(self, path: str, text: str) -> object:
        return super().exports(path, text), set(_MENTION.findall(text)), self._project.exports(path, text)

    def read_page(self, source: PageSource) -> Document:
        if source.path.endswith(".ipynb") and not self._reads_notebooks:
            return Document(doubts=(Doubt("the notebook", May.ANCHORS),))
        contents, source = self._project.read(source)
        document = Document(headings=list(contents.headings), title=next(iter(contents.headings), None))
        return source.document(document.with_links(contents.links), contents.anchors)

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        return Follower(self._project, page, preview).follow(link)

    def target_span(self, href: str) -> Span:
        return scheme.end() if (scheme := OWN_SCHEME.match(href)) else 0, super().target_span(href)[1]

    def _route(self, name: str) -> str:
        if not self._builds_folders:
            return f"/{name}{string(self._settings.get('html_file_suffix'), '.html')}"
        return join("/" + (posixpath.dirname(name) if posixpath.basename(name) == "index" else name), "")


GENERATOR = Sphinx


def _entries(table_of_contents: object) -> Iterator[Link]:
    for entry in tables_within(table_of_contents):
        for key, syntax in (("root", Syntax.CONTENTS), ("file", Syntax.CONTENTS), ("url", Syntax.PLAIN)):
            if isinstance(named := entry.get(key), Placed):
                yield named.link(syntax, text=string(entry.get("title")) or None)


def _pairs_in(text: str, path: str) -> Iterator[tuple[str, str]]:
    """Read rediraffe's file, in which each line has an old path and a new one."""
    for line in re.finditer(".+", text):
        with suppress(ValueError):
            old, new = shlex.split(line[0], comments=True)
            start = line.start() + line[0].rfind(new)
            yield old, Placed.at(new, path, (start, start + len(new))) if new in line[0] else new
