"""What static hosts serve beyond a site's files, as their configs tell. Each host has a module here."""

from collections.abc import Iterable
from types import ModuleType

from linkcheck.configs.redirect_rules import Rule, answered_by_code
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import ancestors, join
from linkcheck.publishers.redirects import cloudflare, netlify, vercel

_HOSTS = (netlify, cloudflare, vercel)


def files_of_rules(sources: Sources, published: Iterable[str]) -> list[tuple[str, ModuleType]]:
    """Return each file with its host. `published` are the folders that are served.

    The search for a host's config starts in the site's own folder.
    """
    named = (
        (join(folder, name), host)
        for folder in ancestors(sources.home, sources.root)
        for host in _HOSTS
        for name in host.CONFIGS
    )
    configs = [(path, host) for path, host in named if sources.has_file(path)]
    reader = cloudflare if any(host is cloudflare for _, host in configs) else netlify
    return [(path, reader) for folder in published if sources.has_file(path := join(folder, netlify.LIST))] + configs


def rules_for(sources: Sources, published: Iterable[str]) -> list[Rule]:
    rules = [answered_by_code(each) for each in (netlify.OWN_PATH, vercel.OWN_PATH)]
    for path, host in files_of_rules(sources, published):
        read = host.rules_in_list if path.endswith(netlify.LIST) else host.rules_in_config
        try:
            rules += read(path, sources)
        except UnreadableError as error:
            sources.give_up(path, str(error), None)
            rules.append(Rule(None, ""))
    return rules
