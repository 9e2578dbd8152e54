"""What an editor asks of a workspace: completion, navigation, and the edits for a rename or a move."""

import os

import pytest

from linkcheck import Settings
from linkcheck.files.disk import Disk
from linkcheck.files.watched import WatchedDisk
from linkcheck.options.invocation import Invocation
from linkcheck.options.targets import classify
from linkcheck.triage.mend.renaming import move_files, rename_heading
from linkcheck.triage.survey import Survey
from linkcheck.workspace.completion import complete
from linkcheck.workspace.navigation import Navigator
from linkcheck.workspace.workspace import Workspace

MKDOCS = {"mkdocs.yml": "site_name: x\nmarkdown_extensions: [pymdownx.snippets, attr_list]\n"}
VITEPRESS = {"docs/.vitepress/config.js": "export default {title: 'x', cleanUrls: true}"}
SPHINX = {"docs/conf.py": "extensions = ['sphinx.ext.autosectionlabel']\n"}
CURSOR = "‸"


@pytest.fixture
def opened(workspace):
    """Return a survey of the files, and the file and offset of the cursor among them."""

    def survey_of(files):
        workspace.commit({name: text.replace(CURSOR, "") for name, text in files.items()})
        survey = Survey(Disk(["."]), classify(["."]), Settings(external=False, diff=True), Invocation())
        cursors = [(os.path.abspath(name), text.index(CURSOR)) for name, text in files.items() if CURSOR in text]
        return survey, *(cursors[0] if cursors else ())

    return survey_of


def edited(renaming, workspace, left=0):
    texts = {}
    for path, (start, end), text in sorted(renaming.edits, reverse=True):
        before = texts.get(name := os.path.relpath(path)) or workspace.read(name)
        texts[name] = before[:start] + text + before[end:]
    assert renaming.left == left
    return texts


@pytest.mark.parametrize(
    ("config", "typed", "offers"),
    [
        ({}, "[a](‸", {"a.md", "care/", "care/pots.md", "public/"}),
        ({}, "![a](public/‸)", {"public/my%20cup.png"}),
        ({}, "[a](care/pots.md#‸", {"rinse--dry"}),
        ({}, "# Top\n[a](#‸)", {"top"}),
        ({}, "[a](https://kettle.org/‸)", set()),
        ({}, "Just prose‸", set()),
        ({}, "`[a](‸)`", set()),
        (VITEPRESS, "![a](/‸)", {"/care/", "/public/", "/my%20cup.png"}),
        (MKDOCS, "[a](care/pots.md#ri‸)", {"rinse-dry"}),
        (VITEPRESS, "[a](/‸)", {"/a", "/care/", "/care/pots", "/public/", "/my%20cup.png"}),
        (VITEPRESS, "[b](./care/pots) [a](./‸)", {"./a", "./care/", "./care/pots", "./public/"}),
    ],
)
def test_completion(opened, config, typed, offers):
    files = {"docs/a.md": typed, "docs/care/pots.md": "## Rinse & dry", "docs/public/my cup.png": ""}
    if typed.endswith("(/‸)"):
        files["docs/care/pots.md"] += "\n[a](/a)"
    survey, path, offset = opened(config | files)
    assert {each.text for each in complete(survey.workspace, path, offset)} == offers


def test_sphinx_documents_are_completed_without_their_ending(opened):
    survey, path, offset = opened(SPHINX | {"docs/index.rst": "See :doc:`po‸", "docs/pots.rst": ""})
    assert {(each.text, each.span) for each in complete(survey.workspace, path, offset)} == {
        ("index", (10, 12)),
        ("pots", (10, 12)),
    }


