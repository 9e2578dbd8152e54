"""The files around the pages that may have put a link on any of them: templates, components and configs."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from linkcheck.files.tree import Tree
from linkcheck.model.stopping import Stopper
from linkcheck.triage.locate.authored import links_in
from linkcheck.triage.locate.literals import Literal, LiteralSearch
from linkcheck.triage.locate.source_file import SourceFile

TEMPLATE_NAME = re.compile(
    r".*\.(?:x?html?|jinja2?|j2|njk|liquid|hbs|mustache|tmpl|gohtml|erb|ejs|pug|twig|php|astro|vue|svelte"
    r"|m?[jt]sx?|s?css|sass|less|ya?ml|toml|json)|conf\.py",
    re.IGNORECASE,
)
_NOT_A_TEMPLATE = re.compile(
    r"/(?:\.github|tests?|__tests__|fixtures?)/|[/.-](?:linkcheck\.toml|lock\.json|min\.js|(?:test|spec)\.\w+)$"
)
_OUR_REPORT = re.compile(r'"tool":\s*\{\s*"name":\s*"linkcheck"')
_TEMPLATE_TAG = re.compile(r"\{[{%]|<[%?]")
_MAX_BYTES = 2**20
_LEAST_SHARE_OF_LINKS = 0.5


class Templates:
    """Each file is read once, however many addresses are looked for."""

    def __init__(self, files: Iterable[SourceFile], search: LiteralSearch) -> None:
        self._literals: dict[str, list[Literal]] = defaultdict(list)
        self._fixed_links: dict[str, set[str]] = {}
        for file in files:
            if literals := list(search.find(file)):
                self._fixed_links[file.path] = fixed_links(file)
            for literal in literals:
                self._literals[literal.written.link.href].append(literal)

    def spelling(self, href: str) -> list[Literal]:
        return self._literals.get(href, [])

    def may_be_in(self, path: str, page_hrefs: Set[str]) -> bool:
        return are_shown(self._fixed_links.get(path, set()), page_hrefs)


def read_templates(tree: Tree, paths: Iterable[str], sources: str, stopper: Stopper) -> Iterator[SourceFile]:
    for path in paths:
        if stopper.is_overdue():
            return
        is_likely = TEMPLATE_NAME.fullmatch(os.path.basename(path)) and not _NOT_A_TEMPLATE.search(path, len(sources))
        file = SourceFile.read(tree, path) if is_likely and os.path.getsize(path) <= _MAX_BYTES else None
        if file and not _OUR_REPORT.search(file.text):
            yield file


def fixed_links(file: SourceFile) -> set[str]:
    """Return the hrefs that every page made from a file must have, which are known only for plain HTML."""
    is_plain = file.format.is_web_page and not _TEMPLATE_TAG.search(file.text)
    return {link.href for link in links_in(file)} if is_plain else set()


def are_shown(fixed: Set[str], page_hrefs: Set[str]) -> bool:
    """An HTML file that shares just a link or two with a page is another page. A bundler does rename some."""
    return not fixed or len(fixed & page_hrefs) >= _LEAST_SHARE_OF_LINKS * len(fixed)
