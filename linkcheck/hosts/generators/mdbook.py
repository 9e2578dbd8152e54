"""mdBook."""

from linkcheck.hosts.generators.generator import Generator


class MdBook(Generator):
    name, built = "mdBook", "book"
    usual_content, content_key = ("src",), "src"


GENERATOR = MdBook
