"""The ways to settle doubt, surest first. Each sees only the links that those before it have left in doubt."""

from collections.abc import Callable, Iterator
from functools import partial

from linkcheck.judge.problems import Place
from linkcheck.judge.verdicts import Fault
from linkcheck.model.reasons import Reason
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.settle.case import Case, Settled
from linkcheck.triage.settle.change import broken_by_the_change, by_the_change
from linkcheck.triage.survey import Survey


def settle(survey: Survey, earlier: Earlier | None) -> None:
    """Give the survey's links in doubt the verdicts that something beyond the sources allows."""
    judgement, cases = survey.judgement, list(_cases(survey.judgement.places))
    settled: list[tuple[Place, Fault | None, str]] = []
    for way in _ways(survey, earlier, cases):
        decided = list(way(cases, survey))
        settled += [(case.place, fault, case.anchor) for case, fault in decided]
        done = {id(case) for case, _ in decided}
        cases = [each for each in cases if id(each) not in done]
    for place in judgement.places if earlier else ():
        if earlier and (fault := broken_by_the_change(place, survey, earlier)):
            settled.append((place, fault, place.anchor))

    replaced = {id(place) for place, _, _ in settled}
    judgement.places = [each for each in judgement.places if id(each) not in replaced]
    for old, fault, anchor in settled:
        if fault:
            name = f"{old.name}#{anchor}" if fault.about_fragment and "#" not in old.name else old.name
            place = judgement.add(old.page, old.index, old.link, old.target, name, fault)
            place.anchor, place.end, place.line = old.anchor, old.end, old.line
            place.was_in_doubt = old.fault.reason is Reason.NEEDS_BUILD or old.fault.if_doubted is not None


def _ways(
    survey: Survey, earlier: Earlier | None, cases: list[Case]
) -> Iterator[Callable[[list[Case], Survey], Settled]]:
    may_ask = survey.settings.external and bool(cases)
    if cases and survey.layout.documents:
        from linkcheck.triage.settle.served import by_the_built_folder

        yield by_the_built_folder
    if may_ask and any(each.site.model.inventories for each in cases):
        from linkcheck.triage.settle.inventories import by_inventories

        yield by_inventories
    if earlier:  # The published site still has what the change takes away, so it is asked last.
        yield partial(by_the_change, earlier=earlier)
    if may_ask:
        from linkcheck.triage.settle.served import by_the_published_site

        yield by_the_published_site


def _cases(places: list[Place]) -> Iterator[Case]:
    for place in places:
        target = place.end or place.target
        is_in_doubt = place.fault.reason is Reason.NEEDS_BUILD or place.fault.if_doubted
        if place.link and is_in_doubt and isinstance(target, File) and isinstance(target.publisher, GeneratedSite):
            yield Case(place, place.link, target.publisher, target.path)
