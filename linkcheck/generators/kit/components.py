"""What the imports of an MDX page add to it: the text of partials, and anchors that only a component's code knows."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from linkcheck.generators.page_source import PageSource, Piece, made_up, outside_code
from linkcheck.generators.plugins import ANY_ANCHOR, Effects, is_known, known
from linkcheck.generators.sources import Sources
from linkcheck.model.links import Role

_PARTIAL_ENDINGS = (".md", ".mdx")
_CODE_ENDINGS = (".tsx", ".jsx", ".ts", ".js", ".mjs", ".astro", ".vue", ".svelte")
_MOST_FILES = 50  # That are read for one component.
_IMPORT = re.compile(
    r"""^[ \t]*(?:import|export)\s+([\w$*,\s]{0,200}(?:\{[^{}]{0,2000}\}\s*)?)from\s*["']([^"'\n]+)["']""", re.MULTILINE
)
_NAMES_A_PARTIAL = re.compile(r"""\.mdx?["']""")
_IMPORTED_NAME = re.compile(r"([\w$]+)\s*(?=[,}]|$)")
_TAG = re.compile(r"""<([A-Z][\w$]*)[\w.]*(?:\s(?:[^<>{}"']|"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\})*)?/?>""")
_PICTURE = re.compile(r"<svg\b(?s:.{0,50000}?)</svg>")  # Its ids are not for links.
_COMPUTED_ID = re.compile(r"id=\{(?<=\sid=\{)(?!\s*[\"'])")
_MAY_EMIT_IDS = re.compile(
    r"[\s:]id=|\{id\}|Heading\b|Markdown|<Content\b|(?:set:html|v-html|dangerouslySetInnerHTML)=(?!.{0,30}(?i:svg|icon))"
)


def imports_in(text: str) -> dict[str, str]:
    """Return the module that each name is imported from."""
    return {name: each[2] for each in _imports(text) for name in _IMPORTED_NAME.findall(each[1])}


def _imports(text: str) -> Iterable[re.Match[str]]:
    return outside_code(_IMPORT, text) if "import" in text else ()


@dataclass
class Components:
    """The components that the pages of one site can use."""

    sources: Sources
    aliases: Mapping[str, str]  # The folder that the start of a module's name stands for, as in {"@site/": home}.
    everywhere: dict[str, str] = field(default_factory=dict)  # The module of each that needs no import.
    unwrap: Callable[[str], str] = str  # What the generator does to each file first. It keeps the text's length.
    built_in: tuple[str, ...] = ()  # The generator's own packages, whose anchors it works out itself.
    _files: dict[str, str | None] = field(default_factory=dict)
    _emits: dict[str, bool] = field(default_factory=dict)

    def put_in(self, source: PageSource) -> None:
        """Put each partial in the place of its tag, and doubt the anchors if anything else may emit ids."""
        imports = {source.path: imports_in(self.unwrap(source.text))}
        source.rewrite(self.unwrap)

        def partial(tag: re.Match[str], piece: Piece) -> list[Piece] | None:
            module = imports.get(piece.path, {}).get(tag[1]) or self.everywhere.get(tag[1])
            path = module and self.file_of(module, piece.path)
            if path and path.endswith(_PARTIAL_ENDINGS) and (text := source.read([path])):
                text = text._replace(text=self.unwrap(text.text))
                imports[path] = imports_in(text.text)
                return [made_up("\n\n", piece.path), text, made_up("\n\n", piece.path)]
            if module:
                source.uses("the component", tag[1], self.effects_of(module, piece.path))
            return None

        source.expand(_TAG, partial, in_code=False)
        for piece in source.pieces:
            if not _NAMES_A_PARTIAL.search(piece.text):
                continue
            for each in _imports(piece.text):
                is_a_partial = each[2].startswith(".") and each[2].endswith(_PARTIAL_ENDINGS)
                if is_a_partial and not self.file_of(each[2], piece.path):
                    source.include(piece.link(each.span(2), Role.ASSET), [os.path.dirname(piece.path)])
        if any(any(outside_code(_COMPUTED_ID, each.text)) for each in source.pieces):
            source.doubt("an id that is an expression")

    def provide(self, path: str | None) -> None:
        """Let every page use the components that a file of the theme imports."""
        for name, module in imports_in(self.sources.text(path)).items():
            self.everywhere[name] = self.file_of(module, path or "") or module

    def effects_of(self, module: str, imported_by: str) -> Effects:
        """Return the anchors that a module's components may add."""
        if (path := self.file_of(module, imported_by)) is None:
            names = module.split("/")
            for package in ("/".join(names[:end]) for end in range(len(names), 0, -1)):
                if package in self.built_in or is_known("components", package):
                    return known("components", package, ())
            return ANY_ANCHOR
        if path not in self._emits:
            self._emits[path] = any(
                each.endswith(_PARTIAL_ENDINGS) or not text or _MAY_EMIT_IDS.search(_PICTURE.sub("", text))
                for each, text in self._code_of(path)
            )
        return ANY_ANCHOR if self._emits[path] else ()

    def file_of(self, module: str, imported_by: str) -> str | None:
        """Return None for a package, and for a file that is missing."""
        starts = (name for name in self.aliases if module.startswith(name))
        aliased = (os.path.join(self.aliases[name], module.removeprefix(name)) for name in starts)
        is_a_path = module.startswith(".") or (module.startswith("/") and "/" not in self.aliases)
        named = [os.path.join(os.path.dirname(imported_by), module)] if is_a_path else aliased
        return next(filter(None, (self._file_at(os.path.normpath(each.replace("\\_", "_"))) for each in named)), None)

    def _file_at(self, stem: str) -> str | None:
        if stem not in self._files:
            paths = (stem, *(start + ending for start in (stem, f"{stem}/index") for ending in _CODE_ENDINGS))
            modules = (each for each in paths if each.endswith(_PARTIAL_ENDINGS + _CODE_ENDINGS))
            self._files[stem] = self.sources.first_file(modules)
        return self._files[stem]

    def _code_of(self, component: str) -> Iterator[tuple[str, str]]:
        """Yield its file and those of the site's own that it imports, each with its text."""
        paths = [component]
        for path in paths:
            yield path, (text := self.sources.text(path))
            for each in _IMPORT.finditer(text):
                if len(paths) < _MOST_FILES and (other := self.file_of(each[2], path)) and other not in paths:
                    paths.append(other)
