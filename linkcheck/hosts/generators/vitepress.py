"""VitePress."""

from linkcheck.hosts.generators.approximate import Approximate


class VitePress(Approximate):
    name = "VitePress"
    usual_content, usual_output = ".", ".vitepress/dist"


GENERATOR = VitePress
