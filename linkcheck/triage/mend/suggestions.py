"""What to write in place of a faulty address, and whether that is certain."""

import os
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import is_prose
from linkcheck.files.tree import Tree, read_whole
from linkcheck.hosts.host import PLACEHOLDER_DOMAIN
from linkcheck.judge.addresses import permanent_hops
from linkcheck.judge.fragments import missing_anchor
from linkcheck.judge.problems import ICONS, Place, Problem, Suggestion, Written
from linkcheck.model import urls
from linkcheck.model.anchors import is_line_anchor
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role, Syntax
from linkcheck.model.outcomes import Reply
from linkcheck.model.paths import escape, unescape
from linkcheck.model.reasons import Reason
from linkcheck.model.site import Site
from linkcheck.model.stopping import Stopper
from linkcheck.model.typos import what_was_meant
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.mend.moves import Moves
from linkcheck.triage.mend.nearby import Clue, Nearby, tail_of
from linkcheck.triage.mend.nearest import Names
from linkcheck.triage.mend.spelling import fit_for_file, with_anchor

if TYPE_CHECKING:
    from linkcheck.triage.locate.builds import Builds
    from linkcheck.triage.mend.traced import TracedLinks


class Better(NamedTuple):
    value: str
    certain: bool
    clue: Clue | None = None


