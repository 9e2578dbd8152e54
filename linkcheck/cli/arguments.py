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

# The groups of --help, which are those of docs/settings.md.
_GROUPS = {
    "Results": "format output fail-on severity plugins verbose quiet config",
    "What is checked": "to assets exclude include exclude-page exclude-path external fragments text-fragments pdf "
    "content site-url generator sitemap redirect-map remap archive depth max-pages max-time",
    "Requests": "concurrency per-host delay timeout retries header cookies logged-in user-agent accept hosts insecure "
    "ignore-robots allow-private",
    "Pull requests and fixes": "since staged baseline sources fix diff unsafe-fixes",
    "The store, the browser and the cluster": "store cache-ttl dead-after resume render browser cluster",
}
_REQUESTS = ["concurrency", "per-host", "delay", "timeout", "retries", "header", "user-agent", "insecure"]
_REQUESTS += ["cookies", "logged-in", "hosts"]
_READING = [*_REQUESTS, "allow-private", "exclude-path", "site-url", "max-time", "render", "browser", "verbose"]
_READING += ["quiet", "generator", "plugins"]
_JUDGING = [*_READING, "exclude", "include", "remap", "external", "fragments", "text-fragments", "accept", "severity"]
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
    examples: dict[str, str]  # What each does.
    formats: tuple[str, ...]  # The first is the default.
    settings: Iterable[str]


COMMANDS = {
    "check": Command(
        "Find the broken links of a repository's documents, a built folder or a website.",
        {
            "": "check this repository's documents",
            "--no-external": "the same, with no request to the web",
            "--since origin/main": "fail only on what this branch breaks",
            "--no-external --fix": "apply the fixes that are certain",
            "public/": "check a built site",
            "https://example.com/": "crawl a website",
        },
        get_args(ReportFormat),
        FIELDS,
    ),
    "explain": Command(
        "Show how each link on one line was judged, whether it works or not.",
        {"docs/index.md:12": "explain the links on line 12"},
        (),
        _JUDGING,
    ),
    "links": Command(
        "List links and where they lead, without checking them.",
        {"README.md": "list the links of one file", "--to docs/setup.md#install": "list the links to one heading"},
        ("text", "json"),
        ["output", *_READING],
    ),
    "map": Command(
        "Draw a site: its pages, their links and their assets.",
        {"https://example.com/": "print a website as a tree", "docs/ --output map.html": "write a map to explore"},
        ("tree", "json", "xml", "dot", "html"),
        ["output", *_MAPPING],
    ),
    "server": Command(
        "Mark broken links in an editor as they are typed.", {"": "be a language server on stdin and stdout"}, (), ()
    ),
}
_OPERANDS = {"explain": "FILE:LINE", "server": ""}
_EXIT_CODES = "Exit codes: 0 no broken links, 1 broken links, 2 wrong usage, 3 the run could not finish."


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
    purpose, examples, formats, keys = COMMANDS[command]
    name = "linkcheck" if command == "check" else f"linkcheck {command}"
    usage = f"{name} [options] {_OPERANDS.get(command, '[TARGET ...]')}"
    calls = {f"{name} {arguments}": effect for arguments, effect in examples.items()}
    others = {f"linkcheck {each}": COMMANDS[each].purpose for each in COMMANDS if each != command}
    description = f"{purpose}\n\n{_listed('Examples', calls)}\n\n{_listed('Other commands', others)}"
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(name, usage, description, _EXIT_CODES, formatter_class=layout, allow_abbrev=False)
    targets = argparse.SUPPRESS if command in _OPERANDS else f"{FIELDS['targets'].description} Default: ."
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=targets)
    parser.add_argument("--version", action="version", version=f"linkcheck {__version__}")
    if command == "server":  # Some editors always pass it.
        parser.add_argument("--stdio", action="store_true", default=None, help=argparse.SUPPRESS)
    for title, members in _GROUPS.items():
        group = parser.add_argument_group(title)
        for key in members.split():
            if key == "config":
                group.add_argument("--config", metavar="FILE", help="Read this file instead of linkcheck.toml.")
            elif key == "format" and formats:
                group.add_argument(
                    "--format",
                    choices=formats,
                    metavar="NAME",
                    help=f"The format on stdout: {', '.join(formats)}. Default: {formats[0]}.",
                )
            elif (command, key) == ("map", "assets"):
                group.add_argument(
                    "--no-assets", dest=key, action="store_false", default=None, help="Leave assets out."
                )
            elif (command, key) == ("links", "to"):
                group.add_argument("--to", metavar="PATH[#ANCHOR]", help="List only the links that lead there.")
            elif key in keys:
                _add_setting(group, key)
    return parser


def _listed(title: str, rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join([f"{title}:", *(f"  {left:<{width}}  {right}" for left, right in rows.items())])


def _add_setting(parser: "argparse._ArgumentGroup", key: str) -> None:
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
