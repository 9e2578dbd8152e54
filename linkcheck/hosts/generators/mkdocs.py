"""MkDocs."""

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.hosts.generators.generator import UNINDENTED, Generator


class MkDocs(Generator):
    name, built = "MkDocs", "site"
    usual_content, content_key = ("docs",), UNINDENTED + "docs_dir"
    dialect = Dialect(slugs.python_markdown, admonitions=True)


GENERATOR = MkDocs
