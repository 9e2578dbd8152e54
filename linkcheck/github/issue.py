"""The issue that a scheduled job keeps: opened by errors, kept current, and closed by a finished run without any.

An edit notifies nobody and a comment does. So the body remembers its errors, and only others get a comment.
"""

import re
from typing import NamedTuple

from linkcheck.github.api import Api
from linkcheck.github.markers import digest, marker
from linkcheck.model.reasons import Severity
from linkcheck.model.report import Finding, Report
from linkcheck.model.wording import count
from linkcheck.results.escaping import markdown_code, printable
from linkcheck.results.markdown import Linker, as_markdown

# Together these stay within GitHub's limit for a body.
_MAX_REMEMBERED = 1500
_FINISHED_BYTES = 36_000
_UNFINISHED_BYTES = 14_000

_NAMED_IN_A_COMMENT = 20
_LONGEST_TITLE = 200
_FINISHED_FOLLOWS = f"\n{marker('finished')}\n"
_REMEMBERED = re.compile(f"^{marker('errors', '([0-9a-f ]*)')}$", re.MULTILINE)


class _Earlier(NamedTuple):
    """What the body says of the runs before this one."""

    errors: frozenset[str] = frozenset()  # The digests of their addresses.
    finished: str = ""  # The report of the last one that finished.

    def lacks(self, error: str) -> bool:
        # Of too many errors only the lowest digests are kept, so a higher one may be old.
        return error not in self.errors and (len(self.errors) < _MAX_REMEMBERED or error < max(self.errors))


def keep_issue(api: Api, key: str, report: Report, link_to: Linker, byline: str) -> None:
    issues = (each for each in api.items("issues?state=open") if "pull_request" not in each)
    issue = next((each for each in issues if api.is_ours(each, marker("issue", key))), None)
    earlier = _read(issue["body"]) if issue else _Earlier()
    found = {digest(each.url): each for each in report.findings if each.severity is Severity.ERROR}
    # A baseline keeps an error from opening the issue. One that is already in it stays until it is mended.
    errors = {name: each for name, each in found.items() if each.is_new or name in earlier.errors}
    if not (issue or errors):
        return
    body = f"{marker('issue', key)}\n{_write(report, set(errors), earlier, link_to, byline)}"
    if issue is None:
        title = printable(f"Broken links in {', '.join(_title_names(report.targets))}")[:_LONGEST_TITLE]
        api.call("POST", "issues", {"title": title, "body": body})
        return
    path = f"issues/{issue['number']}"
    # The comment goes first: once the body remembers an error, no later run will announce it.
    if fresh := [each for name, each in errors.items() if earlier.lacks(name)]:
        api.call("POST", f"{path}/comments", {"body": _announcement(fresh)})
    closing = {"state": "closed", "state_reason": "completed"} if report.complete and not errors else {}
    api.call("PATCH", path, {"body": body} | closing)


def _title_names(targets: list[str]) -> list[str]:
    return ["the repository" if each == "." else each for each in targets]


def _read(body: str) -> _Earlier:
    body = body.replace("\r\n", "\n")  # As it is after an edit in a browser.
    remembered = _REMEMBERED.search(body)
    finished = body.partition(_FINISHED_FOLLOWS)[2].encode(errors="replace")[:_FINISHED_BYTES]
    return _Earlier(frozenset(remembered[1].split() if remembered else ()), finished.decode(errors="ignore"))


def _write(report: Report, errors: set[str], earlier: _Earlier, link_to: Linker, byline: str) -> str:
    if report.complete:
        unfinished, finished = "", as_markdown(report, link_to=link_to, footer=byline, max_bytes=_FINISHED_BYTES)
    else:
        # What this run did not reach is not known to be mended.
        errors, finished = errors | earlier.errors, earlier.finished
        unfinished = as_markdown(report, link_to=link_to, footer=byline, max_bytes=_UNFINISHED_BYTES)
        unfinished += "\n---\n\nThe last run that finished found this:\n" if finished else ""
    remembered = marker("errors", " ".join(sorted(errors)[:_MAX_REMEMBERED]))
    return f"{remembered}\n{unfinished}{_FINISHED_FOLLOWS}{finished}"


def _announcement(errors: list[Finding]) -> str:
    lines = [
        f"- {markdown_code(each.url)} in {markdown_code(each.occurrences[0].where)} ({each.reason})"
        for each in errors[:_NAMED_IN_A_COMMENT]
    ]
    if len(errors) > len(lines):
        lines.append(f"- and {len(errors) - len(lines):,} more")
    return "\n".join([f"{count(len(errors), 'more link')} broke since the last run:", "", *lines])
