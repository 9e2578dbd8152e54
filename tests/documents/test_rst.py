"""reStructuredText outside any generator, as GitHub shows it."""

import pytest

from linkcheck.documents.rst import FORMAT
from linkcheck.documents.rst.parser import parse_rst
from linkcheck.model.errors import UnreadableError
from linkcheck.model.links import Role, Syntax
from tests.documents.rst_judge import outline_by_docutils
from tests.documents.rst_samples import Sample
from tests.helpers import check, faults, places, suggestions

PAGE = """\
Title
=====

See `the
guide <docs/lost.rst>`_, two_ and https://example.com/bare.

.. _two: docs/two.rst

.. |logo| image:: logo.png
   :alt: Our logo
   :target: docs/three.rst

-\t`café <docs/four.rst>`__ and anonymous__

__ docs/five.rst
"""


def written(text):
    return [text[slice(*each.span)] for each in FORMAT.parse(text).links]


def undefined(text):
    return [each.href for each in FORMAT.parse(text).links if each.syntax is Syntax.UNDEFINED_REFERENCE]


def test_each_kind_of_link_has_its_span_its_text_and_its_role():
    links = FORMAT.parse(PAGE).links
    assert [(each.href, each.text, each.role) for each in links] == [
        ("docs/lost.rst", "the\nguide", Role.PAGE),
        ("https://example.com/bare", "https://example.com/bare", Role.PAGE),
        ("docs/two.rst", "two", Role.PAGE),
        ("logo.png", "Our logo", Role.ASSET),
        ("docs/three.rst", "Our logo", Role.PAGE),
        ("docs/four.rst", "café", Role.PAGE),
        ("docs/five.rst", None, Role.PAGE),
    ]
    assert written(PAGE) == [each.href for each in links]


@pytest.mark.parametrize(
    "text",
    [
        ".. note:: `a <x>`_\n",
        ".. note::\n   :class: wide\n\n   `a <x>`_\n",
        ".. versionadded:: 2\n   `a <x>`_\n",
        ".. unheard-of:: y\n   :option: z\n\n   `a <x>`_\n",
        ".. list-table::\n\n   * - `a <x>`_\n",
        '.. csv-table::\n\n   b, "`a <x>`_"\n',
        '.. raw:: html\n\n   <p>\n   <a href="x">a</a>\n',
        ".. |a| replace:: `a <x>`__\n",
        ".. image::\n   x\n",
        ".. [1] `a <x>`_\n",
        ".. _`a: b`:\n   x\n",
        ".. _a  : b: x\n",
        ":field: `a <x>`_\n",
        "`a <x>`_\n   definition\n",
        "| one\n| `a <x>`_\n",
        "|\n  `a <x>`_\n",
        "1. one\n2. `a\n   <x>`_\n",
        "#. one\n#. `a\n   <x>`_\n",
        "(a) one\n(b) `a\n    <x>`_\n",
        "1. `a\nb <x>`_\n",
        "``<x>`` and\t`a <x>`_\n",
        "one\u2028two\f\n\n`a <x>`_\n",
    ],
)
def test_a_link_is_found_wherever_prose_may_stand(text):
    (link,) = FORMAT.parse(text).links
    assert (link.href, link.span) == ("x", (text.rindex("x"), text.rindex("x") + 1))


@pytest.mark.parametrize(
    "text",
    [
        "``https://a.test/``",
        "::\n\n   https://a.test/",
        ".. code-block:: sh\n\n   curl https://a.test/",
        ".. https://a.test/",
        ">>> get('https://a.test/')",
        ":doc:`a <b>`",
        ".. function:: get(url='https://a.test/')",
    ],
)
def test_code_and_comments_hold_no_links(text):
    assert FORMAT.parse(text).links == []


def test_an_address_may_be_wrapped_or_hold_an_escaped_space():
    text = "`a <docs/\none.rst>`_ `b <my\\ file.rst>`_\n"
    assert FORMAT.parse(text).hrefs == ["docs/one.rst", "my file.rst"]
    assert written(text) == ["docs/\none.rst", "my\\ file.rst"]


