"""A check from beginning to end: find the documents, crawl, judge, triage, report. Read this first."""

import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from linkcheck.crawl.run import Crawl, ask, crawl
from linkcheck.crawl.scope import Scope
from linkcheck.documents.formats import is_page
from linkcheck.fetch.access import Access
from linkcheck.fetch.session import FetchOptions
from linkcheck.files.disk import Disk
from linkcheck.files.pipes import read_pipes
from linkcheck.files.revision import Revision
from linkcheck.files.tree import Tree
from linkcheck.files.writing import refuse_to_overwrite
from linkcheck.hosts.discovery import discover
from linkcheck.judge.links import Judgement, judge
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Kind
from linkcheck.model.progress import Progress
from linkcheck.model.reasons import Reason, StopReason
from linkcheck.model.report import Report
from linkcheck.model.stopping import Stopper
from linkcheck.model.wording import count
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets, classify
from linkcheck.parsing.reader import ReadOptions
from linkcheck.parsing.resolver import Filters
from linkcheck.store import open_store
from linkcheck.store.store import MemoryStore, Store
from linkcheck.triage.compare.history import add_histories, histories_of
from linkcheck.triage.compare.revision import Earlier
from linkcheck.triage.mend.fixes import Fixer
from linkcheck.triage.mend.patch import as_patch
from linkcheck.triage.reporting import Reporter
from linkcheck.triage.steps import Triage
from linkcheck.triage.working import working_external_links

if TYPE_CHECKING:
    from linkcheck.views.site_map import SiteMap

_NAME_A_LIST = "Name a document, or a list of them. For a list of paths, give --site-url."
_FIX_ROUNDS = 3  # Mending a link's path can bring to light that its fragment needs mending too.


class Result(NamedTuple):
    report: Report
    site_map: "SiteMap | None"
    patch: bytes = b""


async def check(settings: Settings) -> Report:
    """Check the targets. A wrong call raises ValueError. Anything else, a failed start too, is in the report."""
    return (await run(settings, Invocation())).report


async def run(settings: Settings, invocation: Invocation) -> Result:
    started, stopper = monotonic(), invocation.stopper
    stopper.start(settings.max_time)
    targets, secrets = classify(settings.targets), Secrets.of(settings)
    if settings.logged_in and not targets.urls:
        raise UsageError("--logged-in needs a URL as a target, whose page is to show that text.")
    triage, fixer = Triage(settings, targets, secrets, stopper), Fixer(stopper)
    earlier, patch, piped = None, b"", read_pipes(targets.paths, stopper)
    with closing(open_store(settings, targets, secrets)) as store:
        for fixes_left in reversed(range(_FIX_ROUNDS + 1)):
            tree = triage.staged or Disk(targets.paths, piped)
            found = await crawl_targets(settings, targets, tree, store, invocation)
            if triage.since and not earlier:
                earlier = await _check_revision(triage.since, found.scope, settings, targets, invocation)
            judgement = judge(found.site, found.scope, settings, earlier)
            await triage.settle(judgement.problems, found.scope, earlier, partial(ask, found, stopper))
            late_hints = await _check_texts(found, judgement, stopper) if settings.text_fragments else []
            add_histories(judgement.problems, store, settings)
            triage.run(judgement, found.site, found.scope, tree, earlier)
            if settings.archive and settings.external and not stopper.stop:
                from linkcheck.triage.mend.archive import suggest_copies

                late_hints += await suggest_copies(
                    judgement.problems, partial(ask, found, stopper), found.options.access, secrets
                )
            if settings.diff:
                patch = as_patch(fixer.plan(triage.fixable(judgement.problems)))
            elif settings.fix and fixes_left and fixer.fix(triage.fixable(judgement.problems)) and not found.stopped:
                continue
            elif invocation.for_patch and not settings.fix:
                patch = as_patch(Fixer(stopper).plan(each for each in triage.fixable(judgement.problems) if each.new))
            break
        stopped = found.stopped or (earlier and earlier.stopped) or stopper.stop
        # A run that was cut short may be resumed, and would then count twice.
        if stopped is None or stopped[0] is StopReason.START_FAILED:
            store.keep_histories(histories_of(judgement.problems), complete=stopped is None)
        store.finish(working_external_links(judgement.problems, found.site, found.scope), complete=stopped is None)
    if settings.fix:
        judgement = judgement._replace(problems=fixer.left_of(judgement.problems))
    judgement.problems.extend(triage.removed_pages(found.scope, earlier))
    hints = [*invocation.hints, *late_hints, *fixer.hints(), *store.hints]
    report = Reporter(settings, found.site, found.scope, secrets).report(
        judgement, targets.names, stopped, triage.fixed, monotonic() - started, hints
    )
    if not invocation.for_map:
        return Result(report, None, patch)
    from linkcheck.views.site_map import map_of

    return Result(report, map_of(found._replace(stopped=stopped), judgement.problems, settings), patch)


