"""When a #fragment is missing, and how sure that is."""

import pytest

from tests.helpers import check, faults, finding
from tests.imaginary import OTHER, SITE
from tests.loopback import links


def missing(web, *hrefs):
    web.page(f"{SITE}/", links(*hrefs))
    return {each.url.removeprefix(SITE): each for each in check(SITE).findings if each.reason == "missing-fragment"}


def test_a_missing_anchor_is_an_error_on_the_page_of_the_own_site_and_a_warning_elsewhere(web):
    for origin in (SITE, OTHER):
        web.page(f"{origin}/a", "<p id=café>")
    web.redirect(f"{SITE}/out", f"{OTHER}/a")
    found = missing(web, "/a#caf%C3%A9", "/a#no", f"{OTHER}/a#no", "/out#no")
    assert {url: (each.severity, each.status) for url, each in found.items()} == {
        "/a#no": ("error", 200),
        f"{OTHER}/a#no": ("warning", 200),
        "/out#no": ("warning", 200),
    }


def test_a_fragment_survives_a_redirect_unless_that_has_its_own(web):
    web.page(f"{SITE}/a", "<p id=here>")
    for name, location in {"plain": "/a", "good": "/a#here", "bad": "/a#lost", "top": "/a#top"}.items():
        web.redirect(f"{SITE}/{name}", location)
    found = missing(web, "/plain#here", "/plain#no", "/good#no", "/bad#here", "/top#no")
    assert set(found) == {"/plain#no", "/bad#here"}


def test_a_page_that_forwards_passes_the_fragment_on(web):
    web.page(f"{SITE}/old", '<meta http-equiv="refresh" content="0; url=/new"><p id=before>')
    web.page(f"{SITE}/new", "<p id=after>")
    assert set(missing(web, "/old#before", "/old#after", "/old#no")) == {"/old#no"}


def test_a_fragment_of_what_has_no_anchors_or_was_not_read_is_fine(web):
    web.page(f"{SITE}/a.css", "a {}", media_type="text/css")
    web.page(f"{SITE}/old", '<meta http-equiv="refresh" content="0; url=/refused">')
    web.page(f"{SITE}/older", '<meta http-equiv="refresh" content="0; url=/gone">')
    web.refuse(f"{SITE}/refused")
    assert missing(web, "/a.css#no", "/old#no", "/older#no") == {}


@pytest.mark.parametrize(
    "viewer",
    ['<redoc spec-url="api.json"></redoc>', '<div id="swagger-ui">', '<script src="redoc.standalone.js"></script>'],
)
def test_a_miss_on_a_page_that_mounts_an_api_viewer_is_a_warning(web, viewer):
    web.page(f"{SITE}/api", viewer)
    found = missing(web, "/api#tag/pets")["/api#tag/pets"]
    assert (found.severity, "API viewer" in found.message) == ("warning", True)


def test_the_message_shows_the_anchor_decoded_and_shortened(web):
    (found,) = missing(web, "#%C3%A9" + "a" * 200).values()
    assert found.message == f"The page has no anchor 'é{'a' * 99}'."


def test_a_line_past_the_end_is_named_with_the_length_of_the_file(workspace):
    workspace.write({"a.md": "[a](b.py#L3) [b](a.md#L9) [c](a.md#no) [d](b.py#L2)", "b.py": "1\n2\n"})
    workspace.write({"c.html": links("#L5")})
    report = check("a.md", "c.html")
    assert {each.url: each.message.split(",")[0] for each in report.findings} == {
        "b.py#L3": "The file has 2 lines",
        "a.md#L9": "The file has 1 line",
        "a.md#no": "The page has no anchor 'no'.",
        "c.html#L5": "The page has no anchor 'L5'.",
    }


def test_an_anchor_that_only_a_build_can_make_is_in_doubt(workspace):
    config = "site_name: a\nplugins: [mkdocstrings]"
    workspace.commit({"mkdocs.yml": config, "docs/a.md": "[b](b.md#api.run)", "docs/b.md": "::: api"})
    report = check(".")
    assert faults(report) == {"docs/b.md#api.run": "needs-build"}
    assert finding(report, "#api.run").severity == "warning"


def test_a_fragment_of_parameters_is_a_warning_only_where_a_script_may_read_it(web):
    web.page(f"{SITE}/app", "<script>route(location.hash)</script>")
    web.page(f"{SITE}/plain", "<p>")
    found = missing(web, "/app#action=edit", "/app#action", "/plain#action=edit")
    assert {url: each.severity for url, each in found.items()} == {
        "/app#action=edit": "warning",
        "/app#action": "error",
        "/plain#action=edit": "error",
    }
