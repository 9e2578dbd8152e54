"""A site's robots.txt, by RFC 9309."""

import re
from typing import Self

from linkcheck.model.limits import MAX_WAIT
from linkcheck.model.outcomes import Outcome, Reply
from linkcheck.model.wording import describe

AGENT = "linkcheck"
MAX_REDIRECTS = 5
# Protego would take the rules for "Link" as ours, since our name begins with that.
_OTHER_AGENT = re.compile(rf"(?im)^([ \t]*user[- ]?agent[ \t]*:[ \t]*)(?!\*|{AGENT}(?![\w-]))[^\s#].*")
_NOTHING_ALLOWED = "User-agent: *\nDisallow: /"


class Robots:
    def __init__(self, text: str = "", refusal: str = "robots.txt closes it to crawlers") -> None:
        self.refusal = refusal
        self._rules = None
        if text.strip():
            from protego import Protego

            self._rules = Protego.parse(_OTHER_AGENT.sub(r"\1another-crawler", text))
            if self.delay > MAX_WAIT:
                self.refusal = f"robots.txt has a Crawl-delay of {self.delay:,.0f} s, past the limit of {MAX_WAIT} s"
                self._rules = Protego.parse(_NOTHING_ALLOWED)

    @classmethod
    def from_outcome(cls, outcome: Outcome) -> Self:
        """A file that is not there allows everything. One that the server fails to give allows nothing."""
        if isinstance(outcome, Reply) and (outcome.status or 0) < 500:
            return cls(outcome.text)
        return cls(_NOTHING_ALLOWED, f"robots.txt gives {describe(outcome)}, which closes the site to crawlers")

    def allows(self, url: str) -> bool:
        return self._rules is None or self._rules.can_fetch(url, AGENT)

    @property
    def delay(self) -> float:
        return (self._rules and self._rules.crawl_delay(AGENT)) or 0

    @property
    def sitemaps(self) -> list[str]:
        return list(self._rules.sitemaps) if self._rules else []
