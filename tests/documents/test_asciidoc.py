"""`make oracle` also holds these samples to Asciidoctor."""

import pytest

from linkcheck.documents.asciidoc import FORMAT
from linkcheck.model.links import Role
from tests.helpers import check, faults, finding, skips

# A text, its links, and some of its anchors.
SAMPLES = {
    "macros": (
        "link:a.pdf[A] xref:b.adoc[] xref:c.adoc#x[C] xref:own[] <<d#y,D>> <<own>> "
        "<<e.adoc#,\nE>> link:++f_g__h.txt++[F]",
        "a.pdf b.adoc c.adoc#x #own d.adoc#y #own e.adoc f_g__h.txt",
        "",
    ),
    "addresses": (
        "https://a.test/x. (https://b.test/y) <https://c.test/> `https://d.test/` "
        "https://e.test/[https://g.test/] *https://f.test/*",
        "https://a.test/x https://b.test/y https://c.test/ https://d.test/ https://e.test/ https://f.test/",
        "",
    ),
    "images": (
        ":imagesdir: art\n\nimage::a.png[]\n\nimage:https://b.test/b.png[B,link=c.adoc] image:/d.png[]",
        "art/a.png https://b.test/b.png c.adoc /d.png",
        "",
    ),
    "attributes": (
        "= Title\nAn Author\n:top: https://a.test\n:docs: {top}/docs\n:gone: x\n:gone!:\n\n"
        "{docs}/x[X] link:{gone}/y[Y] link:z{outfilesuffix}[Z]",
        "https://a.test/docs/x z.adoc",
        "",
    ),
    "conditions": (
        "ifdef::env-github[]\nlink:a[A]\nendif::[]\nifndef::env-github[]\nlink:b[B]\nendif::[]\nifdef::x,env[link:c[C]]",
        "a c",
        "",
    ),
    "not links": (
        "// link:a[]\n////\nlink:b[]\n////\n\n----\nlink:c[]\n----\n\n link:d[]\n\n[source]\nlink:e[]\n\n"
        "[cols=a]\n|===\n|[source]\nlink:m[]\n|link:n[]\n|===\n\n```c\nlink:f[]\n```\n\n"
        "\\link:g[] +link:h[]+ pass:[link:i[\\]] \\https://j.test/ x <<y, z\n\n....\n<<k>>\n....\n\n* item\n  link:l[]",
        "n l",
        "",
    ),
    "sections": (
        "= Title\n\n== Green _and_ `black` tea's v1.2\n\n== Cups\n\n== Cups\n\n"
        "Pots\n----\n\nlink:a[]\n\n=== A -- B (C) ...",
        "a",
        "green-and-black-teas-v1-2 cups cups-1 pots ab",
    ),
    "styles of ids": (":idprefix: _\n:idseparator: _\n\n== Green leaves", "", "_green_leaves"),
    "anchors": (
        "[[a]]\n== A title\n\n[#b.role]\ntext [[c,C]] anchor:d[] [#e]#x#\n\n"
        "[source#f]\n----\n----\n\n[id=g]\ntext\n\n<<A title>>",
        "#A title",
        "a b c d e f g",
    ),
    "a description": ("Fern::\n\n  See link:a[].\n\nRun:\n\n  link:b[]", "a", ""),
    "a block left open": ("====\n----\nlink:a[]\n====\n\nlink:b[]", "b", ""),
    "includes": ("include::a.adoc[]\n\n|===\n|link:b[B]|https://c.test/\n|===", "a.adoc b https://c.test/", ""),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_links_and_anchors(name):
    text, hrefs, anchors = SAMPLES[name]
    document = FORMAT.parse(text)
    assert " ".join(each.href for each in document.links if each.role is not Role.TEMPLATE) == hrefs
    assert set(anchors.split()) <= set(document.anchors)


@pytest.mark.parametrize(("name", "encoding"), [("a.adoc", "utf-8"), ("a.ADOC", "utf-8-sig"), ("a.asciidoc", "utf-16")])
def test_fixes_keep_attributes_and_the_form_of_a_reference(workspace, name, encoding):
    text = ":imagesdir: art\r\n:d: docs\r\n\r\n== Cups\r\n\r\n"
    text += "image:{}.png[] xref:{{d}}/{}.adoc[] <<{}>> <<docs/b#{},x>>\r\n"
    files = {"art/pot.png": "", "docs/b.adoc": "== Brewing"}
    workspace.write(files | {name: text.format("Pot", "B", "cupz", "brewin").encode(encoding)})
    assert finding(check("."), "B.adoc").occurrences[0].where == f"{name}:6:22"
    assert check(".", fix=True, unsafe_fixes=True).findings == []
    with open(name, encoding=encoding, newline="") as file:
        assert file.read() == text.format("pot", "b", "cups", "brewing")


def test_what_only_a_build_can_tell_is_no_error(workspace):
    book = "include::part.adoc[]\n\n<<in-the-part>> link:{url}/x[] link:api.html[]\n\ninclude::gone.adoc[]"
    workspace.write({"book.adoc": book, "part.adoc": "[[in-the-part]]\n<<in-the-book>>"})
    report = check(".")
    assert [each.url for each in report.findings if each.severity == "error"] == ["gone.adoc"]
    assert set(faults(report)) == {"gone.adoc", "api.html", "book.adoc#in-the-part", "part.adoc#in-the-book"}
    assert skips(report) == {"{url}/x": "template"}


def test_attributes_that_repeat_each_other_stay_small():
    text = ":a: xxxxxxxxxx\n" + ":a: {a}{a}{a}{a}\n" * 50 + "\nlink:{a}[]"
    assert sum(map(len, FORMAT.parse(text).hrefs)) < 100_000


@pytest.mark.parametrize(
    ("before", "href", "after"),
    [
        ("<<a.adoc#,x>>", "d/b.adoc", "<<d/b.adoc#,x>>"),
        ("<<a#,x>>", "d/b.adoc", "<<d/b#,x>>"),
        ("<<a#top>>", "d/b.adoc#top", "<<d/b#top>>"),
        ("<<top>>", "b.adoc#top", "<<b.adoc#top>>"),
        ("<<a.adoc#,x>>", "a.md", "<<a.adoc#,x>>"),
        ("<<a.adoc#,x>>", "a,b.adoc", "<<a.adoc#,x>>"),
        ("xref:a.adoc[]", "d/b.adoc", "xref:d/b.adoc[]"),
        ("link:a{outfilesuffix}[]", "d/b.adoc", "link:d/b{outfilesuffix}[]"),
        (":g: a.adoc\n\nlink:{g}[]", "d/b.adoc", ":g: d/b.adoc\n\nlink:{g}[]"),
        (":g: a.adoc\n:g: c.adoc\n\nlink:{g}[]", "b.adoc", ":g: a.adoc\n:g: b.adoc\n\nlink:{g}[]"),
        (":d: docs\n\nlink:{d}/a.adoc[]", "docs/b.adoc", ":d: docs\n\nlink:{d}/b.adoc[]"),
        (":d: docs\n\nlink:{d}/a.adoc[]", "else/a.adoc", ":d: docs\n\nlink:{d}/a.adoc[]"),
        (":imagesdir: art\n\nimage:a.png[]", "pics/a.png", ":imagesdir: art\n\nimage:../pics/a.png[]"),
    ],
)
def test_a_new_address_keeps_the_markup_or_is_not_written(before, href, after):
    (link,) = FORMAT.parse(before).links
    start, end = link.span
    assert before[:start] + FORMAT.write(href, link, before[start:end]) + before[end:] == after


def test_a_link_in_an_underlined_title_has_no_room_for_a_fix():
    (link,) = FORMAT.parse("See link:a.adoc[]\n-----------------\n").links
    assert link.span == (9, 9)
