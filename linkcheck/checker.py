"""A check from beginning to end. Read this first."""

from contextlib import closing
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from linkcheck.documents.formats import is_page
from linkcheck.files.disk import Disk
from linkcheck.files.outputs import Outputs
from linkcheck.files.pipes import read_pipes
from linkcheck.files.tree import Tree
from linkcheck.judge.problems import Place, Problem
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Kind
from linkcheck.model.progress import Progress
from linkcheck.model.reasons import StopReason
from linkcheck.model.report import Report
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets, classify
from linkcheck.store import open_store
from linkcheck.store.store import Store
from linkcheck.triage.compare.history import add_histories
from linkcheck.triage.grouping import problems_among
from linkcheck.triage.reporting import Reporter
from linkcheck.triage.steps import Triage
from linkcheck.triage.survey import Survey
from linkcheck.triage.working import working_external_links

if TYPE_CHECKING:
    from linkcheck.files.revision import Revision
    from linkcheck.triage.compare.revision import Earlier
    from linkcheck.views.site_map import SiteMap


class Result(NamedTuple):
    report: Report
    survey: Survey
    site_map: "SiteMap | None"
    patch: bytes = b""


class _Fixes(NamedTuple):
    problems: list[Problem]  # Those that are left.
    mended: list[Place]
    patch: bytes
    hints: list[str]


async def check(settings: Settings) -> Report:
    """Check the targets. A wrong call raises ValueError. Anything else, a failed start too, is in the report."""
    import asyncio

    invocation = Invocation()
    try:
        return (await asyncio.to_thread(run, settings, invocation)).report
    finally:
        invocation.stopper.interrupt()  # If the caller has given up on it, the thread must end too.


def run(settings: Settings, invocation: Invocation) -> Result:
    started = monotonic()
    invocation.stopper.start(settings.max_time)
    targets, secrets = classify(settings.targets), Secrets.of(settings)
    if settings.logged_in and not targets.urls:
        raise UsageError("--logged-in needs a URL as a target, whose page is to show that text.")
    tree, revisions, hints = _open_trees(settings, targets, invocation)
    triage = Triage(settings, secrets)

    with closing(open_store(settings, targets, secrets)) as store:
        # Gather the facts, for the targets and for each revision that they are compared with.
        survey = _survey(tree, targets, settings, invocation)
        earlier = [_check_revision(each, survey) for each in revisions]
        base = earlier[0] if earlier else None
        survey.gather(store, [each.survey for each in earlier], _hrefs_asked_about(survey))
        _refuse_lists_without_addresses(survey)

        # Give each link its verdict.
        if base and base.revision.differs_only_in_pages():
            survey.workspace.evidence.before = base.survey.workspace
        survey.judge(base.survey if base else None)
        triage.settle(survey, base)
        if settings.text_fragments:
            from linkcheck.triage.text_fragments import check_texts

            hints += check_texts(survey)
        histories = add_histories(survey.judgement.places, store, settings)
        triage.trace(survey)
        triage.mark_old(survey, earlier)
        if base and not (base.stopped or survey.stopped):
            from linkcheck.triage.compare.removed import add_removed_pages

            add_removed_pages(survey, base)

        # Group the verdicts, and say where to edit and what to write there.
        problems = problems_among(survey.judgement.places, survey)
        triage.point_at_the_lines(problems, survey, base)
        if settings.archive and settings.external and not survey.stopped:
            from linkcheck.triage.mend.archive import suggest_copies

            hints += suggest_copies(problems, survey, secrets)
        problems, mended, patch, fix_hints = _fix(problems, triage.to_be_fixed(problems), survey, secrets)

        stopped = survey.stopped or next((each.stopped for each in earlier if each.stopped), None)
        # A run that was cut short may be resumed, and would then count twice.
        if stopped is None or stopped[0] is StopReason.START_FAILED:
            store.keep_histories(histories, survey.crawled.unchanged, complete=stopped is None)
        store.finish(working_external_links(survey), complete=stopped is None)

    fixed = triage.fixed(survey, [place for each in problems for place in each.places], mended)
    hints = [*invocation.hints, *hints, *fix_hints, *store.hints]
    commit = revisions[0].commit if revisions else None
    report = Reporter(survey, secrets).report(problems, stopped, fixed, monotonic() - started, hints, commit)
    if not invocation.for_map:
        return Result(report, survey, None, patch)
    from linkcheck.views.site_map import map_of

    return Result(report, survey, map_of(survey, problems, stopped), patch)


