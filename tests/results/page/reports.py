"""Making HTML reports, and finding things in them."""

import asyncio
from pathlib import Path

import pytest

from linkcheck import Settings, checker
from linkcheck.options.invocation import Invocation
from linkcheck.results.formats import render_report
from tests.helpers import needs_browser
from tests.loopback import links

IN_A_BROWSER = [needs_browser, pytest.mark.asyncio(loop_scope="module")]
PHONE = {"width": 320, "height": 640}

# One missing folder, one page that lacks an anchor, one missing page and one warning.
MANUAL = {
    "out/index.html": "<title>Home</title>" + links("guide/start.html", "faq.html", "about.html", "absent.html"),
    "out/guide/start.html": "<title>Start</title>" + links("../old/a", "../old/b", "../old/c", "deep/end.html"),
    "out/guide/deep/end.html": '<title>End</title>\n<a href="../../about.html#instal">How to set up</a>',
    "out/faq.html": "<title>Questions</title>" + links("old/a", "absent.html", "file:///notes", "mailto:a@b.example"),
    "out/about.html": "<title>About</title><h2 id=install>Install</h2>",
}


async def run(*targets, **settings):
    settings = Settings(targets=targets, external=False, **settings)
    result = await asyncio.to_thread(checker.run, settings, Invocation(for_map=True))
    return result.report, result.site_map


async def open_html(tab, text, at=""):
    Path("report.html").write_text(text, encoding="utf-8")
    await tab.goto("about:blank")
    await tab.goto(f"{Path('report.html').resolve().as_uri()}#{at}")


async def show(tab, *targets, at="", **settings):
    report, site_map = await run(*targets, **settings)
    await open_html(tab, render_report("html", report, site_map), at)


async def save_baseline(*targets):
    report, _ = await run(*targets)
    Path("baseline.json").write_text(render_report("json", report), encoding="utf-8")
    return "baseline.json"


def entries(tab):
    return tab.locator("#findings .entries > li")


def subjects(tab):
    return tab.locator("#findings summary .subject")


def rows(tab):
    return tab.get_by_role("treeitem")


def labels(tab):
    return rows(tab).locator(".what > code")


def row(tab, label):
    return rows(tab).filter(has=tab.get_by_text(label, exact=True))


def panel(tab):
    return tab.get_by_role("region", name="Selected page")


def view(tab, name):
    return tab.get_by_role("navigation").get_by_role("link", name=name)


async def search(tab, query):
    await tab.get_by_role("searchbox").fill(query)


async def press(tab, *keys):
    for key in keys:
        await tab.keyboard.press(key)
