"""What Netlify, Cloudflare Pages and Vercel serve from a built folder."""

import pytest

from tests.helpers import check, faults
from tests.loopback import links


@pytest.mark.parametrize(
    ("files", "working", "dead"),
    [
        ({}, "/b", "/b/"),
        ({"netlify.toml": ""}, "/b/", "/c/"),
        ({"netlify.toml": ""}, "/.netlify/functions/a", "/api/a"),
        ({"vercel.json": '{"cleanUrls": true}'}, "/b/", "/c"),
        ({"vercel.toml": '[[redirects]]\nsource = "/old"\ndestination = "/b.html"'}, "/old", "/older"),
        ({"vercel.json": '{"bulkRedirectsPath": "r.csv"}', "r.csv": "source,destination\n/old,/b.html"}, "/old", "/c"),
        ({"vercel.json": '{"routes": [{"src": "/old", "dest": "/b.html"}]}'}, "/old", "/older"),
        ({"wrangler.toml": 'pages_build_output_dir = "site"', "site/_redirects": "/x /b 301\n/y /b 301!"}, "/x", "/y"),
    ],
)
def test_what_a_host_serves(workspace, files, working, dead):
    workspace.commit(files | {"site/index.html": links(working, dead), "site/b.html": ""})
    report = check("site")
    assert [each.occurrences[0].href for each in report.findings if each.severity == "error"] == [dead]


def test_on_github_any_name_is_an_anchor_and_an_unused_definition_is_no_error(workspace):
    workspace.commit({"README.md": '<h3 name="x">y</h3>\n\n[a](#x) [b][used]\n\n[used]: a.md\n[unused]: b.md'})
    report = check(".")
    assert faults(report) == {"a.md": "not-found", "b.md": "not-found"}
    assert [each.severity for each in report.findings] == ["error", "warning"]
