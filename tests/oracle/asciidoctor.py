"""Holding the AsciiDoc scanner to Asciidoctor, run with the options that GitHub gives it."""

import subprocess
from html.parser import HTMLParser

from linkcheck.documents.asciidoc import FORMAT
from linkcheck.model.links import Role
from tests.documents.test_asciidoc import SAMPLES
from tests.oracle.building import without_network
from tests.oracle.installing import Packages

PACKAGES = Packages(debian=("asciidoctor",))
_CONVERT = """
require 'asciidoctor'
Asciidoctor::Compliance.unique_id_start_index = 1
given = %w[showtitle=@ idprefix=@ idseparator=-@ env=github env-github outfilesuffix=.adoc]
print Asciidoctor.convert(STDIN.read.force_encoding('UTF-8'), safe: :secure, attributes: given)
"""


class _Output(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.addresses, self.ids = set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        self.addresses |= {values[each] for each in ("href", "src") if values.get(each)}
        self.ids |= {values["id"]} if values.get("id") else set()


def differences(text):
    """Yield a sentence for each link or id on which the two differ. The scanner may know more anchors than the ids."""
    done = subprocess.run(
        [*without_network(), "ruby", "-e", _CONVERT], input=text.encode(), capture_output=True, check=True
    )
    built, scanned = _Output(done.stdout.decode()), FORMAT.parse(text)
    found = {each.href for each in scanned.links if each.role is not Role.TEMPLATE}
    # A reference by a section's title comes out with that section's id.
    by_title = {f"#{each}" for each in scanned.headings}
    expected = {each for each in built.addresses if "{" not in each and not each.startswith(("#_footnote", "mailto:"))}
    yield from (
        f"the scanner lacks the link {each}"
        for each in sorted(expected - found)
        if not (each[0] == "#" and found & by_title)
    )
    yield from (f"Asciidoctor makes no link {each}" for each in sorted(found - expected - by_title))
    ids = (each for each in built.ids if not each.startswith(("_footnote", "footnotes", "preamble", "toc")))
    yield from (f"the scanner lacks the id {each}" for each in sorted(set(ids) - set(scanned.anchors)))


def faults():
    return [
        f"tests/documents/test_asciidoc.py: {name}\n  {each}"
        for name, (text, *_) in SAMPLES.items()
        for each in differences(text)
    ]
