"""How each site was read from its sources, as the report says it."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable

from linkcheck.generators.registry import name_of
from linkcheck.hosts.generated import GeneratedHost
from linkcheck.hosts.mounts import Mounts
from linkcheck.model.doubts import May
from linkcheck.model.outcomes import Kind
from linkcheck.model.report import SiteDoubt, SourceSite
from linkcheck.model.site import Site


def sites_read(site: Site, mounts: Mounts, shown: Callable[[str], str]) -> list[SourceSite]:
    if not mounts.sites:
        return []
    pages = Counter(mounts.find(url) for url, page in site.pages.items() if page.kind is Kind.PAGE)
    sites = (
        SourceSite(
            generator=name_of(host.generator),
            folder=shown(os.path.relpath(host.content)),
            config=host.files.config and shown(os.path.relpath(host.files.config)),
            url=host.published_at and shown(host.published_at),
            pages=pages[host],
            doubts=_doubts_on_all_of(host, shown),
            reading=host.model.reading and shown(host.model.reading),
        )
        for host in mounts.sites
        if pages[host] or host.files.unreadable
    )
    return sorted(sites, key=lambda each: (each.folder, each.generator))


def _doubts_on_all_of(host: GeneratedHost, shown: Callable[[str], str]) -> list[SiteDoubt]:
    may: dict[str, set[May]] = defaultdict(set)
    for doubt in host.model.doubts:
        if not doubt.reach:
            may[doubt.plugin or doubt.by.rstrip(",")].add(doubt.may)
    return [SiteDoubt(by=shown(by), may=[each for each in May if each in may[by]]) for by in sorted(may)]
