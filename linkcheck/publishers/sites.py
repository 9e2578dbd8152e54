"""Finding the generated sites in a repository, and which of them a file belongs to."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from linkcheck.configs.front_matter import front_matter_end
from linkcheck.documents.formats import is_prose
from linkcheck.files.testdata import is_test_data
from linkcheck.files.tree import Entry, Tree, listing
from linkcheck.files.walk import walk
from linkcheck.generators.kit.readmes import is_for_github
from linkcheck.generators.plugins import Plugins
from linkcheck.generators.registry import CONFIGS_TO_SEARCH_FOR, OTHER_NAMES, REGISTRY, generator_named
from linkcheck.generators.sources import Searches, Sources
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import ancestors, is_inside, join
from linkcheck.options.config import did_you_mean
from linkcheck.options.settings import Settings
from linkcheck.publishers.generated import Claim, GeneratedSite
from linkcheck.publishers.static import HOME_PAGE
from linkcheck.publishers.wiki import wiki_around

if TYPE_CHECKING:
    from linkcheck.generators.learning.study import Study

_ANY_CONFIG = re.compile("|".join(REGISTRY.values()))
_NEVER_A_SITE = (".git", "node_modules", ".cargo")
_MONOREPO_FOLDERS = ("packages", "apps")
_SITE_NAMES = ("website", "site", "docs", "doc", "documentation", "www", "web")
_LEARNED_ENDINGS = (".md", ".mdx", ".markdown", ".qmd", ".rmd")
_HOME_PAGES = {"index.md", "index.mdx"}
GITHUB, WIKI = "github", "wiki"  # --generator also takes these, for a folder that no generator builds.


class SiteFinder:
    def __init__(self, tree: Tree, settings: Settings) -> None:
        self._tree, self._site_url, self._plugins = tree, settings.site_url, Plugins(settings.plugins)
        self._chosen = dict(sorted(map(_choice, settings.generator), reverse=True))  # The deepest folders come first.
        self._searches = Searches(tree)
        self._found: list[GeneratedSite] = []
        self._studies: list[Study] = []
        self._at = cache(self._configured_at)
        self._below = cache(self._configured_below)
        self._study = cache(self._study_below)
        self._named, self._learned = cache(self._named_for), cache(self._learn)

    def chosen_for(self, path: str) -> tuple[str, str] | None:
        """Return the folder and the name of the --generator that holds for a path."""
        return next(((folder, name) for folder, name in self._chosen.items() if is_inside(path, folder)), None)

    def claim(self, path: str, root: str) -> tuple[GeneratedSite, Claim] | None:
        """Return the site that a file belongs to. Nothing above `root` is looked at."""
        if claimed := self.claim_by_a_config(path, root):
            return claimed
        top = join(root, path[len(root) :].lstrip("/").partition("/")[0])
        is_at_the_root = top == path or self._has_a_home_page(root)
        site = self._learned(root if is_at_the_root else top, root) if self._may_be_learned(path, root) else None
        return (site, Claim.PAGE) if site and path in site.model.pages else None

    def around(self, folder: str, root: str) -> Iterator[GeneratedSite]:
        """Yield the sites that may have sources in a folder, the likeliest first."""
        for chosen, name in self._chosen.items():
            if is_inside(folder, chosen):
                yield from () if name in (GITHUB, WIKI) else self._named(chosen, name, root)
                return
        above = ancestors(folder, root)
        # A config may also lie beside the sources that it names, as website/ often does beside docs/.
        # A site that takes in the whole repository comes last, since it would take their sources too.
        configured = [site for each in above for site in self._at(each, root)]
        yield from (site for site in configured if site.content != root)
        yield from (site for each in above for site in self._below(each, root))
        yield from (site for site in configured if site.content == root)

    def with_pages_of_any_ending(self, folder: str, root: str) -> Iterator[GeneratedSite]:
        """Yield the sites, configured in a folder or above it, that a search for documents may not lead to."""
        for home in ancestors(folder, root):
            configs = {join(home, name) for name in CONFIGS_TO_SEARCH_FOR if name in listing(self._tree, home)}
            if configs:
                yield from (site for site in self.around(home, root) if site.sources.config in configs)

    def building(self, folder: str, root: str) -> GeneratedSite | None:
        """Return the site whose build writes a folder."""
        return (
            next((site for site in self.around(os.path.dirname(folder), root) if site.sources.built == folder), None)
            if folder != root
            else None
        )

    def exports(self, path: str, text: str) -> object:
        """Return all that the sites, and the search for more of them, have taken from a document's text."""
        sites = (each for each in self._found if each.is_worked_out)
        concerned = (each for each in sites if path in each.model.pages or each.sources.has_read(path))
        taken: list[object] = [site.generator.exports(path, text) for site in concerned]
        taken += [study.exports(path, text) for study in self._studies if path in study.paths]
        return front_matter_end(text) > 0, taken

    def claim_by_a_config(self, path: str, root: str) -> tuple[GeneratedSite, Claim] | None:
        sites = self.around(os.path.dirname(path), root)
        return next(((site, claim) for site in sites if (claim := site.claim(path))), None)

    def _has_a_home_page(self, root: str) -> bool:
        return any(name in listing(self._tree, root) for name in _HOME_PAGES)

    def _may_be_learned(self, path: str, root: str) -> bool:
        if not path.lower().endswith(_LEARNED_ENDINGS) or is_test_data(path, root) or self.chosen_for(path):
            return False
        if os.path.dirname(path) == root and not self._has_a_home_page(root):
            return False
        return not is_for_github(path) or front_matter_end(Sources(self._tree, root, root, None).text(path)) > 0

    def _study_below(self, top: str, root: str) -> "Study":
        """All the pages below `top` are studied, so that one which is checked alone is judged as with the rest."""
        from linkcheck.generators.learning.study import Study

        paths = (each for each in walk(self._tree, top, is_prose) if self._may_be_learned(each, root))
        unclaimed = [each for each in paths if not self.claim_by_a_config(each, root)]
        self._studies.append(study := Study(Sources(self._tree, root, top, None), unclaimed))
        return study

    def _learn(self, top: str, root: str) -> GeneratedSite | None:
        from linkcheck.generators.other import Other

        study = self._study(top, root)
        folder = study.site_in(top)
        # A site may have all the repository's folders, and a small one among them shows too little by itself.
        if folder is None and study.has_a_sites_miss and self._study(root, root).spans(root):
            study, folder = self._study(root, root), top
        if folder is None or wiki_around(self._tree, folder, root):
            return None
        generator = Other(Sources(self._tree, root, folder, None, self._plugins, self._searches))
        generator.study = study
        generator.model.publish_at(self._site_url)
        self._found.append(site := GeneratedSite(generator))
        return site

    def _configured_at(self, home: str, root: str) -> list[GeneratedSite]:
        configs = self._configs_in(home)
        sites: list[GeneratedSite] = []
        for name, pattern in REGISTRY.items() if configs else ():
            matching = (join(home, each) for each in configs if re.fullmatch(pattern, each))
            sites += islice(filter(None, (self._site(name, root, home, each) for each in matching)), 1)
        return sites

    def _configs_in(self, folder: str) -> list[str]:
        names = list(listing(self._tree, folder))
        if "config" in names:  # Many projects have such a folder, so its name alone says too little.
            names += [f"config/{name}" for name in listing(self._tree, join(folder, "config"))]
        return sorted(filter(_ANY_CONFIG.fullmatch, names), key=lambda name: name.split("/"), reverse=True)

    def _configured_below(self, folder: str, root: str) -> list[GeneratedSite]:
        names = (name for name, entry in listing(self._tree, folder).items() if entry is Entry.FOLDER)
        homes = [join(folder, name) for name in sorted(names) if name not in _NEVER_A_SITE]
        for packages in (each for each in homes if os.path.basename(each) in _MONOREPO_FOLDERS):
            homes += [join(packages, name) for name in _SITE_NAMES if name in listing(self._tree, packages)]
        # A home page alone says too little to be worth reading in every neighbouring folder.
        likely = (home for home in homes if set(self._configs_in(home)) - {HOME_PAGE})
        return [site for home in likely for site in self._at(home, root)]

    def _named_for(self, folder: str, name: str, root: str) -> list[GeneratedSite]:
        generator = generator_named(name)
        nearby = (
            site
            for home in ancestors(folder, root)
            for site in self._at(home, root)
            if type(site.generator) is generator
        )
        configured = [site for site in nearby if site.sources.home == folder or is_inside(folder, site.content)]
        return configured[:1] or list(filter(None, [self._site(name, root, folder, None)]))

    def _site(self, name: str, root: str, home: str, config: str | None) -> GeneratedSite | None:
        generator = generator_named(name)(Sources(self._tree, root, home, config, self._plugins, self._searches))
        if not generator.configure():
            return None
        generator.model.publish_at(self._site_url)
        self._found.append(site := GeneratedSite(generator))
        return site


def _choice(written: str) -> tuple[str, str]:
    folder, _, name = written.rpartition("=")
    name = OTHER_NAMES.get(name.lower(), name.lower())
    if name not in (known := [*REGISTRY, *OTHER_NAMES, GITHUB, WIKI]):
        raise UsageError(
            f"generator: '{name}' is not known. {did_you_mean(name, known) or 'Use other for one that is not.'}"
        )
    if not os.path.isdir(folder):
        raise UsageError(f"generator: no such folder: {folder}.")
    return os.path.realpath(folder), name
