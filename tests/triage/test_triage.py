import json
import os
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkcheck.model.nearest import nearest
from linkcheck.triage.mend.fixes import Fixer
from tests.helpers import ROOT, check, faults, places, suggestions
from tests.loopback import links

FILLER = "Words that stay the same.\n" * 9


def new_urls(report):
    return [each.url for each in report.findings if each.is_new]


def test_a_renamed_heading_is_new_in_an_untouched_file_and_its_successor_is_suggested(workspace):
    workspace.commit({"a.md": "[a](b.md#setup) [b](old.md) [c](mended.md)", "b.md": "# Intro\n# Setup\n# End"})
    workspace.commit({"b.md": "# Intro\n# Getting going\n# End", "mended.md": ""})
    report = check(".", since="HEAD^")
    assert (new_urls(report), report.summary.old, report.summary.fixed) == (["b.md#setup"], 1, 1)
    assert suggestions(report)["b.md#setup"] == "b.md#getting-going"


def test_moving_a_file_keeps_its_old_breakage_old_and_shows_what_the_move_broke(workspace, other):
    workspace.commit({"a.md": f"{FILLER}[a](old.md) [b](b.md) [c](#no) <{other.url('/dead')}>", "b.md": ""})
    Path("docs").mkdir()
    workspace.git("mv", "a.md", "docs/a.md")
    report = check("docs/a.md", since="HEAD")
    assert (new_urls(report), report.summary.old, report.summary.fixed) == (["docs/b.md"], 2, 0)


def test_since_says_why_it_cannot_compare(workspace):
    workspace.commit({"a.md": "", ".gitignore": "out/"})
    workspace.write({"out/index.html": ""})
    with pytest.raises(ValueError, match="--baseline"):
        check("out", since="HEAD")
    with pytest.raises(ValueError, match="HEAD~5"):
        check(".", since="HEAD~5")


def test_a_baseline_of_format_1_still_opens(workspace):
    workspace.write({"a.md": "\n[new](new.md) [old](old.md)", "b.md": "[old](old.md)"})
    report = check(".", baseline=ROOT / "tests/fixtures/baseline-1.json")
    fresh = [(each.url, place.page) for each in report.findings for place in each.occurrences if place.new]
    assert (fresh, report.summary.fixed) == ([("new.md", "a.md"), ("old.md", "b.md")], 1)


def test_a_baseline_may_have_unknown_fields_and_cut_lists_and_follows_renames(workspace):
    workspace.commit({"a.md": f"{FILLER}[a](one.md) [b](two.md)"})
    baseline = check(".").model_dump(mode="json")
    baseline["findings"][0] |= {"reason": "from-the-future", "extra": 1, "occurrence_count": 5000}
    workspace.git("mv", "a.md", "b.md")
    workspace.commit({"base.json": json.dumps(baseline), "c.md": "[a](one.md)"})
    assert new_urls(check(".", baseline="base.json")) == []


@pytest.mark.parametrize("text", ["", "[]", '{"schema_version": 1}', '{"schema_version": 99, "findings": []}'])
def test_what_is_not_a_baseline_is_refused(workspace, text):
    workspace.write({"a.md": "", "base.json": text})
    with pytest.raises(ValueError, match=r"base\.json"):
        check(".", baseline="base.json")


def test_a_crawled_link_is_traced_to_its_page_source_or_its_template(site, workspace):
    workspace.write({"docs/index.md": "[a](a/b.md)", "docs/a/b.md": "[x](../index.md)\n\n[y](../index.md#no)"})
    workspace.write({"docs/c.rst": "See `it <gone.html>`_.", "README.md": "[z](/imprint)"})
    workspace.write(
        {"theme/base.html": '<a href="/imprint">', "theme/one.html": '"/twice"', "theme/two.html": '"/twice"'}
    )
    site.page("/", links("a/b/", "c.html", "/imprint", "/twice"))
    site.page("/a/b/", links("../..", "../../#no"))
    site.page("/c.html", links("gone.html"))
    report = check(site.url(), sources=".")
    traced = [places(report, ending) for ending in ("#no", "gone.html", "/imprint", "/twice")]
    assert traced == [["docs/a/b.md:3:5"], ["docs/c.rst:1:10"], ["theme/base.html:1:10"], [site.url("/:4")]]


