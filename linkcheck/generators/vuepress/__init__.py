"""VuePress, known only by its folder."""

from linkcheck.generators.learning.learned import Learned


class VuePress(Learned):
    name = "VuePress"

    def configure(self) -> bool:
        self.files.built = self.files.path(".vuepress/dist")
        return True


GENERATOR = VuePress
