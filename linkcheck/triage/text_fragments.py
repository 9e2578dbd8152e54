"""--text-fragments. A crawl keeps no text, so each page that such a link names is read once more."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import format_named
from linkcheck.documents.page_text import missing_texts, text_of
from linkcheck.files.tree import read_whole
from linkcheck.judge.problems import Place, Problem, severity_of
from linkcheck.judge.verdicts import Fault
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Role
from linkcheck.model.outcomes import Reply, Want
from linkcheck.model.reasons import Reason
from linkcheck.model.site import Ask, Site
from linkcheck.options.settings import Settings

_PAGES_AT_ONCE = 8


async def check_texts(site: Site, scope: Scope, ask: Ask, settings: Settings) -> tuple[list[Problem], int]:
    """Return the problems, and the number of links whose pages could not be searched."""
    by_target: dict[str, list[Place]] = defaultdict(list)
    for place in _places(site):
        by_target[site.trail(place.address).hops[-1]].append(place)
    targets, problems, unsearched = sorted(by_target), dict[str, Problem](), 0
    for batch in (targets[start : start + _PAGES_AT_ONCE] for start in range(0, len(targets), _PAGES_AT_ONCE)):
        pages = [url for url in batch if _is_a_web_page(site, url)]
        answers = await ask({url: Want.BYTES for url in pages if not scope.mounts.holds(url)})
        for url in batch:
            if (text := _text_at(url, scope, answers) if url in pages else None) is None:
                unsearched += len(by_target[url])
                continue
            for place in by_target[url]:
                fragment = place.link.href.partition("#")[2] if place.link else ""
                missing = missing_texts(fragment, text)
                fault = Fault(
                    Reason.MISSING_TEXT, f"The page lacks the text '{''.join(missing[:1])[:100]}'.", scope.is_own(url)
                )
                if missing and (severity := severity_of(fault, settings.severity)):
                    name = f"{scope.mounts.name(place.address)}#{fragment}"
                    problem = problems.setdefault(name, Problem(name, scope.mounts.holds(url), fault, severity, []))
                    problem.places.append(place)
    return list(problems.values()), unsearched


def _places(site: Site) -> Iterator[Place]:
    """Yield the links that have a text fragment, and that work otherwise."""
    for url, page in site.pages.items():
        indexes = [index for index, href in enumerate(page.written.hrefs()) if ":~:" in href and "text=" in href]
        for index, link in page.links(indexes).items() if indexes else ():
            address = site.addresses.by_number[page.addresses[index]]
            end = site.trail(address).end if isinstance(address, str) and link.role is not Role.NAVIGATION else None
            if isinstance(address, str) and isinstance(end, Reply) and end.succeeded:
                yield Place(url, index, link, address, line=link.line)


def _is_a_web_page(site: Site, url: str) -> bool:
    reply = site.outcomes[url]
    return bool(isinstance(reply, Reply) and reply.format and format_named(reply.format).is_web_page)


def _text_at(url: str, scope: Scope, answers: Site) -> str | None:
    body = None
    if host := scope.mounts.find(url):
        with suppress(UnreadableError):
            body = read_whole(host.tree, host.path_of(url))
    elif isinstance(reply := answers.outcomes.get(url), Reply) and reply.succeeded:
        body = reply.text.encode("latin-1")
    # The charset of the answer's header is not kept. Where it matters, it is UTF-8.
    readings = {body.decode(errors="replace"), format_named("html").decode(body).text} if body is not None else ()
    return "\n".join(map(text_of, readings)) if readings else None
