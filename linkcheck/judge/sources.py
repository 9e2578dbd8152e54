"""Judging one link of the workspace. Its verdict rests on its own page and target, and on no other link."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from linkcheck.judge.doubt import fault_of, with_advice
from linkcheck.judge.evidence import Evidence, weighed
from linkcheck.judge.fragments import missing_fragment
from linkcheck.judge.own_sites import LostPage, verdict_on_a_lost_page
from linkcheck.judge.verdicts import Fault, Verdict, fault_in, unless_it_explains
from linkcheck.model import urls
from linkcheck.model.anchors import has_anchor
from linkcheck.model.destinations import Local, Miss, Moved, Remote, Unchecked
from linkcheck.model.doubts import ELSEWHERE, UNKNOWN_TOOL, UNSEEN, UNUSED
from linkcheck.model.links import Link, Span, Syntax
from linkcheck.model.outcomes import Content, Failure
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Severity, Skip
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.publishers.publisher import File, Resolved


class Web(Protocol):
    """What is known of the addresses that lead out of the workspace."""

    def verdict_on(self, url: str, anchor: str, link: Link) -> Verdict: ...

    def last_hop(self, url: str) -> tuple[str, bool]: ...

    def name_of(self, url: str, anchor: str, verdict: Verdict) -> str: ...


@dataclass(frozen=True)
class SourceJudge:
    web: Web
    contents: Mapping[File, Content | Failure | Skip]  # Of the files whose anchors are wanted.
    lost_pages: Mapping[str, LostPage]  # By URL.
    parts: Collection[File | None]  # The files that another says that it includes.
    package_readmes: Collection[File]
    checks_fragments: bool
    evidence: Evidence | None  # Without it, every doubt stands.
    showings: Mapping[tuple[File, Span | None], list[tuple[File, Resolved]]]  # A link, wherever else it is shown.

    def verdict_on(self, page: File, resolved: Resolved) -> Verdict:
        link, verdict = resolved.link, self._by_its_target(resolved)
        if verdict is None and page in self.package_readmes and _needs_a_base(link):
            verdict = Fault(
                Reason.PACKAGE_README,
                "Relative links do not work on PyPI, which shows this README. Use a full URL.",
                True,
            )
        if not isinstance(verdict, Fault):
            return verdict
        fault = weighed(verdict, page, resolved, self.evidence) if self.evidence else verdict
        if fault.reason is Reason.NEEDS_BUILD and isinstance(site := resolved.publisher, GeneratedSite):
            fault = with_advice(fault, site.sources.built and site.name_of(site.sources.built))
        if fault.severity is Severity.ERROR and isinstance(resolved.named, Local):
            fault = self._unless_a_tool_may_build_it(page, link.href, resolved.named.path, fault)
        fault = unless_it_explains(fault, link, is_in_a_form=page.publisher.is_a_template(page.path))
        if fault.severity is not Severity.ERROR:
            return fault
        if (other := self._where_else_it_works(page, link)) is not None:
            return fault.doubted(ELSEWHERE, f"It may work in {other.name}, which shows the same text.")
        if link.is_unused:
            return fault.doubted(UNUSED, "It is only a warning because no link uses this reference definition.")
        if page.publisher.holds_code or link.syntax is Syntax.REDIRECT:
            return fault.doubted(UNSEEN, "In code or in a redirect, that is an error only if a change has broken it.")
        return fault

    def name_of(self, resolved: Resolved, verdict: Verdict) -> str:
        """Return the url of a link's finding. It has a fragment only if that is what is at fault."""
        named, end = resolved.named, resolved.end
        if isinstance(named, str):
            is_remote = isinstance(resolved.destination, Remote)
            return self.web.name_of(named, resolved.anchor, verdict) if is_remote else named
        if end and isinstance(verdict, Fault) and verdict.about_fragment:
            return f"{end.name}#{unescape(resolved.anchor)}"
        name = resolved.publisher.name_of(named.path)
        return f"{name}#{unescape(named.fragment)}" if named.fragment else name

    def _where_else_it_works(self, page: File, link: Link) -> File | None:
        for other, there in self.showings.get((page, link.span), ()):
            verdict = self._by_its_target(there)
            if not (isinstance(verdict, Fault) and verdict.severity is Severity.ERROR):
                return other
        return None

    def _by_its_target(self, resolved: Resolved) -> Verdict:
        destination, link = resolved.destination, resolved.link
        if isinstance(destination, Unchecked):
            return destination.reason
        if isinstance(destination, Miss):
            is_checked = self.checks_fragments or destination.reason is not Reason.MISSING_FRAGMENT
            return fault_of(destination) if is_checked else None
        anchor = resolved.anchor if self.checks_fragments else ""
        if isinstance(destination, Remote):
            return self._on_the_web(destination.url, anchor, link)
        if (end := resolved.end) is None:
            return None
        verdict = self._on_the_anchor(end, anchor) if anchor else None
        if verdict is None and isinstance(destination, Moved):
            verdict = Fault(
                Reason.PERMANENT_REDIRECT, f"It works only through a redirect. Link to {end.name} instead.", True
            )
        return verdict

    def _on_the_anchor(self, file: File, anchor: str) -> Verdict:
        content = self.contents.get(file)
        if isinstance(content, Failure):
            return fault_in(content, True, frozenset())
        if not isinstance(content, Content):
            return content
        # A copied page that only forwards passes the fragment on, to where only the built site can tell.
        return (
            None if content.forward or has_anchor(anchor, "", content) else missing_fragment(anchor, content, own=True)
        )

    def _on_the_web(self, url: str, anchor: str, link: Link) -> Verdict:
        verdict = self.web.verdict_on(url, anchor, link)
        if url not in self.lost_pages:
            return verdict
        last_hop, is_served = self.web.last_hop(url)
        return verdict_on_a_lost_page(url, self.lost_pages[url], verdict, last_hop, is_served=is_served)

    def _unless_a_tool_may_build_it(self, page: File, href: str, target: str, fault: Fault) -> Fault:
        """GitHub shows some documents that are written for a tool, whose settings are not known."""
        found = None if isinstance(page.publisher, GeneratedSite) else page.publisher.format_of(page.path)
        if found and href.startswith("`") and href.endswith("`"):
            return fault.doubted(UNKNOWN_TOOL, "It is written as code, which a tool such as ExDoc turns into a URL.")
        if not (found and found.links_to_built_pages):
            return fault
        if page in self.parts:
            return fault.doubted(UNKNOWN_TOOL, "It may work where it is included.")
        return fault.doubted(UNKNOWN_TOOL, "A build may write it.") if target.endswith(".html") else fault


def _needs_a_base(link: Link) -> bool:
    href = link.href.strip()
    return not (urls.is_absolute(href) or href.startswith(("#", "//")) or link.path or link.is_unused)
