"""Eleventy."""

from linkcheck.hosts.generators.generator import Generator


class Eleventy(Generator):
    name, built = "Eleventy", "_site"
    content_key = "input"


GENERATOR = Eleventy
