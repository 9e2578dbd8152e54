import pytest

from linkcheck.documents import html, markdown
from linkcheck.documents.markdown import mdx
from linkcheck.model.links import Role, Syntax
from tests.helpers import check


def found(text, document_format=markdown.FORMAT):
    return [(each.href, text[slice(*each.span)], each.syntax) for each in document_format.parse(text).links]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_tab_may_follow_a_closing_fence(line_end):
    assert markdown.FORMAT.parse("```\nx\n```\t\n# After\n".replace("\n", line_end)).anchors == ["after"]


def test_html_headings_are_numbered_with_the_others():
    assert markdown.FORMAT.parse("<h2>A <b>b</b></h2>\n\n# A b\n<!-- <h2>No</h2> -->").anchors == ["a-b", "a-b-1"]


@pytest.mark.parametrize("text", ["$a[i](x)$", "$$\nb[j](y)\n$$", "[//]: remember"])
def test_mathematics_and_remarks_hold_no_links(text):
    assert found(text) == []


@pytest.mark.parametrize("text", ["See [the guide][guide].", "See [guide][].", "见[指南][guide]。", "![logo][guide]"])
def test_a_label_without_a_definition_is_a_slip(text):
    assert found(text) == [("guide", "guide", Syntax.UNDEFINED_REFERENCE)]


@pytest.mark.parametrize(
    "text",
    [
        "grid[row][col]",
        "Take f(x)[row][col] or [10][20].",
        "Match [ab][a-z] here.",
        "- [Core][Fix] a crash",
        "- [Stretch Goal][Push left] Find it",
        "Run [Feature:Quota][Slow] tests.",
        "Usage: cp [FILE][DIR]",
        "不只是[mid][mid],",
    ],
)
def test_ordinary_brackets_are_no_slip(text):
    assert found(text) == []


def test_a_space_in_an_address_is_a_slip_however_long_the_line():
    assert found("x " * 3000 + '[a](my file (1).md "Title")') == [
        ("my file (1).md", "my file (1).md", Syntax.NOT_A_LINK)
    ]


@pytest.mark.parametrize(
    ("written", "href"),
    [
        ("http://h/__main__.html", "http://h/__main__.html"),
        ("http://h/?$top=1&$skip=2", "http://h/?$top=1&$skip=2"),
        (r"http://h/a\_b?c&amp;d&copy=1", "http://h/a_b?c&d&copy=1"),
    ],
)
def test_a_bare_address_is_read_whole(written, href):
    assert found(f"See {written}, or _not_.") == [(href, written, Syntax.BARE)]


def test_a_form_feed_is_no_part_of_an_address():
    assert found("[r]:\f a.md") == [("a.md", "a.md", Syntax.PLAIN)]


def test_an_attribute_with_an_expression_in_it_is_no_link():
    assert found("<a href=in{x}>", mdx.FORMAT) == []


def test_markdown_link_checks_comments_are_heeded():
    mark = "<!-- markdown-link-check-{} -->".format
    text = f"{mark('disable')}\n\n[a](a)\n\n{mark('enable')}\n\n[b](b)\n[c](c) {mark('disable-line') * 2}\n[d](d)"
    assert markdown.FORMAT.parse(text).roles == [Role.IGNORED, Role.PAGE, Role.IGNORED, Role.PAGE]


@pytest.mark.parametrize("first", ["a&#100x", "a?b&amp", "a&copy=1", "a&#1;", "a&nonsense;"])
def test_an_odd_entity_does_not_move_the_next_address(first):
    assert [each[1] for each in found(f'<img srcset="{first} 1x, b 2x">', html.FORMAT)] == [first, "b"]


def test_only_htmls_own_white_space_comes_before_a_value():
    assert [each[1] for each in found("<img srcset=\x1e\x1ea>", html.FORMAT)] == ["\x1e\x1ea"]


def test_in_mdx_a_fence_closes_its_block_however_far_it_is_indented(workspace):
    workspace.write({"a.mdx": "```js\n[code](code.md)\n      ```\n\n[text](gone.md)\n"})
    assert [each.url for each in check(".").findings] == ["gone.md"]


def test_a_heading_written_with_its_spaces_is_suggested_as_an_anchor(workspace):
    workspace.write({"a b.md": "# Two Words\n\n[here](a b.md#Two Words)\n"})
    (found,) = check(".").findings
    assert (found.reason, found.occurrences[0].suggestion) == ("not-a-link", "a%20b.md#two-words")
