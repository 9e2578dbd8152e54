"""Jekyll."""

from linkcheck.hosts.generators.generator import UNINDENTED, Generator


class Jekyll(Generator):
    name, built = "Jekyll", "_site"
    content_key = UNINDENTED + "source"


GENERATOR = Jekyll
