import pytest

from linkcheck.documents.page_text import missing_texts, text_of
from tests.helpers import check, faults
from tests.loopback import links

PAGE = "<title>Hidden</title><h1>Thé</h1><p>Warm the pot. <b>Gr</b>een\n tea isn\u2019t black."
PAGE += "<p>Pour, then wait 緑茶です<script>secret</script>"


@pytest.mark.parametrize(
    ("directive", "is_found"),
    [
        *((each, True) for each in ("GREEN%20tea", "warm,wait", "pot.-,green", "black.,-pour", "the-,warm", "isn't")),
        *((each, True) for each in ("pour%2C%20then", "%E8%8C%B6", "Gr-,een", "a,b,c,d,e")),
        *(
            (each, False)
            for each in ("reen", "wait,warm", "black.%20pour", "tea-,green", "green,-pot", "secret", "hidden")
        ),
        ("warm&text=cold", False),
    ],
)
def test_texts_are_matched_as_in_a_browser(directive, is_found):
    assert (missing_texts(f":~:text={directive}", text_of(PAGE)) == []) is is_found


def test_texts_are_looked_for_only_on_request(site):
    site.page("/", links("/p#:~:text=green", "/p#:~:text=blue", "/notes.txt#:~:text=x"))
    site.page("/p", PAGE)
    site.page("/notes.txt", "x", type="text/plain")
    assert check(site.url()).findings == []
    report = check(site.url(), text_fragments=True, external=False)
    assert faults(report, site) == {"/p#:~:text=blue": "missing-text"}
    assert "the text of 1 link" in report.hints[0]


def test_a_built_folders_pages_are_searched(workspace):
    workspace.write({"site/index.html": links("p.html#:~:text=the", "p.html#:~:text=blue"), "site/p.html": PAGE})
    assert faults(check("site", text_fragments=True)) == {"site/p.html#:~:text=blue": "missing-text"}


@pytest.mark.parametrize(
    ("markup", "is_found"),
    [
        ("high <output>tide</output>", True),
        ("<nobr>high</nobr> <acronym>tide</acronym>", True),
        ("<svg><text>high <tspan>tide</tspan></text></svg>", True),
        ("<svg><title>high tide</title></svg>", False),
        ("<p>high</p><p>tide</p>", False),
    ],
)
def test_a_text_runs_through_any_element_but_a_block(markup, is_found):
    assert (not missing_texts(":~:text=high%20tide", text_of(markup))) is is_found
