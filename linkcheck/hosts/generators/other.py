"""A generator that is not known, as --generator DIR=other names it."""

from linkcheck.hosts.generators.approximate import Approximate


class Other(Approximate):
    name = "the site's generator"


GENERATOR = Other
