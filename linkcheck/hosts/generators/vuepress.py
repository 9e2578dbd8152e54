"""VuePress."""

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.hosts.generators.generator import Generator


class VuePress(Generator):
    name, built = "VuePress", ".vuepress/dist"
    dialect = Dialect(slugs.hyphenated)


GENERATOR = VuePress
