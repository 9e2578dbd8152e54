import os
from pathlib import Path

import pytest

from tests.helpers import check, faults, finding, places, skips, suggestions
from tests.loopback import links


def test_a_folder_answers_as_a_static_host(workspace):
    hrefs = links("a/#x", "a", "/page?v=1#x", "my%20file.html", "page.html/", "img/", "Page.html")
    workspace.write({"out/index.html": hrefs, "out/a/index.html": "<p id=x>", "out/page.html": "<p id=x>"})
    workspace.write({"out/my file.html": "", "out/img/x.png": ""})
    assert list(faults(check("out"))) == ["out/Page.html", "out/img/", "out/page.html/"]


def test_only_the_style_sheets_in_use_are_read(workspace):
    workspace.write({"out/index.html": "<link rel=stylesheet href=a.css?v=1>", "out/a.css": "\np { b: url('x.png') }"})
    workspace.write({"out/unused.css": "p { b: url(y.png) }"})
    report = check("out")
    assert (len(report.findings), places(report, "x.png")) == (1, ["out/a.css:2:13"])


def test_one_file_of_a_site_finds_the_sites_root(workspace):
    workspace.write({"out/index.html": links("never"), "out/a/b.html": links("/index.html", "../index.html", "/gone")})
    assert faults(check("out/a/b.html")) == {"out/gone": "not-found"}


def test_a_link_that_leaves_the_base_path_is_a_warning_with_the_mended_link(workspace):
    home = '<link rel=canonical href="https://h.example/p/">' + links("/a.html", "https://h.example/blog/")
    workspace.write({"out/index.html": home, "out/a.html": ""})
    report = check("out", external=False)
    assert faults(report) == {"https://h.example/a.html": "outside-base"}
    assert suggestions(report) == {"/a.html": "/p/a.html"}
    assert "https://h.example/p/" in report.hints[0]


def test_markdown_behaves_as_on_github(workspace):
    hrefs = ["/m.py#L2", "/m.py#L3", "../pkg#About", "b#x", "b.md#user-content-x", "../../../issues", "{{x}}"]
    workspace.commit({"docs/a.md": " ".join(f"[x]({each})" for each in hrefs), "docs/b.md": "# X", "m.py": "1\n2\n"})
    workspace.write({"pkg/README.md": "# About"})
    report = check("docs")
    assert faults(report) == {"docs/b": "not-found", "m.py#L3": "missing-fragment"}
    assert sorted(skips(report).values()) == ["outside-root", "template"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(workspace, encoding, line_end):
    text = "---\ntitle: é\n---\n# Café\n\n[é](#café) [b](gone.md)\n".replace("\n", line_end)
    workspace.write({"Mes notes.MD": text.encode(encoding)})
    assert [each.where for one in check(".").findings for each in one.occurrences] == ["Mes notes.MD:6:16"]


def test_an_unreadable_file_is_a_finding_and_the_rest_is_checked(workspace):
    workspace.write({"a.md": "[a](gone.md)", "b.md": "# Title".encode("utf-16-le"), "c.md": b" " * ((32 << 20) + 1)})
    report = check(".")
    assert faults(report) == {"b.md": "unreadable", "c.md": "unreadable", "gone.md": "not-found"}
    assert "32 MiB" in finding(report, "c.md").message


def test_nothing_outside_the_root_is_read(workspace, tmp_path):
    (tmp_path / "secret.html").write_text(links("leak"))
    workspace.write({"out/index.html": links("out.html#x", "in.html#x", "loop"), "out/real.html": "<p id=x>"})
    for name, target in {"out.html": tmp_path / "secret.html", "in.html": "real.html", "loop": "loop"}.items():
        Path("out", name).symlink_to(target)
    os.mkfifo("out/pipe.html")
    report = check("out")
    assert (faults(report), skips(report)) == ({"out/loop": "not-found"}, {"out/out.html": "outside-root"})


def test_discovery_follows_git(workspace):
    workspace.commit({"tracked/a.md": "[x](gone)", "page.html": links("gone"), "old/a.md": "[x](gone)"})
    workspace.write({".gitignore": "tracked/\nbuild/\n", "tracked/b.md": "[x](lost)", "build/a.md": "[x](gone)"})
    report = check(".", exclude_path=["old/"])
    assert (list(faults(report)), report.summary.unread) == (["tracked/gone"], 1)
    assert list(faults(check("build", "old/*.md"))) == ["build/gone", "old/gone"]


def test_a_generators_anchor_does_not_work_on_github(workspace):
    workspace.commit({"mkdocs.yml": "", "docs/a.md": "# A & B\n[x](#a-b)", "README.md": "[x](docs/a.md#a-b)"})
    assert places(check("."), "#a-b") == ["README.md:1:5"]


def test_links_into_one_missing_folder_are_one_group(workspace):
    workspace.write({"out/index.html": links(*(f"api/v1/{n}/x.html" for n in range(3)), "gone.html")})
    assert [each.group for each in check("out").findings] == ["out/api/v1/"] * 3 + [None]


def test_a_long_list_of_places_is_cut_and_counted(workspace):
    workspace.write({"a.md": "[x](gone.md)\n" * 1200})
    found = finding(check("a.md"), "gone.md")
    assert (found.occurrence_count, len(found.occurrences)) == (1200, 1000)
