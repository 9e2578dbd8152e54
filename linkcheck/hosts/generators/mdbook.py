"""mdBook."""

from linkcheck.hosts.generators.approximate import Approximate


class MdBook(Approximate):
    name = "mdBook"
    usual_content, usual_output = "src", "book"


GENERATOR = MdBook
