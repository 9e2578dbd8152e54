"""Building the settings from what the caller gave, the config file and lychee's files."""

import json
import tomllib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_origin

from pydantic import ValidationError

from linkcheck.model.errors import UnreadableError, UsageError
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.reasons import Reason
from linkcheck.model.text import decode
from linkcheck.options import lychee
from linkcheck.options.config_paths import PATH_KEYS, admitted, refuse_a_link_to_a_secret
from linkcheck.options.lychee_patterns import link_patterns
from linkcheck.options.settings import HostSettings, Settings, key_of

# A config file can come from a stranger's pull request.
NOT_IN_A_FILE = ("header", "cookies", "allow-private", "insecure", "render", "browser", "cluster", "fix")
_IGNORE_FILE = Path(lychee.IGNORE_FILE)
_NEAR = 65  # Of 100. Two letters swapped in a word of three still count.

FIELDS = {key_of(name): field for name, field in Settings.model_fields.items()}


class Loaded(NamedTuple):
    settings: Settings
    from_file: frozenset[str]  # The keys whose values are the file's choice, and not the caller's.
    hints: tuple[str, ...]


class _FileSettings(NamedTuple):
    values: dict[str, Any]
    hints: tuple[str, ...] = ()


def load(given: Mapping[str, Any], config: str | None = None) -> Loaded:
    """Merge the sources. `given` has kebab-case keys, and wins over the file."""
    in_file, hints = _own_settings(config, given.keys()) or _lychee_settings(config) or _FileSettings({})
    values = in_file | dict(given)
    if isinstance(values.get("severity"), list):
        values["severity"] = in_file.get("severity", {}) | _severities(values["severity"])
    if isinstance(given.get("plugins"), list):
        pairs = (each.partition("=") for each in given["plugins"])
        values["plugins"] = in_file.get("plugins", {}) | {name.strip(): effects.split() for name, _, effects in pairs}
    if isinstance(given.get("hosts"), list):
        values["hosts"] = _host_tables(given["hosts"], in_file.get("hosts", {}))
    values["exclude"] = [*values.get("exclude", ()), *_ignored_patterns()]
    return Loaded(_validated(values, ""), frozenset(in_file.keys() - given.keys()), hints)


