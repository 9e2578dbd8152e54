"""--archive: suggesting the Wayback Machine's copy of a dead link. Whatever it answers, no verdict changes."""

import json
import re
import time
from contextlib import suppress
from urllib.parse import quote

from linkcheck.fetch.access import Access, is_private
from linkcheck.judge.problems import Problem, Suggestion
from linkcheck.model import urls
from linkcheck.model.outcomes import Reply, Want
from linkcheck.model.reasons import Reason
from linkcheck.model.wording import count
from linkcheck.options.secrets import Secrets
from linkcheck.triage.mend.spelling import fit_for_file
from linkcheck.triage.survey import Survey

_SERVICE = "https://archive.org/wayback/available?url="
_COPY = re.compile(r"https?(://web\.archive\.org/web/\S+)")
_DEAD = (Reason.NOT_FOUND, Reason.DNS, Reason.REFUSED, Reason.TLS)
_INTERNAL_NAME = re.compile(
    r"[^.]*|.*\.(?:internal|intranet|local|localdomain|lan|corp|home|home\.arpa|private|test)\.?"
)
_MAY_BE_A_SECRET = re.compile(r"(?i)[?&][^=&]*(?:token|key|secret|sig|auth|pass|session|credential)[^=&]*=")
_MOST_ASKED = 200
_PAUSE = 0.5  # Seconds between one answer and the next question.


def suggest_copies(problems: list[Problem], survey: Survey, secrets: Secrets) -> list[str]:
    """Return a hint on the links that were not looked up, if there are any."""
    if survey.crawl is None:
        return []
    access = survey.crawl.options.access
    dead = [each for each in problems if _wants_a_copy(each) and _may_be_told(each.name, access, secrets)]
    for number, problem in enumerate(dead):
        question = _SERVICE + quote(problem.name, safe="")
        if number == _MOST_ASKED:
            return [f"--archive asks about {_MOST_ASKED} links in a run, and left out {len(dead) - number:,}."]
        answer = survey.ask({question: Want.TEXT}).crawled.trail(question).end
        if not (isinstance(answer, Reply) and answer.succeeded):
            return [f"The Wayback Machine did not answer, so --archive left out {count(len(dead) - number, 'link')}."]
        if copy := _copy_in(answer.text):
            for place in problem.places:
                href = copy + "".join(place.link.href.partition("#")[1:] if place.link else ())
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


def _copy_in(answer: str) -> str | None:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        closest = json.loads(answer)["archived_snapshots"]["closest"]
        if closest["available"] and str(closest["status"]) == "200" and (copy := _COPY.fullmatch(closest["url"])):
            return f"https{copy[1]}"
    return None
