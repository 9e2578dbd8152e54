"""The links that a store may remember as working."""

from collections.abc import Iterator

from linkcheck.judge.verdicts import is_sound
from linkcheck.model import github
from linkcheck.model.outcomes import Reply
from linkcheck.triage.survey import Survey


def working_external_links(survey: Survey) -> Iterator[tuple[str, Reply]]:
    """Yield every hop of the links to other hosts that work."""
    crawled, faulty = survey.crawled, {place.target for place in survey.judgement.places if not is_sound(place.fault)}
    for trail in (crawled.trail(url) for url in crawled.linked() if url not in faulty and not survey.is_own(url)):
        # What GitHub's API says is cheap to ask again, and may be private.
        is_asked_each_time = any(
            survey.is_own(hop) or github.split(hop)[0] in crawled.repositories for hop in trail.hops
        )
        if isinstance(trail.end, Reply) and trail.end.succeeded and not is_asked_each_time:
            yield from ((hop, reply) for hop in trail.hops if isinstance(reply := crawled.outcomes[hop], Reply))
