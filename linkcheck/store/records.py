"""The store's records, and how outcomes become records and back.

These names and numbers are the stored format. They are spelled out here so that the model can change without it.
A store may come from anywhere, so it holds JSON and never pickles. Links are kept as they are written, and are
resolved again when they are read.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from linkcheck.documents.document import Document
from linkcheck.model.links import Role
from linkcheck.model.outcomes import AnchorRule, Content, Kind, Reply, Want
from linkcheck.model.packed_links import details_on_the_web
from linkcheck.model.reasons import Skip
from linkcheck.store.store import LinksOf

_KINDS = {"rst": Kind.PAGE, "notebook": Kind.PAGE, "manifest": Kind.PART, "pdf": Kind.PAGE}
_KINDS |= {
    "html": Kind.PAGE,
    "xhtml": Kind.PAGE,
    "markdown": Kind.PAGE,
    "css": Kind.PART,
    "sitemap": Kind.LIST,
    "svg": Kind.ANCHORS,
}
_ANCHOR_RULES = {
    "markdown": AnchorRule.GITHUB,
    "notebook": AnchorRule.GITHUB,
    "rst": AnchorRule.GITHUB,
    "svg": AnchorRule.SVG,
    "pdf": AnchorRule.LINES,
}
_ROLES: tuple[Role, ...] = (Role.PAGE, Role.ASSET, Role.RAW_PAGE, Role.SITEMAP, Role.FORM, Role.HINT, Role.IGNORED)
_ROLES += (Role.ACTION, Role.TEMPLATE, Role.IMAGE, Role.CODE, Role.FRAME, Role.SHORT_LINK)
_ROLES += (Role.UNWRITTEN, Role.NAVIGATION, Role.OUTSIDE_CONTENT, Role.OTHER_SIZE, Role.EMPTY_SOURCE, Role.MISSING_MAP)
_ROLE_NUMBERS = bytes.maketrans(bytes(_ROLES), bytes(range(len(_ROLES))))
WANTS = {Want.STATUS: 0, Want.ANCHORS: 1, Want.LINKS: 2, Want.SITEMAP: 3, Want.TEXT: 4, Want.LIKENESS: 5}

# The key in a record, and the model's field.
_REPLY = {
    key: key for key in ("status", "location", "retry_after", "challenged", "login", "soft_404", "text", "is_pdf")
}
_REPLY |= {"shown": "is_shown", "shell": "is_a_shell", "failure": "failure"}
_CONTENT = {key: key for key in ("size", "line_count", "base", "forward", "canonical", "title", "digest")}
_CONTENT |= {"scripted": "has_scripts", "noindex": "noindex", "nofollow": "nofollow", "api_viewer": "has_api_viewer"}
_CONTENT |= {"upgrades": "upgrades_requests", "lacks_content": "lacks_content"}
_CONTENT |= {"unfinished": "is_unfinished", "encoding": "encoding"}

Record = dict[str, Any]


def to_record(outcome: Reply | Skip) -> str | None:
    """Return None if it holds what is not Unicode, so that its address is requested again."""
    with suppress(PydanticSerializationError):
        return to_json({"skip": outcome} if isinstance(outcome, Skip) else {"reply": _reply_record(outcome)}).decode()
    return None


def from_record(text: str, url: str, links_of: LinksOf) -> Reply | Skip | None:
    """Return None for a record that is damaged, or is of a failure, so that its address is requested again."""
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        match json.loads(text):
            case {"skip": reason}:
                return Skip(reason)
            case {"reply": record}:
                return _reply(record, url, links_of)
    return None


def _reply_record(reply: Reply) -> Record:
    record = _written(reply, _REPLY) | {"kind": reply.format or "other"}
    if content := reply.content:
        record["content"] = _written(content, _CONTENT) | {"size": content.size, "anchors": list(content.anchors)}
    if links := reply.links:
        hrefs, lines, texts = links.written.hrefs_lines_and_texts()
        roles = list(links.roles.translate(_ROLE_NUMBERS))
        record["links"] = {"roles": roles, "hrefs": hrefs, "lines": lines, "texts": texts}
    return record


def _reply(record: Record, url: str, links_of: LinksOf) -> Reply:
    name = record["kind"]
    reply = Reply(**_read(record, _REPLY), kind=_KINDS.get(name, Kind.OTHER), format=name if name in _KINDS else None)
    if content := record.get("content"):
        rule = _ANCHOR_RULES.get(name, AnchorRule.EXACT)
        reply = reply._replace(content=Content(**_read(content, _CONTENT), anchors=content["anchors"], rule=rule))
    if links := record.get("links"):
        roles = [_ROLES[each] for each in links["roles"]]
        hrefs, lines, texts = links["hrefs"], links["lines"], links.get("texts") or [None] * len(roles)
        if not len(hrefs) == len(roles) == len(lines) == len(texts):
            raise ValueError("its columns differ in length")
        encoding = reply.content and reply.content.encoding
        document = Document(hrefs, roles, details=details_on_the_web(lines, texts), encoding=encoding)
        reply = reply._replace(links=links_of(document, (reply.content and reply.content.base) or url))
    return reply


def _written(value: object, fields: Mapping[str, str]) -> Record:
    return {key: getattr(value, name) for key, name in fields.items() if getattr(value, name)}


def _read(record: Record, fields: Mapping[str, str]) -> Record:
    return {name: record[key] for key, name in fields.items() if key in record}
