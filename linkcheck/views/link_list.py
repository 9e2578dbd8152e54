"""The links of some pages, resolved and not checked: what `linkcheck links` shows."""

import os
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from linkcheck.judge.doubt import fault_of
from linkcheck.model import urls
from linkcheck.model.anchors import letters_of
from linkcheck.model.destinations import Address, Destination, Found, Local, Miss, Remote, Unchecked
from linkcheck.model.links import Syntax
from linkcheck.model.outcomes import Failure, Reply
from linkcheck.model.paths import is_inside, unescape
from linkcheck.model.reasons import Reason, Skip
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File, Location, Resolved
from linkcheck.triage.locate.source_file import written_in_page
from linkcheck.triage.survey import Survey


class ListedLink(NamedTuple):
    href: str
    url: str | None
    identity: str | None
    line: int | None
    reason: str | None


class ListedPage(NamedTuple):
    page: str
    status: int | None
    base: str
    links: list[ListedLink]


def list_links(survey: Survey, to: str | None = None) -> tuple[list[ListedPage], list[str]]:
    """Return the pages, and each reason why the list is not whole. `to` keeps only the links that lead there."""
    crawled, name = survey.crawled, survey.name_of
    files: list[Location] = [*survey.layout.sources, *survey.layout.documents]
    pages, failures = [], [survey.stopped[1]] if survey.stopped else []
    for page in dict.fromkeys(map(survey.end_of, [*survey.targets.start_urls, *sorted(files, key=name)])):
        outcome = survey.workspace.reading_of(page) if isinstance(page, File) else crawled.outcomes.get(page)
        if isinstance(outcome, Failure) and survey.is_on_disk(page):
            failures.append(f"{name(page)}: {outcome.message}")
        if isinstance(page, File):
            pages.append(ListedPage(page.name, None, page.name, list(_links_in_a_source(survey, page))))
        else:
            status = outcome.status if isinstance(outcome, Reply | Failure) else None
            links = list(_crawled_links(survey, page)) if page in crawled.pages else []
            pages.append(ListedPage(name(page), status, name(crawled.base_of(page)), links))
        if to:
            resolved = survey.workspace.pages.get(page) if isinstance(page, File) else None
            pairs = zip_longest(pages[-1].links, resolved or ())
            pages[-1].links[:] = [link for link, each in pairs if _leads_to(to, link, each)]
    return [each for each in pages if each.links or not to], failures


def _leads_to(wanted: str, link: ListedLink, resolved: Resolved | None) -> bool:
    """`wanted` is a URL or a path, with or without an anchor. It need not exist, and a folder has all that is in it."""
    name, _, anchor = wanted.partition("#")
    names, anchors = {link.identity}, {(link.url or "").partition("#")[2]}
    if resolved and isinstance(named := resolved.named, Local):
        paths = [resolved.end.path] if resolved.end else resolved.publisher.files_behind(named.path)
        names |= set(map(resolved.publisher.name_of, paths))
        is_a_label = resolved.link.syntax in (Syntax.LABEL, Syntax.ANY)  # It names its anchor, and no page.
        anchors |= {resolved.anchor, resolved.link.href if is_a_label else ""}
    if anchor and letters_of(unescape(anchor)) not in {letters_of(unescape(each)) for each in anchors}:
        return False
    if urls.is_web(name):
        return urls.identity(urls.resolve(name) or name) in names
    return any(
        is_inside(os.path.abspath(each), os.path.realpath(name)) for each in names if each and not urls.is_web(each)
    )


def _links_in_a_source(survey: Survey, page: File) -> Iterator[ListedLink]:
    links = survey.workspace.pages.get(page, [])
    written = written_in_page(survey, page, {index: each.link for index, each in enumerate(links)})
    for index, resolved in enumerate(links):
        in_file, reason = written.get(index), _why_not_followed(resolved.destination)
        if reason in (Reason.NOT_FOUND, Reason.UNREADABLE) and not isinstance(resolved.publisher, GeneratedSite):
            reason = None  # It has an address, whether or not a file is there.
        url, identity = (None, None) if reason in (Reason.INVALID_URL, Skip.TEMPLATE) else _url_of(resolved)
        yield ListedLink(resolved.link.href, url, identity, in_file.line if in_file else resolved.link.line, reason)


def _url_of(resolved: Resolved) -> tuple[str, str | None]:
    named, destination = resolved.named, resolved.destination
    fragment = destination.fragment if isinstance(destination, Found | Remote) else resolved.link.href.partition("#")[2]
    if isinstance(named, Local):
        name, fragment = resolved.publisher.name_of(named.path), named.fragment or fragment
        return f"{name}#{unescape(fragment)}" if fragment else name, name.rstrip("/")
    url = urls.resolve(f"#{fragment}", named) if fragment else named
    return url or named, urls.identity(named) if urls.is_web(named) else None


def _crawled_links(survey: Survey, page_url: str) -> Iterator[ListedLink]:
    crawled, mounts = survey.crawled, survey.mounts
    page, mount, base = crawled.pages[page_url], mounts.find(page_url), crawled.base_of(page_url)
    links = page.links()
    written = written_in_page(survey, page_url, links)
    for index, link in links.items():
        href, in_file = link.href, written.get(index)
        reason = _why_not_followed(crawled.addresses.by_number[page.addresses[index]])
        line = in_file.line if in_file else link.line
        url = mount.resolve(href, base) if mount else urls.resolve(href, base)
        if url is None or reason in (Reason.INVALID_URL, Skip.TEMPLATE):
            yield ListedLink(href, None, None, line, reason)
        elif mounts.holds(url):
            fragment = unescape("".join(url.partition("#")[1:]))
            yield ListedLink(href, mounts.name(url) + fragment, mounts.name(url).rstrip("/"), line, reason)
        else:
            yield ListedLink(href, url, urls.identity(url) if urls.is_web(url) else None, line, reason)


def _why_not_followed(destination: Address | Destination) -> Reason | Skip | None:
    if isinstance(destination, Miss):
        return fault_of(destination).reason
    return destination.reason if isinstance(destination, Unchecked) else None
