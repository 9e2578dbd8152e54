"""Sites whose shape is learned from their own links."""

import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check, faults

PAGE = "# Bees\n\n[a](hives.md) [b](#bees)\n\n[a](wax.md) DEAD\n\n[a](/tags/wax/) UNSURE\n\n[a](hives.md#wax) UNSURE"


@pytest.mark.parametrize(
    ("config", "text"),
    [
        ("config.toml", 'base_url = "https://example.com"'),
        ("content/.vuepress/config.js", "export default {}"),
        (".eleventy.js", "// input: 'old'\nmodule.exports = (config) => { return {dir: {input: 'content'}} }"),
        ("eleventy.config.js", "export default function (c) {}\nexport const config = {dir: {input: 'content'}}"),
        ("eleventy.config.mjs", "export default function (c) { c.addPlugin(a); c.setInputDirectory('content') }"),
    ],
)
def test_only_a_missing_source_file_is_certain(workspace, config, text):
    files = {config: text, "content/index.md": PAGE, "content/hives.md": "", "README.md": "[a](/tags/wax/) DEAD"}
    assert_verdicts(workspace, files)


def test_a_config_toml_without_a_base_url_is_not_zolas(workspace):
    assert_verdicts(workspace, {"config.toml": "port = 1", "content/index.md": "[a](/tags/wax/) DEAD"})


def test_an_eleventy_config_that_cannot_be_read_leaves_the_whole_folder_in_doubt(workspace):
    files = {".eleventy.js": "module.exports = {{", "index.md": "[a](/tags/wax/) UNSURE"}
    assert_verdicts(workspace, files, unreadable=".eleventy.js")


def test_a_zola_link_to_a_source_starts_at_the_content_folder(workspace):
    files = {
        "config.toml": 'base_url = "https://example.com"',
        "content/care/hives.md": "# Hives\n\n[a](@/care/hives.md#hives)\n\n[a](@/hives.md) DEAD",
    }
    assert_verdicts(workspace, files)


def test_a_template_among_the_pages_is_not_read(workspace):
    files = {"site/.eleventy.js": "module.exports = () => ({})", "site/index.md": ""}
    assert_verdicts(workspace, files | {"site/layout.html": '<a href="gone.md">a</a>'}, "site")


def test_a_whole_address_leads_to_the_page_below_the_base(workspace):
    files = {
        "config.toml": 'base_url = "https://example.com/bees/"',
        "content/hives.md": "# Hives",
        "README.md": "[a](https://example.com/bees/hives#hives)\n\n[a](https://example.com/bees/hives#wax) UNSURE",
    }
    assert_verdicts(workspace, files)


def ring(path, link, body="", count=12):
    """Pages that each link to the next."""
    return {
        path.replace("N", str(n)): f"---\ntitle: Bees\n---\n{body}\n\n[a]({link.replace('N', str((n + 1) % count))})\n"
        for n in range(count)
    }


ROUTED = ring("site/content/bee-N.mdx", "/docs/bee-N")


@pytest.mark.parametrize(
    ("files", "working", "missing", "verdict"),
    [
        (ROUTED, "/docs/bee-3", "/bee-3", "UNSURE"),
        (ring("site/content/(kinds)/01-bee-N.mdx", "/bee-N"), "/bee-3/", "/kinds/bee-3", "UNSURE"),
        (ring("site/content/bee-N.md", "../bee-N/"), "../bee-3/", "/bee-3", "UNSURE"),
        (ring("site/content/N-part/bee-N.md", "bee-N"), "bee-3", "wasp", "DEAD"),
        (ring("site/content/bee-N.mdx", "/bee-N#own", "## Wax [#own]"), "/bee-3#own", "/bee-3#other", "NO-ANCHOR"),
        (ring("site/content/bee-N.mdx", "/bee-N#own", "## Wax {/*own*/}"), "/bee-3#own", "/bee-3#other", "NO-ANCHOR"),
        (ring("site/content/bee-N.mdx", "#a-b", "## a.b"), "bee-3.mdx#a-b", "bee-3.mdx#a-c", "NO-ANCHOR"),
    ],
    ids=["base", "groups", "from below", "flat", "id in brackets", "id in a comment", "hyphens"],
)
def test_what_works_under_the_reading_is_no_finding(workspace, files, working, missing, verdict):
    page = f"---\ntitle: x\n---\n[a]({working})\n\n[a]({missing}) {verdict}"
    report = assert_verdicts(workspace, files | {"site/content/a.mdx": page})
    assert [(each.generator, each.folder) for each in report.sites] == [("other", "site/content")]


