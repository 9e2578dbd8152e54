"""Outcomes as JSON, for the store. A store may come from anywhere, so it holds data and never pickles."""

import json
from typing import Any

from linkcheck.model import Content, Failure, Hrefs, Kind, Links, Outcome, Reply, Unfollowed
from linkcheck.reasons import Reason, Skip


def to_record(outcome: Outcome) -> str:
    record: dict[str, Any]
    if isinstance(outcome, Skip):
        record = {"skip": outcome}
    elif isinstance(outcome, Failure):
        record = {"failure": outcome._asdict()}
    else:
        reply = {name: value for name, value in outcome._asdict().items() if value}
        if content := outcome.content:
            reply["content"] = content._asdict() | {"anchors": list(content.anchors)}
        if links := outcome.links:
            reply["links"] = links._asdict() | {"roles": list(links.roles), "hrefs": links.hrefs.unpack()}
        record = {"reply": reply}
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode(errors="replace").decode()


def from_record(text: str) -> Outcome | None:
    """Return the outcome, or None if the record is damaged, so that its address is requested again."""
    try:
        match json.loads(text):
            case {"skip": reason}:
                return Skip(reason)
            case {"failure": fields}:
                return Failure(**fields | {"reason": Reason(fields["reason"])})
            case {"reply": fields}:
                content, links = fields.get("content"), fields.get("links")
                parts = {"content": content and Content(**content), "links": links and _links(**links)}
                return Reply(**fields | parts | {"kind": Kind(fields["kind"])})
    except (ValueError, TypeError, KeyError):
        pass
    return None


def _links(addresses: list[Any], fragments: list[str], roles: list[int], hrefs: list[str], lines: list[int]) -> Links:
    restored = [each if isinstance(each, str) else _unfollowed(*each) for each in addresses]
    return Links(restored, fragments, bytes(roles), Hrefs.pack(hrefs), lines)


def _unfollowed(url: str, reason: str) -> Unfollowed:
    return Unfollowed(url, Skip(reason) if reason in list(Skip) else Reason(reason))
