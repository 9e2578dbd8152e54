"""A run as a workflow step: the command's check, then annotations, the summary, outputs and what it posts."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from linkcheck.cli.check import check_and_save
from linkcheck.cli.process import signals_stop, write_stdout
from linkcheck.github import inputs
from linkcheck.github.checkout import Checkout, open_checkout
from linkcheck.github.posting import Poster
from linkcheck.github.runner import Runner
from linkcheck.model import urls
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import is_inside
from linkcheck.model.stopping import Stopper
from linkcheck.options import config
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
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
    runner = Runner(environment)
    try:
        os.chdir(runner.workspace)
        with signals_stop(stopper := Stopper()), ExitStack() as cleanup:
            return _check(runner, gateway, stopper, cleanup)
    except UsageError as error:
        return _fail(runner, Secrets().hide(str(error)), 2)
    except Exception as bug:
        return _fail(runner, f"linkcheck itself failed ({type(bug).__name__}).", 3)


def _check(runner: Runner, gateway: str | None, stopper: Stopper, cleanup: ExitStack) -> int:
    given, config_file = inputs.given_settings(runner), runner.input("config") or None
    only_new, posts = inputs.switch(runner, "only-new"), [key for key in inputs.POSTS if inputs.switch(runner, key)]
    unshared = list(map(Secrets().hide, inputs.unshared_paths(runner)))
    for sentence in unshared:  # Before the run, since it may explain why a path is not found.
        write_stdout(command("warning", sentence, title="linkcheck"))
    settings, from_file, hints = config.load(given, config_file)
    paths = classify(settings.targets).paths
    checkout = cleanup.enter_context(open_checkout(runner, [*paths[:1], str(settings.sources or ".")], stopper))
    misses_the_change = bool(paths) and runner.is_pull_request and not checkout.holds_pull_request
    if misses_the_change and only_new:
        raise UsageError(f"only-new has no change to look at. {_NOT_THE_PULL_REQUEST}")
    chosen: dict[str, Any] = {} if settings.sources else {"sources": Path()}
    if only_new and (base := _base_for_only_new(runner, checkout, settings)):
        chosen["since"] = base
    report_path = next(filter(_is_report_for_later_steps, settings.output), DEFAULT_REPORT)
    settings = settings.model_copy(update=chosen | {"output": list(dict.fromkeys([*settings.output, report_path]))})

    invocation = Invocation(
        from_file,
        gateway,
        repository_urls=_repository_urls(runner) if checkout.holds_base_branch else (),
        repository_url=runner.repository_url if runner.repository else None,
        hints=(*unshared, *hints),
        for_patch=True,
        stopper=stopper,
    )
    report, log, patch = check_and_save(settings, invocation)
    if misses_the_change:
        write_stdout(command("warning", f"The pull request was not checked. {_NOT_THE_PULL_REQUEST}"))
        report = report.model_copy(update={"hints": [_NOT_THE_PULL_REQUEST, *report.hints]})
    code = report.exit_code(settings.fail_on)
    compares = only_new or settings.since or settings.baseline
    if code == 1 and runner.is_pull_request and not compares and checkout.has_history_of(classify(settings.targets)):
        write_stdout(f"{_TRY_ONLY_NEW}\n")
        report = report.model_copy(update={"hints": [_TRY_ONLY_NEW, *report.hints]})
    shown = checkout.as_github_sees(report)
    if settings.format != "github" or settings.diff:
        _write_inert(log)
    is_a_change = runner.is_pull_request or "since" in chosen
    write_stdout(as_annotations(shown, checkout.changed_files() if is_a_change and report.findings else ()))
    repeat = _how_to_repeat(runner, given | chosen | ({"config": config_file} if config_file else {}), settings)
    footer = _how_to_apply(patch, settings) + repeat
    runner.write_summary(as_markdown(shown, link_to=checkout.link_to, footer=footer, max_bytes=_MAX_SUMMARY_BYTES))
    counts = {name: getattr(report.summary, name) for name in ("errors", "warnings", "pages", "links")}
    runner.write_outputs(counts | {"report": os.path.relpath(os.path.realpath(report_path)), "exit-code": code})
    if posts and not misses_the_change:
        Poster(runner, checkout, Secrets.of(settings), stopper).post(posts, report, shown, only_new="since" in chosen)
    return code


def _base_for_only_new(runner: Runner, checkout: Checkout, settings: Settings) -> str | None:
    if settings.baseline:
        return None
    # A push may be what deploys a site or builds a folder. Those have no earlier commit, and are checked whole.
    if runner.event_name == "push" and (settings.since or not checkout.has_history_of(classify(settings.targets))):
        return None
    return checkout.fetch_base()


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


def _write_inert(text: str | bytes) -> None:
    """Write to the log with workflow commands paused, since a patch cannot be escaped."""
    token = os.urandom(16).hex()
    for piece in (f"::stop-commands::{token}\n", text, f"\n::{token}::\n"):
        write_stdout(piece)


def _how_to_apply(patch: bytes, settings: Settings) -> str:
    if len(patch) > _LONGEST_PATCH:
        return "The patch with the fixes is too long to show. The command below applies it if you add `--fix`.\n\n"
    block = markdown_block(Secrets.of(settings).hide(patch.decode(errors="replace").removesuffix("\n")), "diff")
    title = "The fixes, as a patch for <code>git apply</code>"
    return f"<details><summary>{title}</summary>\n\n{block}\n\n</details>\n\n" if patch else ""


def _how_to_repeat(runner: Runner, given: Mapping[str, Any], settings: Settings) -> str:
    line = printable(Secrets.of(settings).hide(inputs.docker_line(runner, given, settings)))
    return f"To repeat this run in a checkout:\n\n```sh\n{line[:_LONGEST_DOCKER_LINE]}\n```"