async def read_targets(settings: Settings, invocation: Invocation) -> Crawl:
    """Read the targets themselves, and follow none of their links."""
    invocation.stopper.start(settings.max_time)
    targets = classify(settings.targets)
    disk = Disk(targets.paths, read_pipes(targets.paths, invocation.stopper))
    return await crawl_targets(settings, targets, disk, MemoryStore(), invocation, follow_links=False)


async def crawl_targets(
    settings: Settings, targets: Targets, tree: Tree, store: Store, invocation: Invocation, *, follow_links: bool = True
) -> Crawl:
    files = discover(tree, targets.paths, settings, invocation.repository_url, invocation.repository_urls)
    outputs = {url: path for path in invocation.outputs for url in files.mounts.urls_of(os.path.realpath(path))}
    for url in outputs.keys() & files.documents:
        refuse_to_overwrite(outputs[url])
        files.documents.remove(url)  # It is the last run's report.
    if isinstance(tree, Disk) and not (files.documents or targets.urls):
        hint = " ".join(files.hints) or "Name a folder that has some, or a URL."
        raise UsageError(f"no documents to read in {', '.join(targets.names)}. {hint}")

    # A config file can come from a stranger, so what it names gets no credentials and lifts no guard.
    typed_urls = [] if "targets" in invocation.from_file else targets.urls
    included = [] if "include" in invocation.from_file else settings.include
    access = Access(settings, typed_urls, included, from_file=invocation.from_file)
    reading = ReadOptions(
        files.mounts, Filters(settings, files.mounts), access.may_act_on, invocation.for_map, settings.content
    )
    options = FetchOptions(settings, access, reading, invocation.gateway)
    found = await crawl(
        targets.start_urls, files, options, store, invocation.stopper, invocation.progress, follow_links=follow_links
    )
    only_lists = found.site.pages and all(page.kind is Kind.LIST for page in found.site.pages.values())
    if isinstance(tree, Disk) and only_lists and not (found.site.link_count or found.stopped):
        raise UsageError(f"no http or https address in {', '.join(targets.names)}. {_NAME_A_LIST}")
    for url, path in outputs.items():
        if found.site.content_of(url).size:  # A link has named one of its anchors.
            refuse_to_overwrite(path)
    return found


async def _check_texts(found: Crawl, judgement: Judgement, stopper: Stopper) -> list[str]:
    """Add the text fragments that miss to the problems. Return a hint on those that could not be looked for."""
    from linkcheck.triage.text_fragments import check_texts

    # Only pages that the crawl has requested are asked for again, and a later request does not know them as the site's.
    settings = found.options.settings.model_copy(update={"external": True})
    again = partial(ask, found._replace(options=found.options._replace(settings=settings)), stopper)
    problems, unsearched = await check_texts(found.site, found.scope, again, settings)
    judgement.problems.extend(problems)
    hint = f"Did not look for the text of {count(unsearched, 'link')}, since no HTML could be read there."
    return [hint] if unsearched else []


async def _check_revision(
    revision: Revision, scope: Scope, settings: Settings, targets: Targets, invocation: Invocation
) -> Earlier:
    """Run the same check, offline, on the files of the revision that --since names."""
    offline = settings.model_copy(update={"external": False, "render": False, "cluster": None, "sitemap": False})
    checked = {host.path_of(url) for url in scope.files.documents if (host := scope.mounts.find(url))}
    old_names = [old for old, new in revision.renames.items() if new in checked and is_page(old)]
    targets = targets._replace(paths=targets.paths + old_names)
    past = await crawl_targets(offline, targets, revision, MemoryStore(), replace(invocation, progress=Progress()))
    problems = judge(past.site, past.scope, offline).problems
    # A target that the revision did not have yet is no finding of the revision's.
    linked = [each for each in problems if each.places[0].link or each.fault.reason is not Reason.NOT_FOUND]
    return Earlier(past.site, past.scope.mounts, linked, revision, past.stopped)
