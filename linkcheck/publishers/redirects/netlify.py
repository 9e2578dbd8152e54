"""_redirects and netlify.toml, as Netlify reads them."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile

from linkcheck.configs.redirect_rules import DROPS_A_SLASH, Rule, group_name
from linkcheck.configs.values import Placed, items, table
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import escape, unescape
from linkcheck.model.redirects import Redirect, quoted
from linkcheck.model.text import source_text

LIST, CONFIGS, OWN_PATH = "_redirects", ("netlify.toml",), "/.netlify/"
_ORIGIN = re.compile(r"^https?://[^/]*", re.IGNORECASE)
_WORD = re.compile(r"\S+")
_STATUS = re.compile(r"(\d{3})(!?)")


def lines_in(path: str, sources: Sources) -> Iterator[list[str]]:
    """Yield the words of each line, without its comment."""
    text = source_text(sources.read(path, as_a_page=True))
    for line in re.finditer(r"[^\r\n]+", text):
        found = (Placed.at(each[0], path, each.span()) for each in _WORD.finditer(text, *line.span()))
        if words := list[str](takewhile(lambda word: not word.startswith("#"), found)):
            yield words


def redirect_in(path: str, old: str, new: str) -> Redirect | None:
    if path.endswith(LIST):
        return Redirect(path, f"{escape(old)} {escape(new)} 301")
    return Redirect(path, f"[[redirects]]\nfrom = {quoted(escape(old))}\nto = {quoted(escape(new))}")


def rules_in_list(path: str, sources: Sources) -> Iterator[Rule]:
    yield DROPS_A_SLASH
    for source, *rest in lines_in(path, sources):
        parameters = list(takewhile(lambda word: "=" in word and not word.startswith(("/", "http")), rest))
        if rest := rest[len(parameters) :]:
            status = _STATUS.fullmatch(rest[1]) if rest[1:] else None
            yield Rule(
                _pattern(source),
                rest[0],
                int(status[1]) if status else 301,
                wins_over_a_file=bool(status and status[2]),
                is_conditional=any("=" in each for each in rest[1:]),
                origin=_origin(source),
                parameters=tuple(each.partition("=")[::2] for each in parameters),
            )


def rules_in_config(path: str, sources: Sources) -> Iterator[Rule]:
    settings, folder = sources.parse(path), os.path.dirname(path)
    build = table(settings, "build")
    published = [
        os.path.join(folder, str(base), str(build.get("publish")).lstrip("/")) for base in (build.get("base", ""), "")
    ]
    if "publish" in build and sources.built not in (None, *map(os.path.normpath, published)):
        return  # It is another site's.
    yield DROPS_A_SLASH
    for rule in map(table, items(settings.get("redirects"))):
        if isinstance(source := rule.get("from"), str) and isinstance(destination := rule.get("to"), str):
            yield Rule(
                _pattern(source),
                destination,
                status if isinstance(status := rule.get("status"), int) else 301,
                wins_over_a_file=rule.get("force") is True,
                is_conditional=bool(rule.get("conditions")),
                origin=_origin(source),
                parameters=tuple((key, str(name)) for key, name in table(rule, "query").items()),
            )


def _origin(source: str) -> str | None:
    return whole[0].lower() if (whole := _ORIGIN.match(source)) else None


def _pattern(source: str) -> str:
    """A placeholder is a whole segment, and the first slash may be left out."""
    names = unescape(_ORIGIN.sub("", source)).strip("/").split("/")
    segments = (f"(?P<{group_name(each[1:])}>[^/]+)" if each.startswith(":") else re.escape(each) for each in names)
    pattern = re.sub(r"/\\\*$", "(?:/(?P<splat>.*))?", "/" + "/".join(segments)).rstrip("/")
    return pattern.replace(r"\*", "(?P<splat>.*)", 1) + ("" if source.rstrip("/").endswith("*") else "/?")
