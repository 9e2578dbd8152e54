"""Telling old findings from new ones by an earlier report."""

import json
from pathlib import Path

import pytest

from tests.helpers import check
from tests.imaginary import SITE, Web
from tests.loopback import links

FILLER = "Words that stay the same.\n" * 9
SECRET = "s3cretTOKEN99"


@pytest.fixture
def web(monkeypatch):
    return Web(monkeypatch)


def keep(report):
    Path("base.json").write_text(report.model_dump_json())


def keep_finding(url, *pages, **fields):
    """Write a baseline with one finding, and only the fields that are compared."""
    occurrences = [{"page": page, "href": url} for page in pages]
    found = {"url": url, "occurrence_count": len(pages), "occurrences": occurrences} | fields
    Path("base.json").write_text(json.dumps({"schema_version": 1, "findings": [found]}))


def new_places(*targets, **settings):
    report = check(*targets, baseline="base.json", **settings)
    assert report.findings
    return [(each.url, place.page) for each in report.findings for place in each.occurrences if place.new]


def test_a_finding_is_old_only_in_the_file_that_had_it_on_whatever_line(workspace):
    workspace.write({"a.md": "[a](gone.md) [b](mended.md)"})
    keep(check("."))
    workspace.write({"a.md": "\n\n[a](gone.md) [c](added.md)", "b.md": "[a](gone.md)"})
    assert new_places(".") == [("added.md", "a.md"), ("gone.md", "b.md")]
    assert check(".", baseline="base.json").fixed == ["mended.md"]


@pytest.mark.parametrize(
    ("then", "is_new"), [({"severity": "warning"}, True), ({"severity": "error"}, False), ({}, False)]
)
def test_an_error_is_new_if_the_baseline_had_only_a_warning(workspace, then, is_new):
    workspace.write({"a.md": "[a](gone.md)"})
    keep_finding("gone.md", "a.md", **then)
    assert bool(new_places(".")) is is_new


def test_a_finding_whose_list_was_cut_is_old_everywhere(workspace):
    workspace.write({"b.md": "[a](gone.md)"})
    keep_finding("gone.md", "a.md", occurrence_count=2)
    assert new_places(".") == []


def test_a_baseline_follows_the_renames_of_pages_and_of_what_they_link_to(workspace):
    workspace.commit({"a.md": f"{FILLER}[a](gone.md) [b](#no)"})
    keep(check("."))
    workspace.git("mv", "a.md", "b.md")
    workspace.commit({})
    assert new_places(".") == []


def test_a_file_that_has_taken_a_renamed_ones_name_is_compared_as_itself(workspace):
    workspace.commit({"a.md": FILLER})
    workspace.git("mv", "a.md", "b.md")
    workspace.commit({})
    workspace.commit({"a.md": "[a](gone.md)"})
    keep(check("."))
    assert new_places(".") == []


def test_a_page_whose_name_no_file_can_have_is_passed_over(workspace):
    workspace.commit({"a.md": "[a](gone.md)"})
    keep_finding("gone.md", "a\0/b.md", "a.md")
    assert new_places(".") == []


@pytest.mark.parametrize(("then", "now"), [("/a", "/a?tab=1"), ("/a?tab=1", "/a"), ("/a?tab=1", "/a?tab=2")])
@pytest.mark.parametrize("sources", [None, "."])
def test_a_page_is_the_same_page_under_each_of_its_addresses(web, workspace, then, now, sources):
    workspace.write({"menu.html": links("/gone")})
    for path in (then, now, "/a"):
        web.page(SITE + path, '<link rel="canonical" href="/a">' + links("/gone"))
    web.page(f"{SITE}/b", links("/gone"))
    web.page(f"{SITE}/", links(then, now, "/b"))
    keep_finding(f"{SITE}/gone", SITE + then)
    assert new_places(SITE, sources=sources) == [(f"{SITE}/gone", f"{SITE}/b")]


