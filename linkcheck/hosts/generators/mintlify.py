"""Mintlify."""

from linkcheck.hosts.generators.approximate import Approximate


class Mintlify(Approximate):
    name = "Mintlify"
    usual_content, usual_output = ".", "out"


GENERATOR = Mintlify
