import gzip

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkcheck.documents import slugs
from linkcheck.documents.css import Css
from linkcheck.documents.html import Html
from linkcheck.documents.html.xhtml import Xhtml
from linkcheck.documents.markdown import Markdown
from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.documents.positions import Lines
from linkcheck.documents.sitemap import Sitemap
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Role


def spellings(document, text):
    return [text[slice(*link.span)] for link in document.links]


def parse_markdown(text, dialect=Dialect()):  # noqa: B008
    return Markdown(dialect).parse(text)


def parse_html(text):
    return Html().read(text.encode())


@pytest.mark.parametrize(
    ("html", "hrefs"),
    [
        ('<img src=a srcset="b,1.png 1x,c 2x, d">', ["a", "b,1.png", "c", "d"]),
        ("<video poster=a><track src=b></video><object data=c></object><q cite=d>", ["a", "b", "c", "d"]),
        ('<svg><use xlink:href="a#i"/><image href="b"/></svg>', ["a#i", "b"]),
        ('<meta name="twitter:image" content="a"><meta name="description" content="no">', ["a"]),
        ("<meta http-equiv=REFRESH content=\"0;URL='a b'\">", ["a b"]),
        ('<style>p { background: URL( "a" ) }</style><p style="mask: url(b), url(#own)">', ["a", "b"]),
        ("<!-- <a href=no> --><script>'<a href=no>'</script><A\nHREF = yes>", ["yes"]),
        ('<a title="href=no" href="a?src=1&amp;b">', ["a?src=1&b"]),
        ("<p><a href=once>x<p>y</a>", ["once"]),
        ('<p>\r\n<img\r\nsrcset="a?b&amp;c 1x,\r\n d"><style>\r\n@import "e";</style>', ["a?b&c", "d", "e"]),
        ("<div>" * 5000 + "<a href=deep>", ["deep"]),
        ("", []),
    ],
)
def test_html_links_and_their_positions(html, hrefs):
    located = Html().parse(html)
    assert parse_html(html).hrefs == located.hrefs == hrefs
    assert [each.replace("&amp;", "&") for each in spellings(located, html)] == hrefs


@given(st.lists(st.sampled_from(["<a ", "<img ", "href=", "src =", "id=", '"', "'", "x", " ", ">", "<!--", "-->"])))
def test_locating_changes_neither_links_nor_anchors(pieces):
    plain, located = parse_html("".join(pieces)), Html().parse("".join(pieces))
    assert (plain.hrefs, plain.anchors) == (located.hrefs, located.anchors)


_PIECES = ["<p>", "</p>", "<div>", "<b>", "<ul><li>", "text", "<!-- <a href=no> -->", "<script>'<a href=no>'</script>"]
_PIECES += [
    '<a href="a&amp;b">x</a>',
    "<A HREF = c>x</a>",
    "<img\nsrc='é'>",
    "<p id=i>",
    "<textarea><a href=no></textarea>",
]


@given(st.lists(st.sampled_from(_PIECES)))
def test_two_parsers_find_the_same_links_and_anchors(pieces):
    text = f"<!doctype html><body>{''.join(pieces)}"
    other, ours = lxml.html.document_fromstring(text), parse_html(text)
    assert (ours.hrefs, ours.anchors) == (other.xpath("//a/@href | //img/@src"), other.xpath("//@id"))


def test_xhtml_may_close_any_element_in_its_start_tag():
    text = '<head><title/><script src="a.js"/></head><a href="b">x</a>'
    assert spellings(Xhtml().read(text.encode()), text) == ["a.js", "b"]


def test_forms_hints_and_ignored_links_keep_their_roles():
    html = "<link rel = preconnect href=a><form action=b></form>"
    html += "<p data-linkcheck-ignore><b><a href=c></a></b></p><a href=d>"
    assert parse_html(html).roles == [Role.HINT, Role.FORM, Role.IGNORED, Role.PAGE]


def test_a_title_is_the_pages_and_not_an_icons():
    assert parse_html("<title> A &amp;\n B </title>").title == "A & B"
    assert parse_html("<svg><title>Icon</title></svg>").title is None


def test_a_form_feed_after_a_carriage_return_ends_a_second_line_of_css():
    css = "\r\fp { b: url(a) }"
    assert spellings(Css().parse(css), css) == ["a"]


