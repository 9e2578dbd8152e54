"""The comment that a job keeps up to date on a pull request. It holds only what is new."""

from linkcheck.github.api import MAX_BODY_BYTES, Api
from linkcheck.github.markers import marker
from linkcheck.model.report import Report
from linkcheck.results.markdown import Linker, as_markdown


def keep_comment(api: Api, number: str, key: str, report: Report, link_to: Linker, byline: str) -> None:
    thread = f"issues/{number}/comments"
    new = [each for each in report.findings if each.is_new]
    # The summary has the rest: old findings, the sites that were read, and hints.
    report = report.model_copy(update={"findings": new, "sites": [], "hints": []})
    markdown = as_markdown(report, link_to=link_to, footer=byline, max_bytes=MAX_BODY_BYTES)
    payload = {"body": f"{marker(key)}\n{markdown}"}
    comments = list(api.items(thread))
    # Release 1.0 kept one comment for all jobs, with no key. A job that has none of its own takes that one over.
    ours = (each for start in (marker(key), marker()) for each in comments if api.is_ours(each, start))
    if comment := next(ours, None):
        api.call("PATCH", f"issues/comments/{comment['id']}", payload)
    elif new:  # A first comment notifies every subscriber.
        api.call("POST", thread, payload)
