"""What Jekyll does with each file: renders it, copies it, or leaves it out."""

import posixpath
import re
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from linkcheck.configs.values import strings
from linkcheck.generators.jekyll.config import Config
from linkcheck.generators.jekyll.plugins import add_plugins
from linkcheck.generators.jekyll.urls import DATED_NAME, MARKDOWN_ENDINGS, document_routes, page_route, times_of
from linkcheck.generators.kit.readmes import is_a_readme
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import ancestors, join

OPENS_FRONT_MATTER = re.compile(r"---[ \t\r]*\n")
_PAGE_ENDINGS = (*MARKDOWN_ENDINGS, ".html", ".htm")
# A file of any other kind may have front matter. These are many and large, and never do.
_NOT_TEXT = re.compile(r"(?i)\.(?:a?png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|mp[34]|webm|mov|woff2?|[ot]tf|eot)$")
# jekyll-optional-front-matter passes over these.
_NOT_PAGES = {
    "README", "LICENSE", "LICENCE", "COPYING", "CODE_OF_CONDUCT", "CONTRIBUTING", "ISSUE_TEMPLATE",
    "PULL_REQUEST_TEMPLATE",
}  # fmt: skip


class Rendered(NamedTuple):
    route: str
    layout: str


class Routes:
    def __init__(self, sources: Sources, config: Config, model: SiteModel) -> None:
        self._sources, self._config, self._model = sources, config, model
        self._collections_folder = config.text("collections_dir").strip("/")
        self.posts: dict[str, str] = {}  # Their paths, by the names that post_url takes.
        self.documents: set[str] = set()  # The paths of the pages that are in a collection.
        self.rendered: dict[str, Rendered] = {}  # By path. Feeds, style sheets and redirects are among them.

    def add_all(self) -> None:
        sources, config, model = self._sources, self._config, self._model
        readmes = []
        for path in sources.files_in(sources.content, lambda folder: config.is_excluded(self._name(folder) + "/")):
            if config.is_excluded(name := self._name(path)):
                model.left_out[path] = "exclude names it"
            elif self._add_to_a_collection(path, name):
                continue
            elif self._is_special(name):
                model.left_out[path] = "its name, or its folder's, begins with an underscore"
            else:
                self._add(path, name)
                readmes += [path] if is_a_readme(path) and path.lower().endswith(MARKDOWN_ENDINGS) else []
        for path in readmes if config.runs("readme-index") else ():
            if not model.find(route := join(posixpath.dirname(f"/{self._name(path)}"), ""), sources.has_file):
                model.add_page(route, path)
        for hidden in (each for each in config.included if each.startswith(".")):
            if sources.has_file(path := join(sources.content, hidden)):
                model.add_file(f"/{hidden}", path)
            else:
                model.add_folder(f"/{hidden}", path)
        add_plugins(sources, config, model)

    def route_of(self, path: str) -> str | None:
        return self.rendered[path].route if path in self.rendered else self._model.route_of(path)

    def name_of(self, path: str) -> str:
        """Return the path by which Jekyll knows a file."""
        return re.sub(f"^{re.escape(self._collections_folder)}/(?=_)", "", self._name(path))

    def _name(self, path: str) -> str:
        return path[len(self._sources.content) + 1 :]

    def _is_special(self, name: str) -> bool:
        places = ancestors(f"/{name}")[:-1]
        return any(posixpath.basename(each)[0] in "_#~" and not self._config.is_included(each[1:]) for each in places)

    def _add(self, path: str, name: str) -> None:
        config = self._config
        if (matter := self._front_matter(path)) is None:
            self._model.add_file(f"/{name}", path)
            stem, ending = posixpath.splitext(posixpath.basename(name))
            is_wanted = stem.upper() not in _NOT_PAGES or config.is_included(name)
            if not (is_wanted and ending.lower() in MARKDOWN_ENDINGS and config.runs("optional-front-matter")):
                return
        matter = config.defaults_for(name, "pages") | (matter or {})
        self._publish(path, [page_route(config, name, matter)], matter)

    def _add_to_a_collection(self, path: str, name: str) -> bool:
        top, config = self._collections_folder, self._config
        if top and not name.startswith(f"{top}/"):
            return False
        name = name.removeprefix(f"{top}/")
        above, is_post, within = f"/{name}".partition("/_posts/")
        label, _, within = ("posts", "", within) if is_post else name[1:].partition("/")
        if "/_" in above if is_post else not (name.startswith("_") and label in config.collections and within):
            return False
        written, stem = self._front_matter(path), posixpath.splitext(within)[0]
        matter = config.defaults_for(name, label) | config.defaults_for(self._name(path), label) | (written or {})
        times = times_of(config, within, matter)
        shows_the_future = config.settings.get("future", config.is_on_github_pages) is True
        if config.collections[label].get("output") is not True:
            self._model.left_out[path] = "its collection lacks output: true"
        elif not DATED_NAME.match(posixpath.basename(within)) if is_post else "/_" in f"/{within}":
            self._model.left_out[path] = "its name is not that of a post or a document"
        elif written is None and not is_post:
            route = document_routes(config, label, f"{stem}.html", {}, [])[0]
            self._model.add_file(route.rstrip("/").removesuffix(".html") + within[len(stem) :], path)
            self._model.add_file(f"/{label}/{within}", path)
        elif times and min(times) > datetime.now() + timedelta(days=1) and not shows_the_future:
            self._model.left_out[path] = "its date is in the future"
        else:
            folders = above.split("/")[1:] if is_post else []
            self._publish(path, document_routes(config, label, within, matter, folders), matter)
            self.documents.add(path)
        if is_post:
            self.posts |= dict.fromkeys((stem, posixpath.basename(stem), f"{above}/{stem}".lstrip("/")), path)
        return True

    def _front_matter(self, path: str) -> dict[str, Any] | None:
        """The first line is enough to make a page, even if nothing closes it."""
        text = "" if _NOT_TEXT.search(path) else self._sources.text(path, as_a_page=True)
        return self._sources.front_matter(path, text=text) if OPENS_FRONT_MATTER.match(text) else None

    def _publish(self, path: str, own_routes: list[str], matter: dict[str, Any]) -> None:
        model, redirects = self._model, self._config.runs("redirect-from")
        if matter.get("published") is False and self._config.settings.get("unpublished") is not True:
            model.left_out[path] = "it has published: false"
            return
        self.rendered[path] = Rendered(own_routes[0], str(matter.get("layout") or ""))
        for route in own_routes:
            if redirects and matter.get("redirect_to"):
                model.add_made("the page that it redirects to", route)
            elif path.lower().endswith(_PAGE_ENDINGS):
                model.add_page(route, path)
            else:
                model.add_made("Jekyll", route)
        for old in strings(matter.get("redirect_from")) if redirects else ():
            old = "/" + old.lstrip("/")
            model.add_redirect(old if old.endswith(("/", ".html", ".htm")) else f"{old}.html", own_routes[0])
