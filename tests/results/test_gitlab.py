import json

from tests.helpers import check, faults


def test_code_quality_has_an_item_for_each_place_whose_fingerprint_outlives_its_line(workspace, cli):
    workspace.write({"a.md": "[a](gone.md)\n\n[b](gone.md) [c]()"})
    before = json.loads(cli("--format", "gitlab").out)
    workspace.write({"a.md": "\n" + workspace.read("a.md")})
    after = json.loads(cli("--format", "gitlab").out)
    assert [(each["severity"], each["location"]["lines"]["begin"]) for each in after] == [
        ("minor", 4),
        ("major", 2),
        ("major", 4),
    ]
    assert len({each["fingerprint"] for each in before + after}) == 3


def test_githubs_pages_are_not_expected_on_another_forge(workspace):
    workspace.commit({"README.md": "[a](../../-/issues)"})
    assert list(faults(check(".")).values()) == ["not-found"]
    workspace.git("remote", "add", "origin", "https://gitlab.test/group/project.git")
    assert check(".").findings == []
