"""Hugo."""

import re
from collections.abc import Sequence

from linkcheck.documents import slugs
from linkcheck.documents.dialects import Dialect
from linkcheck.hosts.generators.generator import Generator


class Hugo(Generator):
    name, built, dialect = "Hugo", "public", Dialect(slugs.words_only)
    usual_content, content_key = ("content",), "contentDir"

    @classmethod
    def content_folders(cls, config_name: str, config: str) -> Sequence[str]:
        is_hugos = config_name.startswith("hugo.") or re.search(r"(?im)^\s*baseURL\s*[=:]", config)
        return super().content_folders(config_name, config) if is_hugos else ()


GENERATOR = Hugo
