import csv
import io

import pytest

from linkcheck.results.formats import render_report
from tests.helpers import check, finding
from tests.loopback import links


@pytest.mark.parametrize("name", ["text", "json", "markdown", "github", "junit", "sarif", "csv"])
def test_every_format_has_the_links_text(site, name):
    site.page("/", '<a href="/gone">Our <b>price</b>\n list</a>')
    assert "Our price list" in render_report(name, check(site.url()))


def test_the_text_of_an_image_is_its_description_and_a_long_text_is_cut(workspace):
    workspace.write(
        {"a.md": f"[![Logo](a.png)](b.md) [{'word ' * 50}](c.md)", "index.html": "<a href=d><img alt=Dee></a>"}
    )
    report = check(".")
    texts = [finding(report, each).occurrences[0].text for each in ("a.png", "b.md", "c.md")]
    assert (texts[:2], len(texts[2]), report.findings[-1].occurrences[0].text) == (["Logo", "Logo"], 80, "Dee")


def test_csv_opens_in_excel_and_runs_no_formula(site):
    site.page("/", "".join(f'<a href="/gone">{text}</a>' for text in ("=1+1", "@a", "-1", 'Préis, "new"')))
    written = render_report("csv", check(site.url()))
    rows = list(csv.DictReader(io.StringIO(written.removeprefix("\ufeff"))))
    assert (written[0], [row["text"] for row in rows]) == ("\ufeff", ["'=1+1", "'@a", "'-1", 'Préis, "new"'])


def test_one_anchor_that_is_missed_through_three_addresses_is_one_entry(site):
    site.page("/", links("/news/#no", "/news#no", "/news/?reply=1#no"))
    site.redirect("/news", "/news/")
    for path in ("/news/", "/news/?reply=1"):
        site.page(path, '<link rel=canonical href="/news/">')
    assert render_report("text", check(site.url())).count("[missing-fragment]") == 1
