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


@pytest.mark.parametrize(
    ("text", "hrefs"),
    [
        ("URL\nhttp://h/a;v=1\nhttp://h/b,c\nhttp://h/?u=1,http://h/\n", None),
        ("http://h/a;v=1\nhttp://h/b;v=2\n", None),
        ("sep=|\nURL|Note\n/a,b|x,y\n", ["/a,b"]),
        ("Folder,Page path\n/tmp,/a b\n", ["/a b"]),
        ("File,Website\nnotes.md/,www.h.org\n", ["www.h.org"]),
        ("Mail,Link\nann@h.org,h.org/a\n", ["h.org/a"]),
    ],
)
def test_the_header_says_what_a_column_holds(text, hrefs):
    assert spreadsheet.FORMAT.with_paths().parse(text).hrefs == (hrefs or text.removeprefix("URL").split())


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_path_may_have_spaces(newline):
    text = newline.join(["/price list.pdf", "/a", "# /b", "/c /d", ""])
    document = plain_text.FORMAT.with_paths().parse(text)
    assert (document.hrefs, document.unreadable) == (["/price list.pdf", "/a"], "line 4 has no URL")


def test_rows_that_give_no_address_are_counted_in_a_hint(workspace, site):
    site.page("/a")
    workspace.write(
        {"a.csv": f"URL,Views\n{site.url('/a')},1\n/b,2\n\nTotal,3\n", "a.py": f"a = 1\nb = '{site.url('/a')}'"}
    )
    report = check("a.csv", "a.py")
    assert report.hints == ["In a.csv, lines 3, 5 have no URL (a path counts only with --site-url)."]
    assert report.findings == []
