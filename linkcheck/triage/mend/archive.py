"""--archive: suggesting the Wayback Machine's copy of a dead link. Whatever it answers, no verdict changes."""

import re
import time

from linkcheck.fetch.access import Access, is_private
from linkcheck.judge.problems import Problem, Suggestion
from linkcheck.model import urls
from linkcheck.model.outcomes import Reply
from linkcheck.model.reasons import Reason
from linkcheck.model.wording import count
from linkcheck.options.secrets import Secrets
from linkcheck.triage.mend.spelling import fit_for_file
from linkcheck.triage.survey import Survey

_SERVICE = "https://web.archive.org/web/"  # With a URL after it, this redirects to the newest copy, or is a 404.
_COPY = re.compile(r"https?(://web\.archive\.org/web/\d+/\S+)")
_DEAD = (Reason.NOT_FOUND, Reason.DNS, Reason.REFUSED, Reason.TLS)
_INTERNAL_NAME = re.compile(
    r"[^.]*|.*\.(?:internal|intranet|local|localdomain|lan|corp|home|home\.arpa|private|test)\.?"
)
_MAY_BE_A_SECRET = re.compile(r"(?i)[?&][^=&]*(?:token|key|secret|sig|auth|pass|session|credential)[^=&]*=")
_MOST_ASKED = 200
_PAUSE = 2  # Seconds between one answer and the next question. The service bears about 30 a minute.


def suggest_copies(problems: list[Problem], survey: Survey, secrets: Secrets) -> list[str]:
    """Return a hint on the links that were not looked up, if there are any."""
    if survey.crawl is None:
        return []
    access = survey.crawl.options.access
    dead = [each for each in problems if _wants_a_copy(each) and _may_be_told(each.name, access, secrets)]
    for number, problem in enumerate(dead):
        if number == _MOST_ASKED:
            return [f"--archive asks about {_MOST_ASKED} links in a run, and left out {len(dead) - number:,}."]
        answer = survey.ask_once(_SERVICE + problem.name)
        if not (isinstance(answer, Reply) and (answer.location or answer.status in (403, 404))):
            return [f"The Wayback Machine did not answer, so --archive left out {count(len(dead) - number, 'link')}."]
        if copy := _COPY.fullmatch(answer.location or ""):
            for place in problem.places:
                href = f"https{copy[1]}" + "".join(place.link.href.partition("#")[1:] if place.link else ())
                text = fit_for_file(href, place.written) if place.written else href
                place.suggestion = Suggestion(text, is_certain=False) if text else None
        time.sleep(_PAUSE if number + 1 < len(dead) else 0)
    return []


def _wants_a_copy(problem: Problem) -> bool:
    is_dead_elsewhere = problem.fault.reason in _DEAD and not problem.fault.own and urls.is_web(problem.name)
    return is_dead_elsewhere and any(each.new and not each.suggestion for each in problem.places)


def _may_be_told(url: str, access: Access, secrets: Secrets) -> bool:
    parts = urls.split(url)
    is_internal = is_private(parts.hostname) or _INTERNAL_NAME.fullmatch(parts.hostname)
    return not (is_internal or access.may_act_on(url) or secrets.appear_in(url) or _MAY_BE_A_SECRET.search(parts.query))
