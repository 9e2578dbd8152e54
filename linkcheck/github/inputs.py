"""The Action's inputs as settings, and as the `docker run` line that repeats the run."""

import os
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from linkcheck.cli.arguments import flag_of
from linkcheck.fetch.access import is_this_machine
from linkcheck.github.runner import Runner
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.options.config import FIELDS, is_repeatable
from linkcheck.options.settings import Settings
from linkcheck.options.targets import classify

NOT_IN_THE_IMAGE = ("render", "browser", "cluster")
SETTING_INPUTS = tuple(key for key in FIELDS if key not in (*NOT_IN_THE_IMAGE, "staged"))  # A runner stages nothing.
POSTS = ("comment", "suggest", "issue")
OWN_INPUTS = ("config", "only-new", *POSTS, "token")
_PATH_INPUTS = ("targets", "config", *(key for key in FIELDS if "Path" in str(FIELDS[key].annotation)))
_SWITCHES = {"true": True, "false": False}


def given_settings(runner: Runner) -> dict[str, Any]:
    """Return the inputs that are set. An empty one is left to the config file."""
    for key in NOT_IN_THE_IMAGE:
        if runner.input(key).lower() not in ("", "false"):
            raise UsageError(f"{key} is not in the Action's image. Install linkcheck in a run step to use it.")
    given: dict[str, Any] = {}
    for key in filter(runner.input, SETTING_INPUTS):
        if FIELDS[key].annotation is bool:
            given[key] = switch(runner, key)
        elif is_repeatable(key):
            given[key] = runner.input_lines(key)
        else:
            given[key] = runner.input(key)
    return given


def unshared_paths(runner: Runner) -> Iterator[str]:
    """Yield a sentence for each path that means one thing in the container and another to the workflow."""
    for key in _PATH_INPUTS:
        for path in runner.input_lines(key):
            if not runner.shares(path):
                yield (
                    f"{key}: {path} is in this step's container, so it has no file of an earlier step, and what is "
                    "written there is lost. Use a path in the workspace or under runner.temp."
                )


def switch(runner: Runner, key: str) -> bool:
    if (value := _SWITCHES.get(runner.input(key).lower() or "false")) is None:
        raise UsageError(f"{key}: should be 'true' or 'false'.")
    return value


def docker_line(runner: Runner, given: Mapping[str, Any], settings: Settings) -> str:
    targets = classify(settings.targets)
    names = targets.names if "targets" in given else []
    arguments = [os.path.relpath(each) if os.path.isabs(each) else each for each in names]
    for key, value in given.items():
        if key == "header":
            for host, name, _ in settings.headers:
                arguments += ["--header", f"{f'{host}=' if host else ''}{name}: VALUE"]
        elif isinstance(value, bool):
            arguments += [flag_of(key)] if value != FIELDS[key].default else []
        elif key != "targets":
            values = map(str, value if isinstance(value, list) else [value])
            arguments += [f"--{key}={each.removeprefix(f'{os.getcwd()}/')}" for each in values]
    local = any(is_this_machine(urls.split(url).hostname) for url in targets.urls)
    image = f"ghcr.io/{(runner.variable('GITHUB_ACTION_REPOSITORY') or 'org/linkcheck').lower()}:v1"
    options = f'--rm{" --network host" if local else ""} -v "$PWD:/work" -w /work'
    return f"docker run {options} {image} {shlex.join(arguments or ['check'])}"
