"""mkdocs-static-i18n. Links name a page without its language, and one that is not translated is the default one's."""

import os
from typing import Any

from linkcheck.configs.values import items, string, table


class Languages:
    """Names are paths from docs_dir."""

    def __init__(self, options: dict[str, Any]) -> None:
        listed = [each for each in map(table, items(options.get("languages"))) if "locale" in each]
        self._codes = [string(each["locale"]) for each in listed] or list(table(options, "languages"))
        chosen = (string(each["locale"]) for each in listed if each.get("default"))
        self._default = next(chosen, string(options.get("default_language")))
        self._in_folders = options.get("docs_structure") == "folder"
        self.others = [each for each in self._codes if each != self._default]

    def split(self, name: str) -> tuple[str, str]:
        """Return a file's language, which is "" for the default one, and its name without that."""
        stem, ending = os.path.splitext(name)
        first, _, rest = name.partition("/")
        plain, _, suffix = stem.rpartition(".")
        code, name_without = (first, rest) if self._in_folders else (suffix, plain + ending)
        return ("" if code == self._default else code, name_without) if code in self._codes else ("", name)

    def names_for(self, name: str, language: str) -> list[str]:
        """Return the files that a name without a language may mean, the likeliest first."""
        stem, ending = os.path.splitext(name)
        codes = filter(None, (language, self._default))
        return [*(f"{code}/{name}" if self._in_folders else f"{stem}.{code}{ending}" for code in codes), name]
