"""Jekyll."""

from linkcheck.hosts.generators.approximate import Approximate


class Jekyll(Approximate):
    name = "Jekyll"
    usual_content, usual_output = ".", "_site"


GENERATOR = Jekyll
