"""The redirect rules that static hosts read from a site's files. Each kind of file has a module here."""

from collections.abc import Iterable

from linkcheck.files.tree import Tree, listing, read_text
from linkcheck.hosts.redirects import netlify, vercel
from linkcheck.hosts.redirects.rules import Rules
from linkcheck.model.paths import ancestors, join


def rules_for(tree: Tree, root: str, published: Iterable[str], home: str, output: str | None) -> Rules:
    """`published` are the folders that are served, and `home` is where the search for a host's config starts."""
    rules = [rule for folder in published for rule in netlify.rules_in_folder(tree, root, folder)]
    for folder in ancestors(home, root):
        for host in (netlify, vercel):
            if host.CONFIG in listing(tree, folder):
                rules += host.rules_in_config(read_text(tree, root, join(folder, host.CONFIG)) or "", folder, output)
    return Rules(rules)
