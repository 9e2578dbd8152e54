import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from linkcheck.cli.arguments import COMMANDS, flag_of
from linkcheck.results.sitemap_xml import as_sitemaps
from linkcheck.results.tree import as_tree
from linkcheck.views.nodes import Node
from linkcheck.views.site_map import SiteMap
from tests.helpers import ROOT, check, faults, places
from tests.loopback import links


def test_the_tree_expands_each_page_once_where_it_is_nearest(site, cli):
    site.page("/", "<title>Home</title><img src=/logo.png>" + links("/a", "/b", "/gone"))
    site.page("/logo.png", type="image/png")
    site.page("/a", links("/b"))
    site.page("/b", links("/c"))
    site.pages("/c")
    assert cli("map", site.url(), "--depth", "1").out.splitlines() == [
        f'{site.url()}  "Home"',
        "├── /gone  [broken]",
        "├── /logo.png  [asset]",
        "├── /a",
        "│   └── /b  [shown elsewhere]",
        "└── /b",
        "    └── /c  [not shown]",
        "",
        "3 pages.",
        "The map leaves out at least 1 page more than 1 click from the start. For the whole site, use --depth -1.",
    ]


def test_a_pages_other_addresses_are_its_aliases(site, cli):
    site.page("/", links("/a", "/copy", "/old", "/print", "/stub"))
    site.page("/a", "<p>A")
    site.page("/copy", "<p>A")
    site.redirect("/old", "/a")
    site.page("/print", "<link rel=canonical href=/old>")
    site.page("/stub", '<meta http-equiv=refresh content="0;url=/a">')
    home, page = json.loads(cli("map", site.url(), "--format", "json").out)["pages"]
    assert home["links"] == [page["page"]] == [site.url("/a")]
    assert page["aliases"] == [site.url(path) for path in ("/copy", "/old", "/print", "/stub")]


def test_a_sitemap_seeds_the_crawl_and_a_malformed_one_is_a_finding(site, cli):
    site.page("/robots.txt", "Sitemap: /index.xml\nSitemap: /bad.xml", type="text/plain")
    site.page("/index.xml", f"<sitemapindex><sitemap><loc>{site.url('/1.xml')}</loc></sitemap></sitemapindex>")
    site.page("/1.xml", f"<urlset>\n<url><loc>{site.url('/lone')}</loc></url><url><loc>/stale</loc></url></urlset>")
    site.page("/bad.xml", "<urlset>")
    site.pages("/", "/lone")
    report = check(site.url(), sitemap=True)
    assert faults(report, site) == {"/bad.xml": "unreadable", "/stale": "not-found"}
    assert places(report, "/stale") == [site.url("/1.xml:2")]
    assert json.loads(cli("map", site.url(), "--sitemap", "--format=json").out)["orphans"] == [site.url("/lone")]


def test_a_missing_sitemap_is_said_to_be_missing(site):
    site.pages("/")
    assert "no sitemap.xml" in check(site.url(), sitemap=True).hints[0]


def test_a_folders_sitemap_has_its_published_addresses(workspace, cli):
    workspace.write({"out/index.html": links("a%20b/"), "out/a b/index.html": "A", "out/lone.html": "Lone"})
    assert cli("map", "out", "--site-url=https://h.example/p", "--output=sitemap.xml", "--output=map.json").out == ""
    assert locations(workspace.read("sitemap.xml")) == ["https://h.example/p/", "https://h.example/p/a%20b/"]
    assert json.loads(workspace.read("map.json"))["orphans"] == ["out/lone.html"]


def locations(sitemap):
    return [each.text for each in ElementTree.fromstring(sitemap).findall(".//{*}loc")]


def test_a_written_sitemap_leaves_out_noindex_pages(site, cli):
    site.page("/", links("/meta", "/header", "/a", "/a-copy"))
    site.page("/meta", "<meta name=robots content=noindex>" + links("/behind"))
    site.page("/header", "<p>Header", headers={"X-Robots-Tag": "noindex"})
    site.page("/a", "<p>A", headers={"X-Robots-Tag": "noindex"})
    site.page("/a-copy", "<p>A")
    site.pages("/behind")
    run = cli("map", site.url(), "--format=xml")
    assert locations(run.raw) == [site.url(path) for path in ("/", "/a-copy", "/behind")]
    assert "leaves out 2 pages marked noindex" in run.err


def test_a_site_that_is_all_noindex_has_an_empty_sitemap(site, cli):
    site.page("/", "<meta name=robots content=noindex>")
    assert locations(cli("map", site.url(), "--format=xml").raw) == []


@pytest.fixture
def deep(site):
    for depth in range(6):
        site.page(f"/{depth}", links(f"/{depth + 1}"))
    return site.url("/0")


@pytest.mark.parametrize("name", COMMANDS["map"].formats)
def test_every_format_says_what_the_default_depth_leaves_out(deep, cli, name):
    run = cli("map", deep, "--format", name)
    assert run.code == 0
    assert "leaves out at least 1 page more than 3 clicks from the start" in run.out


@pytest.mark.parametrize("name", COMMANDS["map"].formats)
def test_every_format_says_that_a_stopped_map_is_incomplete(deep, cli, name):
    run = cli("map", deep, "--max-pages=2", "--format", name)
    assert run.code == 3
    assert re.search('[Ii]ncomplete|"complete": false', run.out)
    assert "max-pages 2" in run.out
    assert "clicks from the start" not in run.out


def test_a_cut_sitemap_is_well_formed(deep, cli):
    assert len(locations(cli("map", deep, "--max-pages=2", "--format=xml").raw)) == 2


@pytest.mark.parametrize("limit", ["--max-pages=1", "--max-time=0.3", "--depth=0"])
def test_a_cut_map_advises_only_flags_that_map_has(site, cli, limit):
    site.page("/", links("/next"))
    site.page("/next", "<p>Next", delay=5 if "time" in limit else 0)
    run = cli("map", site.url(), limit)
    advised = set(re.findall(r"--[a-z-]+", run.out + run.err))
    assert advised
    assert advised <= set(map(flag_of, COMMANDS["map"].settings))


def test_quiet_drops_the_hints_and_keeps_why_it_stopped(deep, cli):
    assert cli("map", deep, "--sitemap", "--output=map.dot").err.count("hint:") == 2
    assert cli("map", deep, "--sitemap", "--output=map.dot", "--quiet").err == ""
    assert "--max-pages" in cli("map", deep, "--max-pages=1", "--quiet").err


def chain(length):
    nodes = [Node(str(n), None, f"http://h/{n}", links=[str(n + 1)], depth=n, parent=str(n - 1)) for n in range(length)]
    nodes[0].parent = None
    return SiteMap({node.page: node for node in nodes}, [])


def test_a_long_chain_does_not_overflow_the_stack():
    assert as_tree(chain(5000)).endswith("5,000 pages.\n")


def test_a_large_sitemap_has_an_index_and_parts():
    files = as_sitemaps(chain(50_001), "map.xml")
    counts = {name: len(ElementTree.fromstring(text)) for name, text in files.items()}
    assert counts == {"map.xml": 2, "map-1.xml": 50_000, "map-2.xml": 1}
    assert "<loc>http://h/map-2.xml</loc>" in files["map.xml"]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_the_example_site(workspace, cli):
    shutil.copytree(ROOT / "examples/broken", "site")
    workspace.write({'site/odd "name\\.html': ""})
    drawn = subprocess.run(
        ["dot", "-Tsvg"], input=cli("map", "site", "--format=dot").raw, capture_output=True, check=True
    )
    assert drawn.stderr == b""
    assert b"site/guide/boiling.html" in drawn.stdout
