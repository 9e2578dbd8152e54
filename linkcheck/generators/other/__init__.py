"""A generator that is not known, as the links of a tree suggest one or --generator DIR=other names it."""

from linkcheck.generators.learning.learned import Learned


class Other(Learned):
    name = "the site's generator"

    def configure(self) -> bool:
        return True


GENERATOR = Other
