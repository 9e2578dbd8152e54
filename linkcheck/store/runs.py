"""What a store keeps of an unfinished run, to tell whether another may go on with it."""

import hashlib
import json
import time
from collections.abc import Mapping

from linkcheck.model import urls
from linkcheck.model.credentials import looks_random
from linkcheck.options.cookies import pairs_in, read_cookies
from linkcheck.options.settings import Settings, key_of
from linkcheck.options.targets import Targets

# The settings that decide what is requested, or what an answer is taken to mean.
_SHAPE = ["exclude", "include", "exclude_path", "external", "fragments", "depth", "site_url", "sitemap", "user_agent"]
_SHAPE += ["accept", "insecure", "ignore_robots", "allow_private", "render", "exclude_page", "remap", "content", "pdf"]
_STARTED = "started"
SESSION = "session"
PROVED = "proved"  # In place of the session's digest, once the login has held to the end.


class Run:
    def __init__(self, settings: Settings, targets: Targets) -> None:
        self._longest_pause = settings.cache_ttl
        values = {key_of(name): getattr(settings, name) for name in _SHAPE}
        values["targets"] = targets.names
        values["hosts"] = {name: (each.accept, each.fragments) for name, each in settings.hosts.items()}
        values["header"] = [(each.host, each.name) for each in settings.headers]  # A token may well have been renewed.
        values["cookies"] = settings.cookies is not None
        values["user:password@"] = [bool(urls.split(url).userinfo) for url in targets.urls]
        self.shape = {key: _digest(value) for key, value in values.items()}
        cookies = [each.value for each in read_cookies(settings.cookies)]
        for header in settings.headers:
            if header.name.lower() == "cookie":
                cookies += [value for _, value in pairs_in(header.value)]
        self._has_cookies = bool(cookies)
        # A short value could be found again from its digest.
        self.session = _digest(sorted(filter(looks_random, cookies)))[:8]

    def rows(self) -> list[tuple[str, str]]:
        return [*self.shape.items(), (_STARTED, str(time.time()))]

    def settings_changed_since(self, saved: Mapping[str, str]) -> list[str]:
        """An earlier release saved fewer of them."""
        return [key for key, digest in self.shape.items() if saved.get(key, digest) != digest]

    def objection_to(self, saved: Mapping[str, str]) -> str | None:
        """Say why the saved progress of a run with the same settings can no longer be trusted, if it cannot."""
        if _age_of(saved.get(_STARTED)) > self._longest_pause:
            return f"is older than --cache-ttl ({self._longest_pause:,g} s)"
        if self._has_cookies and saved.get(SESSION) not in (PROVED, self.session):
            return "was made in another session, which may have ended on the way"
        return None


def _age_of(started: str | None) -> float:
    try:
        return time.time() - float(started) if started else 0
    except ValueError:
        return float("inf")


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
