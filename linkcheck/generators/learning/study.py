"""What a tree's links show: whether it is a site, and under which reading the most of them work.

This runs on every repository, so it only skims the pages, and leaves the parser to the check itself.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.documents import slugs
from linkcheck.documents.formats import is_prose
from linkcheck.generators.learning.reading import ANCHOR_RULES, Pages, Reading, own_ids, starts, titles
from linkcheck.generators.page_source import outside_code
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, is_inside, join, path_in, unescape

_ENOUGH = 10  # Links, to show that a tree is a site.
_ENOUGH_FOR_A_RULE = 3
_LONGEST_BASE = 2  # Segments.
_STATIC_FOLDERS = ("public", "static", ".vuepress/public")
_LOCAL_LINK = re.compile(r"""(?:\]\(<?|\]: +|href=["'])(?![\w+.-]+:|//)([^\s<>"'(){}#?]*)(?:#([^\s<>"'()]+))?""")
_HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
_MARKUP = re.compile(r"\]\([^()]*\)|<[^<>]*>")


class Rule(NamedTuple):
    """A part of a reading."""

    kind: str
    folder: str = ""
    base: str = ""


_BESIDE, _BELOW, _PERMALINK, _OWN_ID, _FLAT = map(Rule, ("beside", "below", "permalink", "own id", "flat"))
_STARTS = {_BESIDE, _BELOW}


class _Miss(NamedTuple):
    """A link that does not work on GitHub."""

    page: str
    path: str  # What it names there.
    is_like_a_route: bool
    rules: set[Rule]  # Those that would make it work.


class Skimmed(NamedTuple):
    """All that a study takes from the text of one page."""

    is_made_for_a_site: bool
    local_links: int  # To other files.
    misses: list[_Miss]


class Study:
    def __init__(self, sources: Sources, paths: list[str]) -> None:
        texts = {path: sources.text(path, as_a_page=True) for path in paths}
        self._sources, self.paths, self.pages = sources, paths, Pages(sources, texts)
        self._seen = {path: self.skim(path, text) for path, text in texts.items()}
        self._sum_up()

    def exports(self, path: str, text: str) -> object:
        """Take in a page's text, and return what depends on it. Of pages that are no site, that is only this fact."""
        self._seen[path] = self.skim(path, text)
        self._sum_up()
        home = self._sources.home
        is_a_site = self.site_in(home) or self.spans(home)
        return text[: front_matter_end(text)], self.has_a_sites_miss, is_a_site and self._seen[path]

    def _sum_up(self) -> None:
        vars(self).pop("_best_rules", None)
        sources = self._sources
        self._local: Counter[str] = Counter()  # The links to other files, by page.
        self._made_for_a_site: set[str] = set()
        misses: list[_Miss] = []
        for path, seen in self._seen.items():
            self._local[path] = seen.local_links
            misses += seen.misses
            if seen.is_made_for_a_site:
                self._made_for_a_site.add(path)
        # What was moved or deleted explains its own misses.
        self._misses = [each for each in misses if len(misses) < _ENOUGH or not sources.is_gone(each.path)]

    def site_in(self, top: str) -> str | None:
        """Return the folder of the site that the pages make up, if they make up one."""
        working = [each.page for each in self._misses if each.rules]
        routes = [each.page for each in self._misses if each.is_like_a_route]
        if max(len(working), len(routes)) < _ENOUGH:
            return None
        narrowest = os.path.commonpath([os.path.dirname(each) for each in working or routes])
        widest = os.path.commonpath([narrowest, *map(os.path.dirname, self._made_for_a_site)])
        mounted = [folder for _, folder in self.reading(narrowest).mounts[:1] if is_inside(folder, top)]
        pages, made_for_a_site = _by_folder(Counter(self.paths)), _by_folder(Counter(self._made_for_a_site))
        working_in, routes_in, local_in = map(_by_folder, (Counter(working), Counter(routes), self._local))
        # A link to page.html where the repository has page.md is written for a build, wherever that puts the page.
        built = (each for each in self._misses if each.path.endswith(".html") and self._sources.traces.has(each.path))
        explained_in = working_in + _by_folder(Counter(each.page for each in built if not each.rules))
        busy = (each for each in routes_in if routes_in[each] >= _ENOUGH and is_inside(each, top))
        busiest = sorted(busy, key=lambda each: (-routes_in[each], -len(each)))
        for folder in (os.path.commonpath([widest, *mounted]), narrowest, *busiest):
            is_mended, has_pages_for_a_site = working_in[folder] >= _ENOUGH, 2 * made_for_a_site[folder] > pages[folder]
            has_routes = routes_in[folder] >= _ENOUGH and 2 * routes_in[folder] > local_in[folder]
            # Dead links alone make no site, since a renamed folder leaves those too.
            is_mostly_mended = 2 * explained_in[folder] > routes_in[folder]
            if (has_pages_for_a_site and (is_mended or has_routes)) or (has_routes and is_mostly_mended):
                return folder
        return None

    @property
    def has_a_sites_miss(self) -> bool:
        """Say whether a page that was made for a site has a link that misses on GitHub."""
        return any(each.page in self._made_for_a_site for each in self._misses)

    def spans(self, root: str) -> bool:
        """Say whether the routes start at a folder, and lead into several of the folders in it."""
        from_the_root = (each.path for each in self._misses if Rule("pages", root) in each.rules)
        tops = Counter(os.path.relpath(path, root).partition("/")[0] for path in from_the_root)
        return sum(count >= _ENOUGH for count in tops.values()) > 1

    def reading(self, folder: str) -> Reading:
        chosen = self._best_rules
        mounts = [(each.base, each.folder) for each in chosen if each.kind == "pages"]
        usual = (join(each, name) for each in ancestors(folder, self._sources.root) for name in _STATIC_FOLDERS)
        static = [*(each.folder for each in chosen if each.kind == "files"), *filter(self._sources.has_folder, usual)]
        from_below = {each == _BELOW for each in chosen if each in _STARTS} or {False, True}
        anchor_rules = [each.kind for each in chosen if each.kind in ANCHOR_RULES]
        return Reading(mounts, list(dict.fromkeys(static)), from_below, anchor_rules, _FLAT in chosen)

    @cached_property
    def _best_rules(self) -> list[Rule]:
        """Take the rule that mends the most misses, and then the best for those that are left."""
        mended: dict[Rule, set[int]] = defaultdict(set)
        for number, miss in enumerate(self._misses):
            for rule in miss.rules:
                mended[rule].add(number)
        # Of two rules with the same votes, the one with the shorter base wins.
        ranked = sorted(mended, key=lambda each: (-len(each.base), each), reverse=True)
        queue = sorted((-len(mended[rule]), rank, rule) for rank, rule in enumerate(ranked))
        chosen: list[Rule] = []
        done: set[int] = set()
        while queue:
            counted, rank, best = heappop(queue)
            votes = len(mended[best] - done)
            if votes < -counted:  # Others have taken some of its votes since they were counted.
                heappush(queue, (-votes, rank, best))
            elif votes >= _ENOUGH or (votes >= _ENOUGH_FOR_A_RULE and not _needs_more_proof(best, chosen)):
                chosen.append(best)
                done |= mended[best]
        return chosen

    def skim(self, page: str, text: str) -> Skimmed:
        sources, local_links, misses = self._sources, 0, []
        is_made_for_a_site = page.endswith(".mdx") or front_matter_end(text) > 0
        anchors: list[str] = []
        for link in outside_code(_LOCAL_LINK, text):
            if not (written := unescape(link[1])):
                anchors += filter(None, [link[2]])
                continue
            local_links += 1
            path = sources.beside(link[1], page, sources.root).path
            if is_inside(path, sources.root) and not (sources.has_file(path) or sources.has_folder(path)):
                ending = os.path.splitext(written.rstrip("/"))[1]
                is_like_a_route = ending == ".html" or not ending[1:].isalpha()
                misses.append(_Miss(page, path, is_like_a_route, set(self._rules_for(written, page, is_like_a_route))))
        if anchors and is_made_for_a_site:
            misses += self._missing_anchors(page, text, anchors)
        return Skimmed(is_made_for_a_site, local_links, misses)

    def _rules_for(self, written: str, page: str, is_like_a_route: bool) -> Iterator[Rule]:
        if not written.startswith("/"):
            if written in self.pages.by_name and not self.pages.at(path_in(os.path.dirname(page), written)):
                yield _FLAT
            for rule in _STARTS if is_like_a_route else ():
                if any(self.pages.at(path_in(each, written)) for each in starts(page, rule == _BELOW)):
                    yield rule
            return
        if self.pages.at_permalink(written):
            yield _PERMALINK
        names = written.strip("/").split("/")
        for folder in ancestors(os.path.dirname(page), self._sources.root):
            for length in range(min(_LONGEST_BASE + 1, len(names))):
                base, rest = "".join(f"/{each}" for each in names[:length]), "/".join(names[length:])
                named = path_in(folder, rest)
                if self.pages.at(named) if is_like_a_route else is_prose(rest) and self._sources.has_file(named):
                    yield Rule("pages", folder, base)
            for static in () if is_like_a_route else (folder, *(join(folder, each) for each in _STATIC_FOLDERS)):
                if self._sources.has_file(path_in(static, written.lstrip("/"))):
                    yield Rule("files", static)

    def _missing_anchors(self, page: str, text: str, anchors: list[str]) -> Iterator[_Miss]:
        headings = _HEADING.findall(text)
        shown = [_MARKUP.sub("", each).strip() for each in headings]
        on_github = set(slugs.github(shown))
        if missing := [each for each in anchors if each.lower() not in on_github]:
            named = [each for each in headings if "{#" not in each]  # That form is taken on GitHub too.
            by_rule = {Rule(name): set(rule(titles(shown))) for name, rule in ANCHOR_RULES.items()}
            by_rule[_OWN_ID] = set(own_ids(named))
            for anchor in missing:
                yield _Miss(page, page, False, {rule for rule, made in by_rule.items() if anchor in made})


def _by_folder(by_page: Counter[str]) -> Counter[str]:
    """Sum the counts of the pages below each folder."""
    sums: Counter[str] = Counter()
    for page, count in by_page.items():
        for folder in ancestors(os.path.dirname(page)):
            sums[folder] += count
    return sums


def _needs_more_proof(rule: Rule, chosen: list[Rule]) -> bool:
    """A second place for the same pages, or a second start for relative links, needs as much proof as a site.

    A few links that would work under another base are more likely to be dead.
    """
    is_a_second_start = rule in _STARTS and not _STARTS.isdisjoint(chosen)
    is_a_second_place = any(each.kind == rule.kind and is_inside(rule.folder, each.folder) for each in chosen)
    return is_a_second_start or is_a_second_place or rule == _FLAT
