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


def rows_of(report):
    return list(csv.DictReader(io.StringIO(render_report("csv", report).removeprefix("\ufeff"))))


def test_the_sizes_of_a_picture_are_one_edit_and_its_neighbour_is_another(site):
    cup = '<picture><source srcset="/cup-1.avif 1x, /cup-2.avif 2x"><img src=/cup-1.png srcset="/cup-1.png"></picture>'
    site.page("/", f'{cup}<img src=/pot-1.png><img src=/pot-2.png srcset="/pot-3.png 2x">')
    report = check(site.url())
    assert [row["href"] for row in rows_of(report)] == ["/cup-1.avif", "/pot-1.png", "/pot-2.png"]
    text = render_report("text", report)
    assert (text.count("[not-found]"), text.count("One picture in 3 sizes"), text.count("more place")) == (3, 1, 0)


@pytest.mark.parametrize(("parameter", "rows"), [("sort", 1), ("id", 5)])
def test_the_views_of_a_list_are_one_edit_and_articles_are_not(site, parameter, rows):
    pages = [f"/teas?{parameter}={number}" for number in range(5)]
    site.page("/", links(*pages))
    for page in pages:
        site.page(page, f"<title>{page}</title>" + links("/gone"))
    report = check(site.url())
    assert (len(rows_of(report)), report.findings[0].occurrence_count) == (rows, 5)


def test_a_crawled_link_is_named_by_its_text_and_title_and_a_line_only_if_that_helps(site):
    site.page("/", '<title>Home</title><a href="/gone">Prices</a><a href=/b></a>')
    site.page("/b", '<title>Shop</title>\n\n\n<a href="/gone">Prices</a>')
    text = render_report("text", check(site.url()))
    assert f'  "Prices" on "Home"  {site.url()}  /gone\n  "Prices" on "Shop"  {site.url("/b")}:4  /gone\n' in text


def test_a_link_that_most_pages_have_is_said_to_be_in_a_template(site):
    pages = ["/", *(f"/{number}" for number in range(5))]
    for page in pages:
        site.page(page, links(*pages, "/imprint", f"/gone{page}"))
    assert render_report("text", check(site.url())).count("in a template") == 1


def test_a_canonical_link_that_every_page_has_hides_no_edit(site):
    for page in ("/", "/a", "/b"):
        site.page(page, f'<title>{page}</title><link rel=canonical href="/">' + links("/a", "/b", "/gone"))
    assert len(rows_of(check(site.url()))) == 3


def test_two_faults_of_one_crawled_page_are_two_annotations(site):
    site.page("/", '<img src="" usemap="#rooms">')
    assert render_report("github", check(site.url())).count("::warning") == 2
