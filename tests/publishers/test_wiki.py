from tests.helpers import check, faults


def test_pages_are_linked_by_name_wherever_they_lie(workspace):
    home = "[a](first-steps#go) [[First Steps]] [[text|First Steps#go]] [b](_pages) [[a.png|alt=A]] [[Lost Page]]"
    workspace.write({"Home.md": home, "_Sidebar.md": "", "guides/First-Steps.md": "# Go", "a.png": ""})
    assert faults(check(".")) == {"Lost-Page": "not-found"}


def test_only_a_wiki_has_double_brackets_and_its_remote_shows_one(workspace):
    workspace.commit({"Home.md": "[[Lost]]"})
    assert faults(check(".")) == {}
    workspace.git("remote", "add", "origin", "https://github.com/o/r.wiki.git")
    assert faults(check(".")) == {"Lost": "not-found"}


def test_since_tells_a_deleted_page_from_an_old_fault(workspace):
    workspace.commit({"Home.md": "[[Lost]] [[Guide]]", "_Sidebar.md": "", "Guide.md": "# Guide"})
    workspace.git("rm", "Guide.md")
    new = {each.url: each.occurrences[0].new for each in check(".", since="HEAD").findings}
    assert new == {"Lost": False, "Guide": True}


def test_a_fix_follows_a_renamed_page_in_each_links_own_style(workspace, cli):
    workspace.commit({"Home.md": "[[a|Old Name]] [b](Old-Name#go)", "_Sidebar.md": "", "Old-Name.md": "# Go"})
    workspace.git("mv", "Old-Name.md", "New-Title.md")
    workspace.commit({})
    assert cli(".", "--fix").code == 0
    assert workspace.read("Home.md") == "[[a|New Title]] [b](New-Title#go)"
