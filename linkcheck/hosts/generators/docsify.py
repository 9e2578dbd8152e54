"""docsify."""

from linkcheck.hosts.generators.approximate import Approximate


class Docsify(Approximate):
    name = "docsify"
    usual_content, usual_output = "_none", "_none"


GENERATOR = Docsify
