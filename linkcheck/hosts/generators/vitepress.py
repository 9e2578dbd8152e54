"""VitePress."""

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.hosts.generators.generator import Generator


class VitePress(Generator):
    name, built = "VitePress", ".vitepress/dist"
    dialect = Dialect(slugs.hyphenated)


GENERATOR = VitePress
