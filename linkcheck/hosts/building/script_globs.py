"""The globs of JavaScript tools, such as **/_*.{md,mdx}."""

import re
from collections.abc import Callable, Iterable

_GROUP = re.compile(r"\{([^{}]*)\}|[@+]?\(([^()]*)\)")
_MOST_GLOBS = 200


def glob_test(globs: Iterable[str]) -> Callable[[str], bool]:
    """Return a test of whether a relative path matches."""
    from pathspec import GitIgnoreSpec

    lines: list[str] = []
    waiting = list(globs)[::-1]
    while waiting and len(lines) < _MOST_GLOBS:
        glob = waiting.pop()
        if group := _GROUP.search(glob):
            choices = re.split("[,|]", group[1] or group[2] or "")
            waiting += [glob[: group.start()] + each + glob[group.end() :] for each in choices]
        else:
            negation = "!" if glob.startswith("!") else ""
            lines.append(f"{negation}/{glob.lstrip('!').removeprefix('./').lstrip('/')}")
    try:
        return GitIgnoreSpec.from_lines(lines, backend="simple").match_file
    except (ValueError, re.error):
        return frozenset[str]().__contains__