def read_targets(settings: Settings, invocation: Invocation) -> Survey:
    """Read the targets themselves, and follow none of their links."""
    invocation.stopper.start(settings.max_time)
    targets = classify(settings.targets)
    survey = _survey(_disk(targets, invocation), targets, settings, invocation)
    survey.gather_the_targets_alone()
    _refuse_lists_without_addresses(survey)
    return survey


def _open_trees(
    settings: Settings, targets: Targets, invocation: Invocation
) -> tuple[Tree, list["Revision"], list[str]]:
    """Return the tree to check, the revisions to compare it with, and any hint on that choice."""
    if not (settings.since or settings.staged):
        return _disk(targets, invocation), [], []
    from linkcheck.triage.compare.versions import versions_for

    staged, revisions, hints = versions_for(settings, targets, Outputs(invocation.outputs))
    return staged or _disk(targets, invocation), revisions, list(hints)


def _disk(targets: Targets, invocation: Invocation) -> Disk:
    return Disk(targets.paths, read_pipes(targets.paths, invocation.stopper), Outputs(invocation.outputs))


def _survey(tree: Tree, targets: Targets, settings: Settings, invocation: Invocation) -> Survey:
    survey = Survey(tree, targets, settings, invocation)
    if not (
        survey.layout.sources or survey.layout.documents or targets.urls or settings.staged or invocation.stopper.stop
    ):
        hint = " ".join(survey.layout.hints) or "Name a folder that has some, or a URL."
        raise UsageError(f"no documents to read in {', '.join(targets.names)}. {hint}")
    return survey


def _hrefs_asked_about(survey: Survey) -> set[str] | None:
    if survey.invocation.only_line is None:
        return None
    from linkcheck.triage.locate.source_file import links_at

    return {written.link.href for _, _, written in links_at(survey, *survey.invocation.only_line)}


def _refuse_lists_without_addresses(survey: Survey) -> None:
    crawled, names = survey.crawled, ", ".join(survey.targets.names)
    has_only_lists = crawled.pages and all(page.kind is Kind.LIST for page in crawled.pages.values())
    if has_only_lists and not (crawled.link_count or survey.workspace.pages or survey.stopped):
        advice = "Name a document, or a list of them. For a list of paths, give --site-url."
        raise UsageError(f"no http or https URL in {names}. {advice}")


def _check_revision(revision: "Revision", now: Survey) -> "Earlier":
    """Run the same check, offline, on the files of a revision."""
    from linkcheck.triage.compare.revision import Earlier

    offline = now.settings.model_copy(update={"external": False, "render": False, "cluster": None, "sitemap": False})
    checked = {file.path for file in now.files_among([*now.layout.sources, *now.layout.documents])}
    old_names = [old for old, (new, _) in revision.renames.items() if new in checked and is_page(old)]
    targets = now.targets._replace(paths=now.targets.paths + old_names)
    survey = Survey(revision, targets, offline, replace(now.invocation, progress=Progress()))
    survey.workspace.weighs_doubts = False  # A warning there is enough to make a link old.
    survey.gather(Store())
    survey.judge()
    return Earlier(survey, revision)


def _fix(problems: list[Problem], candidates: list[Place], survey: Survey, secrets: Secrets) -> _Fixes:
    """Try the fixes in memory. Those that work are written with --fix, and are otherwise only offered."""
    if not candidates:
        return _Fixes(problems, [], b"", [])
    from linkcheck.triage.mend.edits import edits_of
    from linkcheck.triage.mend.fixes import Fixer
    from linkcheck.triage.mend.patch import as_patch

    settings, fixer = survey.settings, Fixer(survey, secrets)
    fixer.vet(candidates)
    if settings.fix and not settings.diff:
        left, mended = fixer.write(problems)
        return _Fixes(left, mended, b"", fixer.hints())
    offered = [each for each in fixer.replacements if settings.diff or any(place.new for place in each.places)]
    patch = as_patch(edits_of(offered)) if settings.diff or survey.invocation.for_patch else b""
    return _Fixes(problems, [], patch, fixer.hints())
