"""A report as people read it: one entry for each edit that is needed, and the totals."""

import re
from collections import Counter, defaultdict
from itertools import zip_longest
from typing import NamedTuple

from linkcheck.model.doubts import INTERSPHINX
from linkcheck.model.reasons import Reason, Severity
from linkcheck.model.report import Finding, History, Occurrence, Report, SiteDoubt, SourceSite
from linkcheck.model.wording import WHY_SKIPPED, count
from linkcheck.results.escaping import brief

_PLACES_SHOWN = 3
_LISTED_IN_FULL = 10  # A group of up to this many shows a place for each of its addresses.
_DOUBTS_NAMED = 3
_LINES_OF_A_MINIFIED_PAGE = 2  # One for its doctype, and one for all the rest.
_FEWEST_PAGES_OF_A_TEMPLATE = 5
# The findings of these differ in their messages, and their entry has one of its own.
_SUMMED_UP = {Reason.NOT_FOUND, Reason.REMOVED_PAGE, Reason.NEEDS_BUILD, Reason.MISSING_FRAGMENT}


class ReportEntry(NamedTuple):
    severity: Severity
    reason: str
    subject: str
    message: str
    places: list[Occurrence]
    more: int  # Places that are not shown.
    history: History | None  # Of the finding that has lasted longest.
    findings: list[Finding]


def entries_of(
    report: Report, *, new: bool = True, places: int = _PLACES_SHOWN, every_place: bool = False
) -> list[ReportEntry]:
    """Return the entries for the new findings, or for the old ones, gravest first."""
    grouped = defaultdict(list)
    for finding in report.findings:
        if finding.is_new == new:
            cause = "" if finding.reason in _SUMMED_UP else finding.message
            grouped[finding.severity.rank, finding.group or finding.url, finding.reason, cause].append(finding)
    return [_entry(grouped[key], new, None if every_place else places, report.summary.pages) for key in sorted(grouped)]


def totals(report: Report) -> str:
    summary = report.summary
    numbers = {"error": summary.errors, "warning": summary.warnings, "notice": summary.notices}
    found = ", ".join(count(number, name) for name, number in numbers.items() if number)
    if not found:
        found = "Nothing new is broken" if summary.old else "No broken links" if report.complete else "Nothing found"
    checked = f"{found} in {count(summary.links, 'link')} on {count(summary.pages, 'page')}"
    return f"{checked}; {unchecked}" if (unchecked := left_by_a_rate_limit(report)) else checked


def left_by_a_rate_limit(report: Report) -> str | None:
    left = sum(each.reason == Reason.RATE_LIMITED for each in report.findings)
    return f"{count(left, 'URL')} could not be checked because of a rate limit" if left else None


def lasting(history: History | None) -> str:
    """Return a sentence on how long a finding has lasted, with a space before it, if it is not the first time."""
    return f" Failing since {history.since} ({history.runs:,} runs)." if history and history.runs > 1 else ""


def text_beside(place: Occurrence) -> str | None:
    """Return a link's text, if that says more than its address."""
    return place.text if place.text and place.text.rstrip("…") not in place.href else None


def advice_on(place: Occurrence, message: str = "") -> str:
    """Return a sentence on what to write, with a space before it, unless the message has asked that already."""
    if place.suggestion is None:
        return ""
    if place.certain:
        return f" Write {brief(place.suggestion)} instead."
    return "" if "Did you mean" in message else f" Did you mean {brief(place.suggestion)}?"


def line_in_a_page(place: Occurrence) -> int | None:
    """Return the line of a link in a crawled page, if that helps to find it."""
    return place.line if (place.line or 0) > _LINES_OF_A_MINIFIED_PAGE else None


def where_to_look(place: Occurrence) -> str:
    if place.source:
        return str(place.source)
    return f"{place.page}:{place.line}" if line_in_a_page(place) else place.page


def as_an_editor_knows_it(place: Occurrence) -> str | None:
    """Return the link's text and its page's title, for a crawled page that has no file to edit."""
    if place.source or not place.title:
        return None
    text = text_beside(place)
    return f'"{text}" on "{place.title}"' if text else f'On "{place.title}"'


def redirects_to_add(entry: ReportEntry) -> dict[str, list[str]]:
    """Return the lines to paste into each file."""
    lines = defaultdict(list)
    for redirect in filter(None, (each.redirect_to_add for each in entry.findings)):
        lines[redirect.path, redirect.frame].append(redirect.line)
    return {path: frame.replace("{}", "\n".join(each), 1).split("\n") for (path, frame), each in lines.items()}


