"""The ways to settle doubt, surest first. Each sees only the links that those before it have left in doubt."""

from collections.abc import Iterator

from linkcheck.crawl.scope import Scope
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.judge.problems import Problem, severity_of
from linkcheck.judge.verdicts import Fault
from linkcheck.model.site import Ask
from linkcheck.options.settings import Settings
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.settle.case import Case, Verdict
from linkcheck.triage.settle.change import by_the_change
from linkcheck.triage.settle.served import by_the_built_folder, by_the_published_site


async def settle(problems: list[Problem], scope: Scope, earlier: Earlier | None, ask: Ask, settings: Settings) -> None:
    cases, decided = list(_cases(problems, scope)), list[tuple[Case, Verdict]]()

    def keep(verdicts: list[Verdict]) -> None:
        pairs = list(zip(cases, verdicts, strict=True))
        decided.extend(each for each in pairs if each[1] is not False)
        cases[:] = [case for case, verdict in pairs if verdict is False]

    keep(await by_the_built_folder(cases, scope.mounts, ask))
    if settings.external and any(each.host.model.inventories for each in cases):
        from linkcheck.triage.settle.inventories import by_inventories

        keep(await by_inventories(cases, ask))
    if earlier:  # The published site still has what the change takes away, so it is asked last.
        keep(by_the_change(cases, scope.mounts, earlier))
    if settings.external:
        keep(await by_the_published_site(cases, ask))
    problems[:] = _after(problems, decided, settings)


def _cases(problems: list[Problem], scope: Scope) -> Iterator[Case]:
    for problem in (each for each in problems if each.fault.doubts):
        for place in problem.places:
            if place.link and isinstance(host := scope.mounts.find(place.address), GeneratedHost):
                yield Case(problem, place, place.link, host)


def _after(problems: list[Problem], decided: list[tuple[Case, Verdict]], settings: Settings) -> list[Problem]:
    settled = {id(case.place) for case, _ in decided}
    for problem in (each for each in problems if each.fault.doubts):
        problem.places = [each for each in problem.places if id(each) not in settled]
    by_name = {each.name: each for each in problems if each.places}
    for case, fault in decided:
        if isinstance(fault, Fault) and (severity := severity_of(fault, settings.severity)):
            lacks_its_anchor = fault.about_fragment and "#" not in case.problem.name
            name = f"{case.problem.name}#{case.anchor}" if lacks_its_anchor else case.problem.name
            if name not in by_name or by_name[name].fault.doubts:
                by_name[name] = Problem(name, True, fault, severity, [], was_in_doubt=True)
            by_name[name].places.append(case.place)
    return sorted(by_name.values(), key=lambda each: each.name)
