"""The issue that a job keeps: opened by errors, and closed once each of their links works or is gone.

An edit notifies nobody and a comment does. So the body remembers its errors, and only others get a comment.
"""

import re
from itertools import accumulate
from typing import NamedTuple

from linkcheck.github.api import Api
from linkcheck.github.markers import digest, marker
from linkcheck.github.unchecked import ErrorKey, Unchecked, key_of, still_open
from linkcheck.model.reasons import Severity
from linkcheck.model.report import Finding, Report
from linkcheck.model.wording import count
from linkcheck.results.escaping import markdown_code, printable
from linkcheck.results.markdown import Linker, as_markdown

# Together these stay within GitHub's limit for a body.
_MAX_REMEMBERED = 600
_FINISHED_BYTES = 32_000
_UNFINISHED_BYTES = 12_000
_LIST_BYTES = 3_500

_LONGEST_TITLE = 200
_FINISHED_FOLLOWS = f"\n{marker('finished')}\n"
_REMEMBERED = re.compile(f"^{marker('errors', '([0-9a-f: ]*)')}$", re.MULTILINE)


class _Earlier(NamedTuple):
    """What the body says of the runs before this one."""

    errors: dict[str, ErrorKey]  # By the digest of the URL.
    finished: str  # The report of the last one that reached them all.

    def lacks(self, error: str) -> bool:
        # Of too many errors only the lowest digests are kept, so a higher one may be old.
        return error not in self.errors and (len(self.errors) < _MAX_REMEMBERED or error < max(self.errors))


def keep_issue(api: Api, key: str, report: Report, link_to: Linker, byline: str, *, takes_old: bool = False) -> None:
    """Only a new error opens the issue. With `takes_old` the others then join it, as they would in a full check."""
    issues = (each for each in api.items("issues?state=open") if "pull_request" not in each)
    issue = next((each for each in issues if api.is_ours(each, marker("issue", key))), None)
    earlier = _read(issue["body"] if issue else "")
    found = {digest(each.url): each for each in report.findings if each.severity is Severity.ERROR}
    errors = {name: each for name, each in found.items() if each.is_new or name in earlier.errors}
    if not (issue or errors):
        return
    if takes_old:
        errors = found
    unchecked = still_open([each for name, each in earlier.errors.items() if name not in errors], report)
    remembered = sorted([*map(key_of, errors.values()), *unchecked])[:_MAX_REMEMBERED]
    opening = [marker("issue", key), marker("errors", *(":".join(each) for each in remembered))]
    shown = _counting(report, list(errors.values()))
    body = "\n".join([*opening, _write(shown, unchecked, earlier, link_to, byline)])
    if issue is None:
        title = printable(f"Broken links in {', '.join(_title_names(report.targets))}")[:_LONGEST_TITLE]
        api.call("POST", "issues", {"title": title, "body": body})
        return
    path = f"issues/{issue['number']}"
    # The comment goes first: once the body remembers an error, no later run will announce it.
    if fresh := [each for name, each in errors.items() if earlier.lacks(name)]:
        api.call("POST", f"{path}/comments", {"body": _announcement(fresh)})
    closing = {"state": "closed", "state_reason": "completed"} if report.complete and not remembered else {}
    api.call("PATCH", path, {"body": body} | closing)


def _title_names(targets: list[str]) -> list[str]:
    return ["the repository" if each == "." else each for each in targets]


def _read(body: str) -> _Earlier:
    body = body.replace("\r\n", "\n")  # As it is after an edit in a browser.
    remembered = _REMEMBERED.search(body)
    keys = [tuple(each.split(":")) for each in remembered[1].split()] if remembered else []
    finished = body.partition(_FINISHED_FOLLOWS)[2].encode(errors="replace")[:_FINISHED_BYTES]
    return _Earlier({each[0]: each for each in keys}, finished.decode(errors="ignore"))


def _counting(report: Report, errors: list[Finding]) -> Report:
    """Return the report with all the issue's errors as new, so that none is folded away because it predates a push."""
    urls = {each.url for each in errors}

    def as_new(finding: Finding) -> Finding:
        places = [each.model_copy(update={"new": True}) for each in finding.occurrences]
        return finding.model_copy(update={"occurrences": places})

    findings = [
        as_new(each) if each.url in urls and each.severity is Severity.ERROR else each for each in report.findings
    ]
    old = sum(not each.is_new for each in findings)
    counts = {"errors": report.summary.errors + report.summary.old - old, "old": old}
    return report.model_copy(update={"findings": findings, "summary": report.summary.model_copy(update=counts)})


def _write(
    report: Report, unchecked: dict[ErrorKey, Unchecked | None], earlier: _Earlier, link_to: Linker, byline: str
) -> str:
    opening = _still_open(list(unchecked.values())) if unchecked else ""
    if report.complete and all(each and each.is_in_the_report for each in unchecked.values()):
        finished = as_markdown(report, link_to=link_to, footer=byline, max_bytes=_FINISHED_BYTES)
        return f"{opening}{_FINISHED_FOLLOWS}{finished}"
    # Only the earlier report has the lines of what this run did not reach.
    unfinished = as_markdown(report, link_to=link_to, footer=byline, max_bytes=_UNFINISHED_BYTES)
    between = "\n---\n\nThe last full check found this:\n" if earlier.finished else ""
    return f"{opening}{unfinished}{between}{_FINISHED_FOLLOWS}{earlier.finished}"


def _still_open(errors: list[Unchecked | None]) -> str:
    heading = f"## ⏳ Still open: {count(len(errors), 'broken link')} that this run could not confirm as fixed"
    return _listed(heading, [_line(each.url, each.where, each.reason) for each in errors if each]) + "\n\n"


def _announcement(errors: list[Finding]) -> str:
    lines = [_line(each.url, each.occurrences[0].where, each.reason) for each in errors]
    return _listed(f"{count(len(errors), 'more link')} broke since the last run:", lines)


def _line(url: str, where: str, reason: str) -> str:
    return f"- {markdown_code(url)} in {markdown_code(where)} ({reason})"


def _listed(heading: str, lines: list[str]) -> str:
    sizes = accumulate(len(each.encode(errors="replace")) + 1 for each in lines)
    shown = [line for line, size in zip(lines, sizes, strict=True) if size <= _LIST_BYTES]
    if len(lines) > len(shown):
        shown.append(f"- and {len(lines) - len(shown):,} more")
    return "\n".join([heading, "", *shown])