def remarks(report: Report) -> list[str]:
    """Return a line for each site, and sentences on what can be fixed, what is old and what was not checked."""
    summary, sentences = report.summary, [_about(site, report) for site in report.sites]
    places = (place for finding in report.findings for place in finding.occurrences if place.new and place.source)
    if certain := len({place.where for place in places if place.certain}):
        sentences.append(f"To fix {count(certain, 'link')} automatically, run the same check with --fix.")
    if summary.old:
        sentences.append(f"Not counted, as they were there before: {count(summary.old, 'old finding')}.")
    if summary.fixed:
        sentences.append(f"Fixed since then: {count(summary.fixed, 'finding')}.")
    if report.skipped:
        reasons = Counter(each.reason for each in report.skipped).most_common()
        counts = (f"{number:,} {WHY_SKIPPED.get(reason, reason)}" for reason, number in reasons)
        sentences.append(f"URLs not checked: {'; '.join(counts)}.")
    unread = (f"Did not read {each.description}" for each in report.unread)
    return sentences + [each for each in unread if each not in report.hints]


def _about(site: SourceSite, report: Report) -> str:
    folder = "this folder" if site.folder == "." else f"{site.folder}/"
    sentences = [f"{site.title} in {folder}: {count(site.pages, 'page')}."]
    found = [each for each in report.findings if each.is_new and each.url.startswith(site.folder.removeprefix("."))]
    causes = {each.group for each in found if each.reason == Reason.NEEDS_BUILD}
    if site.reading:
        sentences.append(site.reading if found else "")
    elif names := [each.by for each in site.doubts if _matters(each, causes)]:
        more = f" and {len(names) - _DOUBTS_NAMED} more" if len(names) > _DOUBTS_NAMED else ""
        named = ", ".join(names[:_DOUBTS_NAMED]) + more
        sentences.append(f"Some broken links may be only warnings, since linkcheck does not run plugins: {named}.")
    return " ".join(filter(None, sentences))


def _matters(doubt: SiteDoubt, causes: set[str | None]) -> bool:
    """Code that may add pages is always named, since a run could pass for its sake. Other code is if it had effect."""
    is_code = doubt.by != INTERSPHINX.rstrip(",")
    return is_code and ("routes" in doubt.may or doubt.by in causes)


def _entry(findings: list[Finding], new: bool, most: int | None, pages: int) -> ReportEntry:
    first = findings[0]
    listed = [[each for each in finding.occurrences if each.new == new and not each.repeated] for finding in findings]
    # The list is cut at its end, so whatever was cut is like the last one listed.
    cut = [each for each in findings if each.occurrences[-1].new == new and not each.occurrences[-1].repeated]
    unlisted = sum(each.occurrence_count - len(each.occurrences) for each in cut)
    # A template's line is one edit, however many pages repeat it.
    distinct = [list({(each.where, each.href): each for each in places}.values()) for places in listed]
    if most and len(findings) <= _LISTED_IN_FULL:
        most = max(most, len(findings))
    shown = [each for turn in zip_longest(*distinct) for each in turn if each][:most]
    more = sum(map(len, listed)) + unlisted - len(shown)
    history = min((each.history for each in findings if each.history), key=lambda each: each.since, default=None)
    subject, message = _subject_and_message(findings)
    if shown and shown[0].suggestion:  # The link's own line asks that.
        message = re.sub(r" Did you mean '[^']*'\?$", "", message)
    if len(findings) > 1 and sum(map(bool, listed)) == 1 and first.reason != Reason.MISSING_FRAGMENT:
        subject, message = first.url, f"One picture in {len(findings):,} sizes. {first.message}"
    if _is_in_a_template(listed[0], unlisted, pages):
        message += " Most pages have this same link, so look for it in a template or a menu that they share."
    return ReportEntry(first.severity, first.reason, subject, message, shown, more, history, findings)


def _is_in_a_template(places: list[Occurrence], unlisted: int, pages: int) -> bool:
    if any(each.source for each in places) or len({each.text for each in places}) != 1:
        return False
    amount = len({each.page for each in places}) + unlisted
    return amount >= _FEWEST_PAGES_OF_A_TEMPLATE and 2 * amount > pages


def _subject_and_message(findings: list[Finding]) -> tuple[str, str]:
    first = findings[0]
    if len(findings) == 1 or first.group is None:
        return first.url, first.message
    if first.reason == Reason.NOT_FOUND:
        return first.group, f"All {len(findings):,} linked URLs in this folder are broken. It may have moved."
    example = f"For example, {first.url}: {first.message}"
    if first.reason == Reason.REMOVED_PAGE:
        return first.group, f"{len(findings):,} pages have lost their URLs. {example}"
    if first.reason == Reason.NEEDS_BUILD:
        return f"{len(findings):,} URLs that only the built site can confirm", example
    if first.reason != Reason.MISSING_FRAGMENT or "#" not in first.url:
        return first.group, f"{len(findings):,} URLs. {first.message}"
    if len(anchors := {each.url.partition("#")[2] for each in findings}) == 1:
        return f"{first.group}#{min(anchors)}", first.message
    return first.group, f"Links name {len(anchors):,} anchors that this page does not have."
