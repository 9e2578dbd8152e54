"""A built page beside its source."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Protocol

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.judge.problems import Place, Written
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import unescape
from linkcheck.triage.locate.authored import Authored
from linkcheck.triage.locate.literals import LiteralSearch
from linkcheck.triage.locate.pairing import Traits, label_of, pair
from linkcheck.triage.locate.source_file import SourceFile, written_in_page
from linkcheck.triage.locate.templates import are_shown, fixed_links
from linkcheck.triage.survey import Survey


class Provenance(Protocol):
    """What is known of how a page was built."""

    def source_of(self, url: str) -> str | None: ...

    def target_of(self, href: str, page: str) -> str: ...

    def links_of(self, source: SourceFile, page: str) -> list[Authored]: ...

    def entries_for(self, href: str, page: str) -> list[Authored]: ...


class BuiltPage:
    def __init__(self, survey: Survey, url: str) -> None:
        self._survey, self._crawled, self.url = survey, survey.crawled, url

    @cached_property
    def hrefs(self) -> list[str]:
        return self._crawled.pages[self.url].written.hrefs()

    def labels(self, indexes: Collection[int]) -> dict[int, str]:
        """A file has to be parsed again for these. Only a crawl keeps the texts of links."""
        links = self._crawled.pages[self.url].links(indexes)
        if self._survey.mounts.find(self.url) is None:
            return {index: label_of(link.text) for index, link in links.items()}
        found = written_in_page(self._survey, self.url, links)
        return {index: label_of(each.link.text) for index, each in found.items() if each}

    def find_in(
        self, source: SourceFile, origin: Provenance, places: list[Place], search: LiteralSearch
    ) -> dict[int, Written | None]:
        """Return where links are written, by index. None stands for one that may be in the source, but not surely."""
        wanted = {place.index: place.link.href for place in places if place.link}
        try:
            if source.format.is_web_page and not are_shown(fixed_links(source), set(self.hrefs)):
                return {}
            links = [each for each in origin.links_of(source, self.url) if each.reaches_the_page]
        except UnreadableError:
            return dict.fromkeys(wanted)
        found = self._paired(links, origin, wanted)
        left = {index: href for index, href in wanted.items() if index not in found}
        return found | _outside_links(source, links, left, search) if left else found

    def _paired(self, links: list[Authored], origin: Provenance, wanted: dict[int, str]) -> dict[int, Written | None]:
        names = {name for href in wanted.values() for name in (unescape(href), origin.target_of(href, self.url))}
        if all(names.isdisjoint([unescape(each.link.href), *each.targets]) for each in links):
            return {}  # As when a fault in the theme is on every page.
        by_href = {href: origin.target_of(href, self.url) for href in set(self.hrefs)}
        as_written, on_the_page = {unescape(href): each for href, each in by_href.items()}, set(by_href.values())

        def target_of(authored: Authored) -> str:
            same = as_written.get(unescape(authored.link.href))
            likely = [*authored.targets, same] if authored.works else [same, *authored.targets]
            return next((each for each in likely if each and each in on_the_page), "")

        authored = [Traits(target_of(each), label_of(each.link.text)) for each in links]
        targets = {each.target for each in authored}
        labels = self.labels({index for index, href in enumerate(self.hrefs) if by_href[href] in targets})
        built = [Traits(by_href[href], labels.get(index, "")) for index, href in enumerate(self.hrefs)]
        pairs = {
            index: paired
            for index, paired in pair(built, authored).items()
            # If the build has left a link out, the menu's link to the same target must not take its place.
            if built[index].may_read_like(authored[paired]) or not origin.entries_for(self.hrefs[index], self.url)
        }
        named = {each: index for index, each in enumerate(authored) if each.label and links[index].is_a_named_target}
        pairs = {index: named[each] for index, each in enumerate(built) if each in named} | pairs
        spare = {authored[index].target for index in set(range(len(authored))) - set(pairs.values())}
        in_doubt = dict.fromkeys(index for index in wanted if built[index].target in spare)
        return in_doubt | {index: links[pairs[index]].written for index in wanted if index in pairs}


def _outside_links(
    source: SourceFile, links: list[Authored], wanted: dict[int, str], search: LiteralSearch
) -> dict[int, Written | None]:
    """Find addresses that a source has where its parser sees no link: in front matter, or in code."""
    parsed = {each.link.span for each in links if each.file is source}
    literals, indexes = defaultdict(list), defaultdict(list)
    for literal in search.find(source):
        if literal.is_an_address and literal.written.link.span not in parsed:
            literals[literal.written.link.href].append(literal.written)
    for index, href in wanted.items():
        indexes[href].append(index)
    # Below the front matter, prose may be passing the address to a template, or only be quoting it.
    end = front_matter_end(source.text) if source.format.is_prose else len(source.text)
    found: dict[int, Written | None] = {}
    for href in indexes.keys() & literals.keys():
        first = literals[href][0]
        is_sure = len(indexes[href]) == len(literals[href]) == 1 and (first.link.span or (end,))[0] < end
        found |= dict.fromkeys(indexes[href], first if is_sure else None)
    return found
