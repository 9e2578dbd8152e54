"""How each site was read from its sources, as the report says it."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable

from linkcheck.generators.registry import name_of
from linkcheck.model.doubts import May
from linkcheck.model.outcomes import Kind
from linkcheck.model.report import SiteDoubt, SourceSite
from linkcheck.publishers.generated import GeneratedSite
from linkcheck.workspace.workspace import Workspace


def sites_read(workspace: Workspace, shown: Callable[[str], str]) -> list[SourceSite]:
    pages = Counter(page.publisher for page in workspace.pages if workspace.kind_of(page) is Kind.PAGE)
    sites = (
        SourceSite(
            generator=name_of(site.generator),
            title=site.title,
            folder=shown(os.path.relpath(site.content)),
            config=site.sources.config and shown(os.path.relpath(site.sources.config)),
            url=site.published_at and shown(site.published_at),
            pages=pages[site],
            doubts=_doubts_on_all_of(site, shown),
            reading=site.model.reading and shown(site.model.reading),
        )
        for site in workspace.layout.sites
        if pages[site] or site.sources.unreadable
    )
    return sorted(sites, key=lambda each: (each.folder, each.generator))


def _doubts_on_all_of(site: GeneratedSite, shown: Callable[[str], str]) -> list[SiteDoubt]:
    may: dict[str, set[May | None]] = defaultdict(set)
    for doubt in site.model.doubts:
        if not doubt.reach:
            may[doubt.plugin or doubt.by.rstrip(",")].add(doubt.may)
    return [SiteDoubt(by=shown(by), may=[each for each in May if each in may[by]]) for by in sorted(may)]
