"""Doubt needs evidence. That some code could make any page or anchor is not enough to excuse a broken link."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from linkcheck.documents.formats import is_page
from linkcheck.judge.doubt import despite_the_doubt, unless_in_doubt, with_evidence
from linkcheck.judge.verdicts import Fault
from linkcheck.model.destinations import Local
from linkcheck.model.doubts import UNKNOWN_TOOL, Doubt, May
from linkcheck.model.links import Syntax
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Severity
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File, Resolved

# These were fitted to 103 public repositories. docs/generators.md gives the rule.
_FEWEST_THAT_WORK = 10
_LEAST_SHARE = 0.9
_OTHERS_IN_A_CLUSTER = 2

_NOUNS = {May.ROUTES: "pages", May.ANCHORS: "anchors", May.LABELS: "labels"}
_PARTS = {May.ROUTES: "in that folder", May.ANCHORS: "on that page", May.LABELS: "that the site refers to"}
_FILE_ENDING = re.compile(r"\.[a-z]\w{0,7}$", re.IGNORECASE)


class Target(NamedTuple):
    kind: May
    part: str  # A page's folder, or an anchor's page.
    name: str


class Census:
    """The distinct targets of all of a site's links, and which of them are missing."""

    def __init__(self, working: Iterable[Target], missing: Iterable[Target]) -> None:
        self._working, self._missing = Counter(each.kind for each in set(working)), set(missing)
        self._missing_by_kind = Counter(each.kind for each in self._missing)
        self._missing_by_part = Counter(each[:2] for each in self._missing)

    def excuse_for(self, target: Target) -> str | None:
        itself, noun = int(target in self._missing), _NOUNS[target.kind]
        working, others = self._working[target.kind], self._missing_by_kind[target.kind] - itself
        if working < _FEWEST_THAT_WORK:
            return f"the site has too few working links to {noun} to tell"
        if working < _LEAST_SHARE * (working + others):
            return f"{others:,} other {noun} that the site links to are missing too, as if the build adds them"
        if (beside := self._missing_by_part[target[:2]] - itself) >= _OTHERS_IN_A_CLUSTER:
            return f"{beside:,} other {noun} {_PARTS[target.kind]} are missing too, as if the build adds them"
        return None


class Evidence(Protocol):
    """Each is gathered only when a broken link needs it."""

    def census_of(self, site: GeneratedSite) -> Census: ...

    def sign_of(self, site: GeneratedSite, target: Target) -> str | None: ...

    def steps_that_write(self, site: GeneratedSite, path: str) -> list[Doubt]: ...

    def script_that_copies(self, page: File) -> str | None: ...


def weighed(fault: Fault, page: File, resolved: Resolved, evidence: Evidence) -> Fault:
    site, named = resolved.publisher, resolved.named
    if not isinstance(named, Local):
        return fault
    if not isinstance(site, GeneratedSite):
        if fault.severity is Severity.ERROR and (script := evidence.script_that_copies(page)):
            return fault.doubted(UNKNOWN_TOOL, f"It may work where {script} copies this file to.")
        return fault
    if fault.reason is Reason.NOT_FOUND and not fault.doubts:
        return unless_in_doubt(fault, tuple(evidence.steps_that_write(site, named.path)))
    if fault.reason is not Reason.NEEDS_BUILD:
        return fault
    if standing := next((each for each in fault.doubts if each not in site.possibilities), None):
        is_unsaid = standing.may is May.LINKS and standing.plugin and standing != fault.doubts[0]
        return with_evidence(fault, f"{standing.by} may also rewrite this link") if is_unsaid else fault
    target = anchor_of(resolved) if fault.about_fragment else target_of(resolved)
    if target is None:
        return with_evidence(fault, "it is a file and not a page")
    if excuse := evidence.census_of(site).excuse_for(target) or evidence.sign_of(site, target):
        return with_evidence(fault, excuse)
    if target.kind is May.ROUTES and (steps := evidence.steps_that_write(site, named.path)):
        return with_evidence(fault, f"{steps[0].by} names it")
    return despite_the_doubt(fault)


def target_of(resolved: Resolved) -> Target | None:
    """Return the page or the label that a link names, or None for any other file."""
    named, link = resolved.named, resolved.link
    assert isinstance(named, Local)
    is_a_label = named.path == resolved.publisher.content and named.fragment
    if link.syntax in (Syntax.LABEL, Syntax.TERM) or is_a_label:
        # Sphinx itself warns of each label that it lacks, so if several are missing, something defines them.
        return Target(May.LABELS, "", unescape(named.fragment).lower() or link.href.lower())
    path = (resolved.end.path if resolved.end else named.path).rstrip("/")
    if is_page(path):
        path = re.sub(r"/(?:_?index|README)$", "", os.path.splitext(path)[0])
    elif _FILE_ENDING.search(path):
        return None
    return Target(May.ROUTES, *os.path.split(path))


def anchor_of(resolved: Resolved) -> Target | None:
    return Target(May.ANCHORS, resolved.end.path, unescape(resolved.anchor)) if resolved.end else None
