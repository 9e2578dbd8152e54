"""Hugo."""

from linkcheck.hosts.generators.approximate import Approximate


class Hugo(Approximate):
    name = "Hugo"
    usual_content, usual_output = "content", "public"


GENERATOR = Hugo
