"""The redirect rules that static hosts read from a site's files. Each kind of file has a module here."""

import os
from collections.abc import Iterable

from linkcheck.configs.redirect_rules import Rule
from linkcheck.generators.sources import Sources
from linkcheck.hosts.redirects import netlify, vercel
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import ancestors, join
from linkcheck.model.text import decode


def rules_for(files: Sources, published: Iterable[str]) -> list[Rule]:
    """`published` are the folders that are served. The search for a host's config starts in the site's own."""
    readers = [(join(folder, netlify.LIST), netlify.rules_in_list) for folder in published]
    above = ancestors(files.home, files.root)
    readers += [(join(folder, host.CONFIG), host.rules_in_config) for folder in above for host in (netlify, vercel)]
    rules: list[Rule] = []
    for path, read in (each for each in readers if files.has_file(each[0])):
        try:
            rules += read(decode(files.read(path, as_a_page=True)).text, os.path.dirname(path), files)
        except UnreadableError as error:
            files.give_up(path, str(error), None)
            rules.append(Rule(None, ""))
    return rules