def test_what_stays_certain(workspace):
    page = "![a](/wax.png)\n\n![a](/lost.png) DEAD\n\n[a](lost.md) DEAD\n\n![a](/elsewhere.png) UNSURE"
    assert_verdicts(
        workspace, ROUTED | {"site/content/a.mdx": page, "site/public/wax.png": "", "art/elsewhere.png": ""}
    )


def test_a_page_under_another_ending_and_a_folder_may_be_meant(workspace):
    page = "[a](bee-3.md) UNSURE\n\n[a](combs/) [a](../..)\n\n[a](/) UNSURE"
    assert_verdicts(workspace, ROUTED | {"site/content/a.mdx": page, "site/content/combs/wax.png": ""})


def test_a_relative_link_starts_from_the_route_of_its_page(workspace):
    page = "[a](frames) " * 3 + "[a](bee-3) [a](/docs/bee-3) ![a](wax.png) ![a](/docs/wax.png)\n\n[a](wasp) DEAD"
    files = {"site/content/(care)/hives.mdx": page, "site/content/(care)/frames.mdx": "", "site/public/wax.png": ""}
    assert_verdicts(workspace, ring("site/content/(kinds)/bee-N.mdx", "/docs/bee-N") | files)


@pytest.mark.parametrize(
    ("files", "link", "needed"),
    [
        (ROUTED | {"site/blog/swarm.mdx": ""}, "/blog/swarm", 3),
        (ROUTED | {"site/art/wax.png": ""}, "/art/wax.png", 3),
        (ROUTED, "#a-b", 3),
        (ROUTED, "/v2/bee-3", 10),
        (ring("site/content/bee-N.mdx", "bee-N"), "../bee-3/", 10),
        (ROUTED | {"site/content/castes/queen.mdx": ""}, "queen", 10),
    ],
    ids=["other pages", "static files", "hyphens", "a second base", "a second start", "flat"],
)
def test_a_rule_is_taken_once_enough_links_need_it(workspace, files, link, needed):
    assert_verdicts(workspace, files | {"site/content/a.mdx": "## a.b\n\n" + f"[a]({link}) UNSURE\n\n" * (needed - 1)})
    assert_verdicts(workspace, files | {"site/content/a.mdx": "## a.b\n\n" + f"[a]({link})\n\n" * needed})


def test_three_links_settle_where_relative_links_start(workspace):
    assert_verdicts(workspace, ROUTED | {"site/content/a.mdx": "[a](bee-3) " * 2 + "\n\n[a](../bee-3/)"})
    assert_verdicts(workspace, ROUTED | {"site/content/a.mdx": "[a](bee-3) " * 3 + "\n\n[a](../bee-3/) UNSURE"})


def test_the_links_that_one_rule_mends_vote_for_no_other(workspace):
    files = ring("site/content/bee-N.mdx", "/content/bee-N") | {"site/content/a.mdx": "[a](/content/bee-3)"}
    workspace.commit(files)
    assert check(".").sites[0].reading.startswith("Its links suggest that / is served from site/. ")


PLAIN_READING = "a link may leave out a page's ending"


@pytest.mark.parametrize(
    ("files", "folder", "reading"),
    [
        (ROUTED, "site/content", "/docs/ is served from site/content/"),
        (ring("site/content/care/bee-N.mdx", "/care/bee-N"), "site/content", "/ is served from site/content/"),
        (ring("site/bee-N.mdx", "/bee-N.mdx"), "site", "/ is served from site/"),
        (ring("site/bee-N.md", "#a-b", "## a.b"), "site", "punctuation in an anchor is a hyphen"),
        (ring("site/bee-N.md", "#own", "## Wax [#own]"), "site", PLAIN_READING),
        (ring("site/bee-N.md", "wasp-N.html"), "site", PLAIN_READING),
        (ring("site/bee-N.md", "v1.N"), "site", PLAIN_READING),
        (
            ring("site/api/bee-N.md", "wasp-N") | {"site/notes.md": "[a](wasp) " + "[a](notes.md) " * 20},
            "site/api",
            PLAIN_READING,
        ),
    ],
    ids=["base", "above its pages", "sources", "hyphens", "own ids", "html", "versions", "the busiest folder"],
)
def test_the_report_says_where_the_site_is_and_how_it_was_read(workspace, files, folder, reading):
    workspace.commit(files)
    (site,) = check(".").sites
    assert site.folder == folder
    assert site.reading.startswith(f"Its links suggest that {reading}. ")


