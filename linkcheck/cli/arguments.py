"""The flags of each command, derived from the settings model."""

import argparse
import os
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn, get_args

from linkcheck import __version__
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_glob
from linkcheck.options.config import FIELDS, did_you_mean, is_repeatable
from linkcheck.options.settings import ReportFormat

_REQUESTS = ["concurrency", "per-host", "delay", "timeout", "retries", "header", "user-agent", "insecure"]
_REQUESTS += ["cookies", "logged-in", "hosts"]
_READING = [*_REQUESTS, "allow-private", "exclude-path", "site-url", "max-time", "render", "browser", "verbose"]
_READING += ["quiet", "generator", "plugins"]
_MAPPING = [
    *_READING,
    "exclude",
    "include",
    "exclude-page",
    "remap",
    "external",
    "depth",
    "max-pages",
    "sitemap",
    "accept",
    "ignore-robots",
    "cluster",
]
_SHORT_FLAGS = {"verbose": "-v", "quiet": "-q"}
_METAVARS = {
    **dict.fromkeys(("depth", "max-pages", "concurrency", "per-host", "retries"), "N"),
    **dict.fromkeys(("max-time", "timeout", "cache-ttl"), "SECONDS"),
    **dict.fromkeys(("output", "baseline", "store", "browser", "cookies", "redirect-map"), "FILE"),
    "content": "SELECTOR",
    "logged-in": "TEXT",
    "exclude": "REGEX",
    "include": "REGEX",
    "exclude-page": "REGEX",
    "remap": "'REGEX REPLACEMENT'",
    "generator": "DIR=NAME",
    "plugins": "'NAME=EFFECT ...'",
    "hosts": "'NAME KEY=VALUE ...'",
    "dead-after": "DAYS",
    "exclude-path": "GLOB",
    "site-url": "URL",
    "delay": "MS",
    "user-agent": "TEXT",
    "accept": "CODES",
    "sources": "DIR",
    "since": "REF",
    "cluster": "ADDRESS",
    "severity": "REASON=LEVEL",
    "fail-on": "{error,warning,never}",
}


class Command(NamedTuple):
    purpose: str
    formats: tuple[str, ...]  # The first is the default.
    settings: Iterable[str]


COMMANDS = {
    "check": Command(
        "Check every link of a site, a built folder or a repository's Markdown.", get_args(ReportFormat), FIELDS
    ),
    "links": Command("List the links of pages or files, resolved, without checking them.", ("text", "json"), _READING),
    "map": Command(
        "Draw a site: its pages, their links and their assets.", ("tree", "json", "xml", "dot", "html"), _MAPPING
    ),
}
_EPILOGUE = (
    "Other commands: 'linkcheck links' lists a page's links, and 'linkcheck map' draws the site. "
    "Exit codes: 0 clean, 1 findings, 2 wrong call, 3 could not finish."
)


class Call(NamedTuple):
    command: str
    given: dict[str, Any]  # By kebab-case key. What was not given is left to the config file.
    config: str | None
    assets: bool


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See --help.")


def parse_arguments(arguments: list[str]) -> Call:
    command, rest = (arguments[0], arguments[1:]) if arguments and arguments[0] in COMMANDS else ("check", arguments)
    parser = _parser(command)
    parsed, unknown = parser.parse_known_intermixed_args(rest)
    if unknown:
        flag = re.sub(r"(?s)(--[\w-]*|-.).*", r"\1", unknown[0])  # Its value may be a secret.
        if command != "check" and flag in map(flag_of, FIELDS):
            raise UsageError(f"{flag} is not a flag of 'linkcheck {command}'. See its --help.")
        raise UsageError(f"unknown flag {flag}.{did_you_mean(flag, parser._option_string_actions) or ' See --help.'}")
    _refuse_a_split_header(rest)
    given = {key: value for key, value in vars(parsed).items() if value not in (None, [])}
    config, assets = given.pop("config", None), given.pop("assets", True)
    return Call(command, given, config, assets)


def _refuse_a_split_header(arguments: list[str]) -> None:
    """Without quotes, the secret in `--header Name: secret` would be taken for a target, and shown or looked up."""
    parted = [part for each in arguments for part in (each.split("=", 1) if each.startswith("--header=") else [each])]
    for (flag, header), (_, following) in pairwise(pairwise(parted)):
        is_plainly_no_secret = following.startswith(("-", "http://", "https://")) or os.path.lexists(following)
        if flag == "--header" and not is_plainly_no_secret:
            is_unfinished = re.search(r"(?i):\s*(?:bearer|basic|token)?\s*$|;\s*$", header)
            if is_unfinished or not (is_glob(following) or re.fullmatch(r"[\w.-]+[.:]\w+(?:/.*)?", following)):
                raise UsageError("what follows --header is no target. Put the header in quotes: 'Name: value'.")


def flag_of(key: str) -> str:
    return f"--no-{key}" if FIELDS[key].default is True else f"--{key}"


def _parser(command: str) -> _Parser:
    purpose, formats, keys = COMMANDS[command]
    name = "linkcheck" if command == "check" else f"linkcheck {command}"
    usage = f"{name} [options] [TARGET ...]"
    parser = _Parser(name, usage, description=purpose, epilog=_EPILOGUE, allow_abbrev=False)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{FIELDS['targets'].description} Default: .")
    parser.add_argument("--version", action="version", version=f"linkcheck {__version__}")
    parser.add_argument("--config", metavar="FILE", help="Read this file instead of linkcheck.toml or pyproject.toml.")
    parser.add_argument("--format", choices=formats, help=f"The format on stdout. Default: {formats[0]}.")
    if command == "map":
        parser.add_argument("--no-assets", dest="assets", action="store_false", default=None, help="Leave assets out.")
    for key in dict.fromkeys(("output", *keys)):
        if key not in ("targets", "format"):
            _add_setting(parser, key)
    return parser


def _add_setting(parser: _Parser, key: str) -> None:
    field = FIELDS[key]
    flags = [_SHORT_FLAGS[key], flag_of(key)] if key in _SHORT_FLAGS else [flag_of(key)]
    meaning = field.description or ""
    if field.annotation is bool:
        meaning = f"Do not {meaning[0].lower()}{meaning[1:]}" if field.default else meaning
        parser.add_argument(*flags, dest=key, action="store_const", const=not field.default, help=meaning)
    elif is_repeatable(key):
        parser.add_argument(
            *flags, dest=key, action="append", metavar=_METAVARS.get(key), help=f"{meaning} Repeatable."
        )
    else:
        default = "" if field.default is None else f" Default: {field.default}."
        parser.add_argument(*flags, dest=key, metavar=_METAVARS.get(key), help=meaning + default)
