"""What the pages of a Sphinx project define for each other, and what its extensions may add to that."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from linkcheck.configs.values import SPREAD, Unknown, items, strings, table
from linkcheck.documents.rst.outline import as_name
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.generators.sphinx.autodoc import Docstrings
from linkcheck.generators.sphinx.labels import plain_labels, possible_headings, possible_labels
from linkcheck.generators.sphinx.page import PageContents, PageReader, path_from
from linkcheck.model.doubts import INTERSPHINX, Doubt, May, weigh
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import is_inside, join

_LABEL_IN_CODE = re.compile(r"\.\. _`?([^\n`]+?)`?:\s")
_READ_DOCSTRINGS = re.compile(r"autodoc|autosummary|autoapi|apidoc|automodapi|numpydoc|gallery|click")
_OBJECT = re.compile(r"~?(?:[\w.]*\.)?(?P<last>\w+)(?:\(\))?")
_SIGNATURE = re.compile(
    r"(?:\.\. |\{)[\w:]*(?:class|function|method|data|attribute|module|exception|var|val|type)(?:::|\})(.*)"
)
_DEFINITION = re.compile(r"^ {0,4}(?:(?:async )?def |class |(?=\w+ ?[:=]))(\w+)", re.MULTILINE)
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
    def __init__(self, files: Sources, model: SiteModel, settings: dict[str, Any], endings: tuple[str, ...]) -> None:
        self.files, self.model, self.settings, self.endings = files, model, settings, endings
        self.extensions = strings(settings.get("extensions"))
        self._docstrings = Docstrings(files, table(settings, "autodoc_default_options").get("members") is True)
        self._read: dict[str, tuple[PageContents, PageSource]] = {}

    def read(self, source: PageSource) -> tuple[PageContents, PageSource]:
        """A page is parsed once, whether for its links or for what it defines."""
        known = self._read.get(source.path)
        if known is None or known[1].text != source.text:
            contents = PageReader(source, self.settings, self._is_markdown).read(self._docstrings)
            known = self._read[source.path] = contents, source
        return known

    def _is_markdown(self, path: str) -> bool:
        parser = table(self.settings, "source_suffix").get(os.path.splitext(path)[1])
        return path.endswith((".md", ".markdown", ".ipynb")) or parser in ("markdown", "myst", "myst-nb")

    def contents(self, path: str) -> PageContents:
        if path in self._read:
            return self._read[path][0]
        try:
            return self.read(PageSource(self.files, path, self.texts.get(path, "").encode()))[0]
        except UnreadableError:
            return PageContents(unread=f"{os.path.relpath(path)}, which could not be read,")

    @cached_property
    def texts(self) -> dict[str, str]:
        return {path: self.files.text(path, as_a_page=True) for path in self.model.pages}

    def page_with_label(self, label: str) -> str | None:
        """Most labels are found without parsing any page, and the rest by parsing the few that may define them."""
        return self._plain_labels.get(label) or self._page_defining(label) or self._labels_in_code.get(label)

    def nearest_label(self, label: str) -> str | None:
        names = self._plain_labels.keys() | self._candidates.keys()
        alike = (each for each in alike_names(label, names) if each in self._plain_labels or self._page_defining(each))
        return next(alike, None)

    @cached_property
    def terms(self) -> dict[str, str]:
        return {term: path for path, contents in self._parsed_pages.items() for term in contents.terms}

    def describes(self, name: str) -> bool:
        """Say whether a name may be that of an object, such as a function."""
        if not (written := _OBJECT.fullmatch(name)):
            return False
        return written["last"] in self._objects or ("." in name and self.looks_elsewhere_for("py:obj"))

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
            named = path_from(label.partition(":")[0], join(self.files.content, ""), self.files.content)
            yield from weigh(self.model.doubts, May.ROUTES, named.removeprefix(self.files.content) + ".html")
        if label.startswith("/") and "nbsphinx" in self.extensions:
            yield Doubt("nbsphinx", May.LABELS)
        pages = [*self._parsed_pages.values(), *map(self.contents, () if is_term else self._candidates.get(label, ()))]
        yield from (Doubt(each.unread, May.LABELS) for each in pages if each.unread)
        if self.looks_elsewhere_for("std:term" if is_term else "std:label"):
            yield Doubt(INTERSPHINX, May.LABELS)

    def makers_of_document(self, path: str) -> Iterator[Doubt]:
        """`path` has no ending."""
        name, route = os.path.basename(path), path.removeprefix(self.files.content)
        for written, maker in self.written_folders:
            if is_inside(path, written) and (written != self.files.content or "." in name or name == "modules"):
                yield Doubt(maker)
        for script, text in self._scripts.items():
            by_apidoc = "apidoc" in text and ("." in name or name == "modules" or name in self._packages)
            if by_apidoc or re.search(rf"\b{re.escape(name)}\.(?:rst|md)", text):
                yield Doubt(script)
        yield from (each for each in weigh(self.model.doubts, May.ROUTES, f"{route}.rst") if each.plugin)
        if self.looks_elsewhere_for("std:doc"):
            yield Doubt(INTERSPHINX, May.LABELS)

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
                    folders.append((os.path.normpath(join(self.files.content, name)), f"the extension {extension}"))
        for path, text in self.texts.items():
            for directive in self.contents(path).directives if "autosummary" in text else ():
                if directive.name == "autosummary" and "toctree" in directive.options:
                    folders.append((path_from(directive.option("toctree"), path, self.files.content), "autosummary"))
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
        prefix = os.path.splitext(path.removeprefix(join(self.files.content, "")))[0] + ":"
        starts = ("", prefix) if isinstance(prefixed, Unknown) else (prefix if prefixed else "",)
        return {as_name(start + each) for each in headings for start in starts}

    @cached_property
    def _labels_in_code(self) -> dict[str, str]:
        """Docstrings, a gallery's examples and notebooks become parts of pages."""
        notebooks = {path: text for path, text in self.texts.items() if path.endswith(".ipynb")}
        labels = {as_name(each): path for path, text in notebooks.items() for each in re.findall(r'"\((.+?)\)=', text)}
        for path, text in (*notebooks.items(), *self._code()):
            labels |= {as_name(each): path for each in _LABEL_IN_CODE.findall(text.replace("\\n", "\n"))}
        return labels

    def _code(self) -> Iterator[tuple[str, str]]:
        files = self.files
        if not (SPREAD in self.settings or any(map(_READ_DOCSTRINGS.search, self.extensions))):
            return
        for path in files.files_in(files.root, lambda each: each.endswith("/site-packages")):
            is_a_gallerys_page = os.path.basename(path).lower().startswith(("readme.", "gallery_header."))
            if path.endswith((".py", ".pyi", ".pyx")) or (is_a_gallerys_page and not is_inside(path, files.content)):
                with suppress(UnreadableError):
                    yield path, files.read(path).decode(errors="replace")  # Python's sources are UTF-8.

    @cached_property
    def _objects(self) -> set[str]:
        """The last parts of the names that the pages describe, or that autodoc may."""
        signatures = (each for text in self.texts.values() for each in _SIGNATURE.findall(text))
        names = {name for each in signatures for name in re.findall(r"\w+", each.partition("(")[0])}
        for path, text in self._code():
            names.update(_DEFINITION.findall(text), [os.path.splitext(os.path.basename(path))[0]])
        return names | self._packages

    @cached_property
    def _packages(self) -> set[str]:
        return {os.path.basename(os.path.dirname(path)) for path, _ in self._code() if path.endswith("__init__.py")}

    @cached_property
    def _scripts(self) -> dict[str, str]:
        """The text of each file that may write pages before Sphinx reads them, by its name."""
        files = self.files
        folders = (files.home, os.path.dirname(files.home), files.root)
        texts = {name: "".join(files.text(join(each, name)) for each in folders) for name in _BUILD_SCRIPTS}
        return texts | {"conf.py": files.text(files.config)}


def alike_names(name: str, names: Collection[str]) -> Iterator[str]:
    """Yield the names that differ only by a short tail, or by a letter or two, the nearest first."""
    from rapidfuzz import fuzz, process

    if (stem := re.sub(r"[-_ ][^-_ ]{1,4}$", "", name)) in names:
        yield stem
    for each, *_ in process.extract(name, sorted(names), scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None):
        yield each