@pytest.mark.parametrize(
    ("files", "name", "line"),
    [
        ({"a.md": "[a](b.md#u‸se)", "b.md": "```\n# use\n```\n\nUse\n===\n"}, "b.md", 5),
        ({"a.md": "[a](b.md#u‸se-1)", "b.md": "# Use\r\n\r\n# Use\r\n"}, "b.md", 3),
        ({"a.md": "[a](b.md#x‸)", "b.md": "One\n\n<a id='x'></a>\n\nTwo"}, "b.md", 3),
        ({"a.md": "[a](b.md#gone‸)", "b.md": "\n# Use"}, "b.md", 1),
        ({"a.md": "[a](b.py#L2‸)", "b.py": "1\n2\n"}, "b.py", 2),
        (MKDOCS | {"docs/a.md": '[a](#use‸)\n\n--8<-- "part.md"\n', "part.md": "\n# Use\n"}, "part.md", 2),
        (
            SPHINX | {"docs/index.rst": ":ref:`my_u‸se`", "docs/b.rst": "B\n=\n\n.. _my_use:\n\nUse\n---\n"},
            "docs/b.rst",
            4,
        ),
    ],
)
def test_a_link_leads_to_the_line_that_makes_its_anchor(opened, workspace, files, name, line):
    survey, path, offset = opened(files)
    navigator = Navigator(survey.workspace)
    found, (start, _) = navigator.target_of(navigator.link_at(path, offset))
    assert (os.path.relpath(found), workspace.read(found)[:start].count("\n") + 1) == (name, line)


@pytest.mark.parametrize(
    ("page", "links"),
    [
        ("# U‸se\n# Use\n", ["b.md#USE"]),
        ("# Use\n# U‸se\n", ["b.md#use-1"]),
        ("# Use\n# Use\nSome ‸text", ["b.md", "b.md#USE", "b.md#use-1"]),
        ("# Use\n# Use\n[a](#us‸e)", ["b.md#USE", "#use"]),
    ],
)
def test_the_links_to_a_heading_or_a_page(opened, workspace, page, links):
    survey, path, offset = opened({"a.md": "[a](b.md) [b](b.md#USE) [c](b.md#use-1)", "b.md": page})
    found = Navigator(survey.workspace).links_to(path, offset)
    assert [workspace.read(each.path)[slice(*each.span)] for each in found] == links


def test_a_heading_has_the_links_to_its_label(opened, workspace):
    page = "B\n=\n\n.. _care:\n\nU‸se\n---\n"
    survey, path, offset = opened(SPHINX | {"docs/index.rst": ":ref:`care` :ref:`use` :doc:`b`", "docs/b.rst": page})
    found = Navigator(survey.workspace).links_to(path, offset)
    assert [workspace.read(each.path)[slice(*each.span)] for each in found] == ["care", "use"]


def test_a_comment_in_code_is_no_heading(opened):
    survey, path, offset = opened({"a.md": "```sh\n# in‸stall\n```\n"})
    assert Navigator(survey.workspace).heading_at(path, offset) is None


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"a.md": "[a](#use)\r\n## U‸se ##\r\n[b](#use-1) [c](#gone)\r\n## Use\r\n"},
            {"a.md": "[a](#rinse--dry)\r\n## Rinse & dry ##\r\n[b](#use) [c](#gone)\r\n## Use\r\n"},
        ),
        (
            MKDOCS | {"docs/a.md": "## U‸se {#own}\n", "docs/b.md": "[a](a.md#own)"},
            {"docs/a.md": "## Rinse & dry {#own}\n"},
        ),
        (
            MKDOCS | {"part.md": "# U‸se\n", "docs/a.md": '--8<-- "part.md"\n', "docs/b.md": "[a](a.md#use)"},
            {"part.md": "# Rinse & dry\n", "docs/b.md": "[a](a.md#rinse-dry)"},
        ),
        (
            SPHINX | {"docs/b.rst": "===\nU‸se\n===\n", "docs/index.rst": ":ref:`use` `a <b.html#use>`_"},
            {
                "docs/b.rst": "===========\nRinse & dry\n===========\n",
                "docs/index.rst": ":ref:`Rinse & dry` `a <b.html#rinse-dry>`_",
            },
        ),
    ],
)
def test_renaming_a_heading(opened, workspace, files, expected):
    survey, path, offset = opened(files)
    heading = Navigator(survey.workspace).heading_at(path, offset)
    assert edited(rename_heading(survey, path, heading, "Rinse & dry"), workspace) == expected