class Suggester:
    def __init__(
        self,
        site: Site,
        scope: Scope,
        tree: Tree,
        earlier: Earlier | None,
        sources: str | None,
        builds: "Builds | None",
    ) -> None:
        self._since, self._sources, self._builds = earlier.revision if earlier else None, sources, builds
        self._site, self._scope, self._mounts = site, scope, scope.mounts
        self._tree, self._nearby = tree, Nearby(tree, self._since)
        self._moves = Moves(site, scope.mounts, self._nearby, earlier)
        self._better_anchor = cache(self._find_anchor)
        self._anchors_of, self._renamed_headings = cache(self._index_anchors), cache(self._compare_headings)
        self._better_url = cache(self._find_url)

    def suggest(self, problems: list[Problem], stopper: Stopper) -> None:
        coincidences = self._groups_with_chance_namesakes(problems, stopper)
        for problem in (each for each in problems if not each.name.endswith(ICONS)):
            if stopper.is_overdue():
                return
            for place in problem.places:
                better = place.link and self._better_href(problem, place, place.link)
                if better is None or (
                    better.clue in (Clue.NAME, Clue.FOLDERS_IN_FRONT) and problem.group in coincidences
                ):
                    continue
                text = fit_for_file(better.value, place.written) if place.written else better.value
                # Another page may include the same file, and need the link as it is.
                link = place.written.link if place.written else place.link
                is_shared = link and link.path and not _means_the_same_anywhere(link)
                place.suggestion = Suggestion(text, better.certain and not is_shared) if text else None
            first = problem.places[0]
            keeps_its_anchor = first.suggestion and first.suggestion.text.endswith(f"#{first.anchor}")
            if (problem.fault.reason is Reason.MISSING_FRAGMENT and not keeps_its_anchor) and (
                anchor := self._better_anchor(first.address, first.anchor)
            ):
                message = f"{problem.fault.message} Did you mean '{anchor.value}'?"
                problem.fault = problem.fault._replace(message=message)

    def _groups_with_chance_namesakes(self, problems: list[Problem], stopper: Stopper) -> set[str | None]:
        """If a folder has moved, most of its files are found again. If only a few are, they are other files."""
        found = defaultdict(list)
        for problem in problems:
            if problem.group and problem.fault.reason is Reason.NOT_FOUND and not stopper.is_overdue():
                found[problem.group].append(self._better_url(problem.places[0].address, problem.fault.reason, None))
        return {group for group, each in found.items() if 2 * each.count(None) > len(each)}

    def _better_href(self, problem: Problem, place: Place, built: Link) -> Better | None:
        reason, written = problem.fault.reason, place.written
        link = written.link if written else built
        href = link.href.strip()
        host = self._mounts.find(place.page)
        if reason is Reason.NOT_A_LINK:
            path, mark, heading = href.partition("#")
            return Better(path.replace(" ", "%20") + mark + heading.replace(" ", "-").lower(), False)
        if host and not place.traced and (moved := self._after_a_move(problem, place, link)):
            return moved
        if reason in (Reason.MISTYPED, Reason.NOT_FOUND, Reason.NEEDS_BUILD) and (meant := what_was_meant(href)):
            return Better(meant, False)
        misses_a_page = (
            reason in (Reason.NOT_FOUND, Reason.MISSING_FRAGMENT, Reason.NEEDS_BUILD)
            and not problem.fault.about_fragment
        )
        if host and misses_a_page and not place.traced and (by_its_rules := host.suggest(link, place.page)):
            return Better(by_its_rules[0], by_its_rules[1] and reason is not Reason.NEEDS_BUILD)
        if reason is Reason.MISSING_FRAGMENT:
            if place.traced and written and not self._traced.names_the_anchor(place, written):
                return None
            anchor = self._better_anchor(place.address, place.anchor)
            return anchor and anchor._replace(value=with_anchor(href, anchor.value))
        if place.traced and written:
            is_a_miss = reason in (Reason.NOT_FOUND, Reason.OUTSIDE_BASE, Reason.SOFT_404)
            if is_a_miss and (respelled := self._traced.respell(place, written)):
                return Better(*respelled)
            if self._traced.may_be_rewritten(place, written):
                return None
            if _names_a_source_file(written):
                return self._among_sources(written) if reason is Reason.NOT_FOUND else None
        tail = tail_of(href, html_is_a_route=bool(host and host.holds_sources))
        if reason is Reason.PERMANENT_REDIRECT and self._mounts.is_in_sources(place.address):
            return None
        is_remapped = urls.is_absolute(href) and urls.resolve(urls.without_fragment(href), place.page) != place.address
        better = None if is_remapped else self._better_url(place.address, reason, tail)
        if better is None or unescape(href) != unescape(built.href.strip()):
            return None
        base = self._site.base_of(place.page)
        if host and reason is not Reason.PERMANENT_REDIRECT:
            spelled = host.spell(better.value, link, base)
            return better._replace(value=spelled) if spelled and spelled != href else None
        if reason is not Reason.PERMANENT_REDIRECT:
            rest = href[len(urls.without_query(href)) :]
        else:
            rest = "" if "#" in better.value else "".join(href.partition("#")[1:])
        return better._replace(value=urls.in_the_style_of(href, better.value, base, host.top if host else None) + rest)

    def _after_a_move(self, problem: Problem, place: Place, link: Link) -> Better | None:
        moves, reason = self._moves, problem.fault.reason
        if reason is Reason.PACKAGE_README:
            guess = moves.on_github(place, link, self._scope.files.repository_url)
            return Better(guess, False) if guess else None
        if reason is Reason.PERMANENT_REDIRECT:
            known = self._mounts.is_in_sources(place.address) and moves.past_the_redirect(place, link)
            return Better(known, True) if known else None
        if reason not in (Reason.NOT_FOUND, Reason.MISSING_FRAGMENT, Reason.NEEDS_BUILD):
            return None
        # Without the revision, a missing anchor is no sign that the link has come to lead to another page.
        if (self._since or not problem.fault.about_fragment) and (known := moves.to_its_old_target(place, link)):
            return Better(known, reason is not Reason.NEEDS_BUILD)
        guess = moves.to_the_headings_new_page(place, link)
        return Better(guess, False) if guess else None

    @cached_property
    def _traced(self) -> "TracedLinks":
        from linkcheck.triage.mend.traced import TracedLinks

        assert self._builds
        return TracedLinks(self._builds, self._nearby)

    def _among_sources(self, written: Written) -> Better | None:
        href, root = written.link.href, self._sources or "/"
        folder = os.path.dirname(written.path)
        missing = os.path.normpath(os.path.join(folder, unescape(urls.without_query(href))))
        if os.path.lexists(missing) or not missing.startswith(root):
            return None
        if not (found := self._nearby.find(root, missing, tail_of(href, html_is_a_route=True))):
            return None
        base, url = (f"https://sources{PLACEHOLDER_DOMAIN}{escape(each)}" for each in (written.path, found[0]))
        spelled = urls.in_the_style_of(href, url, base) + href[len(urls.without_query(href)) :]
        return Better(spelled, found[1].is_certain, found[1])

    def _find_url(self, address: str, reason: Reason, tail: str | None) -> Better | None:
        if reason is Reason.PERMANENT_REDIRECT:
            hops = permanent_hops(self._site, self._site.trail(address))
            on_the_site = self._scope.is_own(address) and not self._mounts.holds(hops[-1])
            fragment = next(("#" + each.partition("#")[2] for each in reversed(hops) if "#" in each), "")
            return Better(urls.without_fragment(hops[-1]) + fragment, on_the_site)
        if reason not in (Reason.NOT_FOUND, Reason.OUTSIDE_BASE, Reason.SOFT_404):
            return None
        url = urls.without_query(address)
        if host := self._mounts.find(url):
            clues = (self._nearby.find(host.folder, path, tail) for path in host.files_behind(url))
            found = min(filter(None, clues), key=lambda each: (each[1].value, not is_prose(each[0])), default=None)
            if found and host.has(better := host.url_of(found[0])):
                return Better(better, found[1].is_certain, found[1])
        elif len(in_other_case := self._working_by_lower_case.get(url.lower(), [])) == 1 and in_other_case != [url]:
            return Better(in_other_case[0], self._scope.is_own(url))
        return next((Better(each, True) for each in self._under_the_base_path(url)), None)

    def _under_the_base_path(self, url: str) -> Iterator[str]:
        origin, path = urls.origin(url), urls.split(url).path[1:]
        for host in self._mounts.hosts:
            beside = host.has_a_base_path and host.url.startswith(f"{origin}/") and not url.startswith(host.url)
            if beside and host.has(host.url + path):
                yield host.url + path
        for folder in own.folders if (own := self._scope.origin_of(url)) else ():
            if not url.startswith(folder) and folder + path in self._working_by_lower_case.get(
                (folder + path).lower(), ()
            ):
                yield folder + path

    @cached_property
    def _working_by_lower_case(self) -> dict[str, list[str]]:
        working = defaultdict(list)
        for url, outcome in self._site.outcomes.items():
            if isinstance(outcome, Reply) and outcome.status and outcome.succeeded and not outcome.soft_404:
                working[url.lower()].append(url)
        return working

    def _find_anchor(self, address: str, anchor: str) -> Better | None:
        missed = missing_anchor(self._site, address, anchor)
        if missed is None or missed[0] != anchor or missed[2].content is None or is_line_anchor(anchor):
            return None
        url = missed[1]
        name = unescape(anchor)
        if in_other_case := self._anchors_of(url).in_other_case(name):
            return Better(in_other_case, self._scope.is_own(url))
        near = self._renamed_headings(url).get(name.lower()) or self._anchors_of(url).nearest(name)
        return Better(near, False) if near else None

    def _index_anchors(self, url: str) -> Names:
        return Names(each.removeprefix("user-content-") for each in self._site.content_of(url).anchors)

    @cached_property
    def _old_paths(self) -> dict[str, str]:
        return {new: old for old, new in self._since.renames.items()} if self._since else {}

    def _compare_headings(self, url: str) -> dict[str, str]:
        """Return the anchor of each heading that has taken another's place since the revision, by the old one."""
        if self._since is None or (host := self._mounts.find(url)) is None:
            return {}
        path = host.path_of(url)
        old_path = self._old_paths.get(path, path)
        try:
            before, after = (
                host.read(path, read_whole(tree, each)).anchors if is_prose(path) else []
                for tree, each in ((self._since, old_path), (host.tree, path))
            )
        except UnreadableError:
            return {}
        return {
            old: new
            for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes()
            if change == "replace" and end - start == new_end - new_start
            for old, new in zip(before[start:end], after[new_start:new_end], strict=True)
        }


def _names_a_source_file(written: Written) -> bool:
    """Say whether the generator looks the address up among the sources, and does not copy it as it is."""
    href, role = written.link.href, written.link.role
    has_ending = "." in os.path.basename(urls.without_query(href)).strip(".")
    is_relative = not urls.is_absolute(href) and not href.startswith("/")
    return is_prose(written.path) and role is not Role.RAW_PAGE and is_relative and has_ending


def _means_the_same_anywhere(link: Link) -> bool:
    return urls.is_absolute(link.href) or (link.syntax is Syntax.DOCUMENT and link.href.startswith("/"))
