"""What to tell someone whose crawl has run into a limit."""

import re
from collections import Counter
from collections.abc import Iterator

from linkcheck.crawl.scope import Scope
from linkcheck.model import urls
from linkcheck.model.crawled import Crawled
from linkcheck.options.settings import Settings


def advice_on_a_limit(crawled: Crawled, scope: Scope, settings: Settings) -> str:
    addresses = [url for url in crawled.linked() if scope.is_readable(url) and scope.origin_of(url)]
    if not addresses:
        return "Raise the limit, or leave some files out with --exclude-path."
    kinds = Counter(kind for url in addresses for kind in _kinds_of(url))
    # What matches a start page would match the articles beside it.
    for kind in (kind for url in scope.start_pages for kind in _kinds_of(url)):
        del kinds[kind]
    # On a path that serves the articles too, as ?id=tea, the surplus is in the addresses with more parameters.
    for path, _ in (each for each, number in list(kinds.items()) if each[1] and 2 * number > kinds[each[0], ""]):
        del kinds[path, ""]
    (path, more), number = min(kinds.items(), key=lambda each: (-each[1], each[0]), default=(("/", ""), 0))
    path = path if number > 1 else "/"
    pattern = re.sub(r"[.?*+()\[\]$|]", r"\\\g<0>", path).replace("'", ".") + more if path != "/" else "REGEX"
    advice = f"Leave such pages unread with --exclude-page '{pattern}', or raise the limit."
    return settings.with_its_risk(f"Most of the crawl went on {path}. {advice}")


def _kinds_of(url: str) -> Iterator[tuple[str, str]]:
    """Yield the starts of a path that an address shares with its like, each with a pattern for what must follow."""
    parts = urls.split(url)
    if parts.query:
        yield f"{parts.path}?", ""
        yield from [(f"{parts.path}?", ".*&")] if "&" in parts.query else ()
    elif namespace := re.match(r".*?/\w+:", parts.path):  # As a wiki has for its special pages.
        yield namespace[0], ""
    else:
        yield parts.path.rstrip("/").rpartition("/")[0] + "/", ""