@pytest.mark.parametrize(
    ("files", "move", "expected"),
    [
        (
            {"a.md": "[a](d/) [b](d/b.md#gone) ![c](/d/c.png)", "d/b.md": "[a](../a.md) ![c](c.png)", "d/c.png": ""},
            ("d", "e/f"),
            {"a.md": "[a](e/f/) [b](e/f/b.md#gone) ![c](/e/f/c.png)", "d/b.md": "[a](../../a.md) ![c](c.png)"},
        ),
        (  # Its link would go on working, and lead to another file.
            {"a.md": "[a](b.md) [b](gone.md)", "b.md": "", "d/b.md": ""},
            ("a.md", "d/a.md"),
            {"a.md": "[a](../b.md) [b](gone.md)"},
        ),
        ({"a.md": "[a](d#x)", "d/README.md": "# X"}, ("d/README.md", "d/b.md"), {"a.md": "[a](d/b.md#x)"}),
        ({"a.md": "[a](d/#x)", "d/README.md": "# X"}, ("d", "e"), {"a.md": "[a](e/#x)"}),
        (
            VITEPRESS | {"docs/index.md": "[a](/pots) [b](./pots.md)", "docs/pots.md": ""},
            ("docs/pots.md", "docs/care/jars.md"),
            {"docs/index.md": "[a](/care/jars) [b](./care/jars.md)"},
        ),
        (
            SPHINX | {"docs/index.rst": ":doc:`b` :ref:`use`\n\n.. toctree::\n\n   b\n", "docs/b.rst": "Use\n===\n"},
            ("docs/b.rst", "docs/d/c.rst"),
            {"docs/index.rst": ":doc:`d/c` :ref:`use`\n\n.. toctree::\n\n   d/c\n"},
        ),
        (
            {"book.toml": "", "src/SUMMARY.md": "- [A](a.md)\n- [B](b.md)\n"}
            | {"src/a.md": "[b](b.md)", "src/b.md": "[a](a.md)"},
            ("src/b.md", "src/d/b.md"),
            {"src/SUMMARY.md": "- [A](a.md)\n- [B](d/b.md)\n", "src/a.md": "[b](d/b.md)", "src/b.md": "[a](../a.md)"},
        ),
    ],
)
def test_moving_a_file_or_a_folder(opened, workspace, files, move, expected):
    (survey,) = opened(files)
    old, new = map(os.path.abspath, move)
    assert edited(move_files(survey, {old: new}), workspace) == expected
    assert workspace.git("status", "--porcelain") == ""


def test_an_include_that_a_move_will_break_is_counted(opened, workspace):
    (survey,) = opened(MKDOCS | {"docs/a.md": '--8<-- "part.md"\n--8<-- "gone.md"\n', "part.md": "Text"})
    assert edited(move_files(survey, {os.path.abspath("part.md"): os.path.abspath("one.md")}), workspace, left=1) == {}


@pytest.mark.parametrize("name", ["README.md", "notes/a.md", "docs/a.md"])
def test_typing_a_link_keeps_the_layout(opened, name):
    (survey,) = opened(MKDOCS | {"README.md": "", "notes/a.md": "", "docs/a.md": ""})
    survey.workspace.change(
        {os.path.abspath(name): b"[a](/gone/)", os.path.abspath("mkdocs.yml"): MKDOCS["mkdocs.yml"].encode()}
    )
    assert survey.workspace.layout is survey.layout


def test_edits_that_add_up_to_a_site_make_one(opened):
    (survey,) = opened({f"docs/p{number}.md": "---\ntitle: x\n---\n" for number in range(12)})
    for number in range(12):
        assert bool(survey.workspace.layout.sites) == (number >= 10)
        text = f"---\ntitle: x\n---\n[a](/p{number}/)"
        survey.workspace.change({os.path.abspath(f"docs/p{number}.md"): text.encode()})


def test_a_watched_disk_tells_what_was_done_to_it(workspace):
    workspace.commit({"a.md": "", "d/b.md": ""})

    def changed_by(action):
        disk = WatchedDisk(["."])
        assert Workspace(disk, ["."], Settings(external=False), Invocation()).pages
        action()
        return disk.has_changed(os.getcwd(), but_for_the_text_of=[os.path.abspath("a.md")])

    assert not changed_by(lambda: workspace.write({"a.md": "Saved", "../beside.md": ""}))
    assert changed_by(lambda: workspace.write({"d/b.md": "Edited"}))
    assert changed_by(lambda: workspace.write({"d/e/c.md": ""}))
    assert changed_by(lambda: workspace.git("remote", "add", "origin", "https://github.com/acme/kettle"))
    assert changed_by(lambda: os.remove("a.md"))