def test_css_links():
    css = '@namespace svg url(no);\r\n@import "a";/* url(no) */ p { content: "no"; b: image-set("b" 1x, url(c) 2x) }'
    assert spellings(Css().parse(css), css) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("markdown", "hrefs"),
    [
        ("é [![i](a.png)](<b c.md> 'title')", ["b c.md", "a.png"]),
        ("[x][R] [^n]\n\n[r]:\n  a.md\n[unused]: b.md\n\n[^n]: note", ["a.md", "b.md"]),
        (
            "(http://h.example/a_(b)_c), `http://no` <http://h.example/d>.",
            ["http://h.example/a_(b)_c", "http://h.example/d"],
        ),
        ("---\nurl: http://no.example\n---\n    [no](no)\n\n[a](a)", ["a"]),
        ("---\n[a](a)\n\n---", ["a"]),
        ('> <img\n> src="a">\n\nA <title> tag, <a href="b">', ["a", "b"]),
        ("[`](no)`](a) [b](f\\(1\\))", ["a", "f(1)"]),
    ],
)
def test_markdown_links_and_their_positions(markdown, hrefs):
    document = parse_markdown(markdown)
    assert document.hrefs == hrefs
    assert [each.replace("\\", "") for each in spellings(document, markdown)] == hrefs


def test_mdx_components_give_absolute_addresses_and_hold_markdown():
    mdx = (
        'import X from "https://no.example/x"\n\n<Tabs>\n    <Card href="https://a.example/" src="./no" />\n'
        "    [b](b.md)\n</Tabs>\n\n<img src={logo} />\n\n```js\nimport y from 'y'\n```\n[c](c.md)"
    )
    assert spellings(parse_markdown(mdx, Dialect(mdx=True)), mdx) == ["https://a.example/", "b.md", "c.md"]


def test_an_admonition_is_text_only_where_the_generator_has_them():
    markdown = '!!! note "Mind"\n\n    [a](a.md)\n'
    assert parse_markdown(markdown).hrefs == []
    assert parse_markdown(markdown, Dialect(admonitions=True)).hrefs == ["a.md"]


def test_a_directive_shown_as_code_disables_nothing():
    markdown = "`<!-- linkcheck-disable -->` [a](a)\n\n<!-- linkcheck-disable-next-line -->\n[b](b)\n[c](c)"
    assert parse_markdown(markdown).roles == [Role.PAGE, Role.IGNORED, Role.PAGE]


def test_slugs():
    headings = ["2. Tea & Crème", "Step", "Step", "Step 1"]
    assert slugs.github(headings) == ["2-tea--crème", "step", "step-1", "step-1-1"]


def test_lines_end_at_any_line_end_and_may_be_asked_in_any_order():
    lines = Lines("a\r\nb\rc\ndd")
    assert [lines.position(offset) for offset in (8, 0, 5, 3)] == [(4, 2), (1, 1), (3, 1), (2, 1)]


def test_the_header_wins_over_the_declaration_and_a_byte_order_mark_over_both():
    page = '<meta charset="koi8-r">я'
    assert Html().decode(page.encode("koi8-r"))[0] == page
    assert Html().decode(page.encode(), "utf-8")[0] == page
    assert Html().decode(page.encode("utf-16"), "utf-8")[0] == page


def test_a_sitemap_may_be_gzipped():
    document = Sitemap().read(gzip.compress(b"<urlset>\n<url><loc> http://h/a </loc></url></urlset>"))
    assert [(each.href, each.line) for each in document.links] == [("http://h/a", 2)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"<urlset><url>", "well-formed"),
        (b"<html/>", "not a sitemap"),
        (b'<!DOCTYPE u [<!ENTITY e "x">]><urlset><url><loc>&e;</loc></url></urlset>', "entities"),
        (gzip.compress(b" " * (51 << 20), 1), "50 MiB"),
        (b"<urlset>" + b"<url><loc>x</loc></url>" * 50_001 + b"</urlset>", "50,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sitemap_is_refused_with_the_cause(body, cause):
    with pytest.raises(UnreadableError, match=cause):
        Sitemap().read(body)


@pytest.mark.parametrize("written", ["gone.html?a=1", "gone.html?a&#61;1"])
def test_a_link_far_down_a_page_is_located_however_it_is_spelled(written):
    text = "<p>gone.html?a=1" + "<a href=fine.html>Fine</a>" * 400 + f'<a href="{written}">Gone</a>' + "<br>" * 2000

    link = Html().locate(text, {400: "gone.html?a=1"})[400]

    assert (text[slice(*link.span)], link.text) == (written, "Gone")
