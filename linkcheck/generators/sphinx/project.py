"""What the pages of a Sphinx project define for each other, and what its extensions may add to that."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from linkcheck.configs.values import SPREAD, Unknown, items, strings, table
from linkcheck.documents.rst.outline import as_name
from linkcheck.generators.kit.python_code import PythonCode
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.generators.sphinx.code import Code, is_python, labels_in_code
from linkcheck.generators.sphinx.labels import plain_labels, possible_headings, possible_labels
from linkcheck.generators.sphinx.page import PageContents, PageReader, path_from
from linkcheck.model.doubts import INTERSPHINX, Doubt, May, weigh
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Syntax
from linkcheck.model.paths import is_inside, join

_READ_DOCSTRINGS = re.compile(r"autodoc|autosummary|autoapi|apidoc|automodapi|numpydoc|gallery|click")
_OBJECT = re.compile(r"~?(?:[\w.]*\.)?(?P<last>\w+)(?:\(\))?")
_SIGNATURE = re.compile(
    r"(?:\.\. |\{)[\w:]*(?:class|function|method|data|attribute|module|exception|var|val|type)(?:::|\})(.*)"
)
# An extension that writes pages, the setting that says where, the key within that, and the default.
_WRITTEN_FOLDERS = (
    ("autoapi.extension", "autoapi_root", None, "autoapi"),
    ("autodoc2", "autodoc2_output_dir", None, "apidocs"),
    ("sphinxcontrib.apidoc", "apidoc_output_dir", None, "api"),
    ("sphinx.ext.apidoc", "apidoc_modules", "destination", "api"),
    ("sphinx_automodapi.automodapi", "automodapi_toctreedirnm", None, "api"),
    ("sphinx_gallery.gen_gallery", "sphinx_gallery_conf", "gallery_dirs", "auto_examples"),
    ("exhale", "exhale_args", "containmentFolder", "api"),
)
_BUILD_SCRIPTS = ("Makefile", "tox.ini", "noxfile.py", ".readthedocs.yaml", ".readthedocs.yml")
_ALIKE = 90  # Of 100.


class Project:
    def __init__(self, sources: Sources, model: SiteModel, settings: dict[str, Any], endings: tuple[str, ...]) -> None:
        self.sources, self.model, self.settings, self.endings = sources, model, settings, endings
        self.extensions = strings(settings.get("extensions"))
        self._python = PythonCode(sources)
        self.contents = cache(self._contents_of)
        self._read: dict[str, tuple[PageContents, PageSource]] = {}

    def read(self, source: PageSource) -> tuple[PageContents, PageSource]:
        """A page is parsed once, whether for its links or for what it defines."""
        known = self._read.get(source.path)
        if known is None or known[1].text != source.text:
            contents = PageReader(source, self.settings, self._is_markdown).read(self._python)
            known = self._read[source.path] = contents, source
        return known

    def _is_markdown(self, path: str) -> bool:
        parser = table(self.settings, "source_suffix").get(os.path.splitext(path)[1])
        return path.endswith((".md", ".markdown", ".ipynb")) or parser in ("markdown", "myst", "myst-nb")

    def _contents_of(self, path: str, text: str | None = None) -> PageContents:
        text = self.sources.text(path, as_a_page=True) if text is None else text
        try:
            return self.read(PageSource(self.sources, path, text.encode()))[0]
        except UnreadableError:
            return PageContents(unread=f"{os.path.relpath(path)}, which could not be read,")

    def exports(self, path: str, text: str) -> object:
        """Return all that the caches here keep of a page."""
        # What an included file defines depends on the page that takes it in, and on which part.
        if path not in self.model.pages or path in self._included:
            return text
        contents = self._contents_of(path, text)
        skimmed = None if self._is_markdown(path) else (plain_labels(text), possible_labels(text))
        sections = [self._section_labels(path, each) for each in (contents.headings, possible_headings(text))]
        defined = contents.labels, contents.terms, _labels_in_a_notebook(path, text), _objects_described_in(text)
        # MyST looks for #name among the page's anchors before it looks anywhere else.
        has_myst_anchors = any(each.syntax is Syntax.TARGET and "#" in each.href for each in contents.links)
        anchors = contents.anchors if has_myst_anchors else None
        includes = contents.included, contents.unread
        return skimmed, sections, defined, anchors, includes, _autosummary_folders(contents), _images_on(contents)

    @cached_property
    def _included(self) -> set[str]:
        including = (path for path, text in self.texts.items() if "include" in text.lower())
        return {each for path in including for each in self.contents(path).included}

    @cached_property
    def texts(self) -> dict[str, str]:
        return {path: self.sources.text(path, as_a_page=True) for path in self.model.pages}

    def page_with_label(self, label: str) -> str | None:
        """Most labels are found without parsing any page, and the rest by parsing the few that may define them."""
        return self._plain_labels.get(label) or self._page_defining(label) or self._file_of_code_with(label)

    def nearest_label(self, label: str) -> str | None:
        names = self._plain_labels.keys() | self._candidates.keys()
        alike = (each for each in alike_names(label, names) if each in self._plain_labels or self._page_defining(each))
        return next(alike, None)

    @cached_property
    def terms(self) -> dict[str, str]:
        return {term: path for path, contents in self._parsed_pages.items() for term in contents.terms}

    def publishes_as_an_image(self, route: str) -> bool:
        """Sphinx copies each image that a page shows into one folder."""
        folder, name = os.path.split(route)
        mentioning = (path for path, text in self.texts.items() if folder == "/_images" and name and name in text)
        return any(name in _images_on(self.contents(path)) for path in mentioning)

    def describes(self, name: str) -> bool:
        """Say whether a name may be that of an object, such as a function."""
        if not (written := _OBJECT.fullmatch(name)):
            return False
        if written["last"] in self._described or (self._code and written["last"] in self._code.objects):
            return True
        return "." in name and self.looks_elsewhere_for("py:obj")

    def looks_elsewhere_for(self, kind: str) -> bool:
        """Say whether intersphinx is asked about a name that has no project's name before it."""
        disabled = strings(self.settings.get("intersphinx_disabled_reftypes", ["std:doc"]))
        is_disabled = not {"*", kind, kind.partition(":")[0] + ":*"}.isdisjoint(disabled)
        return bool(self.settings.get("intersphinx_mapping")) and not is_disabled

    def is_in_another_project(self, name: str) -> bool:
        prefix, colon, _ = name.partition(":")
        projects = self.settings.get("intersphinx_mapping")
        is_known_prefix = prefix.lower() in map(str.lower, table(projects)) or SPREAD in table(projects)
        return bool(colon) and (is_known_prefix or isinstance(projects, Unknown) or SPREAD in self.settings)

    def makers_of_label(self, label: str, *, is_term: bool = False) -> Iterator[Doubt]:
        doubts = weigh(self.model.doubts, May.LABELS, label)
        yield from (each for each in doubts if each.by != INTERSPHINX)
        if "sphinx.ext.autosectionlabel" in self.extensions and ":" in label:
            named = path_from(label.partition(":")[0], join(self.sources.content, ""), self.sources.content)
            yield from weigh(self.model.doubts, May.ROUTES, named.removeprefix(self.sources.content) + ".html")
        if label.startswith("/") and "nbsphinx" in self.extensions:
            yield Doubt("nbsphinx", May.LABELS)
        pages = [*self._parsed_pages.values(), *map(self.contents, () if is_term else self._candidates.get(label, ()))]
        yield from (Doubt(each.unread, May.LABELS) for each in pages if each.unread)
        if self.looks_elsewhere_for("std:term" if is_term else "std:label"):
            yield Doubt(INTERSPHINX, May.LABELS)

    def makers_of_document(self, path: str) -> Iterator[Doubt]:
        """`path` has no ending."""
        name, route = os.path.basename(path), path.removeprefix(self.sources.content)
        for written, maker in self.written_folders:
            if is_inside(path, written) and (written != self.sources.content or "." in name or name == "modules"):
                yield Doubt(maker)
        for script, text in self._scripts.items():
            by_apidoc = "apidoc" in text and self._is_named_as_by_apidoc(name)
            if by_apidoc or re.search(rf"\b{re.escape(name)}\.(?:rst|md)", text):
                yield Doubt(script)
        yield from (each for each in weigh(self.model.doubts, May.ROUTES, f"{route}.rst") if each.plugin)
        if self.looks_elsewhere_for("std:doc"):
            yield Doubt(INTERSPHINX, May.LABELS)

    def _is_named_as_by_apidoc(self, name: str) -> bool:
        return "." in name or name == "modules" or (self._code is not None and name in self._code.packages)

    @cached_property
    def written_folders(self) -> list[tuple[str, str]]:
        """The folders in which the build writes pages, each with what does so."""
        folders = []
        for extension, setting, key, default in _WRITTEN_FOLDERS:
            if extension in self.extensions:
                value = self.settings.get(setting)
                values = [each for part in items(value) for each in items(table(part).get(key) if key else part)]
                for each in values or [default]:
                    name = each if isinstance(each, str) else default
                    folders.append((os.path.normpath(join(self.sources.content, name)), f"the extension {extension}"))
        for path, text in self.texts.items():
            if "autosummary" in text:
                names = _autosummary_folders(self.contents(path))
                folders += [(path_from(name, path, self.sources.content), "autosummary") for name in names]
        return list(dict.fromkeys(folders))

    @cached_property
    def _plain_labels(self) -> dict[str, str]:
        in_rst = ((path, text) for path, text in self.texts.items() if not self._is_markdown(path))
        return {label: path for path, text in in_rst for label in plain_labels(text)}

    @cached_property
    def _possible_labels(self) -> dict[str, set[str] | None]:
        return {path: None if self._is_markdown(path) else possible_labels(text) for path, text in self.texts.items()}

    @cached_property
    def _parsed_pages(self) -> dict[str, PageContents]:
        """Those of which only parsing tells what they define."""
        return {path: self.contents(path) for path, labels in self._possible_labels.items() if labels is None}

    @cached_property
    def _candidates(self) -> dict[str, list[str]]:
        """The pages that may define each label."""
        candidates: dict[str, list[str]] = {}
        for path, labels in self._possible_labels.items():
            headings = possible_headings(self.texts[path])
            for label in self._labels_on(path) if labels is None else labels | self._section_labels(path, headings):
                candidates.setdefault(label, []).append(path)
        return candidates

    def _page_defining(self, label: str) -> str | None:
        return next(
            (path for path in reversed(self._candidates.get(label, [])) if label in self._labels_on(path)), None
        )

    def _labels_on(self, path: str) -> set[str]:
        contents = self.contents(path)
        return contents.labels | self._section_labels(path, contents.headings)

    def _section_labels(self, path: str, headings: Iterable[str]) -> set[str]:
        if "sphinx.ext.autosectionlabel" not in self.extensions:
            return set()
        prefixed = self.settings.get("autosectionlabel_prefix_document")
        prefix = os.path.splitext(path.removeprefix(join(self.sources.content, "")))[0] + ":"
        starts = ("", prefix) if isinstance(prefixed, Unknown) else (prefix if prefixed else "",)
        return {as_name(start + each) for each in headings for start in starts}

    def _file_of_code_with(self, label: str) -> str | None:
        """Docstrings, a gallery's examples and notebooks become parts of pages."""
        paths = self._code.labels.get(label, []) if self._code else []
        if self._code and not paths and "sphinx.ext.autosectionlabel" in self.extensions:
            is_prefixed = self.settings.get("autosectionlabel_prefix_document")
            paths = self._code.sections.get(label.partition(":")[2] if is_prefixed else label, [])
        # A README among the pages was read as one.
        in_code = (each for each in reversed(paths) if is_python(each) or not is_inside(each, self.sources.content))
        return next(in_code, None) or self._labels_in_notebooks.get(label)

    @cached_property
    def _labels_in_notebooks(self) -> dict[str, str]:
        return {label: path for path, text in self.texts.items() for label in _labels_in_a_notebook(path, text)}

    @cached_property
    def _code(self) -> Code | None:
        reads_docstrings = SPREAD in self.settings or any(map(_READ_DOCSTRINGS.search, self.extensions))
        return self.sources.search_once(Code) if reads_docstrings else None

    @cached_property
    def _described(self) -> set[str]:
        return {name for text in self.texts.values() for name in _objects_described_in(text)}

    @cached_property
    def _scripts(self) -> dict[str, str]:
        """The text of each file that may write pages before Sphinx reads them, by its name."""
        sources = self.sources
        folders = (sources.home, os.path.dirname(sources.home), sources.root)
        texts = {name: "".join(sources.text(join(each, name)) for each in folders) for name in _BUILD_SCRIPTS}
        return texts | {"conf.py": sources.text(sources.config)}


