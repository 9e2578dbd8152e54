"""Sphinx."""

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.hosts.generators.generator import Generator


class Sphinx(Generator):
    name, built = "Sphinx", "_build/html"
    dialect, required_key = Dialect(slugs.hyphenated), "project|extensions"


GENERATOR = Sphinx
