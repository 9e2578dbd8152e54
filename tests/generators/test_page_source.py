"""A page's text with its includes put in, and the way back to where each link is written."""

import re

import pytest

from linkcheck.documents.markdown.dialects import Dialect
from linkcheck.files.disk import Disk
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.sources import Sources
from linkcheck.model.links import Role

INCLUDE = re.compile(r"@\((.*?)\)")
TAG = re.compile(r"\{\{.*?\}\}")


@pytest.fixture
def expanded(tmp_path):
    """Gives the source of a page in a language whose include is @(name)."""

    def expand(text, parts=None, *, in_code=True, **options):
        def include(match, piece):
            whole = source.include(piece.link(match.span(1)), [str(tmp_path)], **options)
            return [whole] if whole else []

        for name, part in (parts or {}).items():
            (tmp_path / name).write_text(part)
        files = Sources(Disk(), str(tmp_path), str(tmp_path), None)
        source = PageSource(files, str(tmp_path / "page.md"), text.encode())
        source.expand(INCLUDE, include, in_code=in_code)
        return source

    return expand


def links_of(source):
    return source.document(source.parse(Dialect(), TAG).document, []).links


def test_the_front_matter_of_an_included_file_is_left_out_unless_it_is_wanted(expanded):
    parts = {"a.md": "---\ntitle: A\n---\nText"}
    assert expanded("@(a.md)", parts).joined == "\nText"
    assert expanded("@(a.md)", parts, keep_front_matter=True).joined == parts["a.md"]


@pytest.mark.parametrize(("in_code", "text"), [(True, "A `A`"), (False, "A `@(a.md)`")])
def test_an_include_in_code_counts_only_where_the_generator_takes_it(expanded, in_code, text):
    assert expanded("@(a.md) `@(a.md)`", {"a.md": "A"}, in_code=in_code).joined == text


def test_a_missing_include_is_a_link_of_the_file_that_has_it_unless_it_is_a_pattern(expanded, tmp_path):
    links = links_of(expanded("@(gone.md) @(*.md) @(a.md)", {"a.md": "@(lost.md)"}))
    assert [(each.href, each.role, each.path) for each in links] == [
        ("gone.md", Role.PAGE, None),
        ("*.md", Role.TEMPLATE, None),
        ("lost.md", Role.PAGE, str(tmp_path / "a.md")),
    ]


@pytest.mark.parametrize("href", ["tea/@(a.md)/pot", "tea/@(b.md)", "@(b.md)/pot", "tea/@(gone.md)/pot", "@(gone.md)"])
def test_an_address_with_an_include_in_it_is_a_template_as_the_page_writes_it(expanded, href):
    link, *_ = links_of(expanded(f"[a]({href})", {"a.md": "green", "b.md": "the/@(a.md)"}))
    assert (link.href, link.role) == (href, Role.TEMPLATE)


def test_a_tag_stays_in_an_address_and_is_dots_in_a_links_text(expanded):
    (link,) = links_of(expanded("[The {{ kind }} pot]({{ base }}/pot)"))
    assert (link.text, link.href) == ("The … pot", "{{ base }}/pot")


@pytest.mark.parametrize(("doubt", "count"), [(None, 2), ("a macro", 1)])
def test_what_may_add_anchors_may_also_define_the_label_of_a_reference(expanded, doubt, count):
    source = expanded("[a](pot.md) and [the pot][label]\n\n[used]: cup.md")
    source.doubt(doubt)
    assert len([each for each in links_of(source) if not each.is_unused]) == count