def test_like_cells_of_a_table_each_have_their_own_place():
    text = "========= =========\n`a <x>`__ `a <x>`__\n========= =========\n"
    assert [each.span[0] for each in FORMAT.parse(text).links] == [text.index("x"), text.rindex("x")]


def test_a_reference_needs_a_target():
    assert undefined("Intro\n=====\n\nintro_, `A  b`_, c_, gone_ and snake_case\n\n.. _a b:\n\n_`c`\n") == ["gone"]


def test_a_part_of_a_larger_document_may_use_its_names():
    assert undefined("one_ two_ three_") == undefined("one_\n\n.. include:: links.rst\n") == []


def test_pages_of_every_shape_are_read_as_docutils_reads_them():
    for seed in range(400):
        text = Sample(seed).page()
        ours, theirs = (vars(each) | {"ids": sorted(each.ids)} for each in (parse_rst(text), outline_by_docutils(text)))
        assert ours == theirs, text


def test_what_docutils_cannot_take_is_unreadable():
    for text in ("a" * 10_001, "".join(f"{' ' * depth}a\n\n" for depth in range(500))):
        with pytest.raises(UnreadableError):
            FORMAT.parse(text)


def test_anchors_are_githubs_and_those_of_docutils(workspace):
    links = (
        "`a <b.rst#whats-new>`__ `a <b.rst#what-s-new>`__ `a <b.rst#my-label>`__ `a <b.rst#11part>`__ `a <b.rst#no>`__"
    )
    page = ".. sectnum::\n\nWhat's new?\n===========\n\n.. _My Label:\n\nPart\n----\n"
    workspace.write({"README.rst": links, "b.rst": page})
    assert faults(check(".")) == {"b.rst#no": "missing-fragment"}


def test_an_include_reads_nothing(workspace):
    workspace.write({"README.rst": ".. include:: part.txt\n\n.. raw:: html\n   :file: part.txt\n", "part.txt": PAGE})
    assert check(".").summary.links == 0


@pytest.mark.parametrize(
    ("name", "ending", "encoding"),
    [("a.rst", "\n", "utf-8"), ("a.rst", "\r\n", "utf-8-sig"), ("a.rst", "\r\n", "utf-16"), ("A.RST", "\r", "utf-8")],
)
def test_a_file_as_people_save_it_is_placed_and_fixed_alike(workspace, name, ending, encoding):
    workspace.write({name: PAGE.replace("\n", ending).encode(encoding), "docs/Four.rst": ""})
    report = check(name, external=False)
    assert places(report, "lost.rst") + places(report, "four.rst") == [f"{name}:5:8", f"{name}:13:10"]
    check(name, external=False, fix=True)
    with open(name, "rb") as file:
        assert file.read() == PAGE.replace("four", "Four").replace("\n", ending).encode(encoding)


def test_a_fix_does_not_turn_an_address_into_a_reference(workspace):
    workspace.write({"README.rst": "`a <Notes\\_>`_\n", "notes_": ""})
    assert suggestions(check(".")) == {"Notes_": "notes\\_"}


def test_a_fix_leaves_a_drawn_table_whole(workspace):
    table = "+------------------+\n| `a <Guide.rst>`_ |\n+------------------+\n"
    workspace.write({"README.rst": table, "guide.rst": ""})
    assert places(check(".", fix=True), "Guide.rst") == ["README.rst:2:7"]
    assert workspace.read("README.rst") == table


def test_since_tells_new_from_old(workspace):
    revision = workspace.commit({"README.rst": "`a <old.rst>`_ `b <b.rst#part>`_\n", "b.rst": "Part\n====\n"})
    workspace.write({"b.rst": "Piece\n=====\n"})
    report = check(".", since=revision)
    assert {each.url: each.occurrences[0].new for each in report.findings} == {"old.rst": False, "b.rst#part": True}
