"""What static hosts serve beyond a site's files, as their configs tell. Each host has a module here."""

from collections.abc import Iterable

from linkcheck.configs.redirect_rules import Rule, answered_by_code
from linkcheck.generators.sources import Sources
from linkcheck.hosts.redirects import cloudflare, netlify, vercel
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import ancestors, join

_HOSTS = (netlify, cloudflare, vercel)


def rules_for(files: Sources, published: Iterable[str]) -> list[Rule]:
    """`published` are the folders that are served. The search for a host's config starts in the site's own."""
    above = ancestors(files.home, files.root)
    configs = [
        (join(folder, name), host.rules_in_config)
        for folder in above
        for host in _HOSTS
        for name in host.CONFIGS
        if files.has_file(join(folder, name))
    ]
    is_on_cloudflare = any(read is cloudflare.rules_in_config for _, read in configs)
    read_list = cloudflare.rules_in_list if is_on_cloudflare else netlify.rules_in_list
    lists = [(path, read_list) for folder in published if files.has_file(path := join(folder, netlify.LIST))]
    rules = [answered_by_code(each) for each in (netlify.OWN_PATH, vercel.OWN_PATH)]
    for path, read in (*lists, *configs):
        try:
            rules += read(path, files)
        except UnreadableError as error:
            files.give_up(path, str(error), None)
            rules.append(Rule(None, ""))
    return rules
