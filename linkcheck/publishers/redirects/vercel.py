"""Vercel's config in each of its forms, and the files of redirects that it names."""

import csv
import os
import re
from collections.abc import Iterator
from typing import Any

from linkcheck.configs.javascript.operations import Function
from linkcheck.configs.json_file import parse_json
from linkcheck.configs.redirect_rules import Rule, answered_by_code, route_pattern
from linkcheck.configs.values import Unknown, items, string, table
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import join, path_in, unescape
from linkcheck.model.redirects import JSON_FRAME, Redirect, as_a_json_rule, quoted
from linkcheck.model.text import source_text

CONFIGS, OWN_PATH = ("vercel.json", "vercel.toml", "vercel.ts"), "/_vercel/"
_HELPER = Function(
    "(source, destination) => ...", lambda given: dict(zip(("source", "destination"), given, strict=False))
)
_HELPERS = {"routes": {"redirect": _HELPER, "rewrite": _HELPER}}
_ESCAPES = re.compile(r"(?:%[0-9a-fA-F]{2})+")
_NOT_KNOWN = Rule(None, "")


def rules_in_config(path: str, sources: Sources) -> Iterator[Rule]:
    settings, folder = _settings_in(path, sources), os.path.dirname(path)
    published = settings.get("outputDirectory")
    if isinstance(published, str) and sources.built not in (None, path_in(folder, published.lstrip("/"))):
        return  # It is another site's.
    if bulk := string(settings.get("bulkRedirectsPath")):
        yield from _in_bulk(path_in(folder, bulk.lstrip("/")), sources)
    slash = settings.get("trailingSlash")
    for key in ("redirects", "rewrites"):
        for rule in items(settings.get(key)):
            source, destination = table(rule).get("source"), table(rule).get("destination")
            if isinstance(source, str) and isinstance(destination, str):
                pattern = route_pattern(_ESCAPES.sub(_as_literals, source))
                # The slash is added or removed before the rules are tried.
                if isinstance(slash, bool) and source.endswith("/") == slash:
                    pattern = pattern.removesuffix("/") + "/?"
                is_conditional = bool(rule.get("has") or rule.get("missing"))
                is_temporary = rule.get("permanent") is False or rule.get("statusCode") in (302, 303, 307)
                status = 200 if key == "rewrites" else 307 if is_temporary else 308
                yield Rule(pattern, destination, status, key == "redirects", is_conditional)
            elif isinstance(rule, Unknown) or isinstance(source, Unknown) or isinstance(destination, Unknown):
                yield _NOT_KNOWN
    for rule in map(table, items(settings.get("routes"))):
        to = string(rule.get("dest")) or string(table(rule, "headers").get("Location"))
        if to and isinstance(source := rule.get("src"), str):
            status = written if isinstance(written := rule.get("status"), int) else 200
            yield Rule(source.removeprefix("^").removesuffix("$"), to, status, is_conditional=bool(rule.get("has")))
    if sources.has_folder(join(folder, "api")):
        yield answered_by_code("/api/")
    if slash is False or settings.get("cleanUrls") is True:
        yield Rule(r"(/.+)/", "$1", 308)


def redirect_in(path: str, old: str, new: str) -> Redirect | None:
    if path.endswith(".toml"):
        return Redirect(path, f"[[redirects]]\nsource = {quoted(old)}\ndestination = {quoted(new)}")
    return Redirect(path, as_a_json_rule(old, new), JSON_FRAME)


def _as_literals(escapes: re.Match[str]) -> str:
    return "".join(f"\\{each}" for each in unescape(escapes[0]))


def _settings_in(path: str, sources: Sources) -> dict[str, Any]:
    if path.endswith(".ts"):
        scripts = sources.scripts(dict.fromkeys(("@vercel/config", "@vercel/config/v1"), _HELPERS))
        exported = table(scripts.plain(scripts.value_of(path)))
        return table(exported, "config") or exported
    if path.endswith(".json"):
        parse_json(source_text(sources.read(path)))  # The reader that keeps places would take JavaScript too.
    return table(sources.parse(path))


def _in_bulk(named: str, sources: Sources) -> Iterator[Rule]:
    """If there is no such file or folder, the build will write it."""
    paths = [named] if sources.has_file(named) else list(sources.files_in(named))
    yield from () if paths else [_NOT_KNOWN]
    for path in paths:
        text = source_text(sources.read(path, as_a_page=True))
        try:
            rows = list(csv.DictReader(text.splitlines())) if path.endswith(".csv") else _values_in(text, path)
        except csv.Error as error:
            raise UnreadableError(f"{os.path.basename(path)} is not valid CSV: {error}") from None
        for row in map(table, rows):
            if isinstance(source := row.get("source"), str) and isinstance(to := row.get("destination"), str):
                yield Rule(re.escape(source), to, 307, wins_over_a_file=True)


def _values_in(text: str, path: str) -> list[Any]:
    lines = filter(str.strip, text.splitlines())
    return [parse_json(each)[0] for each in lines] if path.endswith(".jsonl") else items(parse_json(text)[0])