@pytest.mark.parametrize("name", ["/***#no", "/***?tab=1#no"])
def test_a_missing_anchor_may_be_named_by_the_linked_address_or_the_canonical_one(web, name):
    for query in ("", "?tab=1"):
        web.page(f"{SITE}/{SECRET}{query}", f'<link rel="canonical" href="/{SECRET}">')
    web.page(f"{SITE}/", links(f"/{SECRET}?tab=1#no"))
    keep_finding(SITE + name, f"{SITE}/")
    assert new_places(SITE, header=[f"X-Key: {SECRET}"]) == []


def test_a_missing_anchor_in_the_baseline_does_not_hide_that_its_page_has_gone(web):
    web.page(f"{SITE}/", links("/a#no"))
    keep_finding(f"{SITE}/a#no", f"{SITE}/")
    assert new_places(SITE) == [(f"{SITE}/a", f"{SITE}/")]


@pytest.mark.parametrize("shown", ["***", SECRET])
def test_an_address_with_a_secret_is_known_whether_the_baseline_hides_it_or_not(web, shown):
    web.page(f"{SITE}/", links(f"/a?k={SECRET}"))
    web.pages(f"{SITE}/a")
    web.page(f"{SITE}/a?k={SECRET}", '<link rel="canonical" href="/a">' + links(f"/gone?k={SECRET}"))
    keep_finding(f"{SITE}/gone?k={shown}", f"{SITE}/a?k={shown}")
    assert new_places(SITE, header=[f"X-Key: {SECRET}"]) == []


TRACED = {"sources": "src"}


@pytest.fixture
def built_from_a_template(workspace):
    workspace.commit({"src/menu.html": FILLER + links("/gone"), "out/index.html": links("/gone")})


@pytest.mark.usefixtures("built_from_a_template")
@pytest.mark.parametrize(("then", "now"), [({}, TRACED), (TRACED, {})])
def test_either_run_may_be_made_without_the_sources(then, now):
    keep(check("out", **then))
    assert new_places("out", **now) == []


@pytest.mark.usefixtures("built_from_a_template")
def test_a_templates_old_link_is_old_on_a_new_page_even_after_a_rename(workspace):
    keep(check("out", **TRACED))
    workspace.git("mv", "src/menu.html", "src/nav.html")
    workspace.commit({"out/new.html": links("/gone")})
    assert new_places("out", **TRACED) == []


@pytest.mark.usefixtures("built_from_a_template")
def test_a_source_is_known_although_a_headers_value_hides_part_of_its_name():
    settings = TRACED | {"header": ["X-Template: menu.html"]}
    keep(check("out", **settings))
    assert new_places("out", **settings) == []


@pytest.mark.usefixtures("built_from_a_template")
def test_the_same_link_from_another_source_is_new_on_the_same_page(workspace):
    keep(check("out", **TRACED))
    workspace.write({"src/menu.html": "", "src/footer.html": links("/gone")})
    assert new_places("out", **TRACED) == [("out/gone", "out/index.html")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ('{"schema_version": 2, "findings": []}', "newer linkcheck"),
        *((each, "not a JSON report") for each in ("", b"\xff", "[]", "{}", '{"schema_version": 1}')),
        pytest.param("[" * 100_000, "not a JSON report", id="nested without end"),
    ],
)
def test_a_baseline_that_cannot_be_used_is_refused_with_the_cause(workspace, content, cause):
    workspace.write({"a.md": ""} if content is None else {"a.md": "", "base.json": content})
    with pytest.raises(ValueError, match=cause):
        check(".", baseline="base.json")


@pytest.mark.parametrize("folder", ["/", "/docs/"])
def test_productions_report_is_a_baseline_for_a_preview_on_another_host(site, other, workspace, folder):
    site.page(folder, links("old", "mended", site.url("/absolute")))
    other.page("/", links("old", "mended", "new", site.url("/absolute")))
    other.pages("/mended")
    workspace.write({"production.json": check(site.url(folder)).model_dump_json()})
    report = check(other.url(), baseline="production.json", site_url=site.url(folder) if folder != "/" else None)
    assert [each.url for each in report.findings if each.is_new] == [other.url("/new")]
    assert report.fixed == [other.url("/mended")]
