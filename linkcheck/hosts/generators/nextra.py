"""Nextra."""

from linkcheck.hosts.generators.approximate import Approximate


class Nextra(Approximate):
    name = "Nextra"
    usual_content, usual_output = "pages", "out"


GENERATOR = Nextra