def test_a_menu_link_is_not_blamed_on_the_same_link_in_the_text(workspace):
    workspace.write(
        {"docs/index.md": "[a](#a)\n[b](gone/)", "site/index.html": "<p id=a>" + links("gone/", "#a", "gone/")}
    )
    assert places(check("site", sources="docs"), "gone/") == ["site/index.html:1:18", "docs/index.md:2:5"]


def test_a_built_sites_fix_is_made_in_its_source_only(workspace):
    built = links("Setup.md", "Index.html")
    workspace.write({"docs/a.md": "[x](Setup.md)", "docs/setup.md": "", "site/a/index.html": built})
    for _ in range(2):
        report = check("site", sources="docs", fix=True)
        assert (workspace.read("docs/a.md"), workspace.read("site/a/index.html")) == ("[x](setup.md)", built)
    assert "site/a/Index.html" in faults(report)


def test_suggestions_are_spelled_as_the_link_was(workspace):
    workspace.commit({"old.md": FILLER, "docs/Café (1).md": "", "docs/guide.md": "", "x/README.md": ""})
    workspace.git("mv", "old.md", "new.md")
    expected = {
        "./Guide.md?plain=1#top": "./guide.md?plain=1#top",
        "/guide.md": "/docs/guide.md",
        "../old.md": "../new.md",
        "café (1).md": "Café%20(1).md",
        "giude.md": "guide.md",
        "y/README.md": None,
    }
    workspace.commit({"docs/a.md": " ".join(f"[x](<{href}>)" for href in expected)})
    assert suggestions(check(".")) == expected


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("instal", "install"), ("api.core.run", "api.run"), ("setup", "setup-guide"), ("index-19", None), ("faq", None)],
)
def test_the_nearest_anchor(wrong, right):
    assert nearest(wrong, ["install", "api.run", "api.core.sun", "setup-guide", "index-1"]) == right


FIXES = {
    "[a](Guide.md)": "[a](guide.md)",
    "<a href='Guide.md#é'>": "<a href='guide.md#é'>",
    "![](x.png)": "![](i/x.png)",
}
UNTOUCHED = ["`[a](Guide.md)`", "Guide.md", "[b](guide.md)", "[c](nothing.md)", "naïve – text", "\n", "\r\n\r\n"]  # noqa: RUF001


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*FIXES, *UNTOUCHED])), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_fix_changes_only_the_reported_spans_and_only_once(pieces, encoding):
    def written(parts):
        return "".join(f"{each}text " for each in ["Some ", *parts]).encode(encoding)

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.mkdir("i")
        Path("i/x.png").touch()
        Path("guide.md").write_text("# É", encoding="utf-8")
        (file := Path("a.md")).write_bytes(written(pieces))
        file.chmod(0o640)
        for _ in range(2):
            assert set(faults(check(".", fix=True))) <= {"nothing.md"}
            assert file.read_bytes() == written(FIXES.get(each, each) for each in pieces)
        assert file.stat().st_mode & 0o777 == 0o640


def test_fix_goes_on_to_what_a_fix_reveals_without_asking_other_hosts_again(workspace, other):
    workspace.write({"a.md": f"[a](Guide.md#instal) <{other.url()}>", "guide.md": "# Install"})
    other.pages("/")
    assert check(".", fix=True, unsafe_fixes=True).findings == []
    assert workspace.read("a.md").startswith("[a](guide.md#install)")
    assert other.hits["/"] == 1


def test_a_file_that_changes_meanwhile_is_left_alone(workspace, monkeypatch):
    apply = Fixer.apply
    monkeypatch.setattr(Fixer, "apply", lambda *given: workspace.write({"a.md": "mine"}) or apply(*given))
    workspace.write({"a.md": "[a](Guide.md)", "guide.md": ""})
    assert "changed" in check(".", fix=True).hints[0]
    assert workspace.read("a.md") == "mine"


def test_git_applies_the_patch(workspace, cli):
    before = "\ufeffone\r\n[a](Guide.md)"
    workspace.commit({'é "a".md': before, "b c.md": before, "guide.md": ""})
    run = cli("--diff")
    assert (run.code, workspace.git("status", "--short")) == (1, "")
    workspace.git("apply", stdin=run.raw)
    assert workspace.read('é "a".md') == workspace.read("b c.md") == before.replace("Guide", "guide")
