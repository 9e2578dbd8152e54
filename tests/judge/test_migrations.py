import asyncio

import pytest

import linkcheck
from tests.helpers import check, faults, finding, places

OLD = "https://old.test"


def test_an_address_that_remap_moves_is_judged_as_the_own_sites(site, workspace):
    workspace.write(
        {"old.txt": "".join(f"{OLD}/{each}\n" for each in ("crash", "for-now", "pricing", "index.php", "ok"))}
    )
    site.pages("/", "/new")
    site.page("/crash", status=500)
    for path, to, status in [
        ("/for-now", "/new", 302),
        ("/pricing", "/", 301),
        ("/index.php", "/", 301),
        ("/ok", "/new", 301),
    ]:
        site.redirect(path, to, status)
    report = check("old.txt", remap=[f"^{OLD} {site.origin}"], retries=0)
    assert faults(report, site) == {
        "/crash": "http-error",
        "/for-now": "temporary-redirect",
        "/pricing": "soft-404",
        "/index.php": "permanent-redirect",
        "/ok": "permanent-redirect",
    }
    assert finding(report, "/crash").severity == "error"


def test_another_hosts_address_in_a_list_keeps_its_usual_verdict(site, workspace):
    workspace.write({"old.txt": f"{site.url('/crash')}\n{site.url('/for-now')}"})
    site.page("/crash", status=500)
    site.redirect("/for-now", "/new")
    site.page("/new")
    assert faults(check("old.txt", retries=0), site) == {"/crash": "server-error"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Date,Page path,Views\n1/2/2026,/our tea list.pdf,120\n1/2/2026,/lost,7\n"),
        ("a.csv", 'Path;Share\n"/our tea list.pdf";1,5\n/lost;0,5\n'),
        ("a.txt", "/* pages */\r\n/our%20tea%20list.pdf\r\n/lost\r\n"),
    ],
)
def test_a_list_may_hold_paths(site, workspace, name, text):
    workspace.write({name: text})
    site.page("/our%20tea%20list.pdf")
    report = check(name, site_url=site.url())
    assert (faults(report, site), report.summary.links) == ({"/lost": "not-found"}, 2)


def test_each_old_address_must_end_at_its_new_one(site, workspace):
    rows = "tea,/shop/tea/ cups,/shop/cups stays,/shop/tea lost,/shop/tea for-now,/shop/tea home,/ meta,/shop/tea"
    workspace.write({"map.csv": "Old,New\n" + "".join(f"/{each}\n" for each in rows.split()), "a.md": "[a](gone.md)"})
    site.pages("/", "/shop/tea", "/stays")
    site.page("/meta", '<meta http-equiv=refresh content="0; url=/shop/tea">')
    for path, to, status in [
        ("/tea", "/shop/tea", 301),
        ("/cups", "/shop/tea", 301),
        ("/for-now", "/shop/tea", 302),
        ("/home", "/", 301),
    ]:
        site.redirect(path, to, status)
    report = asyncio.run(
        linkcheck.check(linkcheck.Settings(redirect_map="map.csv", site_url=site.url(), allow_private=True))
    )
    assert faults(report, site) == {
        "/cups": "wrong-redirect",
        "/stays": "wrong-redirect",
        "/lost": "not-found",
        "/for-now": "temporary-redirect",
    }
    assert places(report, "/cups") == ["map.csv:3:1"]


def test_a_map_that_cannot_be_compared_says_so(site, workspace, cli):
    site.page("/a")
    workspace.write({"paths.csv": "/a,/b", "half.csv": f"Old,New\n{site.url('/a')},"})
    assert "--site-url" in cli("--redirect-map", "paths.csv").out
    assert "line 2 has only one address" in cli("--redirect-map", "half.csv", "--allow-private").out
