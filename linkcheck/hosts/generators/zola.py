"""Zola."""

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.hosts.generators.generator import Generator


class Zola(Generator):
    name, built = "Zola", "public"
    usual_content, dialect, required_key = ("content",), Dialect(slugs.hyphenated), "base_url"


GENERATOR = Zola
