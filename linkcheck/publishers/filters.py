"""--exclude, --include and --remap, and what else decides a link without a look at its target."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from linkcheck.model import urls
from linkcheck.model.destinations import Address, Miss, Unchecked
from linkcheck.model.doubts import SCRIPTS
from linkcheck.model.known_hosts import is_a_hidden_email
from linkcheck.model.limits import MAX_URL_LENGTH
from linkcheck.model.links import Role
from linkcheck.model.paths import unescape
from linkcheck.model.reasons import Reason, Skip
from linkcheck.model.typos import what_is_mistyped
from linkcheck.publishers.mounts import Mounts, is_placeholder
from linkcheck.publishers.publisher import File

if TYPE_CHECKING:
    from linkcheck.options.settings import Settings  # A worker process does without pydantic.

SKIPPED_ROLES = {
    Role.FORM: Skip.FORM,
    Role.HINT: Skip.HINT,
    Role.IGNORED: Skip.IGNORED,
    Role.TEMPLATE: Skip.TEMPLATE,
    Role.OUTSIDE_CONTENT: Skip.OUTSIDE_CONTENT,
}
# The message, the reason and the doubts of each role that is a fault wherever its address leads.
FAULTY_ROLES = {
    Role.EMPTY_SOURCE: ("The src attribute is empty, so the browser has nothing to load.", Reason.EMPTY_LINK, ()),
    Role.MISSING_MAP: (
        "The page has no <map> of the name that usemap gives, so nothing in the image can be clicked.",
        Reason.MISSING_FRAGMENT,
        (SCRIPTS,),
    ),
}
_SHOWN_LENGTH = 200  # Of a data: URL, which may be a whole image.


class Filters:
    def __init__(self, settings: "Settings", mounts: Mounts) -> None:
        self.mounts = mounts
        self.excludes, self._includes = (list(map(re.compile, each)) for each in (settings.exclude, settings.include))
        self._remaps = settings.remaps
        self.are_idle = not (self.excludes or self._remaps)

    def admit(self, href: str, url: str | None) -> Address:
        """Return the URL to visit for what an href has resolved to, or else what is decided of it."""
        url = url and self.remap(url)
        if url is None:
            return Unchecked(href, Skip.EXCLUDED) if self.exclude(href) else Miss(href, reason=Reason.INVALID_URL)
        url = urls.without_fragment(url)
        if not urls.is_web(url) and not url.startswith("file:"):
            if (slip := what_is_mistyped(url)) and not self.exclude(url):
                return Miss(url, slip, Reason.MISTYPED)
            return Unchecked(url if len(url) <= _SHOWN_LENGTH else url[:_SHOWN_LENGTH] + "…", Skip.SCHEME)
        if is_a_hidden_email(url):
            return Unchecked(url, Skip.SCHEME)
        if self.exclude(url):
            return Unchecked(url, Skip.EXCLUDED)
        if url.startswith("file:"):
            return Miss(url, reason=Reason.LOCAL_FILE)
        return url if len(url) <= MAX_URL_LENGTH else Miss(url, reason=Reason.TOO_LONG)

    def with_fragment(self, address: Address, href: str) -> Address:
        """Return what is left of an admitted address once its href's fragment is taken into account."""
        if not isinstance(address, str):
            is_invalid = isinstance(address, Miss) and address.reason is Reason.INVALID_URL
            return address._replace(target=href) if is_invalid else address
        written, _, fragment = href.partition("#")
        if any(self.exclude(each, fragment) for each in (address, written) if urls.is_web(each)):
            return Unchecked(f"{address}#{fragment}", Skip.EXCLUDED)
        return address

    def remap(self, url: str) -> str | None:
        """Return where an address is to be looked up, or None if that is no address at all."""
        for pattern, replacement in self._remaps:
            if urls.is_web(url) and not is_placeholder(url) and pattern.search(url):
                return urls.resolve(pattern.sub(replacement, url, count=1))
        return url

    def exclude(self, target: File | str, fragment: str = "") -> bool:
        if not self.excludes:
            return False
        if isinstance(target, File):
            names = {target.name, *target.publisher.other_names(target.path)}
        else:
            names = {self.mounts.name(target), *([] if is_placeholder(target) else [target])}
        if fragment:
            spellings = (fragment, urls.encoded_fragment(fragment), unescape(fragment))
            names = {f"{name}#{each}" for name in names for each in spellings}
        return _any_matches(self.excludes, names) and not _any_matches(self._includes, names)

    def include(self, url: str) -> bool:
        return _any_matches(self._includes, [url])


def _any_matches(patterns: list[re.Pattern[str]], names: Iterable[str]) -> bool:
    return any(pattern.search(name) for pattern in patterns for name in names)
