"""VuePress, known only by its folder."""

from linkcheck.generators.kit.approximate import Approximate


class VuePress(Approximate):
    name = "VuePress"

    def configure(self) -> bool:
        self.files.built = self.files.path(".vuepress/dist")
        return True


GENERATOR = VuePress
