"""Eleventy. Its config is a function, so only its input folder is known."""

import re

from linkcheck.hosts.generators.approximate import Approximate


class Eleventy(Approximate):
    name = "Eleventy"
    usual_output = "_site"

    def configure(self) -> None:
        super().configure()
        found = re.search(r"""\binput\s*:\s*["']([^"'/][^"']*)""", (self.config and self.text_of(self.config)) or "")
        self.content = self.path_from_home(found[1]) if found else self.content


GENERATOR = Eleventy