@pytest.mark.parametrize(
    "files",
    [
        ring("site/N/index.mdx", "../N"),
        ring("site/bee-N.mdx", "../../wasp-N"),
        ring("site/bee-N.mdx", "/wasp-N.md"),
        ring("site/bee-N.mdx", "wasp-N.png"),
        ring("site/bee-N.mdx", "#own", "## Wax {#own}"),
        ring("site/bee-N.mdx", "bee-N.mdx") | {"site/plain.md": "## a.b\n\n" + "[a](#a-b) " * 12},
    ],
    ids=["folders", "outside", "lost sources", "lost images", "ids that GitHub takes", "anchors of a plain page"],
)
def test_links_that_show_no_site(workspace, files):
    workspace.commit(files)
    assert check(".").sites == []


def test_links_to_what_was_deleted_show_no_site(workspace):
    workspace.commit(ring("site/bee-N.md", "old/wasp-N.html") | {f"site/old/wasp-{n}.html": "" for n in range(12)})
    workspace.git("rm", "-r", "site/old")
    workspace.commit({})
    assert check(".").sites == []


def test_nine_links_show_no_site(workspace):
    workspace.commit(ring("content/bee-N.mdx", "/bee-N", count=9))
    report = check(".")
    assert (report.sites, report.summary.errors) == ([], 9)


def test_a_page_that_git_shows_as_deleted_is_an_error(workspace):
    workspace.commit(ROUTED)
    workspace.git("rm", "site/content/bee-3.mdx")
    workspace.commit({})
    assert list(faults(check(".")).values()) == ["not-found"]


def test_a_page_alone_is_judged_as_with_the_rest(workspace):
    assert_verdicts(
        workspace, ROUTED | {"site/content/a.mdx": "[a](/docs/bee-1)\n\n[a](/docs/x) DEAD"}, "site/content/a.mdx"
    )


def test_no_fix_is_certain(workspace):
    workspace.commit(ROUTED | {"site/content/a.mdx": "![a](/Wax.png)", "art/wax.png": ""})
    check(".", fix=True)
    assert workspace.read("site/content/a.mdx") == "![a](/Wax.png)"


def test_a_page_is_found_at_its_permalink(workspace):
    files = {
        "eleventy.config.js": "export default {}",
        "index.md": "[a](/care/smoke/#fuel) [b](/care/smoke/index.html)\n\n[a](/care/veils/) UNSURE",
        "tools/smoker.md": "---\npermalink: '/care/smoke/'\n---\n## Fuel\n\n[a](../feed/)",
        "syrup.md": "---\npermalink: care/feed/index.html\n---\n",
    }
    assert_verdicts(workspace, files)


def test_a_templates_tags_are_no_part_of_an_anchor_and_its_samples_are_no_links(workspace):
    page = """## Swarms {% badge "new" %}

[a](#swarms)

{% set sample %}
[no](yours.md)
{% endset %}

[a](gone.md) DEAD
"""
    assert_verdicts(workspace, {"eleventy.config.js": "export default {}", "index.md": page})


def test_anchors_may_collapse_a_run_of_separators(workspace):
    files = ring("site/pN.md", "/pN", "## What's new & old\n\n[a](#whats-new-old)")
    assert_verdicts(workspace, files)


def test_dead_links_to_folders_make_no_site(workspace):
    listing = "".join(f"- [a](../apiaries/a{n}/) DEAD\n" for n in range(12))
    assert not assert_verdicts(workspace, {"docs/apiaries.md": listing}).sites


@pytest.mark.parametrize(("name", "mark"), [("book/bee-{}.md", "UNSURE"), ("book/wasp-{}.md", "DEAD")])
def test_links_to_the_built_form_of_pages_that_lie_elsewhere_make_a_site(workspace, name, mark):
    files = {f"old/page-{n}.md": f"[a](bee-{n}.html) {mark}" for n in range(12)}
    assert_verdicts(workspace, files | {name.format(n): "" for n in range(12)})


def test_a_small_folder_belongs_to_a_site_whose_routes_span_the_repository(workspace):
    small = {"wax/a.mdx": "[a](./b) [b](/bees/bee-1)", "wax/b.mdx": "", "notes/a.md": "[a](./b) DEAD", "notes/b.md": ""}
    assert_verdicts(workspace, ring("bees/bee-N.mdx", "/bees/bee-N") | ring("wasps/w-N.mdx", "/wasps/w-N") | small)


def test_one_folder_whose_routes_begin_with_its_name_takes_in_no_other(workspace):
    small = {"wax/a.mdx": "[a](./b) DEAD", "wax/b.mdx": ""}
    assert_verdicts(workspace, ring("bees/bee-N.mdx", "/bees/bee-N") | small)


def test_a_route_that_a_page_lists_in_its_front_matter_may_be_redirected(workspace):
    page = "---\noldUrl:\n  - /swarm/\n---\n\n[a](/swarm) UNSURE\n\n[a](/swa) DEAD"
    assert_verdicts(workspace, ring("site/bee-N.mdx", "/bee-N") | {"site/a.mdx": page})
