"""lychee's patterns in linkcheck's terms.

They are Rust's regular expressions. They see a local link as a whole file:// URL, where ours see a path from
the working directory.
"""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from linkcheck.model.paths import escape

_RUST_SPELLINGS = {
    r"\z": r"\Z",
    "[:alnum:]": "a-zA-Z0-9",
    "[:alpha:]": "a-zA-Z",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:space:]": r"\s",
    "[:upper:]": "A-Z",
    "[:word:]": r"\w",
    "[:xdigit:]": "0-9a-fA-F",
    "(?<": "(?P<",
}
_TOKEN = re.compile(r"\\.|\[:\w+:\]|\(\?<(?=\w)")
_IGNORE_CASE = "(?i)"
_ENDS_IN_A_WILDCARD = re.compile(r"(?<!\\)\.[*+]\??\)?$")
_A_PATH = r"^(?![a-zA-Z][\w+.-]*:)"


def python_regex(pattern: str) -> str:
    pattern = _TOKEN.sub(lambda token: _RUST_SPELLINGS.get(token[0], token[0]), pattern)
    # Python takes a flag only at the very start.
    return f"{_IGNORE_CASE}^{pattern[5:]}" if pattern.startswith(f"^{_IGNORE_CASE}") else pattern


def link_patterns(pattern: str) -> list[str]:
    """Return the patterns that match the links that one of lychee's does."""
    pattern = python_regex(pattern)
    if "file:" not in pattern or not _is_regex(pattern):
        return [pattern]
    flags = _IGNORE_CASE if pattern.startswith(_IGNORE_CASE) else ""
    rests = dict.fromkeys(map(_unescaped, _after_the_checkout(pattern)))
    return [pattern, *(f"{flags}{_A_PATH}(?:{rest})" for rest in rests)]


def path_pattern(pattern: str) -> str:
    """Return an entry of exclude_path as one of exclude-path."""
    if not pattern:
        raise ValueError("an empty pattern would match every file")
    if not _is_regex(regex := python_regex(pattern)):
        return pattern  # Such as "**/vendor", which is meant as a glob.
    # For the input ".", lychee's paths begin with "./".
    regex = re.sub(r"^\^?\\?\./", "^", regex)
    return "regex:" + re.sub(r"^(?:\.[*+])?/", "(?:^|/)", regex)


def _after_the_checkout(pattern: str) -> Iterator[str]:
    """Cut the pattern wherever its start matches the URL of the checkout, and yield what is left to match."""
    if re.match(pattern, "file:///"):
        yield ""
    checkouts = [f"file://{escape(folder)}/" for folder in _checkouts(pattern)]
    for cut in range(len(pattern) + 1):
        start, rest = pattern[:cut], pattern[cut:]
        if _is_regex(start) and _is_regex(rest) and any(re.fullmatch(start, url) for url in checkouts):
            yield f".*{rest}" if _ENDS_IN_A_WILDCARD.search(start) else rest


def _checkouts(pattern: str) -> list[str]:
    """Return the folders where lychee may have found the working directory: here, in a container or on a runner."""
    here = os.getcwd()
    names = {os.path.basename(here), *re.findall(r"/work/([\w.-]+)/", pattern.replace("\\", ""))}
    return ["", here, "/github/workspace", *(f"/home/runner/work/{name}/{name}" for name in sorted(names))]


def _unescaped(pattern: str) -> str:
    return re.sub(r"(?:%[0-9A-Fa-f]{2})+", lambda escapes: re.escape(unquote(escapes[0])), pattern)


def _is_regex(pattern: str) -> bool:
    try:
        re.compile(pattern)
    except re.error:
        return False
    return True
