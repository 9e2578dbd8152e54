"""What the Actions runner tells a step, and the files through which the step answers."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from linkcheck.model.paths import is_inside
from linkcheck.model.reasons import StopReason
from linkcheck.model.stopping import Stopper
from linkcheck.options.invocation import if_for_github_com


def field(document: Any, *path: str) -> str | None:
    """Return a field of GitHub's JSON. Any of them may be missing."""
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return None if document is None else str(document)


def is_cancelled(stopper: Stopper) -> bool:
    """The runner cancels a job with a signal."""
    stop = stopper.stop
    return stop is not None and stop[0] is StopReason.SIGNAL


class Runner:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self.workspace = self.variable("GITHUB_WORKSPACE") or "."
        self.repository = self.variable("GITHUB_REPOSITORY")
        self.repository_url = f"{self.variable('GITHUB_SERVER_URL') or 'https://github.com'}/{self.repository}"
        self.api_url = self.variable("GITHUB_API_URL") or "https://api.github.com"
        self.token_for_links = if_for_github_com(self.input("token"), environment)
        self.sha = self.variable("GITHUB_SHA")
        self.event_name = self.variable("GITHUB_EVENT_NAME")
        self.is_pull_request = self.event_name in ("pull_request", "pull_request_target")

    def variable(self, name: str) -> str:
        return self._environment.get(name, "").strip()

    def input(self, key: str) -> str:
        return self.variable(f"INPUT_{key.upper()}")

    def input_lines(self, key: str) -> list[str]:
        """The runner turns its own paths into the container's only at the start of an input, so do the other lines."""
        return [self._in_container(line.strip()) for line in self.input(key).split("\n") if line.strip()]

    def shares(self, path: str) -> bool:
        """Say whether a path is in a folder that the container shares with the job's other steps."""
        folders = filter(os.path.isdir, (self.workspace, self.variable("RUNNER_TEMP"), self.variable("HOME")))
        return any(is_inside(os.path.realpath(path), os.path.realpath(each)) for each in folders)

    def event(self, *path: str) -> str | None:
        return field(self._payload, *path)

    @property
    def is_on_default_branch(self) -> bool:
        """True unless the event is about a proposed change, or is known to be about another branch or a tag."""
        if self.event("pull_request") or self.event_name == "merge_group":
            return False
        default, ref = self.event("repository", "default_branch"), self.variable("GITHUB_REF_NAME")
        return not (default and ref) or ref == default

    @property
    def base_branch(self) -> str | None:
        """The branch that the checkout is, or is about to become."""
        pushed = self.variable("GITHUB_REF_NAME") or self.variable("GITHUB_REF").removeprefix("refs/heads/")
        base = self.event("pull_request", "base", "ref") or self.variable("GITHUB_BASE_REF")
        queued_for = (self.event("merge_group", "base_ref") or "").removeprefix("refs/heads/")
        return base or queued_for or pushed or self.event("repository", "default_branch")

    def write_summary(self, markdown: str) -> None:
        self._append("GITHUB_STEP_SUMMARY", markdown)

    def write_outputs(self, outputs: Mapping[str, object]) -> None:
        # A config file can name the report, and a line break in that name would set outputs of its own.
        lines = (f"{name}={' '.join(str(value).splitlines())}\n" for name, value in outputs.items())
        self._append("GITHUB_OUTPUT", "".join(lines))

    @cached_property
    def _payload(self) -> Any:
        with suppress(OSError, ValueError):
            return json.loads(Path(self.variable("GITHUB_EVENT_PATH")).read_bytes())
        return None

    def _in_container(self, line: str) -> str:
        # Only this variable keeps a path of the runner's: WORK/NAME, for the workspace WORK/NAME/NAME and WORK/_temp.
        work, name = os.path.split(self.variable("RUNNER_WORKSPACE"))
        mounts = {f"{work}/{name}/{name}": self.workspace, f"{work}/_temp": self.variable("RUNNER_TEMP")}
        for outside, inside in mounts.items():
            if name and inside and f"{line}/".startswith(f"{outside}/"):
                return inside + line.removeprefix(outside)
        return line

    def _append(self, variable: str, text: str) -> None:
        if path := self.variable(variable):
            with open(path, "ab") as file:
                file.write(text.encode(errors="replace"))
