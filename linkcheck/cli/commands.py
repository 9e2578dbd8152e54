"""From the arguments to an exit code."""

import os
import sys
from pathlib import Path

from linkcheck.cli.arguments import Call, parse_arguments
from linkcheck.cli.check import check_command
from linkcheck.cli.process import complain, signals_stop
from linkcheck.model.errors import UsageError
from linkcheck.options import config
from linkcheck.options.invocation import Invocation, if_for_github_com
from linkcheck.options.secrets import Secrets


def run_command(arguments: list[str], gateway: str | None) -> int:
    try:
        return _dispatch(parse_arguments(arguments), gateway)
    except UsageError as error:
        complain(Secrets().hide(str(error)))
        return 2
    except KeyboardInterrupt:
        complain("Stopped by a signal.")
        return 3
    except Exception as bug:
        if {"-v", "--verbose"} & set(arguments):
            sys.excepthook(type(bug), bug, bug.__traceback__)
        complain(f"linkcheck itself failed ({type(bug).__name__}). Run it with -v for the details.")
        return 3


def _dispatch(call: Call, gateway: str | None) -> int:
    command, given, config_file, assets = call
    if command == "server":
        from linkcheck.cli.server import server_command

        return server_command(given.get("targets", []), config_file)
    to = given.pop("to", None)
    if command in ("check", "explain"):
        asked = given.pop("targets", []) if command == "explain" else None
        settings, from_file, hints = config.load(given | ({} if asked is None else {"targets": ["."]}), config_file)
        token = if_for_github_com(os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN"), os.environ)
        invocation = Invocation(from_file, gateway, github_token=token, hints=hints)
        with signals_stop(invocation.stopper):
            if asked is None:
                return check_command(settings, invocation)
            from linkcheck.cli.explain import explain_command

            return explain_command(asked, settings, invocation)
    # The config file's format and output are those of a check's report.
    stdout_format, outputs = given.pop("format", None), [Path(each) for each in given.pop("output", ())]
    settings, from_file, hints = config.load(given, config_file)
    invocation = Invocation(from_file, gateway, hints=hints, outputs=tuple(outputs))
    with signals_stop(invocation.stopper):
        if command == "links":
            from linkcheck.cli.links import links_command

            return links_command(settings, invocation, stdout_format or "text", outputs, to)
        from linkcheck.cli.map import map_command

        return map_command(settings, invocation, stdout_format, outputs, assets=assets)
