"""A generator that is not known, as --generator DIR=other names it."""

from linkcheck.generators.kit.approximate import Approximate


class Other(Approximate):
    name = "the site's generator"

    def configure(self) -> bool:
        return True


GENERATOR = Other
