"""A folder as a static server gives it out."""

from linkcheck.documents.formats import is_web_page
from linkcheck.files.tree import Tree, is_file, listing, read_whole
from linkcheck.hosts.host import Host, placeholder_url
from linkcheck.model import urls
from linkcheck.model.errors import UnreadableError
from linkcheck.model.outcomes import Failure, Outcome
from linkcheck.model.paths import join
from linkcheck.model.reasons import Reason

HOME_PAGE = "index.html"
_INDEX_PAGES = (HOME_PAGE, "index.htm", "index.xhtml")


class StaticHost(Host):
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
