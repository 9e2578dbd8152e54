"""The literal entries of Docusaurus's navbar, footer and sidebars."""

from collections.abc import Iterator
from typing import Any

from linkcheck.configs.values import Placed, items, string, strings, table, tables_within
from linkcheck.documents.slugs import github_slug
from linkcheck.model.links import Link, Role, Syntax


def theme_entries(settings: dict[str, Any]) -> Iterator[Link]:
    theme = table(settings, "themeConfig")
    for entry in tables_within([theme.get("navbar"), theme.get("footer")]):
        label = entry.get("label")
        if isinstance(href := entry.get("href"), Placed):
            yield href.link(text=label)
        elif isinstance(to := entry.get("to"), Placed) and entry.get("type") is None:
            yield to.link(Syntax.FROM_THE_TOP, text=label)
        if isinstance(doc := entry.get("docId"), Placed) and entry.get("type") == "doc":
            yield doc.link(Syntax.DOCUMENT, text=label, base=string(entry.get("docsPluginId"), "default"))
        yield from _images(entry.get("src"), entry.get("srcDark"))
    yield from _images(settings.get("favicon"), theme.get("image"))


def sidebar_entries(sidebars: object, folder: str) -> Iterator[Link]:
    """`folder` has the docs that the sidebars are for."""
    for entry in items(sidebars):
        if isinstance(entry, Placed):
            yield entry.link(Syntax.DOCUMENT, base=folder)
        elif isinstance(entry, list):
            yield from sidebar_entries(entry, folder)
        elif isinstance(entry, dict) and "type" not in entry:  # A shorthand, whose keys are labels.
            yield from sidebar_entries([each for each in entry.values() if not isinstance(each, str)], folder)
        elif isinstance(entry, dict):
            if entry["type"] in ("doc", "ref") and isinstance(doc := entry.get("id"), Placed):
                yield doc.link(Syntax.DOCUMENT, base=folder, text=entry.get("label"))
            elif entry["type"] == "link" and isinstance(href := entry.get("href"), Placed):
                syntax = Syntax.HTML if entry.get("autoAddBaseUrl") is False else Syntax.MENU
                yield href.link(syntax, text=entry.get("label"))
            yield from sidebar_entries([entry.get("link"), entry.get("items")], folder)


def generated_indexes(sidebars: object) -> Iterator[tuple[str, bool]]:
    """Yield the slug of each category's own page, and whether a number may follow it to tell it from a namesake."""
    for category in tables_within(sidebars):
        if (link := table(category, "link")).get("type") == "generated-index":
            labelled = [(f"category/{github_slug(each)}", True) for each in strings(category.get("label"))]
            yield from [(each, False) for each in strings(link.get("slug"))] or labelled


def _images(*values: object) -> Iterator[Link]:
    return (each.link(Syntax.FROM_THE_TOP, Role.ASSET) for each in values if isinstance(each, Placed))
