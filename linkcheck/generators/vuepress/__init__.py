"""VuePress, known only by its folder."""

from linkcheck.generators.learning.learned import Learned


class VuePress(Learned):
    name = "VuePress"

    def configure(self) -> bool:
        self.sources.built = self.sources.path(".vuepress/dist")
        return True


GENERATOR = VuePress
