"""Render hooks, which decide whether a Markdown link is looked up in Hugo's content or left as it is written."""

import re
from typing import Any

from linkcheck.configs.values import table
from linkcheck.generators.hugo.templates import Layouts, last_name
from linkcheck.generators.plugins import is_known, known

_LOOKS_UP = re.compile(r"GetPage|\b(?:[rR]el)?[rR]ef\b|[rR]esources\.|\.md\b")
_ADDS_THE_BASE = re.compile(r"(?:rel|abs)(?:Lang)?URL|BaseURL", re.IGNORECASE)


class Hook:
    """What happens to links, or to images."""

    def __init__(self, kind: str, settings: dict[str, Any], templates: Layouts, *, has_translations: bool) -> None:
        embedded = _use_of_embedded(kind, table(settings, "markup", "goldmark"), has_translations)
        self.template = "" if embedded == "always" else templates.named(f"markup/render-{kind}")
        self.adds_the_base = bool(_ADDS_THE_BASE.search(self.template))
        themes = {} if self.template else {name: last_name(name) for name in templates.absent_themes}
        self.unknown_theme = next((name for name, last in themes.items() if not is_known("hugo-modules", last)), None)
        if self.template:
            self.looks_up = bool(_LOOKS_UP.search(self.template))
        else:
            self.looks_up = embedded != "never" or any(
                "links" in known("hugo-modules", each, ()) for each in themes.values()
            )

    def keyword_in(self, href: str) -> str | None:
        """Return the start of an address if the hook names it, as one may name the g of [term](g)."""
        word = re.match(r"[^\w./]+|[\w-]+", href)
        return word[0] if word and f'"{word[0]}"' in self.template else None


def _use_of_embedded(kind: str, goldmark: dict[str, Any], has_translations: bool) -> str:
    settings = table(goldmark, "renderhooks", kind)
    older = {"True": "fallback", "False": "never"}.get(str(settings.get("enabledefault")), "auto")
    if (use := str(settings.get("useembedded", older))) != "auto":
        return use
    return "fallback" if has_translations and goldmark.get("duplicateresourcefiles") is not True else "never"
