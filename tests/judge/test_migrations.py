import asyncio

import pytest

import linkcheck
from tests.helpers import check, faults, finding, places, skips
from tests.loopback import Response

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
    assert "line 2 has only one URL" in cli("--redirect-map", "half.csv", "--allow-private").out


def with_a_map(site, workspace, table, **settings):
    workspace.write({"map.csv": table})
    return check("map.csv", redirect_map="map.csv", site_url=site.url(), **settings)


@pytest.mark.parametrize(
    "table",
    [
        "Destination,Source\n/new,/old\n/new,/gone\n",
        "Redirects of 2026\n\nid;newUrl;note;oldUrl\n1;/new;/ see;/old\n2;/new;;/gone\n",
        "Page,Redirect to\n{host}/old,{host}/new\n{host}/gone,/new\n",
        "Target\tPage\n/new\t/old\n/new\t/gone\n",
    ],
)
def test_the_header_says_which_column_is_old(site, workspace, table):
    site.redirect("/old", "/new", 301)
    site.page("/new")
    report = with_a_map(site, workspace, table.format(host=f"127.0.0.1:{site.port}"))
    assert faults(report, site) == {"/gone": "not-found"}


def test_a_row_without_an_old_address_is_a_warning_and_shifts_no_column(site, workspace):
    site.redirect("/old", "/new", 301)
    site.page("/new")
    (warning,) = with_a_map(site, workspace, "from,to\nlost,new\n/old,/new\n,/new\n").findings
    assert "lines 2, 4 have no old URL" in warning.message


def test_a_store_does_not_answer_for_a_lists_own_site(site, workspace):
    workspace.write({"old.txt": "/a\n"})
    site.page("/a")
    assert check("old.txt", site_url=site.url(), store="links.db").findings == []
    site.page("/a", status=404)
    assert faults(check("old.txt", site_url=site.url(), store="links.db"), site) == {"/a": "not-found"}


@pytest.mark.parametrize("is_typed", [True, False])
@pytest.mark.parametrize("setting", ["site-url", "remap"])
def test_a_header_goes_to_a_lists_site_only_if_the_caller_names_it(site, other, workspace, cli, setting, is_typed):
    value = site.url() if setting == "site-url" else f"^{OLD} {site.origin}"
    workspace.write({"old.txt": f"/a\n{OLD}/a\n{other.url('/b')}\n"})
    if not is_typed:
        workspace.write({"linkcheck.toml": f"{setting} = {[value] if setting == 'remap' else repr(value)}"})
    cli("old.txt", "--allow-private", "--header", "X-Key: 0a1b2c3d", *[f"--{setting}", value] * is_typed)
    assert {"X-Key" in each.headers for each in site.requests} == {is_typed}
    assert {"X-Key" in each.headers for each in other.requests} == {False}


def test_a_lists_own_site_has_no_editor_opened_and_nothing_crawled(site, workspace):
    workspace.write({"old.txt": "/?do=edit\n/a.css\n/a.pdf\n"})
    site.page("/a.css", "a { background: url(gone.png) }", type="text/css")
    site.page("/a.pdf", type="application/pdf")
    report = check("old.txt", site_url=site.url())
    assert (skips(report, site), report.findings, report.summary.unread) == ({"/?do=edit": "action"}, [], 0)


def test_a_site_that_answers_everything_alike_does_not_pass_a_list(site, workspace):
    workspace.write({"old.txt": "/gone\n"})
    site.fallback = lambda request: Response("<h1>Sorry, we found nothing</h1>")
    assert faults(check("old.txt", site_url=site.url()), site) == {"/gone": "soft-404"}


def test_a_list_whose_site_only_asks_for_a_login_is_incomplete(site, workspace):
    workspace.write({"old.txt": "/a\n/b\n"})
    site.fallback = lambda request: Response(status=401)
    assert "asks for a login" in check("old.txt", site_url=site.url()).stopped.message


def test_an_old_url_may_be_mapped_to_the_home_page_from_any_depth(site, workspace):
    workspace.write({"map.csv": "/teas/green/a,/\n/teas/green/b,/teas"})
    site.pages("/", "/teas")
    for old in ("/teas/green/a", "/teas/green/b"):
        site.redirect(old, "/", 301)
    assert faults(check("map.csv", redirect_map="map.csv", site_url=site.url()), site) == {
        "/teas/green/b": "wrong-redirect"
    }


def test_a_map_does_not_hide_that_an_old_url_is_closed_or_only_seems_to_work(site, workspace):
    workspace.write({"map.csv": "/members,/new\n/crashed,/new\n/closed,/new"})
    site.pages("/", "/new")
    site.redirect("/members", "/login")
    site.page("/login", "<input type=password>")
    site.page("/crashed", '<!--$!--><template data-dgst="NEXT_HTTP_ERROR_FALLBACK;404"></template><!--/$-->')
    site.page("/closed", status=403)
    report = check("map.csv", redirect_map="map.csv", site_url=site.url(), accept=[403])
    assert faults(report, site) == {"/members": "blocked", "/crashed": "soft-404"}


def test_a_new_url_on_another_host_is_judged_as_the_own_sites(site, other, workspace):
    workspace.write({"map.csv": f"{site.url('/a')},{other.url('/a')}"})
    site.redirect("/a", other.url("/a"), 301)
    other.page("/a", status=500)
    (found,) = check("map.csv", redirect_map="map.csv", retries=0).findings
    assert (found.reason, found.severity) == ("http-error", "error")


def test_a_new_url_is_remapped_and_may_be_a_path_on_the_old_urls_site(site, workspace):
    workspace.write({"map.csv": f"{OLD}/a,{OLD}/new\n{site.url('/b')},/new"})
    site.pages("/new")
    for old in ("/a", "/b"):
        site.redirect(old, "/new", 301)
    assert faults(check("map.csv", redirect_map="map.csv", remap=[f"^{OLD} {site.origin}"])) == {}


def test_only_the_own_sites_plain_home_page_is_no_place_to_end(site, other, workspace):
    workspace.write({"old.txt": "/search\n/shop\nmailto:tea@kettle.org"})
    site.redirect("/search", "/?view=search", 301)
    site.page("/?view=search")
    site.redirect("/shop", other.url(), 301)
    other.page("/")
    assert set(faults(check("old.txt", site_url=site.url())).values()) == {"permanent-redirect"}


def test_a_built_folders_own_sitemap_is_no_list_of_old_urls(workspace):
    entry = "<url><loc>https://kettle.org/old</loc></url>"
    files = {"out/sitemap.xml": f"<urlset>{entry}</urlset>", "out/_redirects": "/old /", "out/index.html": ""}
    workspace.write(files)
    assert faults(check("out", site_url="https://kettle.org/", sitemap=True, external=False)) == {}


def test_a_new_path_is_on_the_site_that_site_url_names(site, other, workspace):
    workspace.write({"map.csv": f"{other.url('/a')},/new"})
    other.redirect("/a", site.url("/new"), 301)
    site.page("/new")
    assert faults(check("map.csv", redirect_map="map.csv", site_url=site.url())) == {}


def test_a_list_may_hold_what_is_no_url(site, workspace):
    workspace.write({"map.csv": "Old,New\nhttp://[,/new\n/a,/new"})
    site.redirect("/a", "/new", 301)
    site.page("/new")
    assert faults(check("map.csv", redirect_map="map.csv", site_url=site.url())) == {"http://[": "invalid-url"}
