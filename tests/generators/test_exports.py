"""A generator stays right through an edit that leaves a page's exports equal, and reading changes nothing in it."""

import os
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from linkcheck.files.disk import Disk
from linkcheck.generators.page_source import PageSource
from linkcheck.options.settings import Settings
from linkcheck.publishers.sites import SiteFinder
from tests.generators.skeletons import SKELETONS, Skeleton

_ANTORA = Skeleton({"antora.yml": "name: ferns\nnav: [modules/ROOT/nav.adoc]"}, "modules/ROOT/pages/index.adoc")
_BLOG = Skeleton({"mkdocs.yml": "site_name: Ferns\nplugins: [blog]"}, "docs/blog/posts/a.md")
_THEMED = Skeleton({"_config.yml": "theme: minima"}, "index.md")
_SECTIONS = Skeleton({"docs/conf.py": "extensions = ['sphinx.ext.autosectionlabel']"}, "docs/index.rst")
_LEARNED = Skeleton(
    {f"docs/{n}.mdx": f"[a](/{n + 1})" for n in range(12)} | {"docs/12.mdx": ""}, "docs/index.mdx", "---\na: b\n---\n"
)
SITES = SKELETONS | {"antora": _ANTORA, "blog": _BLOG, "themed": _THEMED, "sections": _SECTIONS, "learned": _LEARNED}


def built(page):
    """Return the host of a page's site, with its generator built and frozen."""
    host, _ = SiteFinder(Disk(), Settings(targets=["."])).claim(os.path.realpath(page), os.path.realpath("."))
    assert host.preview
    host.generator.freeze()
    return host


def exports(host, name, text):
    return host.generator.exports(os.path.realpath(name), text)


def read(host, name):
    """Return a page's document, and where each of its links leads."""
    path = os.path.realpath(name)
    document = host.generator.read_page(PageSource(host.sources, path, Path(path).read_bytes()))
    return document, [host.by_its_rules(link, host.model.page_at(path)) for link in document.links]


@pytest.mark.parametrize("name", SITES)
def test_new_words_leave_the_exports_equal_and_the_generator_right(workspace, name):
    site = SITES[name]
    before, after = (site.with_page(text) for text in ("Ferns.", "Ferns and moss, at https://example.org/."))
    workspace.commit(before)
    warm = built(site.page)
    read(warm, site.page)
    assert exports(warm, site.page, before[site.page]) == exports(warm, site.page, after[site.page])
    workspace.write(after)
    assert read(warm, site.page) == read(built(site.page), site.page)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("docusaurus", "---\nslug: a\n---\n", "---\nslug: b\n---\n"),
        ("hugo", '{"slug": "a"}\n', '{"slug": "b"}\n'),
        ("hugo", "\n---\nslug: a\n---\n", "\n---\nslug: b\n---\n"),
        ("blog", "# Ferns", "# Moss"),
        ("antora", "= Ferns", "= Ferns\n:page-aliases: old.adoc"),
        ("jekyll", "Ferns", "---\nFerns"),
        ("themed", "[a](a.md)", "[a](a.html)"),
        ("themed", "[a](a.html)", "[a](a.html) {{ site.title }}"),
        ("sphinx", "Ferns", ".. _ferns:\n\nFerns"),
        ("sphinx", "Ferns", "An _`inline label`."),
        ("sphinx", ".. glossary::\n\n   frond\n      A leaf.", ".. glossary::\n\n   spore\n      A leaf."),
        ("sphinx", ".. function:: grow()", ".. function:: wilt()"),
        ("sphinx", ".. autosummary::\n   :toctree: a", ".. autosummary::\n   :toctree: b"),
        ("sphinx", ".. include:: a.txt", ".. include:: b.txt"),
        ("sphinx", ".. toctree::\n\n   a", ".. toctree::\n\n   readme"),
        ("sections", "Ferns\n=====", "Fronds\n======"),
        ("sphinx myst", "(a)=\n# Ferns", "(b)=\n# Ferns"),
        ("sphinx myst", "# Ferns\n[a](#moss)", "# Moss\n[a](#moss)"),
        ("zola", "[a](/a)", "[a](/b)"),
        ("learned", "[a](/1)", "[a](/1) [b](2.mdx)"),
    ],
)
def test_what_the_site_takes_from_a_page_is_exported(workspace, name, before, after):
    site = SITES[name]
    workspace.commit(site.with_page("Ferns"))
    host = built(site.page)
    assert exports(host, site.page, before) != exports(host, site.page, after)


@pytest.mark.parametrize(
    ("name", "page", "others", "edited"),
    [
        ("mdbook", "Ferns", {"src/SUMMARY.md": ""}, "src/SUMMARY.md"),
        ("jekyll", "Ferns", {"_layouts/a.md": ""}, "_layouts/a.md"),
        ("hugo", "Ferns", {"layouts/shortcodes/a.md": ""}, "layouts/shortcodes/a.md"),
        ("sphinx", ".. include:: _part.rst", {"docs/_part.rst": "Moss"}, "docs/_part.rst"),
        ("antora", "Ferns", {"modules/ROOT/nav.adoc": "include::page$index.adoc[]"}, _ANTORA.page),
    ],
)
def test_a_menu_a_template_and_a_part_of_a_page_export_their_body(workspace, name, page, others, edited):
    site = SITES[name]
    workspace.commit(site.with_page(page) | others)
    host = built(site.page)
    assert exports(host, edited, '<a id="a">') != exports(host, edited, '<a id="b">')


def test_a_module_that_cannot_be_parsed_is_reported_on_each_page_that_uses_it(workspace):
    files = {"docs/conf.py": "extensions = ['sphinx.ext.autodoc']", "ferns.py": '""":ref:`a`"""\ndef ('}
    workspace.commit(files | dict.fromkeys(("docs/index.rst", "docs/a.rst"), ".. automodule:: ferns"))
    host = built("docs/index.rst")
    for page in ("docs/index.rst", "docs/a.rst"):
        assert "the docstrings of ferns.py were left out" in read(host, page)[0].unreadable


def test_front_matter_that_only_reading_parses_is_a_trouble_of_the_document(workspace):
    site = SITES["docusaurus"]
    workspace.commit(site.with_page('---\nmdx: [\n---\n<a href="gone">a</a>'))
    host = built(site.page)
    assert "front matter" in read(host, site.page)[0].unreadable
    assert not host.sources.unreadable


def test_a_frozen_site_refuses_every_change(workspace):
    site = SITES["mdbook"]
    workspace.commit(site.with_page("Ferns"))
    host = built(site.page)
    model = host.model
    changes = [
        lambda: model.add_page("/new", "new.md"),
        lambda: model.may_make("", "a plugin"),
        lambda: model.publish_at("/base/"),
        lambda: model.read_elsewhere.add("new.md"),
        lambda: next(iter(model.menus.values())).clear(),
        lambda: host.sources.give_up("new.md", "it is new"),
    ]
    for change in changes:
        with pytest.raises((FrozenInstanceError, AttributeError, TypeError)):
            change()
