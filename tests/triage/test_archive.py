import pytest

import linkcheck
from linkcheck.fetch.access import Access
from linkcheck.options.secrets import Secrets
from linkcheck.triage.mend import archive
from tests.helpers import check, suggestions
from tests.loopback import Response

COPY = "://web.archive.org/web/2024/http://gone.test/essay"


@pytest.fixture
def service(other, monkeypatch):
    """The dead links are on loopback, which the real rule would never tell of."""
    monkeypatch.setattr(archive, "_SERVICE", other.url("/web/"))
    monkeypatch.setattr(archive, "_PAUSE", 0)
    monkeypatch.setattr(archive, "_may_be_told", lambda *_: True)
    return other


def test_a_dead_link_gets_its_copy_as_a_guess(site, service, workspace):
    copies = {"/essay": f"http{COPY}", "/never": None, "/odd": "javascript:alert(1)"}
    workspace.write({"a.md": "".join(f"[a]({site.url(each)}#x) " for each in copies)})
    for path, copy in copies.items():
        if copy:
            service.redirect(f"/web/{site.url(path)}", copy)
    assert (check(".").summary.errors, service.requests) == (3, [])
    assert list(suggestions(check(".", archive=True, fix=True)).values()) == [f"https{COPY}#x", None, None]
    assert check(".", archive=True, diff=True, unsafe_fixes=True).summary.errors == 3


def test_a_service_that_fails_is_asked_once_and_changes_no_verdict(site, service, workspace):
    workspace.write({"a.md": f"{site.url('/a')} {site.url('/b')}"})
    service.fallback = lambda request: Response(status=400)
    report = check(".", archive=True)
    assert (report.summary.errors, report.complete, len(service.requests)) == (2, True, 1)
    assert "left out 2 links" in report.hints[0]


@pytest.mark.parametrize(
    ("url", "may"),
    [
        ("https://tea.org/a?page=2", True),
        *((f"http://{each}/a", False) for each in ("10.0.0.7", "wiki", "wiki.corp", "x.localhost", "ann:pw@tea.org")),
        *((f"https://{each}", False) for each in ("tea.org/?api_key=1", "tea.org/0123456789", "members.org/")),
    ],
)
def test_the_service_is_told_nothing_private(url, may):
    access = Access(linkcheck.Settings(header=["members.org=X-Key: 0123456789"]), [])
    assert archive._may_be_told(url, access, Secrets(["0123456789"])) is may
