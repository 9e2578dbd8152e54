"""A folder as a static server gives it out."""

import re

from linkcheck.documents.document import Document
from linkcheck.documents.formats import is_web_page
from linkcheck.files.tree import Tree, is_file, listing, read_whole
from linkcheck.hosts.host import Host, placeholder_url
from linkcheck.hosts.redirects.rules import Rules
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Address
from linkcheck.model.outcomes import Failure, Outcome, Reply
from linkcheck.model.paths import join, unescape
from linkcheck.model.reasons import Reason

HOME_PAGE = "index.html"
_FUNCTION = re.compile(r"/\.netlify/|/api/(?!.*\.html)")  # Code answers there, and no file.
_INDEX_PAGES = (HOME_PAGE, "index.htm", "index.xhtml")


class StaticHost(Host):
    def __init__(self, tree: Tree, folder: str, url: str, top: str | None = None, rules: Rules | None = None) -> None:
        super().__init__(tree, folder, url, top)
        self._rules = rules or Rules()

    @property
    def has_a_base_path(self) -> bool:
        return self.top is None and urls.split(self.url).path != "/"

    def rewrite(self, document: Document, page: str) -> list[Address] | None:
        """A rule can win over a file. That file is still read, so the link needs an address that is not the file's."""
        if not self._rules.any_win_over_a_file:
            return None
        return [self._marked_if_overruled(href, page) for href in document.hrefs]

    def answer(self, url: str) -> Outcome | None:
        if (outcome := super().answer(url)) is None:
            return None
        parts = urls.split(url)
        if (
            rule := self._rules.match(unescape(parts.path), parts.query, has_a_file=isinstance(outcome, Reply))
        ) is None:
            return outcome
        if rule.destination is None:
            return Failure(Reason.NOT_FOUND, "A redirect rule answers it with an error.")
        if rule.is_catch_all:
            is_home = isinstance(outcome, Reply)
            return (
                outcome
                if is_home
                else Failure(Reason.SOFT_404, f"Only a catch-all rule serves it, with {rule.destination}.")
            )
        location = None if rule.is_conditional else urls.resolve(rule.destination, url)
        return Reply() if location and _FUNCTION.search(location) else Reply(location=location)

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
        return [path, *([] if path.endswith("/") else [f"{path}.html"]), *(join(path, each) for each in _INDEX_PAGES)]

    def _answer_for_a_folder(self) -> Outcome:
        return Failure(Reason.NOT_FOUND, "The folder has no index.html.")


def has_home_page(tree: Tree, folder: str) -> bool:
    return HOME_PAGE in listing(tree, folder)


def canonical_url(tree: Tree, folder: str) -> str | None:
    """Return where a folder is published, as the canonical link of its home page shows."""
    index = join(folder, HOME_PAGE)
    if not is_file(tree, folder, index):
        return None
    try:
        page = StaticHost(tree, folder, placeholder_url(0)).read(index, read_whole(tree, index))
    except UnreadableError:
        return None
    url = urls.resolve(page.canonical or "")
    # The canonical link of a page that only forwards names the page that it forwards to.
    if url is None or not urls.is_web(url) or page.forward:
        return None
    url = urls.without_query(urls.without_credentials(url))
    return urls.folder(url) if is_web_page(url) or url.endswith("/index") else join(url, "")
