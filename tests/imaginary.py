"""An imaginary web, for the rules that depend on a host's name or on https. No socket is opened."""

from multidict import CIMultiDict, CIMultiDictProxy

from linkcheck.fetch.transport import Answer, Head, Transport
from linkcheck.model.outcomes import Failure
from linkcheck.model.reasons import Reason

SITE = "https://kettle.org"
OTHER = "https://teapot.org"


class Web:
    """Every address that a test has not written answers 404."""

    def __init__(self, monkeypatch):
        self.requested, self._answers = [], {}
        self.fallback = lambda url: answer("Not found", 404)
        monkeypatch.setattr(Transport, "_attempt", self._attempt)

    def page(self, url, body="", **response):
        self._answers[url] = answer(body, **response)

    def pages(self, *urls):
        for url in urls:
            self.page(url, f"<p>Page {len(self._answers)}")

    def redirect(self, url, location, status=302):
        self.page(url, status=status, headers={"Location": location})

    def refuse(self, url):
        self._answers[url] = Failure(Reason.REFUSED, "Nothing listens there.")

    async def _attempt(self, job, *details, **more):
        self.requested.append(job.url)
        return self._answers.get(job.url) or self.fallback(job.url)


def answer(body="", status=200, media_type="text/html", headers=()):
    return Answer(Head(status, CIMultiDictProxy(CIMultiDict(headers)), media_type, "utf-8"), body.encode())
