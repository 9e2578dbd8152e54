"""Offering fixes in a pull request as one review, whose suggestions are committed with a click."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from linkcheck.github.api import MAX_BODY_BYTES, Api, ApiError
from linkcheck.github.line_fixes import LineFix
from linkcheck.github.markers import digest, marker
from linkcheck.github.runner import field
from linkcheck.model.wording import count
from linkcheck.results.escaping import markdown_code, markdown_text

_MAX_COMMENTS = 30  # GitHub may take a larger review for abuse.
_MARKER = re.compile(marker("fix", "(?P<job>[0-9a-f]+)", "(?P<change>[0-9a-f]+)"))
_HUNK = re.compile(r"@@ -[\d,]+ \+(\d+)")
_BYTE_ORDER_MARK = "\ufeff"


class _Offer(NamedTuple):
    change: str  # A digest of the file's name and the line before and after. It stays when the line moves.
    rank: int
    comment: dict[str, Any]


class _Posted(NamedTuple):
    job: str
    change: str
    comment: dict[str, Any]


def offer_fixes(api: Api, number: str, head: str, key: str, fixes: Iterable[LineFix], *, complete: bool) -> None:
    pull = f"pulls/{number}"
    offers = list(_offers(api, pull, key, list(fixes)))
    comments = list(api.items(f"{pull}/comments"))
    new, unmatched = _compare(offers, list(_posted(api, comments)))
    answered = {each.get("in_reply_to_id") for each in comments}
    # What an unfinished run did not reach is not known to be stale.
    stale = [each.comment["id"] for each in unmatched if complete and each.job == key]
    stale = [each for each in stale if each not in answered]
    if not (new or stale) or _has_moved_on(api, pull, head):
        return
    if new:
        api.call("POST", f"{pull}/reviews", {"commit_id": head, "event": "COMMENT", **_review(new)})
    for each in stale:
        api.call("DELETE", f"pulls/comments/{each}")


def _offers(api: Api, pull: str, key: str, fixes: list[LineFix]) -> Iterator[_Offer]:
    """Yield the fixes that lie on lines of the diff. A single comment on another line would fail the whole review."""
    paths, files = {each.path for each in fixes}, api.items(f"{pull}/files") if fixes else ()
    diff = {each["filename"]: _head_lines(each.get("patch") or "") for each in files if each["filename"] in paths}
    for fix in fixes:
        lines = diff.get(fix.path, {})
        if line := _line_of(fix, lines):
            change = digest(fix.path, fix.before, fix.after)
            after = _BYTE_ORDER_MARK + fix.after if line == 1 and lines[1].startswith(_BYTE_ORDER_MARK) else fix.after
            body = f"{marker('fix', key, change)}\n{_reasons(fix)}\n\n{_fenced(after)}"
            if len(body.encode(errors="replace")) <= MAX_BODY_BYTES:
                rank = min(each.severity.rank for each in fix.findings)
                yield _Offer(change, rank, {"path": fix.path, "line": line, "side": "RIGHT", "body": body})


def _head_lines(patch: str) -> dict[int, str]:
    """Return the added and the unchanged lines of a file's diff, by their numbers in the head."""
    lines, number = {}, 0
    for line in patch.split("\n"):
        if hunk := _HUNK.match(line):
            number = int(hunk[1])
        elif number and line.startswith((" ", "+")):
            lines[number] = line[1:].removesuffix("\r")
            number += 1
    return lines


def _line_of(fix: LineFix, lines: dict[int, str]) -> int | None:
    """A suggestion replaces the whole line, so that must read exactly as the one that was checked."""
    same = [number for number, text in lines.items() if text.removeprefix(_BYTE_ORDER_MARK) == fix.before]
    if fix.line in same:
        return fix.line
    # A checkout of depth 1 cannot tell how far the merge has moved the line.
    return same[0] if len(same) == 1 and fix.is_unique else None


def _reasons(fix: LineFix) -> str:
    return "\n".join(f"- {markdown_code(each.url)}: {markdown_text(each.message[:500])}" for each in fix.findings)


def _fenced(line: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", line))])
    return f"{fence}suggestion\n{line}\n{fence}"


def _posted(api: Api, comments: list[dict[str, Any]]) -> Iterator[_Posted]:
    for comment in comments:
        if (found := _MARKER.match(str(comment.get("body")))) and api.is_ours(comment, found[0]):
            yield _Posted(found["job"], found["change"], comment)


def _compare(offers: list[_Offer], posted: list[_Posted]) -> tuple[list[_Offer], list[_Posted]]:
    """Pair offers with comments, whichever job made those. Return what is left over of each."""
    by_change = defaultdict(list)
    for each in posted:
        by_change[each.change].append(each)
    # Lines that read the same share their digest, so a comment on the very line is paired first.
    moved = []
    for offer in offers:
        same = by_change[offer.change]
        if there := [each for each in same if each.comment.get("line") == offer.comment["line"]]:
            same.remove(there[0])
        else:
            moved.append(offer)
    new = []
    for offer in moved:
        if same := by_change[offer.change]:
            same.pop()
        else:
            new.append(offer)
    return new, [each for same in by_change.values() for each in same]


def _has_moved_on(api: Api, pull: str, head: str) -> bool:
    """Say whether a later commit has been pushed, whose own run knows better."""
    with suppress(ApiError):
        return field(api.call("GET", pull), "head", "sha") not in (None, head)
    return False


def _review(offers: list[_Offer]) -> dict[str, Any]:
    gravest = sorted(offers, key=lambda each: each.rank)[:_MAX_COMMENTS]
    body = f"linkcheck suggests a fix for the links on {count(len(gravest), 'line')}."
    if len(offers) > len(gravest):
        body += f" The next run goes on with the other {len(offers) - len(gravest):,}."
    return {"body": body, "comments": [each.comment for each in gravest]}
