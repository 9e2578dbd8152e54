"""What a repository's own code spells out. That is evidence that a build makes a page, a file or an anchor."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.files.testdata import is_test_data
from linkcheck.files.walk import walk
from linkcheck.generators.sources import Sources
from linkcheck.model.anchors import letters_of
from linkcheck.model.doubts import Doubt
from linkcheck.model.paths import ancestors, is_inside, join
from linkcheck.publishers.code import may_be_code
from linkcheck.publishers.generated import GeneratedSite

_CODE = re.compile(
    r"\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|rs|go|lua|php|html|njk|liquid|jinja2?|j2|hbs|ejs|webc|ya?ml|toml|json)$"
)
_BUILD_SCRIPT = re.compile(
    r"/(?:\w*[Mm]akefile|[Jj]ustfile|Rakefile|Taskfile\.ya?ml|package\.json|(?:conf|noxfile|tasks)\.py|tox\.ini"
    r"|netlify\.toml|vercel\.json|_redirects|\.readthedocs\.ya?ml|\.eleventy\.js|gulpfile\.\w+"
    r"|(?:[^/]*\.)?config\.[cm]?[jt]s|[^/]+\.(?:mk|sh)|\.github/workflows/[^/]+|(?:scripts?|tools|hack|bin)/[^/]+\.(?:py|rb|[cm]?[jt]s))$"
)
_COPIES = r"\b(?:cp|mv|ln|rsync|cpy|ncp)\s|copy"
_WRITES = re.compile(
    rf"""{_COPIES}|write|\b(?:curl|wget|tee)\s|(?:out(?:put)?|public)_?dir|node_modules/|\s(?:-o|--out[\w-]*|>)\s|"wb?"|'wb?'""",
    re.IGNORECASE,
)
_LARGEST = 1 << 19  # A larger file is a bundle or a dump, which spells out all kinds of things.
_LONGEST_LINE = 1000
_URL = re.compile(r"\w+://\S+")
_NAME = re.compile(r"[\w.@+-]+")
_ALTERNATIVES = re.compile(r"([\w.-]*)\{([\w.,-]+)\}")  # As in chart.{css,js}.
_PLACEHOLDER = r"""\$?\{|#\{|%[sd(]|["'`] *(?:\+|~|\.\.)"""
_FENCED = re.compile(r"^ *(```|~~~)[^\n]*\n.*?^ *\1", re.DOTALL | re.MULTILINE)
_TEMPLATE_TAG = re.compile(r"^ *(?:\{\{.*\}\}|\{%.*%\}|<%.*%>) *\r?$", re.MULTILINE)
_ATTRIBUTE = re.compile(r"""(?<!href)(?<!\bto)=\{?(?:"([^"\n]{1,200})"|'([^'\n]{1,200})')""")
_HEADING = re.compile(r"^#{1,6} (.{1,300})", re.MULTILINE)
_MARKUP = re.compile(r":[\w+-]+:|<(\w+)[^<>]*>(?:[^<>]*</\1>)?")  # An emoji or a badge.
_ANOTHER_PAGE = re.compile(r"""^[\w-]+ *[:=] *["']?[\w./-]+\.(?:mdx?|rst|adoc)["']? *\r?$""", re.MULTILINE)


class BuildSteps:
    """The lines of a repository's build scripts that write a file."""

    def __init__(self, sources: Sources) -> None:
        scripts = sources.search_once(_build_scripts)
        self._texts = {script: sources.text(script).replace("\\\n", " ") for script in scripts}
        self._steps_with = cache(self._find_steps)

    def that_writes(self, path: str, other_folders: Iterable[str] = ()) -> str | None:
        """Return a script with a line that names both a file and its folder, or that runs in that folder."""
        folder, name = os.path.split(path)
        folders = {os.path.basename(each) for each in (folder, *other_folders)}
        for script, _, names in self._steps_with(name):
            if names & folders or os.path.dirname(script) == folder:
                return script
        return None

    def that_copies(self, path: str) -> str | None:
        folder, name = os.path.split(path)
        for script, line, names in self._steps_with(name):
            if re.search(_COPIES, line) and os.path.basename(folder) in names:
                return script
        return None

    def _find_steps(self, name: str) -> list[tuple[str, str, set[str]]]:
        """Return each step that has a name: its script, its line, and all the names on that."""
        stem, steps = os.path.splitext(name)[0], []
        for script, text in self._texts.items():
            for line in text.splitlines() if stem in text else ():
                is_a_step = stem in line and len(line) < _LONGEST_LINE and _WRITES.search(line)
                if is_a_step and not line.lstrip().startswith(("#", "//")) and name in (names := _names_in(line)):
                    steps.append((script, line, names))
        return steps


class SiteCode:
    """A site's config, plugins and templates, and its repository's build scripts. Each method names a file or None."""

    def __init__(self, site: GeneratedSite) -> None:
        self._site, self._sources = site, site.sources

    @property
    def steps(self) -> BuildSteps:
        return self._sources.search_once(BuildSteps)

    def doubts_about(self, missing: str) -> list[Doubt]:
        """A build step may write a file although no plugin does. It may write a folder above it, too."""
        sources = self._sources
        if not is_inside(missing, sources.root) or sources.has_file(missing):
            return []
        tops = [each for _, each in self._site.model.folders]
        absent = [each for each in ancestors(missing, sources.root) if not sources.has_folder(each)]
        for path in dict.fromkeys([missing.rstrip("/"), *absent, *self._site.files_behind(missing)]):
            is_at_the_top = os.path.dirname(path) == sources.content
            if script := self.steps.that_writes(path, filter(None, [sources.built, *tops]) if is_at_the_top else ()):
                return sources.plugins.doubts("a step in", os.path.relpath(script, sources.home), ["routes"])
        return []

    def with_page(self, stem: str) -> str | None:
        """`stem` is a page's path below the content folder, with no ending."""
        last_two, name = "/".join(stem.split("/")[-2:]), stem.rpartition("/")[2]
        whole = rf"""["'`/]{re.escape(last_two)}(?:\.\w+|/(?:index\.\w+)?)?["'`#\s]"""
        folder = os.path.dirname(last_two)
        with_a_parameter = (each for each in self._texts if folder and re.search(rf"/{re.escape(folder)}/\[\w", each))
        return next(map(os.path.relpath, with_a_parameter), None) or self._with(
            name, rf"""{whole}|["'`]{re.escape(name)}\.(?:mdx?|rst|html)["'`]"""
        )

    def with_route_in_front_matter(self, stem: str) -> str | None:
        """A generator that is not known may redirect the old routes that a page lists, under a key of any name."""
        pattern = re.compile(rf"""[\s"'\[]{re.escape(stem)}(?:/|\.html)?[\s"',\]]""")
        named = (path for path, text in self._front_matters.items() if pattern.search(text))
        return next(map(os.path.relpath, named), None)

    def with_name(self, name: str) -> str | None:
        """Look for an anchor or a label in quotes, or for its start before a placeholder."""
        starts = [name[: each.end()] for each in re.finditer(r"(?<=\w)[-_.:]+", name)]
        found = (self._with(each, rf"""["'`#_]{re.escape(each)}(?:{_PLACEHOLDER})""") for each in starts)
        return self._with(name, rf"""["'`_]{re.escape(name)}(?:\\?["'`]|:)""") or next(filter(None, found), None)

    def sign_on_page(self, path: str, anchor: str) -> str | None:
        """Say what in a page's text shows that it may get an anchor which none of its headings gives."""
        text = self._sources.text(path, as_a_page=True)
        end = front_matter_end(text)
        body = _FENCED.sub("", text[end:])
        if letters_of(anchor) in {letters_of("".join(each)) for each in _ATTRIBUTE.findall(body)}:
            return "an attribute on that page has this value"
        if letters_of(anchor) in {letters_of(_MARKUP.sub("", each)) for each in _HEADING.findall(body)}:
            return "a heading has these words, beside some markup"
        if _TEMPLATE_TAG.search(body):
            return "a template tag adds to that page"
        return "that page's front matter names another page" if _ANOTHER_PAGE.search(text, 0, end) else None

    def _with(self, word: str, pattern: str) -> str | None:
        found = (path for path, text in self._texts.items() if word in text and re.search(pattern, text))
        return next(map(os.path.relpath, found), None)

    @cached_property
    def _front_matters(self) -> dict[str, str]:
        texts = ((path, self._sources.text(path, as_a_page=True)) for path in self._site.model.pages)
        return {path: text[: front_matter_end(text)] for path, text in texts}

    @cached_property
    def _texts(self) -> dict[str, str]:
        sources, model = self._sources, self._site.model
        plugins = [path for each in model.doubts if each.plugin and sources.has_file(path := sources.path(each.plugin))]
        folders = {sources.home, sources.content, *map(os.path.dirname, plugins)}
        if not sources.config:  # All that is known is where its pages are. Its code is in the package that has them.
            above = ancestors(sources.content, sources.root)
            folders.add(next((each for each in above if sources.has_file(join(each, "package.json"))), sources.root))
        code = [
            path
            for path in filter(_CODE.search, sources.search_once(_all_files))
            if any(is_inside(path, each) for each in folders) and not is_test_data(path, sources.root)
        ]
        texts = {}
        for path in dict.fromkeys([*code, *sources.search_once(_build_scripts)]):
            is_code = path not in model.pages and (path.endswith(".html") or may_be_code(path))
            if is_code and len(text := sources.text(path)) < _LARGEST:
                texts[path] = "".join(_without_links(text, [each.span for each in model.menus.get(path, ())]))
        return texts


def _all_files(sources: Sources) -> list[str]:
    tree, root, hidden = sources.tree, sources.root, list[str]()
    paths = list(walk(tree, root, lambda name: True, hidden=hidden))
    if repository := tree.repository(root):  # Some generators keep their config and theme in a hidden folder.
        tracked = (each for each in hidden if join(each, "") in repository.tracked)
        paths += [path for folder in tracked for path in walk(tree, folder, lambda name: True)]
    return paths


def _build_scripts(sources: Sources) -> list[str]:
    scripts = filter(_BUILD_SCRIPT.search, sources.search_once(_all_files))
    return [each for each in scripts if not is_test_data(each, sources.root)]


def _names_in(line: str) -> set[str]:
    line = _URL.sub("", line)
    spelled = (start + each for start, ends in _ALTERNATIVES.findall(line) for each in ends.split(","))
    return {*_NAME.findall(line), *spelled}


def _without_links(text: str, spans: list[tuple[int, int] | None]) -> Iterator[str]:
    """A menu's entry is no evidence for its own target."""
    position = 0
    for start, end in sorted(filter(None, spans)):
        yield text[position:start]
        position = end
    yield text[position:]
