"""Settling a label by the objects.inv files that Sphinx projects publish."""

import re
import zlib
from functools import cache

from linkcheck.documents.rst.outline import as_name
from linkcheck.judge.doubt import made_certain
from linkcheck.model.crawled import Crawled
from linkcheck.model.doubts import INTERSPHINX, May
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.links import Syntax
from linkcheck.model.outcomes import Reply, Want
from linkcheck.triage.settle.case import Case, Settled
from linkcheck.triage.survey import Survey

_HEADER = b"# Sphinx inventory version 2"
_ENTRY = re.compile(r"^(.{1,500}?) ([^\s:]+:\S+) -?\d+ ", re.MULTILINE)
_ROLES = {Syntax.LABEL: "std:label", Syntax.TERM: "std:term", Syntax.DOCUMENT: "std:doc"}
_ANY = ""


def by_inventories(cases: list[Case], survey: Survey) -> Settled:
    sought = [_inventories_for(case) for case in cases]
    wants = {url: Want.BYTES for each in sought for url in each if url}
    answers = survey.ask(wants).crawled if wants else Crawled()
    names_at = cache(lambda url: _names_in(answers, url) if url else None)
    for case, urls in zip(cases, sought, strict=True):
        inventories, fault = list(map(names_at, urls)), case.fault
        wanted = _ROLES.get(case.link.syntax, _ANY), as_name(case.link.href.removeprefix("#"))
        if any(wanted in each for each in inventories if each):
            yield case, None
        elif inventories and None not in inventories and all(each.by == INTERSPHINX for each in fault.doubts):
            yield case, made_certain(fault, "No project in intersphinx_mapping has it either.")


def _inventories_for(case: Case) -> list[str | None]:
    """The project's own inventory has the labels that its extensions made."""
    doubts = [each for each in case.fault.doubts if each.may is May.LABELS]
    others = case.site.model.inventories if any(each.by == INTERSPHINX for each in doubts) else []
    own = case.site.published_at and any(each.by != INTERSPHINX for each in doubts)
    return [*others, *([f"{case.site.published_at}objects.inv"] if own else [])]


def _names_in(answers: Crawled, url: str) -> set[tuple[str, str]] | None:
    """Return each role and name, or None if the inventory could not be read whole."""
    end = answers.trail(url).end
    body = end.text.encode("latin-1") if isinstance(end, Reply) and end.succeeded else b""
    if not body.startswith(_HEADER):
        return None
    try:
        text = (inflater := zlib.decompressobj()).decompress(body.split(b"\n", 4)[-1], MAX_PAGE_BYTES)
    except zlib.error:
        return None
    entries = _ENTRY.findall(text.decode(errors="replace"))
    return {(each, as_name(name)) for name, role in entries for each in (role, _ANY)} if inflater.eof else None
