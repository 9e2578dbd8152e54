"""VuePress, known only by its folder."""

from linkcheck.hosts.generators.approximate import Approximate


class VuePress(Approximate):
    name = "VuePress"
    usual_output = ".vuepress/dist"


GENERATOR = VuePress