def is_repeatable(key: str) -> bool:
    return get_origin(FIELDS[key].annotation) in (list, dict)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a question that names a near match, with a space before it, if there is one."""
    from linkcheck.model.nearest import alike

    by_name = {each.lstrip("-"): each for each in known}
    nearest = next(alike(word.lstrip("-"), by_name, _NEAR), None)
    return f" Did you mean '{by_name[nearest]}'?" if nearest else ""


def config_schema() -> dict[str, Any]:
    """Return the JSON Schema of linkcheck.toml, for editors."""
    schema = Settings.model_json_schema()
    for key in NOT_IN_A_FILE:
        del schema["properties"][key]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "linkcheck.toml"}


def _validated(values: Mapping[str, Any], where: str) -> Settings:
    try:
        return Settings.model_validate(values, by_name=False)
    except ValidationError as error:
        first = error.errors()[0]
    key, problem = str(first["loc"][0]), first["msg"].removeprefix("Value error, ").replace("Input s", "s")
    if key == "hosts" and len(first["loc"]) > 2:
        _, host, setting, *_ = map(str, first["loc"])
        if first["type"] == "extra_forbidden":
            problem = f"a host has only {', '.join(map(key_of, HostSettings.model_fields))}"
        raise UsageError(
            f"{where}hosts: {problem}." if setting == "[key]" else f"{where}hosts: {host}: {setting}: {problem}."
        )
    if first["type"] == "extra_forbidden":
        raise UsageError(f"{where}unknown setting '{key}'.{did_you_mean(key, FIELDS)}")
    if first["loc"][-1] == "[key]":
        reason = str(first["loc"][1])
        raise UsageError(f"{where}severity: unknown reason '{reason}'.{did_you_mean(reason, map(str, Reason))}")
    raise UsageError(f"{where}{key}: {problem}.")


def _severities(pairs: list[str]) -> dict[str, str]:
    return {reason.strip(): level.strip() for reason, _, level in (pair.partition("=") for pair in pairs)}


def _host_tables(lines: list[str], in_file: Mapping[str, Any]) -> dict[str, Any]:
    tables = dict(in_file)
    for name, *pairs in filter(None, map(str.split, lines)):
        table = {
            key: [value] if key == "accept" else value for key, _, value in (each.partition("=") for each in pairs)
        }
        if not table:
            raise UsageError(f"hosts: say what to set for {name}, as in '{name} accept=403 delay=500'.")
        tables[name] = tables.get(name, {}) | table
    return tables


def _own_settings(config: str | None, replaced: Collection[str]) -> _FileSettings | None:
    if config and _is_lychees(Path(config)):
        return None
    candidates = [Path(config)] if config else filter(Path.is_file, map(Path, ("linkcheck.toml", "pyproject.toml")))
    for path in candidates:
        text = _text(path, named=config is not None)
        if path.name != "pyproject.toml":
            return _FileSettings(_vetted(_parsed(path, text), path, replaced))
        tools = _parsed(path, text).get("tool") if "linkcheck" in text else None
        if isinstance(tools, dict) and "linkcheck" in tools:
            if not isinstance(tools["linkcheck"], dict):
                raise UsageError(f"{path}: tool.linkcheck should be a table, as in [tool.linkcheck].")
            return _FileSettings(_vetted(tools["linkcheck"], path, replaced))
    return None


def _lychee_settings(config: str | None) -> _FileSettings | None:
    for path in [Path(config)] if config else filter(Path.is_file, map(Path, lychee.CONFIG_FILES)):
        text = _text(path, named=config is not None)
        if "lychee" not in path.name.lower() + text:
            continue
        if (theirs := lychee.settings_in(_parsed(path, text), path.name)) is not None:
            values, left_out = lychee.translate(theirs)
            hint = f"Read lychee's settings in {path}, except these, which do not apply here: {', '.join(left_out)}."
            return _FileSettings(values, (hint,) if left_out else ())
    return None


def _is_lychees(path: Path) -> bool:
    return "lychee" in path.name.lower() or path.name in lychee.CONFIG_FILES.keys() - {"pyproject.toml"}


def _parsed(path: Path, text: str) -> Any:
    language = "JSON" if path.name == "package.json" else "TOML"
    try:
        return json.loads(text) if language == "JSON" else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid {language}: {error}.") from None


def _vetted(values: dict[str, Any], path: Path, replaced: Collection[str]) -> dict[str, Any]:
    """The values that a flag has `replaced` are never used, so their paths are not looked at."""
    for key in NOT_IN_A_FILE:
        if key in values:
            raise UsageError(f"{path}: a config file may not set '{key}'. Give it as a flag or an input instead.")
    _validated(values, f"{path}: ")
    for key in (values.keys() - replaced) & set(PATH_KEYS):
        if is_repeatable(key):
            values[key] = [admitted(key, each, path) for each in values[key]]
        else:
            values[key] = admitted(key, values[key], path)
    if "generator" in values and "generator" not in replaced:
        named = (each.rpartition("=") for each in values["generator"])
        values["generator"] = [f"{admitted('generator', folder, path)}={name}" for folder, _, name in named]
    return values


def _ignored_patterns() -> list[str]:
    if not _IGNORE_FILE.is_file():
        return []
    lines = (line.strip() for line in _text(_IGNORE_FILE, named=False).splitlines())
    patterns = [each for line in lines if line and not line.startswith("#") for each in link_patterns(line)]
    return _validated({"exclude": patterns}, f"{_IGNORE_FILE}: ").exclude


def _text(path: Path, named: bool) -> str:
    if not named:
        refuse_a_link_to_a_secret(path)
    try:
        with path.open("rb") as file:
            body = file.read(MAX_PAGE_BYTES + 1)
        if len(body) > MAX_PAGE_BYTES:
            raise UsageError(f"{path} is larger than the limit of {MAX_PAGE_BYTES >> 20} MiB.")
        return decode(body).text
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}.") from None
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}") from None
