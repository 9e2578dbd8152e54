import json

from tests.generators.sites import assert_verdicts

CONFIG = """title: Ferns
exclude_patterns: [drafts/*]
parse:
  myst_heading_anchors: 2
sphinx:
  config:
    myst_heading_anchors: 2
"""
INTRO = """# Ferns

{ref}`spores` {doc}`care/water` [a](care/water.md#how-often)

{ref}`seeds` DEAD

{doc}`drafts/soil` DEAD

[a](care/water.md#never) NO-ANCHOR
"""
BOOK = {
    "book/_config.yml": CONFIG,
    "book/_toc.yml": "format: jb-book\nroot: intro\nchapters:\n- file: care/water\n",
    "book/intro.md": INTRO,
    "book/care/water.md": "(spores)=\n# Water\n\n## How often\n",
    "book/drafts/soil.md": "# Soil",
}


def test_a_book_is_a_sphinx_site(workspace):
    report = assert_verdicts(workspace, BOOK)
    assert [each.generator for each in report.sites] == ["jupyter_book"]


def test_its_table_of_contents_is_checked(workspace):
    contents = "format: jb-book\nroot: intro\nchapters:\n- file: care/water.md\n- file: care/light # DEAD\n"
    assert_verdicts(workspace, BOOK | {"book/_toc.yml": contents})


def test_the_cells_of_a_notebook_are_myst(workspace):
    cells = [["(shade)=\n", "# Light"], ["{ref}`spores` {ref}`shade`\n", "\n", "{ref}`sun` DEAD"]]
    notebook = {
        "cells": [{"cell_type": "markdown", "metadata": {}, "source": each} for each in cells],
        "metadata": {},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    assert_verdicts(workspace, BOOK | {"book/light.ipynb": json.dumps(notebook, indent=1)})
