"""Sphinx."""

from linkcheck.hosts.generators.approximate import Approximate


class Sphinx(Approximate):
    name = "Sphinx"
    usual_content, usual_output = ".", "_build/html"


GENERATOR = Sphinx
