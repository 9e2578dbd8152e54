"""A fix is right, or it is not made."""

import os
import signal
from pathlib import Path

import pytest

from linkcheck.files.disk import Disk
from linkcheck.judge.problems import Place, Suggestion
from linkcheck.judge.verdicts import Fault
from linkcheck.model.links import Link
from linkcheck.model.reasons import Reason, Severity
from linkcheck.triage.locate.source_file import SourceFile
from linkcheck.triage.mend import fixes
from linkcheck.triage.mend.edits import Edit, edits_of, replacements_for
from linkcheck.triage.mend.patch import as_patch
from tests.helpers import check, faults, suggestions
from tests.loopback import links


def test_a_near_match_needs_the_flag_for_unsafe_fixes(workspace):
    workspace.write({"a.md": "[a](giude.md)", "guide.md": ""})
    check(".", fix=True)
    assert workspace.read("a.md") == "[a](giude.md)"
    check(".", fix=True, unsafe_fixes=True)
    assert workspace.read("a.md") == "[a](guide.md)"


@pytest.mark.parametrize(
    ("href", "file", "fixed"),
    [
        ("setup.md", "docs/setup.md", True),
        ("notes/index.md", "docs/notes/index.md", True),
        ("notes/index.md", "blog/index.md", False),
        ("img/a.png", "assets/a.png", False),
        ("LICENSE.md", "lib/LICENSE.md", False),
        ("/llms.txt", "static/llms.txt", False),
        ("llms.txt", "tests/site/llms.txt", False),
        ("llms.txt", "src/testdata/llms.txt", False),
        ("setup", "bin/setup", False),
        ("setup.html", "layouts/setup.html", False),
    ],
)
def test_a_namesake_is_certain_only_if_it_differs_by_folders_in_front(workspace, href, file, fixed):
    workspace.commit({"a.md": f"[a]({href})", file: ""})
    check(".", fix=True)
    assert workspace.read("a.md") == f"[a]({file if fixed else href})"


def test_test_data_is_not_even_suggested(workspace):
    workspace.commit({"a.md": "[a](/llms.txt)", "tests/fixtures/llms.txt": ""})
    assert suggestions(check(".")) == {"/llms.txt": None}


def test_a_forgotten_base_path_is_fixed(workspace):
    workspace.write({"out/index.html": links("/a.html"), "out/a.html": ""})
    check("out", site_url="https://site.test/proj/", external=False, fix=True)
    assert workspace.read("out/index.html") == links("/proj/a.html")


def test_the_address_is_edited_and_not_the_same_words_in_the_text(workspace):
    workspace.write({"index.html": '<code>Guide.html</code><a href="Guide&#46;html">', "guide.html": ""})
    check(".", fix=True)
    assert workspace.read("index.html") == '<code>Guide.html</code><a href="guide.html">'


def test_a_read_only_file_is_left_alone(workspace):
    workspace.write({"a.md": "[a](Guide.md)", "guide.md": ""})
    Path("a.md").chmod(0o444)
    report = check(".", fix=True)
    assert (workspace.read("a.md"), report.summary.errors, "read-only" in report.hints[0]) == ("[a](Guide.md)", 1, True)


@pytest.mark.parametrize(
    ("name", "before"),
    [("a.md", b"\xef\xbb\xbf[a](Guide.md) \xff"), ("a.html", b'<meta charset="windows-1253"><a href="Guide.md">\xaa')],
)
def test_a_file_with_invalid_bytes_is_left_alone(workspace, name, before):
    workspace.write({name: before, "guide.md": ""})
    assert "not valid" in check(".", fix=True).hints[0]
    assert Path(name).read_bytes() == before


def test_a_file_that_has_changed_since_it_was_read_is_left_alone(workspace, monkeypatch):
    vet = fixes.Fixer.vet
    monkeypatch.setattr(fixes.Fixer, "vet", lambda *given: workspace.write({"a.md": "# Mine now, all"}) or vet(*given))
    workspace.write({"a.md": "[a](Guide.md)", "guide.md": ""})
    assert "changed" in check(".", fix=True).hints[0]
    assert workspace.read("a.md") == "# Mine now, all"


