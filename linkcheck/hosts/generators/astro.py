"""Astro."""

from linkcheck.hosts.generators.generator import Generator


class Astro(Generator):
    name, built = "Astro", "dist"
    usual_content = ("src",)


GENERATOR = Astro
