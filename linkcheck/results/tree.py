"""The map as a tree. Each page is expanded once, where it is nearest to the start."""

from collections.abc import Iterator

from linkcheck.model import urls
from linkcheck.model.wording import count
from linkcheck.results.escaping import brief, printable
from linkcheck.views.nodes import Node
from linkcheck.views.site_map import SiteMap

_Row = tuple[str, Node | None]  # A label, and the page to expand below it.


def as_tree(site_map: SiteMap) -> str:
    drawn = site_map.drawn
    lines = [line for node in drawn.values() if node.parent is None for line in _lines(node, drawn)]
    if site_map.orphans:
        lines += [
            "",
            "Orphan pages, which no links lead to from the start page:",
            *(f"  {brief(page)}" for page in site_map.orphans),
        ]
    if site_map.maybe_orphans:
        heading = "No links lead to these pages either, but a generated menu, an include or GitHub may show them:"
        lines += ["", heading, *(f"  {brief(page)}" for page in site_map.maybe_orphans)]
    return "\n".join([*lines, "", f"{count(len(drawn), 'page')}.", *map(printable, site_map.caveats)]) + "\n"


def _lines(root: Node, drawn: dict[str, Node]) -> Iterator[str]:
    site = urls.origin(root.page) if urls.is_web(root.page) else None
    yield _label(root, None)
    stack = [("", _rows(root, drawn, site))]  # A chain of pages may be far deeper than Python's own stack.
    while stack:
        indent, rows = stack[-1]
        if not rows:
            stack.pop()
            continue
        label, child = rows.pop()
        yield f"{indent}{'├── ' if rows else '└── '}{label}"
        if child:
            stack.append((indent + ("│   " if rows else "    "), _rows(child, drawn, site)))


def _rows(node: Node, drawn: dict[str, Node], site: str | None) -> list[_Row]:
    """Return what is listed below a page, last first."""
    rows: list[_Row] = [(f"{_short(each, site)}  [broken]", None) for each in node.broken]
    rows += [(f"{_short(each, site)}  [asset]", None) for each in node.assets]
    for page in node.links:
        if (child := drawn.get(page)) and child.parent == node.page:
            rows.append((_label(child, site), child))
        else:
            rows.append((f"{_short(page, site)}  [{'shown elsewhere' if child else 'not shown'}]", None))
    return rows[::-1]


def _label(node: Node, site: str | None) -> str:
    title = f'  "{brief(node.title)}"' if node.title else ""
    aliases = f"  (also {', '.join(_short(each, site) for each in node.aliases)})" if node.aliases else ""
    route = f"  {brief(node.route)}" if node.route else ""
    return _short(node.page, site) + route + title + aliases


def _short(name: str, site: str | None) -> str:
    return brief(name.removeprefix(site) if site and name.startswith(f"{site}/") else name)
