"""The redirect rules of static hosts."""

import json

from tests.helpers import check, faults
from tests.loopback import links


def misses(workspace, files, *hrefs):
    workspace.commit({"out/index.html": links(*hrefs), "out/new.html": "<p id=x>", "out/p/a.html": ""} | files)
    return {place.href: each.reason for each in check("out", external=False).findings for place in each.occurrences}


def test_a_redirects_file_serves_links_where_its_targets_exist(workspace):
    rules = "# Why\n/old /new\n/blog/* /p/:splat 302\n/u/:id/edit /p/:id\n/q id=:id /p/:id\n/dead /nowhere\n/x /new 404"
    hrefs = ("/old/#x", "/old#y", "/Old", "/blog/a", "/blog/b", "/u/a/edit", "/q?id=a", "/dead", "/x")
    dead = dict.fromkeys(("/Old", "/blog/b", "/dead", "/x"), "not-found")
    assert misses(workspace, {"out/_redirects": rules}, *hrefs) == dead | {"/old#y": "missing-fragment"}


def test_a_file_wins_over_a_rule_unless_the_rule_is_forced(workspace):
    rules = {"out/_redirects": "/new.html /nowhere 301\n/p/a.html /nowhere 301!", "out/p/a.html": links("lost")}
    assert set(misses(workspace, rules, "new.html", "p/a.html")) == {"p/a.html", "lost"}


def test_only_a_catch_all_is_a_soft_404(workspace):
    assert misses(workspace, {"out/_redirects": "/* /index.html 200"}, "/gone", "/new", "/") == {"/gone": "soft-404"}


def test_a_rule_with_a_condition_cannot_be_judged(workspace):
    assert misses(workspace, {"out/_redirects": "/shop /de/shop 302 Country=de"}, "/shop") == {}


def test_netlify_toml_applies_to_the_folder_that_it_publishes(workspace):
    config = '[build]\npublish = "{}"\n[[redirects]]\nfrom = "/old"\nto = "/new"\n'
    assert misses(workspace, {"netlify.toml": config.format("out")}, "/old") == {}
    assert misses(workspace, {"netlify.toml": config.format("another")}, "/old") == {"/old": "not-found"}


def test_vercel_has_patterns_of_its_own_and_minds_the_slash(workspace):
    redirects = [{"source": "/blog/:name*", "destination": "/p/:name*"}, {"source": "/old", "destination": "/new"}]
    config = {"redirects": redirects, "rewrites": [{"source": r"/n/(\w+)", "destination": "/p/$1"}]}
    hrefs = ("/blog/a", "/blog/b", "/n/a", "/old", "/old/")
    assert set(misses(workspace, {"vercel.json": json.dumps(config)}, *hrefs)) == {"/blog/b", "/old/"}


def test_the_rules_apply_to_a_sites_sources_too(workspace):
    files = {"mkdocs.yml": "", "docs/_redirects": "/old /a/\n/dead /b/", "docs/a.md": "[a](/old) [a](/dead)"}
    workspace.commit(files)
    assert faults(check(".")) == {"docs/dead": "not-found", "docs/b/": "not-found", "docs/old": "permanent-redirect"}


def test_netlify_takes_a_source_without_a_slash_and_a_placeholder_of_any_name(workspace):
    rules = {"out/_redirects": "old /new\n/by/:page-name /p/:page-name.html\n/v:1 /new"}
    assert set(misses(workspace, rules, "/old", "/by/a", "/by/b", "/v2")) == {"/by/b", "/v2"}


def test_a_netlify_rule_with_a_host_applies_only_there(workspace):
    rules = "https://example.org/ours /new\nhttps://example.net/theirs /new"
    workspace.write({"out/index.html": links("/ours", "/theirs"), "out/new.html": "", "out/_redirects": rules})
    assert list(faults(check("out", external=False, site_url="https://example.org/"))) == ["out/theirs"]


def test_vercel_takes_optional_groups(workspace):
    sources = ("/a{/}?", "/b{/:part}?", "/c/(x|y)?", "/d.:ending?")
    config = json.dumps({"redirects": [{"source": each, "destination": "/new.html"} for each in sources]})
    hrefs = ("/a", "/a/", "/b", "/b/x", "/b/x/y", "/c", "/c/x", "/c/z", "/d", "/d.txt")
    assert set(misses(workspace, {"vercel.json": config}, *hrefs)) == {"/b/x/y", "/c/z"}


def test_cloudflare_drops_a_rule_to_an_index_and_those_past_its_limit(workspace):
    rules = "/top/ /index.html\n/any/* /new\n" + "".join(f"/n{number} /new\n" for number in range(100))
    files = {"out/_redirects": rules, "wrangler.toml": ""}
    assert set(misses(workspace, files, "/top/", "/n98", "/n99")) == {"/top/", "/n99"}


def test_a_vercel_source_may_have_escapes(workspace):
    config = {"redirects": [{"source": "/tea%20pots/caf%C3%A9%3Ax", "destination": "/new"}]}
    hrefs = ("/tea%20pots/café:x", "/tea%20pots/café-y")
    assert set(misses(workspace, {"vercel.json": json.dumps(config)}, *hrefs)) == {"/tea%20pots/café-y"}


def test_a_netlify_rule_with_a_star_inside_it_takes_a_slash_at_the_end_too(workspace):
    assert set(misses(workspace, {"out/_redirects": "/a/*/c /new"}, "/a/b/c", "/a/b/c/", "/a/b/d")) == {"/a/b/d"}
