"""What to write in place of a faulty address, and whether that is certain."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from linkcheck.documents.formats import is_prose
from linkcheck.judge.problems import ICONS, Place, Problem, Suggestion
from linkcheck.model import urls
from linkcheck.model.anchors import anchor_in
from linkcheck.model.destinations import Found
from linkcheck.model.links import Link, Syntax
from linkcheck.model.outcomes import Reply
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason
from linkcheck.model.stopping import Stopper
from linkcheck.model.typos import what_was_meant
from linkcheck.publishers.mounts import Mount
from linkcheck.publishers.publisher import File, Location
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.mend.anchors import AnchorFinder
from linkcheck.triage.mend.moves import Moves
from linkcheck.triage.mend.nearby import Better, Clue, Nearby, tail_of
from linkcheck.triage.mend.spelling import fit_for_file, with_anchor
from linkcheck.triage.survey import Survey

if TYPE_CHECKING:
    from linkcheck.triage.locate.tracing import Tracer
    from linkcheck.triage.mend.traced import TracedLinks

_LACKS_A_PAGE = (Reason.NOT_FOUND, Reason.OUTSIDE_BASE, Reason.SOFT_404)
_MAY_HAVE_MOVED = (Reason.NOT_FOUND, Reason.MISSING_FRAGMENT, Reason.NEEDS_BUILD)
_Target = tuple[Location, bool, Clue | None]  # A file or a URL, whether it is certain, and the clue that gave it.


class Suggester:
    def __init__(self, survey: Survey, earlier: Earlier | None, tracer: "Tracer | None") -> None:
        self._survey, self._crawled, self._earlier, self._tracer = survey, survey.crawled, earlier, tracer
        self._nearby = Nearby(survey.tree, earlier.revision if earlier else None)
        self._moves, self._anchors = Moves(survey, self._nearby, earlier), AnchorFinder(survey, earlier)
        self._better_target = cache(self._find_target)

    def suggest(self, problems: list[Problem], stopper: Stopper) -> None:
        coincidences = self._groups_with_chance_namesakes(problems, stopper)
        for problem in (each for each in problems if not each.name.endswith(ICONS)):
            if stopper.is_overdue():
                return
            for place in problem.places:
                better = self._better_href(place, place.link) if place.link else None
                is_by_chance = (
                    better and better.clue in (Clue.NAME, Clue.FOLDERS_IN_FRONT) and problem.group in coincidences
                )
                if better and not is_by_chance:
                    place.suggestion = self._as_written(self._with_an_anchor_that_works(better, place), place)
            first = problem.places[0]
            keeps_its_anchor = first.suggestion and first.suggestion.text.endswith(f"#{first.anchor}")
            if problem.fault.about_fragment and not keeps_its_anchor:
                problem.near, _ = self._anchors.better(first.end or first.target, first.anchor) or (None, False)

    def _as_written(self, better: Better, place: Place) -> Suggestion | None:
        text = fit_for_file(better.href, place.written) if place.written else better.href
        # A page that is not among the targets may include the same file, and need the link as it is.
        link = place.written.link if place.written else place.link
        is_shared = link and link.path and not _means_the_same_anywhere(link)
        return Suggestion(text, better.is_certain and not is_shared, better.restores) if text else None

    def _groups_with_chance_namesakes(self, problems: list[Problem], stopper: Stopper) -> set[str | None]:
        """If a folder has moved, most of its files are found again. If only a few are, they are other files."""
        found = defaultdict(list)
        for problem in problems:
            if problem.group and problem.fault.reason is Reason.NOT_FOUND and not stopper.is_overdue():
                found[problem.group].append(self._better_target(problem.places[0].target, Reason.NOT_FOUND, None))
        return {group for group, each in found.items() if 2 * each.count(None) > len(each)}

    def _better_href(self, place: Place, built: Link) -> Better | None:
        fault, written = place.fault, place.written
        link = written.link if written else built
        href, page = link.href.strip(), None if place.traced else self._survey.file_of(place.page)
        if fault.reason is Reason.NOT_A_LINK:
            path, mark, heading = href.partition("#")
            return Better(path.replace(" ", "%20") + mark + heading.replace(" ", "-").lower(), False)
        if page and (moved := self._after_a_move(place, link)):
            return moved
        if fault.reason in (Reason.MISTYPED, Reason.NOT_FOUND, Reason.NEEDS_BUILD) and (meant := what_was_meant(href)):
            return Better(meant, False)
        if fault.about_fragment:
            is_its_own = not (place.traced and written) or self._traced.names_the_anchor(place)
            anchor = self._anchors.better(place.end or place.target, place.anchor) if is_its_own else None
            return anchor and Better(with_anchor(href, anchor[0]), anchor[1] and fault.reason is not Reason.NEEDS_BUILD)
        if page and fault.reason in _MAY_HAVE_MOVED and (by_its_rules := page.publisher.suggest(link, page.path)):
            return Better(by_its_rules[0], by_its_rules[1] and fault.reason is not Reason.NEEDS_BUILD)
        if place.traced and written:
            if fault.reason in _LACKS_A_PAGE and (respelled := self._traced.respell(place, written)):
                return respelled
            if self._traced.may_be_rewritten(place, written):
                return None
            if self._traced.names_a_source_file(written):
                return self._traced.among_sources(written) if fault.reason is Reason.NOT_FOUND else None
        return self._to_a_better_target(place, link) if unescape(href) == unescape(built.href.strip()) else None

    def _after_a_move(self, place: Place, link: Link) -> Better | None:
        moves, fault = self._moves, place.fault
        if fault.reason is Reason.PACKAGE_README:
            href, is_certain = moves.on_github(place, link), False
        elif fault.reason is Reason.PERMANENT_REDIRECT:
            href, is_certain = moves.past_the_redirect(place, link), True
        elif fault.reason in _MAY_HAVE_MOVED:
            # Without the revision, a missing anchor is no sign that the link has come to lead to another page.
            href = moves.to_its_old_target(place, link) if self._earlier or not fault.about_fragment else None
            is_certain = href is not None and fault.reason is not Reason.NEEDS_BUILD
            href = href or moves.to_the_headings_new_page(place, link)
        else:
            return None
        return Better(href, is_certain, restores=is_certain and moves.had_a_dead_anchor(place, link)) if href else None

    def _to_a_better_target(self, place: Place, link: Link) -> Better | None:
        href, reason, page = link.href.strip(), place.fault.reason, self._survey.file_of(place.page)
        target = place.target
        if isinstance(target, File) and isinstance(target.publisher, Mount):
            target = target.publisher.url_of(target.path)
        base = self._crawled.base_of(place.page) if isinstance(place.page, str) else ""
        if (
            urls.is_absolute(href)
            and urls.resolve(urls.without_fragment(href), base or "https://any.invalid") != target
        ):
            return None  # --remap has moved it.
        tail = tail_of(href, html_is_a_route=bool(page and page.publisher.holds_sources))
        if (found := self._better_target(place.target, reason, tail)) is None:
            return None
        better, is_certain, clue = found
        if isinstance(better, File):
            spelled = self._moves.spell(better.path, place, link)
            return Better(spelled, is_certain, clue) if spelled else None
        if not (base or urls.is_absolute(href)):
            return None  # Its generator has made the address.
        if reason is Reason.PERMANENT_REDIRECT:
            rest = "" if "#" in better else "".join(href.partition("#")[1:])
        else:
            rest = href[len(urls.without_query(href)) :]
        top = page.publisher.top if page and isinstance(page.publisher, Mount) else None
        return Better(urls.in_the_style_of(href, better, base, top) + rest, is_certain)

    def _with_an_anchor_that_works(self, better: Better, place: Place) -> Better:
        """A wrong path hides that the anchor is wrong too."""
        anchor = anchor_in(better.href.partition("#")[2]) if self._survey.settings.fragments else ""
        if not (anchor and better.is_certain and place.link) or place.traced or place.fault.about_fragment:
            return better
        if better.restores:
            return better
        target: Location | None
        if isinstance(place.page, File):
            resolved = self._survey.workspace.resolve(place.page, place.link._replace(href=better.href))
            target, anchor = resolved.end, resolved.anchor
        else:
            target = self._target_of(better.href, place.page)
        if (
            not (target and anchor and self._anchors.page_without(target, anchor))
            or self._survey.content_of(target).doubts
        ):
            return better
        near, is_certain = self._anchors.better(target, anchor) or (None, False)
        return better._replace(href=with_anchor(better.href, near) if near else better.href, is_certain=is_certain)

    def _target_of(self, href: str, page: str) -> Location | None:
        mount, base = self._survey.mounts.find(page), self._crawled.base_of(page)
        url = urls.without_fragment((mount.resolve(href, base) if mount else urls.resolve(href, base)) or "")
        if (file := self._survey.file_of(url)) is None:
            return url
        served = file.publisher.serve(file.path)
        return File(file.publisher, served.path) if isinstance(served, Found) else None

    @cached_property
    def _traced(self) -> "TracedLinks":
        from linkcheck.triage.mend.traced import TracedLinks

        assert self._tracer
        return TracedLinks(self._tracer, self._nearby)

    def _find_target(self, target: Location, reason: Reason, tail: str | None) -> _Target | None:
        if reason is Reason.PERMANENT_REDIRECT and isinstance(target, str):
            hops = self._crawled.permanent_hops(target)
            on_the_site = self._survey.is_own(target) and not self._survey.is_on_disk(hops[-1])
            fragment = next(("#" + each.partition("#")[2] for each in reversed(hops) if "#" in each), "")
            return urls.without_fragment(hops[-1]) + fragment, on_the_site, None
        if reason not in _LACKS_A_PAGE:
            return None
        if file := self._survey.file_of(target):
            publisher = file.publisher
            clues = (self._nearby.find(publisher.folder, path, tail) for path in publisher.files_behind(file.path))
            found = min(filter(None, clues), key=lambda each: (each[1].value, not is_prose(each[0])), default=None)
            return (
                (File(publisher, found[0]), found[1].is_certain, found[1])
                if found and publisher.has(found[0])
                else None
            )
        url = urls.without_query(str(target))
        in_other_case = self._working_by_lower_case.get(url.lower(), [])
        if len(in_other_case) == 1 and in_other_case != [url]:
            return in_other_case[0], self._survey.is_own(url), None
        return next(((each, True, None) for each in self._under_the_base_path(url)), None)

    def _under_the_base_path(self, url: str) -> Iterator[str]:
        origin, path, crawl = urls.origin(url), urls.split(url).path[1:], self._survey.crawl
        for mount in self._survey.mounts.all:
            if mount.has_a_base_path and mount.url.startswith(f"{origin}/") and mount.answers(mount.url + path):
                yield mount.url + path
        own = crawl.scope.origin_of(url) if crawl else None
        for moved in [folder + path for folder in own.folders if not url.startswith(folder)] if own else []:
            if moved in self._working_by_lower_case.get(moved.lower(), ()):
                yield moved

    @cached_property
    def _working_by_lower_case(self) -> dict[str, list[str]]:
        working = defaultdict(list)
        for url, outcome in self._crawled.outcomes.items():
            if isinstance(outcome, Reply) and outcome.status and outcome.succeeded and not outcome.soft_404:
                working[url.lower()].append(url)
        return working


def _means_the_same_anywhere(link: Link) -> bool:
    return urls.is_absolute(link.href) or (link.syntax is Syntax.DOCUMENT and link.href.startswith("/"))
