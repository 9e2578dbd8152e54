"""What a step posts through GitHub's API. None of it can fail the step."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from linkcheck.cli.process import write_stdout
from linkcheck.github.api import Api, ApiError, ForbiddenError
from linkcheck.github.checkout import Checkout
from linkcheck.github.comment import keep_comment
from linkcheck.github.issue import keep_issue
from linkcheck.github.line_fixes import line_fixes
from linkcheck.github.markers import job_key
from linkcheck.github.review import offer_fixes
from linkcheck.github.runner import Runner, is_cancelled
from linkcheck.model.report import Report
from linkcheck.model.stopping import Stopper
from linkcheck.options.secrets import Secrets
from linkcheck.results.annotations import command
from linkcheck.results.escaping import markdown_code

_TARGETS_SHOWN = 5


class Poster:
    def __init__(self, runner: Runner, checkout: Checkout, secrets: Secrets, stopper: Stopper) -> None:
        self._runner, self._checkout, self._secrets, self._stopper = runner, checkout, secrets, stopper
        self._api = Api(runner, partial(is_cancelled, stopper))

    def post(self, wanted: Collection[str], report: Report, shown: Report, *, only_new: bool) -> None:
        """`wanted` names the inputs that are on. `shown` is the report as GitHub sees it."""
        if is_cancelled(self._stopper):  # A newer run has most likely taken over.
            return
        runner, api, link_to = self._runner, self._api, self._checkout.link_to
        key, byline = job_key(runner, report.targets), self._byline(report.targets)
        number, head = runner.event("pull_request", "number"), runner.event("pull_request", "head", "sha")
        if "comment" in wanted and number:
            with _only_warn("comment on the pull request", "pull-requests"):
                keep_comment(api, number, key, shown, link_to, byline)
        if "suggest" in wanted and number and head:
            with _only_warn("suggest fixes", "pull-requests"):
                fixes = line_fixes(report, self._checkout, self._secrets)
                offer_fixes(api, number, head, key, fixes, complete=report.complete)
        if "issue" in wanted and runner.is_on_default_branch:
            with _only_warn("keep the issue", "issues"):
                keep_issue(api, key, shown, link_to, byline, takes_old=only_new)
        elif "issue" in wanted:
            write_stdout("The issue is left alone, since this run is not of the default branch.\n")

    def _byline(self, targets: list[str]) -> str:
        """Say what was checked and by which job, since other jobs may post beside this one."""
        names = ", ".join(map(markdown_code, targets[:_TARGETS_SHOWN]))
        more = f" and {len(targets) - _TARGETS_SHOWN:,} more" if len(targets) > _TARGETS_SHOWN else ""
        job, run = self._runner.variable("GITHUB_JOB"), self._runner.variable("GITHUB_RUN_ID")
        where = f" in the job {markdown_code(job)}" if job else ""
        link = f" [See the run]({self._runner.repository_url}/actions/runs/{run})." if run else ""
        return f"Checked {names}{more}{where}.{link}"


@contextmanager
def _only_warn(task: str, permission: str) -> Iterator[None]:
    try:
        yield
    except ForbiddenError as error:
        _warn(task, f"{error}. The job needs '{permission}: write', which a fork's pull request cannot get")
    except ApiError as error:
        _warn(task, str(error))
    except KeyError as missing:
        _warn(task, f"GitHub's answer has no {missing}")


def _warn(task: str, why: str) -> None:
    write_stdout(command("warning", f"Could not {task}: {why}.", title="linkcheck"))
