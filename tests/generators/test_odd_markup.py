"""Whatever valid markup stands before a dead link, the link reaches the report."""

import json
import random

import pytest

from tests.generators.skeletons import SKELETONS
from tests.helpers import check

MARKDOWN = [
    "<div><span><b><i><u><em><strong><small><sub><sup>tags</sup></sub></small></strong></em></u></i></b></span></div>",
    "\\<script> is only text here.",
    "`<script>` and `<!--` and `{%` in code.",
    "```\n<!-- <script> {% raw\n```",
    "````md\n```\nnested\n````",
    "~~~\n```\n~~~",
    "It costs $5, or $6 with a pot.",
    "$$\nx_[1]\n$$",
    "A lone [ bracket, a lone ` tick and a lone ( too.",
    "| a | b |\n|---|---|\n| `\\|` | [ |",
    "> - > quoted\n>\n> ```\n> fenced\n> ```",
    "1. item\n\n   ```\n   fenced\n   ```",
    "Title\n=====",
    "---",
    "<details>\n<summary>More</summary>\n\nText.\n\n</details>",
    "Ünï\u2028cødé \U0001f331 \u200f",
    "import is a word, and so is export.",
    "[^1]: A footnote.",
    "word " * 3000,
]
ONLY_IN = {
    "jekyll": ["{% raw %}{% if {{ {% endraw %}", "{% comment %}{% endcomment %}", "{% capture a %}b{% endcapture %}"],
    "hugo": ["{{</* highlight go */>}}", "{{< highlight go >}}\n<!--\n{{< /highlight >}}"],
    "mkdocs macros": ["{% raw %}{% if {{ {% endraw %}", "{# note #}"],
    "docusaurus": ["{/* note */}", "export const a = {b: '<script>'};", ":::note\n\nText.\n\n:::"],
    "vitepress": ["::: tip\nText.\n:::", "<script setup>\nconst a = '<!--'\n</script>"],
    "sphinx myst": ["```{note}\nText.\n```", "% a comment", "(label)="],
}
RST = [
    ".. unknown:: argument\n   :option: 1\n\n   Text.",
    "::\n\n   literal `a <",
    "A lone ` tick and a lone * star.",
    "=== ===\na   b\n=== ===",
    ".. a comment\n   goes on",
    "Title\n~~~",
    ".. |a| replace:: b",
    ":field: value",
    "word " * 1900,
]
HTML = [
    "<script>'<!--'</script>",
    "<!-- <script> -->",
    "<textarea><a href=x></textarea>",
    "<svg><title></svg>",
    "<table><p><b></table>",
    "<div>" * 3000,
    "<p title='>' \x00>",
    "<![CDATA[ ]]>",
]


def markup(pieces, seed):
    return "\n\n".join(random.Random(seed).choices(pieces, k=6)) + "\n\n"


def hrefs_reported():
    return {place.href for each in check(".", external=False).findings for place in each.occurrences}


@pytest.mark.parametrize("name", SKELETONS)
def test_in_every_generator(workspace, name):
    skeleton = SKELETONS[name]
    is_rst = skeleton.page.endswith(".rst")
    pieces = RST if is_rst else MARKDOWN + ONLY_IN.get(name, []) * 3
    links = [f"`a <gone-{n}.md>`__" if is_rst else f"[a](gone-{n}.md)" for n in range(25)]
    workspace.commit(skeleton.with_page("\n\n".join(markup(pieces, n) + link for n, link in enumerate(links))))
    assert hrefs_reported() >= {f"gone-{n}.md" for n in range(25)}


def notebook(text):
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]})


@pytest.mark.parametrize(
    ("ending", "pieces", "link", "save"),
    [
        ("md", MARKDOWN, "[a]({})", str),
        ("mdx", MARKDOWN, "[a]({})", str),
        ("ipynb", MARKDOWN, "[a]({})", notebook),
        ("rst", RST, "`a <{}>`__", str),
        ("html", HTML, '<a href="{}">a</a>', str),
    ],
    ids=["md", "mdx", "ipynb", "rst", "html"],
)
def test_in_every_format(workspace, ending, pieces, link, save):
    workspace.write({f"{n}.{ending}": save(markup(pieces, n) + link.format(f"gone-{n}.md")) for n in range(40)})
    assert hrefs_reported() >= {f"gone-{n}.md" for n in range(40)}


@pytest.mark.parametrize(
    ("name", "text"), [("a.mdx", '- <Icon name="a" /> [wrapped\n  text]($gone)'), ("a.md", "See [$gone]($gone).")]
)
def test_a_link_beside_a_tag_or_between_dollars(workspace, name, text):
    workspace.write({name: text})
    assert hrefs_reported() == {"$gone"}
