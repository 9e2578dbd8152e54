"""Putting a part of one file into another."""

import re

import pytest

from linkcheck.generators.kit.includes import between, numbered_lines, section_of
from linkcheck.generators.page_source import Piece

MARKS = re.compile(r"#(?P<end>end)?region ?(?P<name>\w*)")


@pytest.mark.parametrize(
    ("first", "last", "text"), [("2", "2", "b\n"), (None, "2", "a\nb\n"), ("2", None, "b\nc"), ("9", None, "")]
)
def test_lines_count_from_one_and_both_ends_are_taken(first, last, text):
    assert numbered_lines(Piece("a", 0, "a\nb\nc"), first, last).text == text


@pytest.mark.parametrize(
    ("after", "before", "text"), [("<", ">", "b"), ("", ">", "a<b"), ("<", "", "b>c"), ("?", "?", "a<b>c")]
)
def test_a_mark_that_is_empty_or_missing_cuts_nothing(after, before, text):
    assert between(Piece("a", 0, "a<b>c"), after, before).text == text


@pytest.mark.parametrize(
    ("whole", "text"),
    [
        ("a\n#region x\nb\n#endregion x\nc", "b\n"),
        ("#region x\nb\n#endregion\nc", "b\n"),
        ("#region x\n#region y\nb\n#endregion x\nc\n#endregion y", "#region y\nb\n"),
        ("#endregion\n#region x\nb", "b"),
    ],
    ids=["named", "unnamed", "overlapping", "open"],
)
def test_a_section_ends_at_its_own_mark_or_at_one_with_no_name(whole, text):
    assert section_of(Piece("a", 0, whole), "x", MARKS).text == text
