"""An earlier finding is fixed only if its links were checked again, or are gone."""

from pathlib import Path

import pytest

from tests.helpers import check
from tests.loopback import links


def keep(*targets):
    Path("base.json").write_text(check(*targets).model_dump_json())


@pytest.mark.parametrize(
    ("settings", "fixed"),
    [
        ({}, ["a.md#new", "lost.md", "made.md", "old.md"]),
        ({"exclude": ["made|gone"]}, ["a.md#new", "lost.md", "old.md"]),
        ({"exclude_path": ["a.md"]}, ["old.md"]),
        ({"fragments": False}, ["lost.md", "made.md", "old.md"]),
        ({"severity": {"not-found": "ignore"}}, ["a.md#new", "lost.md", "old.md"]),
        ({"external": False}, ["a.md#new", "lost.md", "made.md", "old.md"]),
    ],
)
def test_a_link_in_a_file_that_was_left_out_is_not_fixed(workspace, other, settings, fixed):
    staying = f"[a](gone.md) [b](made.md) [c](#new) [d](#no) <{other.url('/dead')}>"
    workspace.write({"a.md": f"{staying} [e](lost.md)", "b.md": "[f](old.md)"})
    keep(".")
    workspace.write({"a.md": f"# New\n{staying}", "made.md": ""})
    Path("b.md").unlink()
    assert check(".", baseline="base.json", **settings).fixed == fixed


def test_a_file_outside_the_targets_is_not_fixed(workspace):
    workspace.write({"a.md": "[a](gone.md)", "b.md": ""})
    keep(".")
    assert check("b.md", baseline="base.json").fixed == []


@pytest.mark.parametrize("settings", [{"depth": 0}, {"exclude_page": ["/a"]}, {"exclude": ["/a$"]}])
def test_a_link_on_a_page_that_the_crawl_did_not_get_to_is_not_fixed(site, settings):
    site.page("/", links("/a"))
    site.page("/a", links("/b", "/lost"))
    site.page("/b", links("/gone"))
    keep(site.url())
    assert check(site.url(), baseline="base.json", **settings).fixed == []


@pytest.mark.parametrize(("status", "fixed"), [(404, ["/a#no", "/gone", "/lost"]), (403, [])])
def test_links_are_gone_with_their_page_but_not_while_it_refuses(site, status, fixed):
    site.page("/", links("/a"))
    site.page("/a", links("/b", "/lost", "#no"))
    site.page("/b", links("/gone"))
    keep(site.url())
    site.page("/a", status=status)
    assert check(site.url(), baseline="base.json").fixed == list(map(site.url, fixed))


def test_since_calls_neither_an_ignored_link_fixed_nor_one_that_fails_in_another_way(workspace):
    workspace.commit({"a.md": "[a](lost.md) [b](b.md#no)\n\n[c](gone.md)", "b.md": ""})
    workspace.write({"a.md": "[b](b.md#no)\n\n<!-- linkcheck-disable-next-line -->\n[c](./gone.md)"})
    Path("b.md").unlink()
    assert check(".", since="HEAD").fixed == ["lost.md"]


def test_an_anchor_in_doubt_is_not_fixed_by_leaving_fragments_unchecked(workspace):
    files = {
        "mkdocs.yml": "site_name: x\nplugins: [acme]",
        "docs/index.md": "[a](b.md#made) [b](c.md)",
        "docs/b.md": "",
    }
    workspace.commit(files)
    keep(".")
    workspace.write({"docs/c.md": ""})
    assert check(".", baseline="base.json", fragments=False).fixed == ["docs/c.md"]
    workspace.write({"docs/b.md": "# Made"})
    assert check(".", baseline="base.json").fixed == ["docs/b.md#made", "docs/c.md"]
