"""No crawl opens an editor on its own site, since that may lock the page."""

import pytest

from linkcheck.model.actions import opens_an_editor
from tests.helpers import check, finding, skips
from tests.loopback import links

EDITORS = [
    "/doku.php?id=start&do=edit",
    "/doku.php?do=%65dit&id=start",
    "/doku.php?id=start&do[edit]=1",
    "/start?do=draft",
    "/index.php?title=Tea&action=edit&section=2",
    "/wiki/Tea?veaction=editsource",
    "/wiki.cgi?id=Tea;action=Edit",
    "/?cmd=edit&page=Tea",
    "/index.php?task=article.edit&a_id=3",
    "/wp-admin/post-new.php",
    "/xwiki/bin/edit/Main/Tea",
    "/tiki-editpage.php?page=Tea",
    "/pages/editpage.action?pageId=7",
    "/node/7/edit",
    "/books/tea/create-page",
]


def test_no_editor_is_requested_without_credentials_even_through_a_redirect(site):
    site.page("/", links(*EDITORS, "/out"))
    site.redirect("/out", "/tea?do=edit")
    assert skips(check(site.url()), site) == dict.fromkeys([*EDITORS, "/out"], "action")
    assert not {*EDITORS, "/tea?do=edit"} & set(site.hits)


@pytest.mark.parametrize("address", ["/docs/edit", "/?action=editorial", "/?q=edit", "/customize.php", "/?undo=edit"])
def test_a_page_about_editing_is_no_editor(address):
    path, mark, query = address.partition("?")
    assert not opens_an_editor(path, mark + query)


def test_the_site_is_guarded_wherever_the_start_url_ends_up(site, other):
    other.redirect("/", site.url())
    other.redirect("/new", site.url("/new?do=edit"))
    site.page("/", links("/?do=edit"))
    assert not check(other.url(), other.url("/new")).complete
    assert not [path for path in site.hits if "do=edit" in path]


def test_an_editor_is_requested_if_it_is_asked_for_or_on_another_host(site, other):
    site.page("/?do=edit", links("/a?do=edit", other.url("/?do=edit")))
    check(site.url("/?do=edit"), include=["/a"])
    assert (site.hits["/?do=edit"], site.hits["/a?do=edit"], other.hits["/?do=edit"]) == (1, 1, 1)


def test_a_link_to_an_unwritten_article_is_a_warning_without_a_request(site):
    site.page("/", links(address := "/index.php?title=Tea&action=edit&redlink=1"))
    found = finding(check(site.url()), address)
    assert (found.reason, found.severity, site.hits[address]) == ("not-found", "warning", 0)
