"""Docusaurus."""

from linkcheck.hosts.generators.approximate import Approximate


class Docusaurus(Approximate):
    name = "Docusaurus"
    usual_content, usual_output = "docs", "build"


GENERATOR = Docusaurus
