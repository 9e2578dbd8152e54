"""A folder as a static server gives it out."""

import re
from collections.abc import Mapping

from linkcheck.configs.redirect_rules import Effect, Match, Rules
from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_web_page
from linkcheck.files.door import read_file
from linkcheck.files.tree import Tree, listing
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.destinations import Decided, Local, Miss
from linkcheck.model.doubts import UNKNOWN_SERVER
from linkcheck.model.errors import UnreadableError
from linkcheck.model.outcomes import Failure, Outcome, Reply
from linkcheck.model.paths import join, unescape
from linkcheck.model.reasons import Reason
from linkcheck.publishers.mounts import Mount, placeholder_url
from linkcheck.publishers.redirects import rules_for

HOME_PAGE = "index.html"
_FUNCTION = re.compile(r"/\.netlify/|/api/(?!.*\.html)")  # Code answers there, and no file.
_INDEX_PAGES = (HOME_PAGE, "index.htm", "index.xhtml")


class StaticFolder(Mount):
    def __init__(
        self, tree: Tree, folder: str, url: str, top: str | None = None, sources: Sources | None = None
    ) -> None:
        """`files` are those among which its redirect rules may be."""
        super().__init__(tree, folder, url, top)
        origin = urls.origin(url) if self.has_real_url else None
        self._rules = Rules(rules_for(sources, [folder]) if sources else (), unescape(urls.split(url).path), origin)
        self._unreadable = sources.unreadable if sources else {}

    def unreadable(self) -> Mapping[str, str]:
        return self._unreadable

    @property
    def has_a_base_path(self) -> bool:
        return self.top is None and urls.split(self.url).path != "/"

    def rewrite(self, document: Document, page: str) -> list[str] | None:
        """A rule can win over a file. That file is still read, so the link needs an address that is not the file's."""
        if not self._rules.any_win_over_a_file:
            return None
        return [self._marked_if_overruled(href, page) for href in document.hrefs]

    def answer(self, url: str) -> Outcome | None:
        if (outcome := super().answer(url)) is None:
            return None
        parts = urls.split(url)
        has_a_file = isinstance(outcome, Reply)
        match self._rules.match(unescape(parts.path), parts.query, has_a_file=has_a_file):
            case Match(Effect.REDIRECT, destination):
                location = urls.resolve(destination, url)
                return Reply() if location and _FUNCTION.search(location) else Reply(location=location)
            case Match(Effect.CONDITIONAL):
                return Reply()
            case Match(Effect.ERROR):
                return Failure(Reason.NOT_FOUND, "A redirect rule answers it with an error.")
            case Match(Effect.CATCH_ALL, destination) if not has_a_file:
                return Failure(Reason.SOFT_404, f"Only a catch-all rule serves it, with {destination}.")
            case Match(Effect.NOT_KNOWN):
                message = "No such file, but a redirect rule that could not be tried may serve it."
                return Failure(Reason.NOT_FOUND, message, doubts=(UNKNOWN_SERVER,))
        return outcome

    def _marked_if_overruled(self, href: str, page: str) -> str:
        url = self.resolve(href, page) if href.partition("#")[0] else None
        if (
            url is None
            or not url.startswith(self.url)
            or "?" in href
            or self._rules.match(unescape(urls.split(url).path), has_a_file=True) is None
        ):
            return href
        return re.sub(r"(?=#)|$", "?", url, count=1)

    @property
    def site_url(self) -> str | None:
        return self.url if self.has_real_url else None

    def _files_for(self, path: str) -> list[str]:
        indexes, page = [join(path, each) for each in _INDEX_PAGES], f"{path.rstrip('/')}.html"
        if path.endswith("/"):
            return [path, *indexes, *([page] if self._rules.drops_a_slash else [])]
        return [path, page, *indexes]

    def _serve_a_bare_folder(self, path: str, fragment: str) -> Decided:
        return Miss(Local(path), "The folder has no index.html.")


def has_home_page(tree: Tree, folder: str) -> bool:
    return HOME_PAGE in listing(tree, folder)


def canonical_url(tree: Tree, folder: str) -> str | None:
    """Return where a folder is published, as the canonical link of its home page shows."""
    index = join(folder, HOME_PAGE)
    try:
        page = StaticFolder(tree, folder, placeholder_url(0)).read(
            index, read_file(tree, folder, index, as_a_page=True)
        )
    except UnreadableError:
        return None
    url = urls.resolve(page.canonical or "")
    # The canonical link of a page that only forwards names the page that it forwards to.
    if url is None or not urls.is_web(url) or page.forward:
        return None
    url = urls.without_query(urls.without_credentials(url))
    return urls.folder(url) if is_web_page(url) or url.endswith("/index") else join(url, "")
