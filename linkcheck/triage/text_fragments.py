"""--text-fragments. A crawl keeps no text, so each page that such a link names is read once more."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from linkcheck.documents.formats import format_named
from linkcheck.documents.page_text import missing_texts, text_of
from linkcheck.files.tree import read_whole
from linkcheck.judge.verdicts import Fault
from linkcheck.model.crawled import Crawled
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Link, Role
from linkcheck.model.outcomes import Reply, Want
from linkcheck.model.reasons import Reason
from linkcheck.model.wording import count
from linkcheck.publishers.publisher import File, Location
from linkcheck.triage.survey import Survey

_PAGES_AT_ONCE = 8


class _Quote(NamedTuple):
    page: Location
    index_on_page: int
    link: Link
    target: Location


def check_texts(survey: Survey) -> list[str]:
    """Add the text fragments that miss to the judgement. Return a hint on those that could not be looked for."""
    by_end: dict[Location, list[_Quote]] = defaultdict(list)
    for quote in _quotes(survey):
        by_end[survey.end_of(quote.target)].append(quote)
    ends, unsearched = sorted(by_end, key=survey.name_of), 0
    for batch in (ends[start : start + _PAGES_AT_ONCE] for start in range(0, len(ends), _PAGES_AT_ONCE)):
        pages = [each for each in batch if _is_a_web_page(survey, each)]
        wants = {each: Want.BYTES for each in pages if isinstance(each, str) and not survey.is_on_disk(each)}
        # The crawl has requested each of these, but a later request does not know them as the site's.
        answers = survey.ask(wants, even_offline=True).crawled if wants else Crawled()
        for end in batch:
            if (text := _text_at(end, survey, answers) if end in pages else None) is None:
                unsearched += len(by_end[end])
                continue
            for page, index, link, target in by_end[end]:
                fragment = link.href.partition("#")[2]
                if missing := missing_texts(fragment, text):
                    fault = Fault(
                        Reason.MISSING_TEXT, f"The page lacks the text '{missing[0][:100]}'.", survey.is_own(end)
                    )
                    name = f"{survey.name_of(target)}#{fragment}"
                    survey.judgement.add(page, index, link, target, name, fault).line = link.line
    hint = f"Did not look for the text of {count(unsearched, 'link')}, since no HTML could be read there."
    return [hint] if unsearched else []


def _quotes(survey: Survey) -> Iterator[_Quote]:
    """Yield the links that have a text fragment, and that work otherwise."""
    for page in survey.pages:
        for index, (href, target, _, is_checked) in enumerate(survey.links_on(page)):
            if not (is_checked and target and ":~:" in href and "text=" in href):
                continue
            link = (
                survey.workspace.pages[page][index].link
                if isinstance(page, File)
                else survey.crawled.pages[page].links([index])[index]
            )
            end = survey.crawled.trail(target).end if isinstance(target, str) else Reply()
            if link.role is not Role.NAVIGATION and isinstance(end, Reply) and end.succeeded:
                yield _Quote(page, index, link, target)


def _is_a_web_page(survey: Survey, location: Location) -> bool:
    if isinstance(location, File):
        found = location.publisher.format_of(location.path)
        return found is not None and found.is_web_page
    reply = survey.crawled.outcomes[location]
    return bool(isinstance(reply, Reply) and reply.format and format_named(reply.format).is_web_page)


def _text_at(location: Location, survey: Survey, answers: Crawled) -> str | None:
    body = None
    if file := survey.file_of(location):
        with suppress(UnreadableError):
            body = read_whole(survey.tree, file.path)
    elif isinstance(reply := answers.outcomes.get(str(location)), Reply) and reply.succeeded:
        body = reply.text.encode("latin-1")
    # The charset of the answer's header is not kept. Where it matters, it is UTF-8.
    readings = {body.decode(errors="replace"), format_named("html").decode(body).text} if body is not None else ()
    return "\n".join(map(text_of, readings)) if readings else None
