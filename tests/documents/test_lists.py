import gzip

import pytest

from linkcheck.documents import plain_text, spreadsheet
from linkcheck.model.links import Role
from tests.helpers import check, faults
from tests.loopback import links


@pytest.mark.parametrize(
    ("text", "hrefs"),
    [
        ('name,url\nA,http://h/a\nB,"http://h/b,c"\n', ["http://h/a", "http://h/b,c"]),
        ("Title\n\nurl;price\r\nhttp://h/a,b ;1,5\r\n", ["http://h/a,b"]),
        ("http://h/a\t1\nhttp://h/b\t2\n", ["http://h/a", "http://h/b"]),
        ("url\nhttp://h/a,b\n", ["http://h/a,b"]),
        ('1,"See http://h/a, or http://h/b."', ["http://h/a", "http://h/b"]),
    ],
)
def test_an_address_is_a_cell(text, hrefs):
    document = spreadsheet.FORMAT.parse(text)
    assert document.hrefs == [text[slice(*each.span)] for each in document.links] == hrefs


def test_text_gives_its_addresses_without_what_surrounds_them():
    document = plain_text.FORMAT.parse('See (http://h/a_(b)).\nhttp://h/c.\nget(f"http://h/{id}")')
    assert document.hrefs == ["http://h/a_(b)", "http://h/c.", "http://h/{id}"]
    assert document.roles == [Role.PAGE, Role.PAGE, Role.TEMPLATE]


@pytest.mark.parametrize("name", ["a.txt", "a.CSV", "sitemap.xml", "sitemap.xml.gz"])
def test_a_lists_addresses_are_checked_and_not_crawled(workspace, site, name):
    site.page("/a", links("/never"))
    addresses = [f"{site.origin}/a", f"{site.origin}/gone"]
    xml = "<urlset>" + "".join(f"<url><loc>{each}</loc></url>" for each in addresses) + "</urlset>"
    body = (xml if "xml" in name else "\n".join(addresses)).encode()
    workspace.write({name: gzip.compress(body) if name.endswith("gz") else body})
    assert faults(check(name), site) == {"/gone": "not-found"}
