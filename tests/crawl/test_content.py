import csv
import io
from pathlib import Path

import pytest

from tests.helpers import check, faults, finding, skips
from tests.loopback import links


def article(body):
    menu = links("/two", "/menu-gone", "/#menu-anchor", "https://else.test/") + '<a rel=nofollow href="/history">h</a>'
    return f'<link rel=stylesheet href="/skin.css"><nav>{menu}</nav><main>{body}</main>'


def test_only_the_content_is_reported_on_and_the_rest_finds_pages(site):
    site.page("/", article(""))
    site.page("/two", article(links("/gone", "/#nowhere")))
    report = check(site.url(), content="main")
    assert faults(report, site) == {"/gone": "not-found", "/#nowhere": "missing-fragment"}
    outside = ("/menu-gone", "/history", "/skin.css", "https://else.test/")
    assert skips(report, site) == dict.fromkeys(outside, "outside-content")
    assert {"/history", "/skin.css"}.isdisjoint(each.path for each in site.requests)


def test_an_address_of_the_menu_is_reported_where_the_content_has_it_too(site):
    site.page("/", article(links("/menu-gone")))
    assert finding(check(site.url(), content="main"), "/menu-gone").occurrence_count == 1


def test_content_applies_to_a_built_folder(workspace):
    workspace.write({"site/index.html": article(links("gone"))})
    assert faults(check("site", content="main")) == {"site/gone": "not-found"}


@pytest.mark.parametrize(("selector", "code"), [("#nothing", 3), ("main[", 2)])
def test_a_selector_that_cannot_match_is_no_clean_run(site, cli, selector, code):
    site.page("/", article(""))
    assert cli(site.url(), "--content", selector).code == code


def test_dokuwikis_missing_article_is_a_warning_and_is_not_requested(site):
    site.page("/", '<a href="/doku.php?id=oolong" class="wikilink2" rel="nofollow">Oolong</a>')
    assert finding(check(site.url()), "oolong").severity == "warning"
    assert not any("oolong" in each.path for each in site.requests)


@pytest.mark.parametrize(
    ("script", "found"), [("<script></script>", {"/#<use>": "warning"}), ("", {"/#a": "error", "/#b": "error"})]
)
def test_icons_that_a_script_may_supply_are_one_warning(site, script, found):
    site.page("/", f'{script}<svg><use href="#a"/><use xlink:href="#b"/></svg>')
    assert {each.url.removeprefix(site.origin): each.severity for each in check(site.url()).findings} == found


@pytest.mark.parametrize("path", ["/photo", "/photo.png"])
@pytest.mark.parametrize("status", [301, 302])
def test_an_image_on_another_host_that_redirects_to_a_page(site, other, path, status):
    site.page("/", f'<img src="{other.url(path)}">')
    other.redirect(path, "/removed", status)
    other.page("/removed", "<p>Gone")
    assert faults(check(site.url()), other) == {path: "soft-404"}


def test_the_csv_has_titles_and_one_row_for_a_page_with_two_addresses(site, cli):
    page = f'<title>Tea</title><link rel=canonical href="/tea">{links("/gone")}'
    site.page("/", links("/?p=1", "/tea", "/tea/"))
    for path in ("/?p=1", "/tea", "/tea/"):
        site.page(path, page)
    cli(site.url(), "--output", "links.csv")
    rows = csv.DictReader(io.StringIO(Path("links.csv").read_text(encoding="utf-8-sig")))
    assert [(each["page"], each["title"]) for each in rows] == [(site.url("/tea"), "Tea")]