def test_no_file_is_edited_after_a_signal(workspace, monkeypatch, cli):
    write = fixes.write_file
    monkeypatch.setattr(fixes, "write_file", lambda *given: write(*given) or signal.raise_signal(signal.SIGINT))
    workspace.write({"a.md": "[a](Guide.md)", "b.md": "[a](Guide.md)", "guide.md": ""})
    assert cli("--fix").code == 3
    assert (workspace.read("a.md"), workspace.read("b.md")) == ("[a](guide.md)", "[a](Guide.md)")


def test_after_a_fix_the_report_has_what_is_left_and_says_what_was_done(workspace):
    workspace.write({"a.md": "[a](Guide.md) [b](Guide.md) [c](zzz.md)", "b.md": "[a](Guide.md)", "guide.md": ""})
    report = check(".", fix=True)
    assert (faults(report), report.hints) == ({"zzz.md": "not-found"}, ["Fixed 3 links in 2 files."])


def test_another_hosts_permanent_redirect_needs_the_flag_for_unsafe_fixes(workspace, other):
    other.redirect("/old", "/new", 301)
    other.pages("/new")
    workspace.write({"a.md": f"<{other.url('/old')}>"})
    assert check(".", fix=True).hints == []
    check(".", fix=True, unsafe_fixes=True)
    assert workspace.read("a.md") == f"<{other.url('/new')}>"


def test_a_built_page_is_left_alone_and_its_source_is_fixed(workspace):
    built = links("Setup.md", "Index.html")
    workspace.write({"docs/a.md": "[x](Setup.md)", "docs/setup.md": "", "site/a/index.html": built})
    report = check("site", sources="docs", fix=True)
    assert (workspace.read("docs/a.md"), workspace.read("site/a/index.html")) == ("[x](setup.md)", built)
    assert [(each.url, each.occurrence_count) for each in report.findings] == [("site/a/Index.html", 1)]


def test_a_handwritten_page_among_the_sources_is_fixed(workspace):
    workspace.commit({"site/index.html": links("Guide.html"), "site/guide.html": ""})
    check("site", sources=".", fix=True)
    assert workspace.read("site/index.html") == links("guide.html")


def place(span, suggestion, path="a.md", page="a"):
    """Return a link of `page` that is written at `span` of a file, as that file is now."""
    file, link = SourceFile(str(Path(path).absolute()), Path(path).read_bytes()), Link("href", span=span)
    found = Place(page, span[0], link, "", "", Fault(Reason.NOT_FOUND, "", True), Severity.ERROR)
    found.written, found.suggestion = file.written(link), Suggestion(suggestion, True)
    return found


@pytest.mark.parametrize(
    ("suggested", "after"),
    [
        pytest.param([((2, 4), "b"), ((0, 2), "a")], "ab456789", id="neighbours in any order"),
        pytest.param([((0, 4), "a"), ((3, 6), "b")], "a456789", id="of two that overlap, the first"),
        pytest.param([((0, 2), "a"), ((0, 2), "a")], "a23456789", id="a template whose pages agree"),
        pytest.param([((0, 2), "a"), ((0, 2), "b")], "0123456789", id="not a template whose pages disagree"),
        pytest.param([((2, 2), "a")], "0123456789", id="not an empty span"),
    ],
)
def test_which_suggestions_of_a_file_become_an_edit(workspace, suggested, after):
    workspace.write({"a.md": "0123456789"})
    edits = edits_of(replacements_for([place(*each) for each in suggested], Disk(), {}))
    assert [each.after.decode() for each in edits] == ([] if after == "0123456789" else [after])


@pytest.mark.parametrize("meanwhile", [Path.unlink, lambda path: path.write_text("mine")])
def test_a_file_that_changes_or_goes_after_its_trial_is_not_written(workspace, monkeypatch, meanwhile):
    vet = fixes.Fixer.vet
    monkeypatch.setattr(fixes.Fixer, "vet", lambda *given: vet(*given) or meanwhile(Path("a.md")))
    workspace.write({"a.md": "[a](Guide.md)", "guide.md": ""})
    report = check(".", fix=True)
    assert (report.summary.errors, report.hints) == (1, ["Did not fix a.md: it has changed since it was read."])
    assert not Path("a.md").exists() or workspace.read("a.md") == "mine"


