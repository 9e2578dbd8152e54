"""Astro."""

from linkcheck.hosts.generators.approximate import Approximate


class Astro(Approximate):
    name = "Astro"
    usual_content, usual_output = "src", "dist"


GENERATOR = Astro
