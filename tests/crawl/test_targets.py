"""Targets that are lists of addresses, and several URLs at once."""

import gzip
import json
import subprocess

import pytest

from tests.helpers import COMMAND, check, faults, places, suggestions
from tests.loopback import links


def test_a_dead_target_is_a_finding_and_the_others_are_still_read(site):
    site.page("/", links("/gone"))
    site.page("/down", status=500)
    report = check(site.url(), site.url("/down"))
    assert (faults(report, site), report.exit_code()) == ({"/down": "http-error", "/gone": "not-found"}, 3)


def test_a_target_that_works_and_is_no_page_is_fine_beside_others_only(site):
    site.pages("/")
    site.page("/a.zip", "%PDF", type="application/zip")
    site.page("/a.xml", "<project/>", type="application/xml")
    assert check(site.url(), site.url("/a.zip"), site.url("/a.xml")).exit_code() == 0
    assert check(site.url("/a.zip")).exit_code() == 3


def test_the_addresses_of_a_sitemap_are_checked_and_not_crawled(site):
    listed = f"<urlset>\n<url><loc>{site.url('/a')}</loc></url>\n<url><loc>{site.url('/gone')}</loc></url></urlset>"
    index = f"<sitemapindex><sitemap><loc>{site.url('/part.gz')}</loc></sitemap></sitemapindex>"
    site.page("/index.xml", index, type="text/xml")
    site.page("/part.gz", gzip.compress(listed.encode()), type="application/gzip")
    site.page("/a", links("/never"))
    report = check(site.url("/index.xml"))
    assert (list(faults(report, site)), places(report, "/gone")) == (["/gone"], [site.url("/part.gz:3")])


def test_a_sitemap_file_gives_each_addresses_line(site, workspace):
    workspace.write(
        {"map.xml": f'<feed xmlns="http://www.w3.org/2005/Atom">\n<entry><link href="{site.url()}"/></entry></feed>'}
    )
    assert places(check("map.xml"), "/") == ["map.xml:2"]


def test_stdin_is_a_list(site):
    command = [*COMMAND, "-", "--allow-private", "--format=json"]
    done = subprocess.run(command, input=f"\n{site.url('/gone')}\n".encode(), capture_output=True)
    source = json.loads(done.stdout)["findings"][0]["occurrences"][0]["source"]
    assert (source["path"], source["line"]) == ("-", 2)


def test_a_list_without_addresses_is_not_clean(workspace):
    workspace.write({"old.txt": "/a\n/b\n"})
    with pytest.raises(ValueError, match="no http or https URL"):
        check("old.txt")


def test_remap_tries_old_addresses_on_the_new_site_and_never_suggests_it(site, workspace):
    workspace.write({"old.txt": "".join(f"https://old.test/v1/{each}\n" for each in ("a#x", "a#y", "moved", "lost"))})
    site.page("/a", "<p id=x>")
    site.redirect("/moved", "/a", 301)
    report = check("old.txt", remap=[rf"^https://old\.test/v1/(.*) {site.origin}/$1"])
    assert faults(report, site) == {"/a#y": "missing-fragment", "/moved": "permanent-redirect", "/lost": "not-found"}
    assert suggestions(report)["https://old.test/v1/moved"] is None


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("old.txt", "The front page: {0}", 3),
        ("old.csv", "title,address,visits\nHome,{0},7", 3),
        ("addresses", "{0}a\n{0}b\n", 3),
        ("settings.py", 'SERVER = "{0}"\n', 0),
    ],
)
def test_a_list_of_only_private_addresses_is_incomplete_and_source_code_is_not(site, workspace, name, text, code):
    workspace.write({name: text.format(site.url())})
    report = check(name, allow_private=False)
    assert (report.exit_code(), site.requests) == (code, [])
    assert not code or "--allow-private" in report.stopped.message


def test_a_list_with_one_address_that_was_checked_is_complete(site, other, workspace):
    site.pages("/")
    workspace.write({"old.txt": f"{site.url()}\n{other.url()}\n"})
    assert check("old.txt", site.url(), allow_private=False).complete
