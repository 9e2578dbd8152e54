"""Patterns that a repository supplies. RE2 runs them in linear time, where Python's own could backtrack for ever."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

_IN_A_GLOB = re.compile(r"(?<![^/{,])\*\*/|\*+|\[!?[^\[\]\\/]+\]|[@+]?\(|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}


@cache
def linear(pattern: str) -> Any:
    """Compile a regular expression. Return None for one that is malformed, is too large or looks around."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(encodable(pattern), options)
    except re2.error:
        return None


def encodable(text: str) -> str:
    """RE2 takes only what UTF-8 can hold, and a file's name may have other bytes."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def matches(pattern: str, text: str) -> bool:
    """Say whether a pattern matches the start of a text. One that cannot be run matches nothing."""
    return not pattern or bool((compiled := linear(pattern)) and compiled.match(encodable(text)))


def glob_pattern(glob: str) -> str:
    """Translate a glob, with its choices such as {md,mdx} and @(a|b), into a regular expression."""
    parts, depth = [], 0
    for token in _IN_A_GLOB.findall(glob):
        if token in ("{", "(", "@(", "+("):
            depth += 1
            parts.append("(?:")
        elif depth and token in "}),|":
            depth -= token in "})"
            parts.append(")" if token in "})" else "|")
        elif token.startswith("[") and len(token) > 2:
            parts.append(token.replace("[!", "[^/"))
        else:
            parts.append(_WILDCARDS.get(token) or (".*" if token.startswith("**") else re.escape(token)))
    return "".join(parts) + ")" * depth


def glob_test(globs: Iterable[str]) -> Callable[[str], bool]:
    """Return a test of whether a relative path, or a folder that it is in, matches. A later "!glob" takes it out."""
    rules = [(glob_pattern(each.lstrip("!").removeprefix("./").strip("/")), each[:1] != "!") for each in globs][::-1]
    return lambda name: next((wanted for pattern, wanted in rules if matches(f"{pattern}(?:/|$)", name)), False)


def gitignore_test(lines: Iterable[str]) -> Callable[[str], bool]:
    """Return a test of whether a relative path is ignored. Raises ValueError for a line that git would refuse."""
    if not (written := [encodable(each) for each in lines if each.strip()]):
        return frozenset[str]().__contains__
    import re2
    from pathspec import GitIgnoreSpec

    try:
        rules = GitIgnoreSpec.from_lines(written, backend="re2")
    except (re.error, re2.error) as error:
        raise ValueError(str(error)) from None
    return lambda name: rules.match_file(encodable(name))
