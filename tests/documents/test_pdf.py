import io

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Link
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from tests.helpers import check, faults, finding
from tests.loopback import links


def pdf(*addresses, password=None, base=None):
    """Each address is on a page of its own."""
    writer, file = PdfWriter(), io.BytesIO()
    for number, address in enumerate(addresses):
        writer.add_blank_page(99, 99)
        writer.add_annotation(number, Link(rect=(0, 0, 9, 9), url=address))
    if base:
        writer.root_object[NameObject("/URI")] = DictionaryObject({NameObject("/Base"): TextStringObject(base)})
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


def test_a_sites_pdfs_are_read_only_on_request(site):
    site.page("/", links("/form.pdf#page=2", "/torn.pdf", "/locked.pdf"))
    files = {
        "/form.pdf": pdf(site.url(), site.url("/gone")),
        "/torn.pdf": b"%PDF-1.4\n",
        "/locked.pdf": pdf("x", password="p"),
    }
    for path, body in files.items():
        site.page(path, body, type="application/pdf")
    assert (check(site.url()).findings, check(site.url()).summary.unread) == ([], 3)
    report = check(site.url(), pdf=True)
    assert faults(report, site) == {"/gone": "not-found", "/torn.pdf": "unreadable", "/locked.pdf": "unreadable"}
    assert (report.summary.errors, report.summary.unread) == (1, 0)
    assert "encrypted" in finding(report, "/locked.pdf").message
    assert [(each.where, each.text) for each in finding(report, "/gone").occurrences] == [
        (site.url("/form.pdf:2"), "page 2")
    ]
    assert faults(check(site.url("/form.pdf")), site) == {"/gone": "not-found"}


@pytest.mark.parametrize(
    ("target", "flag", "is_read"), [(".", False, False), (".", True, True), ("a.PDF", False, True)]
)
def test_a_pdf_on_the_disk(site, workspace, target, flag, is_read):
    workspace.write({"README.md": "[a](a.PDF)", "a.PDF": pdf(site.url("/gone"))})
    assert faults(check(target, pdf=flag, fix=True), site) == ({"/gone": "not-found"} if is_read else {})


def test_a_relative_link_starts_at_the_base_that_the_file_names(workspace, site):
    site.page("/help/here", "")
    workspace.write({"a.pdf": pdf("here", "gone", base=site.url("/help/"))})
    assert faults(check("a.pdf"), site) == {"/help/gone": "not-found"}
