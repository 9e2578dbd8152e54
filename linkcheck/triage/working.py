"""The links that a store may remember as working."""

from collections.abc import Iterator

from linkcheck.crawl.scope import Scope
from linkcheck.judge.problems import Problem
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Verdict
from linkcheck.model.site import Site


def working_external_links(problems: list[Problem], site: Site, scope: Scope) -> Iterator[tuple[str, Reply]]:
    """Yield every hop of the links to other hosts that work."""
    faulty = {place.address for each in problems if each.fault.verdict is not Verdict.MOVED for place in each.places}
    for trail in (site.trail(url) for url in site.linked() if url not in faulty and not scope.is_own(url)):
        if isinstance(trail.end, Reply) and trail.end.succeeded and not any(map(scope.is_own, trail.hops)):
            yield from ((hop, reply) for hop in trail.hops if isinstance(reply := site.outcomes[hop], Reply))