def _labels_in_a_notebook(path: str, text: str) -> list[str]:
    if not path.endswith(".ipynb"):
        return []
    figures = re.findall(r'"figure": *\{[^{}]*"name": *"([^"]+)', text)  # A cell's metadata may name its output.
    return [*map(as_name, re.findall(r'"\((.{1,500}?)\)=', text) + figures), *labels_in_code(text)]


def _objects_described_in(text: str) -> set[str]:
    """Return the parts of their names."""
    return {name for each in _SIGNATURE.findall(text) for name in re.findall(r"\w+", each.partition("(")[0])}


def _images_on(contents: PageContents) -> set[str]:
    return {os.path.basename(each.href) for each in contents.links if each.syntax is Syntax.IMAGE}


def _autosummary_folders(contents: PageContents) -> list[str]:
    tables = (each for each in contents.directives if each.name == "autosummary")
    return [each.option("toctree") for each in tables if "toctree" in each.options]


def alike_names(name: str, names: Collection[str]) -> Iterator[str]:
    """Yield the names that differ only by a short tail, or by a letter or two, the nearest first."""
    from linkcheck.model.nearest import alike

    if (stem := re.sub(r"[-_ ][^-_ ]{1,4}$", "", name)) in names:
        yield stem
    yield from alike(name, names, _ALIKE)
