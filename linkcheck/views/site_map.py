"""The shape of a site: how many clicks lead to each page, and what the map leaves out."""

from collections import deque
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from linkcheck.judge.problems import Problem
from linkcheck.model import urls
from linkcheck.model.report import MAX_OCCURRENCES
from linkcheck.model.stopping import Stop
from linkcheck.model.wording import count
from linkcheck.triage.survey import Survey
from linkcheck.views.nodes import Node, NodeBuilder


class LinksOnPage(NamedTuple):
    page: str
    amount: int
    new: bool


@dataclass
class SiteMap:
    nodes: dict[str, Node]  # By page, nearest to the start first.
    orphans: list[str] | None  # None if the crawl was cut too short to tell.
    maybe_orphans: list[str] = field(default_factory=list)  # No known link leads there, but readers may have a way.
    other_files: list[str] = field(default_factory=list)  # Read for links, though they are no pages.
    depth_limit: int | None = None
    beyond: int = 0  # Pages that are known to lie past the depth limit.
    stopped: str | None = None  # Why the crawl ended early.
    left_out: list[str] = field(default_factory=list)  # A sentence for each kind of page that is not drawn.
    fail_on: str = "error"
    # By url, reason and severity, for each finding whose list of places is cut: every page that has it.
    pages_of_cut_findings: dict[tuple[str, str, str], list[LinksOnPage]] = field(default_factory=dict)

    @cached_property
    def drawn(self) -> dict[str, Node]:
        return {page: node for page, node in self.nodes.items() if _is_within(node, self.depth_limit)}

    @property
    def caveats(self) -> list[str]:
        """What a reader must be told, in any format, so as not to take the map for the whole site."""
        return [f"This map is incomplete. {self.stopped}", *self.left_out] if self.stopped else self.left_out


def map_of(survey: Survey, problems: list[Problem], stopped: Stop | None) -> SiteMap:
    builder, settings, limit = NodeBuilder(survey), survey.settings, survey.settings.depth_limit
    nodes = {node.page: node for node in builder.nodes()}
    if settings.fix:
        left = {builder.name(place.target) for each in problems for place in each.places}
        for node in nodes.values():
            node.broken = [each for each in node.broken if each in left]
    reached = _measure_depths(nodes, builder.start_pages())
    unreached = sorted(nodes.keys() - reached.keys())
    maybe_orphans = _maybe_orphans({page: nodes[page] for page in unreached})
    unread = {builder.name(url) for url in survey.crawled.unread - survey.crawled.identities if not urls.is_trap(url)}
    unread_beyond = _past_the_limit(unread, reached, limit)
    beyond = len(unread_beyond) + sum(not _is_within(node, limit) for node in reached.values())

    left_out = []
    if limit is not None and beyond:
        # What the unread pages of a crawl link to is not known.
        pages = f"{'at least ' if unread_beyond else ''}{count(beyond, 'page')}"
        advice = settings.with_its_risk("For the whole site, use --depth -1.")
        left_out.append(f"The map leaves out {pages} more than {count(limit, 'click')} from the start. {advice}")
    if others := unread - unread_beyond:
        left_out.append(f"The map leaves out {count(len(others), 'page')} that the crawl found and did not read.")
    name = cache(builder.name)  # A broken menu has the same pages for each of its links.
    return SiteMap(
        nodes=reached | {page: nodes[page] for page in unreached},
        orphans=None if unread or stopped else [page for page in unreached if page not in maybe_orphans],
        maybe_orphans=sorted(maybe_orphans),
        other_files=builder.other_files(),
        depth_limit=limit,
        beyond=beyond,
        stopped=builder.shown(stopped[1]) if stopped else None,
        left_out=left_out,
        fail_on=settings.fail_on,
        pages_of_cut_findings={
            (builder.shown(each.name), each.fault.reason, each.places[0].severity): [
                LinksOnPage(name(url), *links) for url, links in each.pages.items()
            ]
            for each in problems
            if each.count > MAX_OCCURRENCES
        },
    )


def _measure_depths(nodes: dict[str, Node], start_pages: list[str]) -> dict[str, Node]:
    """Give each node that clicks lead to its depth and its parent. Return those nodes, nearest first."""
    reached = {page: nodes[page] for page in start_pages}
    for node in reached.values():
        node.depth = 0
    queue = deque(reached.values())
    while queue:
        parent = queue.popleft()
        for page in parent.links:
            if page in nodes and page not in reached:
                node = reached[page] = nodes[page]
                node.depth, node.parent = (parent.depth or 0) + 1, parent.page
                queue.append(node)
    return reached


def _maybe_orphans(unreached: dict[str, Node]) -> set[str]:
    """Return the pages that GitHub, an include or a generated menu may show, and those that they lead to."""
    pending = [page for page, node in unreached.items() if node.may_be_shown_elsewhere]
    found = set(pending)
    while pending:
        linked = [page for page in unreached[pending.pop()].links if page in unreached and page not in found]
        found.update(linked)
        pending += linked
    return found


def _past_the_limit(unread: set[str], reached: dict[str, Node], limit: int | None) -> set[str]:
    """Return the pages that are unread for their depth, and not for --max-pages or --exclude-page."""
    if limit is None or not unread:
        return set()
    within = {link for node in reached.values() if _is_within(node, limit - 1) for link in node.links}
    # A folder's files are read at any depth.
    return set(filter(urls.is_web, unread)) - set(map(urls.identity, filter(urls.is_web, within)))


def _is_within(node: Node, limit: int | None) -> bool:
    return node.depth is not None and (limit is None or node.depth <= limit)
