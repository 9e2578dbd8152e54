"""A run as a workflow step: the command's check, then annotations, the summary, outputs and what it posts."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from linkcheck.cli.check import Checked, check_and_save
from linkcheck.cli.process import signals_stop, write_stdout
from linkcheck.github import inputs
from linkcheck.github.checkout import Checkout, open_checkout
from linkcheck.github.posting import Poster
from linkcheck.github.runner import Runner
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_inside
from linkcheck.model.report import Report
from linkcheck.model.stopping import Stopper
from linkcheck.options import config
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.targets import classify
from linkcheck.results.annotations import as_annotations, command
from linkcheck.results.escaping import markdown_block, markdown_text, printable
from linkcheck.results.markdown import as_markdown

DEFAULT_REPORT = Path("linkcheck-report.json")
_MAX_SUMMARY_BYTES = 1_000_000  # Past 1 MiB the runner discards it whole, and masking secrets may lengthen it.
_LONGEST_DOCKER_LINE = 10_000
_LONGEST_PATCH = 300_000
_NOT_THE_PULL_REQUEST = (
    "The checkout does not hold the pull request, as happens under pull_request_target. "
    "Run on pull_request, and give actions/checkout no 'ref'."
)
_TRY_ONLY_NEW = "To fail only on the links that a pull request breaks, give this step 'only-new: true'."


def run_action(environment: Mapping[str, str], gateway: str | None = None) -> int:
    runner, secrets = Runner(environment), Secrets()
    try:
        os.chdir(runner.workspace)
        with signals_stop(stopper := Stopper()):
            step = _Step(runner, stopper)
            secrets = step.secrets
            return step.run(gateway)
    except UsageError as error:
        return _fail(runner, secrets.hide(str(error)), 2)
    except Exception as bug:
        return _fail(runner, f"linkcheck itself failed ({type(bug).__name__}).", 3)


class _Step:
    def __init__(self, runner: Runner, stopper: Stopper) -> None:
        self._runner, self._stopper = runner, stopper
        given, config_file = inputs.given_settings(runner), runner.input("config") or None
        self._only_new = inputs.switch(runner, "only-new")
        self._posts = [key for key in inputs.POSTS if inputs.switch(runner, key)]
        unshared = list(map(Secrets().hide, inputs.unshared_paths(runner)))
        for sentence in unshared:  # Before the run, since it may explain why a path is not found.
            write_stdout(command("warning", sentence, title="linkcheck"))
        self._settings, self._from_file, hints = config.load(given, config_file)
        self._hints = (*unshared, *hints)
        self._targets = classify(self._settings.targets)
        self._flags = given | ({"config": config_file} if config_file else {})  # What repeats the run.
        self.secrets = Secrets.of(self._settings)  # It also learns the cookies that the run is given.

    def run(self, gateway: str | None) -> int:
        paths = [*self._targets.paths[:1], str(self._settings.sources or ".")]
        with open_checkout(self._runner, paths, self._stopper) as checkout:
            return self._run_in(checkout, gateway)

    def _run_in(self, checkout: Checkout, gateway: str | None) -> int:
        runner = self._runner
        misses_the_change = bool(self._targets.paths) and runner.is_pull_request and not checkout.holds_pull_request
        if misses_the_change and self._only_new:
            raise UsageError(f"only-new has no change to look at. {_NOT_THE_PULL_REQUEST}")
        if not self._settings.sources:
            self._choose(sources=Path())
        if base := self._base_for_only_new(checkout):
            self._choose(since=base)

        report_path = next(filter(_is_report_for_later_steps, self._settings.output), DEFAULT_REPORT)
        report, log, patch = self._check(checkout, report_path, gateway)
        code = report.exit_code(self._settings.fail_on)
        if misses_the_change:
            write_stdout(command("warning", f"The pull request was not checked. {_NOT_THE_PULL_REQUEST}"))
            report = _with_hint(report, _NOT_THE_PULL_REQUEST)
        elif code == 1 and self._could_use_only_new(checkout):
            write_stdout(f"{_TRY_ONLY_NEW}\n")
            report = _with_hint(report, _TRY_ONLY_NEW)

        shown = checkout.as_github_sees(report)
        is_a_change = runner.is_pull_request or base is not None
        self._write_log(log)
        write_stdout(as_annotations(shown, checkout.changed_files() if is_a_change and report.findings else ()))
        footer = self._how_to_apply(patch) + self._how_to_repeat()
        runner.write_summary(as_markdown(shown, link_to=checkout.link_to, footer=footer, max_bytes=_MAX_SUMMARY_BYTES))
        counts = {name: getattr(report.summary, name) for name in ("errors", "warnings", "pages", "links")}
        runner.write_outputs(counts | {"report": os.path.relpath(os.path.realpath(report_path)), "exit-code": code})
        if self._posts and not misses_the_change:
            poster = Poster(runner, checkout, self.secrets, self._stopper)
            poster.post(self._posts, report, shown, only_new=base is not None)
        return code

    def _choose(self, **values: Any) -> None:
        self._settings = self._settings.model_copy(update=values)
        self._flags |= values

    def _base_for_only_new(self, checkout: Checkout) -> str | None:
        if not self._only_new or self._settings.baseline:
            return None
        # A push may be what deploys a site or builds a folder. Those have no earlier commit, and are checked whole.
        if self._runner.event_name == "push" and (self._settings.since or not checkout.has_history_of(self._targets)):
            return None
        return checkout.fetch_base()

    def _could_use_only_new(self, checkout: Checkout) -> bool:
        compares = self._settings.since or self._settings.baseline
        return self._runner.is_pull_request and not compares and checkout.has_history_of(self._targets)

    def _check(self, checkout: Checkout, report_path: Path, gateway: str | None) -> Checked:
        outputs = list(dict.fromkeys([*self._settings.output, report_path]))
        invocation = Invocation(
            self._from_file,
            gateway,
            repository_urls=_repository_urls(self._runner) if checkout.holds_base_branch else (),
            repository_url=self._runner.repository_url if self._runner.repository else None,
            github_token=self._runner.token_for_links,
            hints=self._hints,
            for_patch=True,
            stopper=self._stopper,
        )
        return check_and_save(self._settings.model_copy(update={"output": outputs}), invocation)

    def _write_log(self, log: str | bytes) -> None:
        if isinstance(log, bytes):  # A patch quotes whole lines, which have not passed the report's filter.
            _write_inert(self.secrets.hide(log.decode(errors="replace")))
        elif self._settings.format != "github":
            _write_inert(log)

    def _how_to_apply(self, patch: bytes) -> str:
        if len(patch) > _LONGEST_PATCH:
            return "The patch with the fixes is too long to show. The command below applies it if you add `--fix`.\n\n"
        block = markdown_block(self.secrets.hide(patch.decode(errors="replace").removesuffix("\n")), "diff")
        title = "The fixes, as a patch for <code>git apply</code>"
        return f"<details><summary>{title}</summary>\n\n{block}\n\n</details>\n\n" if patch else ""

    def _how_to_repeat(self) -> str:
        line = printable(self.secrets.hide(inputs.docker_line(self._runner, self._flags, self._settings)))
        return f"To repeat this run in a checkout:\n\n```sh\n{line[:_LONGEST_DOCKER_LINE]}\n```"


def _with_hint(report: Report, hint: str) -> Report:
    return report.model_copy(update={"hints": [hint, *report.hints]})


def _is_report_for_later_steps(path: Path) -> bool:
    """Only the workspace has the same paths inside the container and outside, and an output has only one line."""
    return path.suffix.lower() == ".json" and is_inside(os.path.realpath(path), os.getcwd()) and str(path).isprintable()


def _fail(runner: Runner, message: str, code: int) -> int:
    write_stdout(command("error", message, title="linkcheck could not run"))
    runner.write_summary(f"## ❌ linkcheck could not run\n\n{markdown_text(message)}\n")
    runner.write_outputs({"errors": 0, "warnings": 0, "pages": 0, "links": 0, "report": "", "exit-code": code})
    return code


def _repository_urls(runner: Runner) -> tuple[str, ...]:
    if not (runner.repository and runner.base_branch):
        return ()
    spelled = (urls.resolve(f"{runner.repository_url}/{view}/{runner.base_branch}/") for view in ("blob", "tree"))
    return tuple(filter(None, spelled))


def _write_inert(text: str) -> None:
    """Write to the log with workflow commands paused, since a patch cannot be escaped."""
    token = os.urandom(16).hex()
    write_stdout(f"::stop-commands::{token}\n{text}\n::{token}::\n")