def test_one_link_that_was_read_before_a_change_keeps_the_whole_file_from_being_fixed(workspace):
    workspace.write({"a.md": "0123456789"})
    stale, refusals = place((0, 2), "a"), {}
    workspace.write({"a.md": "9876543210"})
    assert replacements_for([stale, place((4, 6), "b")], Disk(), refusals) == []
    assert list(refusals.values()) == ["it has changed since it was read"]


def test_files_are_edited_in_the_order_of_their_names(workspace):
    workspace.write({"a.md": "01", "b.md": "01"})
    edits = edits_of(replacements_for([place((0, 2), "a", path) for path in ("b.md", "a.md")], Disk(), {}))
    assert [Path(each.file.path).name for each in edits] == ["a.md", "b.md"]


def test_what_a_files_encoding_lacks_is_escaped(workspace):
    workspace.write({"a.md": "x café".encode("cp1252")})
    (made,) = edits_of(replacements_for([place((0, 1), "é→")], Disk(), {}))
    assert made.after == "é%E2%86%92 café".encode("cp1252")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_line_ends_are_kept(workspace, encoding):
    workspace.write({"a.md": "é\r\n[a](Guide.md)\r\n".encode(encoding), "guide.md": ""})
    check(".", fix=True)
    assert Path("a.md").read_bytes() == "é\r\n[a](guide.md)\r\n".encode(encoding)


def edit(path, before, after):
    return Edit(SourceFile(path, before), after, [])


def patch_of(name):
    return as_patch([edit(str(Path(name).absolute()), b"same\nold", b"same\nnew\n")]).decode(errors="surrogateescape")


def test_a_patch_is_written_as_git_writes_it():
    assert patch_of("a.md").splitlines() == [
        *("diff --git a/a.md b/a.md", "--- a/a.md", "+++ b/a.md", "@@ -1,2 +1,2 @@"),
        *(" same", "-old", "\\ No newline at end of file", "+new"),
    ]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("INDEX-é.md", "a/INDEX-é.md"),
        ("\udcff.md", "a/\udcff.md"),
        ("a b.md", "a/a b.md\t"),
        ('"\\\x1f\x7f.md', r'"a/\042\134\037\177.md"'),
    ],
)
def test_an_odd_name_in_a_patch_is_quoted_or_ended_by_a_tab(name, written):
    lines = patch_of(name).split("\n")
    assert lines[1:3] == [f"--- {written}", f"+++ {written.replace('a/', 'b/')}"]


def test_a_patch_has_paths_from_the_root_of_the_repository(workspace, monkeypatch):
    workspace.commit({"docs/a.md": ""})
    monkeypatch.chdir("docs")
    assert "--- a/docs/a.md" in patch_of("a.md")
    assert "--- a/../../beside.md" in patch_of(os.path.abspath("../../beside.md"))


@pytest.mark.parametrize(
    ("changed", "hunks"),
    [((1, 19, 20), ["-1,4 +1,4", "-16,5 +16,5"]), ((5, 12), ["-2,14 +2,14"]), ((5, 13), ["-2,7 +2,7", "-10,7 +10,7"])],
)
def test_changes_that_lie_close_share_a_hunk(changed, hunks):
    after = b"".join(b"new\n" if line in changed else b"old\n" for line in range(1, 21))
    lines = as_patch([edit("a.md", b"old\n" * 20, after)]).decode().splitlines()
    assert [each.strip("@ ") for each in lines if each.startswith("@@")] == hunks


def test_git_applies_a_patch_that_joins_two_lines(workspace):
    workspace.commit({"a.md": "one\ntwo\nthree\n"})
    workspace.git("apply", stdin=as_patch([edit("a.md", b"one\ntwo\nthree\n", b"onetwo\nthree\n")]))
    assert workspace.read("a.md") == "onetwo\nthree\n"


def test_a_dead_link_of_any_depth_is_looked_into_without_a_crash(workspace):
    workspace.commit({"a.md": f"[a]({'x/' * 2000}y.md)"})
    assert check(".").summary.errors == 1


def test_every_link_is_fixed_although_a_report_lists_only_so_many(workspace, monkeypatch, cli):
    monkeypatch.setattr("linkcheck.triage.steps.MAX_OCCURRENCES", 2)
    workspace.write({"a.md": "[a](Pots.md)\n" * 3, "pots.md": ""})
    assert cli(".", "--diff").out.count("+[a](pots.md)") == 3
    check(".", fix=True)
    assert workspace.read("a.md") == "[a](pots.md)\n" * 3
