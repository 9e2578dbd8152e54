"""Every format can be written for any site, however its addresses lead to each other."""

import csv
import io
import json
import random
import re
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import pytest

from linkcheck import checker
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import ReportFormat, Settings
from linkcheck.results.formats import MAP_ENDINGS, render_map, render_report
from tests.loopback import links

PATHS = [
    "/guide",
    "/guide/",
    "/guide/index.html",
    "/guide/?print",
    "/a",
    "/a/",
    "/caf%C3%A9",
    "/old/a",
    "/old/b",
    "/old/c",
]
PARSERS = {"json": json.loads, "sarif": json.loads, "junit": ElementTree.fromstring, "xml": ElementTree.fromstring}


def some_links(chance, paths, most):
    anchors = ["", "", "#x", "#x", "#y", "#here"]
    return links(*(chance.choice(paths) + chance.choice(anchors) for _ in range(chance.randint(most // 2, most))))


def some_page(chance, paths):
    other = chance.choice(paths)
    alias = [f'<link rel=canonical href="{other}">', f'<meta http-equiv=refresh content="0; url={other}">', "", ""]
    return chance.choice(
        ["<p>A copy", f"<title>T</title>{chance.choice(alias)}<p id=here>{some_links(chance, paths, 4)}"]
    )


def serve_some_site(chance, site):
    site.routes.clear()
    site.page("/", some_links(chance, PATHS, 20))
    for path in PATHS:
        match chance.choice(["page", "page", "slash", "redirect", "missing"]):
            case "page":
                site.page(path, some_page(chance, PATHS))
            case "slash":
                site.redirect(path, path.rstrip("/") if path.endswith("/") else f"{path}/", 301)
            case "redirect":
                site.redirect(path, chance.choice(PATHS) + chance.choice(["", "#x"]), chance.choice([301, 302]))


def write_some_folder(chance, workspace):
    rules = (f"{path} {chance.choice(PATHS)} {chance.choice([200, 301, 302])}" for path in chance.sample(PATHS, 3))
    workspace.write({"out/index.html": some_links(chance, PATHS, 20), "out/_redirects": "\n".join(rules)})
    workspace.write({f"out/{name}.html": some_page(chance, PATHS) for name in ("guide/index", "a", "a/index", "café")})


def urls_in_html(page):
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.DOTALL)[1])
    return sorted(data["texts"][finding["url"]] for cause in data["causes"] for finding in cause["findings"])


def write_every_format(target, **settings):
    report, _, site_map, _ = checker.run(Settings(targets=[target], **settings), Invocation(for_map=True))
    reports = {name: render_report(name, report, site_map) for name in get_args(ReportFormat)}
    maps = {name: render_map(name, report, site_map) for name in MAP_ENDINGS.values()}
    for name, text in [*reports.items(), *maps.items()]:
        PARSERS.get(name, str)(text.encode())
    urls = sorted(each.url for each in report.findings)
    assert urls_in_html(reports["html"]) == urls_in_html(maps["html"]) == urls
    assert {row["url"] for row in csv.DictReader(io.StringIO(reports["csv"]))} == set(urls)
    return reports


@pytest.mark.parametrize("seed", range(20))
def test_a_crawl_is_written_in_every_format_before_and_after_a_change(site, seed):
    chance = random.Random(seed)
    serve_some_site(chance, site)
    Path("before.json").write_text((write_every_format(site.url()))["json"], encoding="utf-8")
    serve_some_site(chance, site)
    write_every_format(site.url(), baseline="before.json", depth=chance.choice([1, -1]))


@pytest.mark.parametrize("seed", range(10))
def test_a_folder_is_written_in_every_format(workspace, seed):
    write_some_folder(random.Random(seed), workspace)
    write_every_format("out", site_url="https://example.com/", external=False)


def test_one_anchor_that_is_missed_through_two_addresses_is_one_entry(site):
    site.page("/", links("/guide#x", "/guide/#x"))
    site.redirect("/guide", "/guide/", 301)
    site.pages("/guide/")
    assert (write_every_format(site.url()))["text"].count("[missing-fragment]") == 1
