"""What a crawl cannot read is counted and named."""

from tests.helpers import check
from tests.loopback import links

SCRIPT = "<script>route()</script>"


def test_the_sites_working_pdfs_are_counted_whatever_their_addresses(site, other):
    site.page("/", links("/a.PDF#page=2", "/old", "/download?id=3", "/gone.pdf", other.url("/b.pdf")))
    site.page("/a.PDF", "%PDF-1.4", type="application/octet-stream")
    site.redirect("/old", "/a.PDF")
    site.page("/download?id=3", "%PDF-1.4", type="application/pdf")
    other.page("/b.pdf", "%PDF-1.4", type="application/pdf")
    report = check(site.url())
    assert report.summary.unread == 2
    assert report.hints == [f"Did not read 2 PDF files for links, such as {site.url('/a.PDF')}."]


def test_a_built_folders_pdfs_and_hash_routes_are_counted(workspace):
    workspace.write({"out/index.html": SCRIPT + links("a.pdf", "a.pdf?v=2", "./#/prices"), "out/a.pdf": "%PDF-1.4"})
    assert check("out").hints == [
        "Did not read 1 PDF file for links, such as out/a.pdf.",
        "Did not read 1 hash route for links, such as out/index.html#/prices.",
    ]


def test_only_the_routes_of_the_sites_own_applications_are_counted(site, other):
    site.page("/", SCRIPT + links("#/", "#!", "#/prices", "/#/prices", "#!team", "/plain#/a", other.url("/#/b")))
    site.pages("/plain")
    other.page("/", SCRIPT)
    report = check(site.url())
    assert report.summary.unread == 2
    assert report.hints == [f"Did not read 2 hash routes for links, such as {site.url('/#!team')}."]


def test_a_run_that_can_read_none_of_its_targets_is_incomplete(workspace):
    workspace.write({"manual.pdf": "%PDF-1.4\n", "a.md": "# Tea"})
    assert check("manual.pdf").stopped.message.startswith("No target could be read")
    assert check("manual.pdf", "a.md").complete
