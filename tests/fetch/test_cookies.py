import shutil
import subprocess

import pytest

from linkcheck.fetch.jar import Jar
from linkcheck.model import urls
from linkcheck.model.actions import looks_like_an_action
from tests.helpers import check, skips
from tests.loopback import links

SECRET = "0123456789abcdef"


def line(name="s", path="/", secure="FALSE", expiry=0, domain="127.0.0.1"):
    return f"#HttpOnly_{domain}\tFALSE\t{path}\t{secure}\t{expiry}\t{name}\t{SECRET}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cookies_are_sent_by_their_own_rules_and_count_as_credentials(site, workspace, encoding):
    others = line("deep", "/deep/") + line("old", expiry=1) + line("far", domain="else.test")
    jar = f"# Netscape HTTP Cookie File\n\n{line()}{others}".replace("\n", "\r\n").encode(encoding)
    workspace.write({"jar": jar})
    site.page("/", links("/logout", f"/gone?s={SECRET}"))
    report = check(site.url(), cookies="jar")
    assert {each.headers["Cookie"] for each in site.requests} == {f"s={SECRET}"}
    assert skips(report, site) == {"/logout": "action"}
    assert SECRET not in report.model_dump_json()


@pytest.mark.parametrize("text", [f"s={SECRET}", line(expiry=1), None])
def test_a_file_without_usable_cookies_is_a_wrong_call(site, workspace, cli, text):
    workspace.write({"jar": text} if text else {})
    run = cli(site.url(), "--cookies", "jar")
    assert (run.code, "--cookies" in run.err, SECRET in run.err) == (2, True, False)


def test_a_config_file_may_not_name_cookies(workspace, cli):
    workspace.write({"linkcheck.toml": 'cookies = "jar"', "jar": line(), "a.md": ""})
    assert cli().code == 2


@pytest.mark.parametrize(
    ("body", "code"), [("Signed in as\n<b>Ann &amp; Bo</b> <input type=password>", 0), ("Welcome, guest", 3)]
)
def test_logged_in_proves_the_login(site, cli, body, code):
    site.page("/", body)
    assert cli(site.url(), "--header", f"Cookie: s={SECRET}", "--logged-in", "Signed in as Ann & Bo").code == code


@pytest.mark.parametrize(
    ("path", "query", "acts"),
    [
        ("/2026/how-to-remove-aphids/", "", False),
        ("/img/delete.png", "", False),
        ("/img/delete.png", "?id=7", True),
        ("/delete/7.png", "", True),
        ("/remove-all-saved-items", "", True),
        ("/admin/bulk/page/move/", "", True),
        ("/admin/pages/3/edit/", "", True),
        ("/cart-item-remove", "", True),
        ("/how-to-remove-aphids/delete", "", True),
    ],
)
def test_a_verb_in_a_title_or_in_a_files_name_is_no_action(path, query, acts):
    assert looks_like_an_action(path, query) is acts


def test_a_resumed_run_proves_the_login_again(site, workspace, cli):
    site.page("/", "Signed in" + links("/a"))
    site.page("/a")
    flags = (site.url(), "--logged-in", "Signed in", "--store", "links.db")
    assert cli(*flags, "--max-pages", "1").code == 3
    site.page("/", "Welcome, guest")
    resumed = cli(*flags, "--resume")
    assert (resumed.code, "--logged-in" in resumed.out) == (3, True)


def test_a_resumed_run_notices_that_the_cookie_in_a_header_has_expired(site, cli):
    site.page("/", links("/a"))
    site.page("/a")
    flags = (site.url(), "--header", "Cookie: session=abcdef123", "--store", "links.db")
    assert cli(*flags, "--max-pages", "1").code == 3
    site.page("/", '<form><input type="password"></form>')
    resumed = cli(*flags, "--resume")
    assert (resumed.code, "password field" in resumed.out) == (3, True)


@pytest.mark.skipif(not shutil.which("curl"), reason="there is no curl on PATH")
@pytest.mark.parametrize("path", ["/", "/deep", "/deep/er", "/deeper"])
def test_a_cookie_file_is_sent_as_curl_sends_it(site, workspace, path):
    rows = [
        'FALSE / FALSE 0 prefs {"a":1,"b":[2]}',
        'false / false 4102444800.5 user[id] "a~b"',
        "TRUE / TRUE 0 secure 1",
        "FALSE /deep/ FALSE 0 prefs deep",
        "FALSE / FALSE 0 empty",
        "FALSE FALSE 0 pathless 1",
        "FALSE / FALSE 0 twice 1",
        "FALSE / FALSE 0 twice 2",
        "FALSE / FALSE 1 expired 1",
        "FALSE / FALSE 0 version é~%20",
    ]
    workspace.write({"jar": "".join(f"127.0.0.1 {row}\n".replace(" ", "\t").replace("~", " ") for row in rows)})
    site.page(path)
    subprocess.run(["curl", "--silent", "--cookie", "jar", site.url(path)], check=True)
    check(site.url(path), cookies="jar")
    by_curl, *ours = (sorted(each.headers["Cookie"].split("; ")) for each in site.requests if each.path == path)
    assert ours == [by_curl, by_curl]


def test_a_renewed_cookie_replaces_that_of_a_header_and_an_expired_one_is_dropped(site):
    site.page("/", links("/a"), headers={"Set-Cookie": 'session={"new":1}; Path=/'})
    site.page("/a", links("/b"), headers={"Set-Cookie": "extra=1; Max-Age=600"})
    site.page("/b", links("/c"), headers={"Set-Cookie": "extra=; Expires=Thu, 01-Jan-1970 00:00:01 GMT"})
    site.page("/c")
    check(site.url(), header=["Cookie: session=old; theme=dark"])
    sent = {each.path: each.headers["Cookie"] for each in site.requests}
    assert sent["/b"] == 'session={"new":1}; extra=1; theme=dark'
    assert sent["/c"] == 'session={"new":1}; theme=dark'


@pytest.mark.parametrize(
    ("attributes", "reaches"),
    [("", False), ("; Domain=.kettle.org", True), ("; Domain=org", False), ("; Domain=cups.kettle.org", False)],
)
def test_a_site_sets_cookies_only_for_its_own_domain(attributes, reaches):
    jar = Jar()
    jar.take(urls.split("https://www.kettle.org/"), f"a=1{attributes}")
    assert bool(jar.header_for(urls.split("https://cups.kettle.org/"))) is reaches


def test_a_file_with_no_cookie_for_the_site_is_refused(site, workspace, cli):
    workspace.write({"jar": line(domain="else.test")})
    site.page("/")
    run = cli(site.url(), "--cookies", "jar")
    assert (run.code, "It has some for else.test" in run.err) == (2, True)
