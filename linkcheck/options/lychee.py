"""lychee's settings in linkcheck's terms, so that a project can move over without rewriting them."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from linkcheck.options.lychee_patterns import link_patterns, path_pattern, python_regex
from linkcheck.options.settings import Settings

IGNORE_FILE = ".lycheeignore"
# The files that lychee looks in, in its order, and the tables that may hold its settings.
CONFIG_FILES = {
    "lychee.toml": [""],
    "Cargo.toml": ["package.metadata.lychee", "workspace.metadata.lychee"],
    "pyproject.toml": ["tool.lychee"],
    "package.json": ["lychee"],
}

_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}
_DURATION = re.compile(r"\s*(\d+)\s*(ms|s|m|h|d|w)(?:ec|econd|in|inute|r|our|ay|eek)?s?")
_STATUS_RANGE = re.compile(r"(\d{3})?(\.\.=|\.\.|-)(\d{3})?")


class Translation(NamedTuple):
    values: dict[str, Any]  # By linkcheck's keys.
    left_out: list[str]  # lychee's keys, with the entry if only one of a list is left out.


def _seconds(duration: str) -> float:
    if duration != "0" and (not duration or _DURATION.sub("", duration)):
        raise ValueError(duration)
    return sum(int(number) * _SECONDS_IN[unit] for number, unit in _DURATION.findall(duration))


def _statuses(entry: str | int) -> Iterator[str]:
    for part in filter(None, map(str.strip, str(entry).split(","))):
        if match := _STATUS_RANGE.fullmatch(part):
            first, dots, last = match.groups()
            end = int(last) - 1 if last and dots == ".." else last or 999
            yield f"{first or 100}-{end}"
        else:
            yield part


def _remap(line: str) -> list[str]:
    pattern, replacement = line.split()
    if "file:" in line:
        raise ValueError("only web URLs are remapped")
    return [python_regex(pattern) + " " + re.sub(r"\$([A-Za-z_]\w*)", r"${\1}", replacement)]


def _other_schemes(schemes: list[str]) -> list[str]:
    return [f"^{each}://" for each in ("http", "https") if schemes and each not in schemes]


def _host(name: str, key: str, value: Any) -> dict[str, Any]:
    if key not in _FOR_ONE_HOST:
        raise ValueError(key)
    return {"hosts": {name: _COUNTERPARTS[_FOR_ONE_HOST[key]](value)}}


# Each of lychee's keys that has a counterpart, and the settings that its value stands for.
_COUNTERPARTS: dict[str, Callable[[Any], dict[str, Any]]] = {
    "accept": lambda entry: {"accept": list(_statuses(entry))},
    "accept_timeouts": lambda on: {"severity": {"timeout": "ignore"} if on else {}},
    "exclude": lambda entry: {"exclude": link_patterns(entry)},
    "exclude_path": lambda entry: {"exclude-path": [path_pattern(entry)]},
    "host_concurrency": lambda number: {"per-host": number},
    "host_request_interval": lambda duration: {"delay": 1000 * _seconds(duration)},
    "hosts": lambda entry: _host(*entry),
    "include": lambda entry: {"include": link_patterns(entry)},
    "include_fragments": lambda mode: (
        {"fragments": mode not in (False, "none", "text-only")}
        | ({"text-fragments": True} if mode in ("text-only", "full") else {})
    ),
    "max_cache_age": lambda duration: {"cache-ttl": _seconds(duration)},
    "max_concurrency": lambda number: {"concurrency": number},
    "max_retries": lambda number: {"retries": number},
    "no_progress": lambda on: {"quiet": on},
    "offline": lambda on: {"external": not on},
    "remap": lambda entry: {"remap": _remap(entry)},
    "scheme": lambda schemes: {"exclude": _other_schemes(schemes)},
    "suggest": lambda on: {"archive": on},
    "timeout": lambda seconds: {"timeout": seconds},
    "user_agent": lambda text: {"user-agent": text},
}
_FOR_ONE_HOST = {"concurrency": "host_concurrency", "request_interval": "host_request_interval"}
_TAKEN_ENTRY_BY_ENTRY = ("accept", "exclude", "exclude_path", "include", "remap")
_DONE_ANYWAY = {
    "archive": "wayback",
    "exclude_all_private": True,
    "exclude_link_local": True,
    "exclude_loopback": True,
    "exclude_mail": True,
    "exclude_private": True,
    "method": "get",
}


def settings_in(document: Any, file_name: str) -> Mapping[str, Any] | None:
    """Return the table of lychee's settings in a parsed file, if it has one."""
    for dotted in CONFIG_FILES.get(file_name, [""]):
        table = document
        for name in filter(None, dotted.split(".")):
            table = table.get(name) if isinstance(table, dict) else None
        if isinstance(table, dict):
            return table
    return None


def translate(theirs: Mapping[str, Any]) -> Translation:
    """Take over what has a counterpart. The file is another tool's, so nothing in it is an error."""
    values: dict[str, Any] = {}
    left_out = []
    for key, value in theirs.items():
        if key not in _COUNTERPARTS:
            if value not in (False, [], {}, _DONE_ANYWAY.get(key)):
                left_out.append(key)
            continue
        for label, entry in _entries(key, value):
            try:
                ours = _COUNTERPARTS[key](entry)
                Settings.model_validate(ours)
            except (ValueError, TypeError, AttributeError):
                left_out.append(label)
                continue
            _merge(ours, into=values)
    return Translation(values, left_out)


def _entries(key: str, value: Any) -> list[tuple[str, Any]]:
    """Return the parts of a value that apply or not each by itself, with the names that the hint gives them."""
    if key == "hosts" and isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        return [
            (f'hosts."{name}".{each}', (name, each, table[each])) for name, table in value.items() for each in table
        ]
    if key in _TAKEN_ENTRY_BY_ENTRY and isinstance(value, list):
        return [(f"{key} (entry {number})" if len(value) > 1 else key, each) for number, each in enumerate(value, 1)]
    return [(key, value)]


def _merge(values: Mapping[str, Any], into: dict[str, Any]) -> None:
    for name, value in values.items():
        if isinstance(value, dict):
            _merge(value, into.setdefault(name, {}))
        else:
            into[name] = [*into.get(name, ()), *value] if isinstance(value, list) else value
