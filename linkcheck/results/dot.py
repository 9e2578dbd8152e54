"""The map as a Graphviz graph."""

from linkcheck.model import urls
from linkcheck.results.escaping import printable
from linkcheck.views.site_map import SiteMap

_ASSET = 'shape=note, style="", color=gray50, fontcolor=gray30'
_BROKEN = 'style="rounded,dashed", color=red3, fontcolor=red3'


def as_dot(site_map: SiteMap) -> str:
    drawn = site_map.drawn
    styles = {name: _ASSET for node in drawn.values() for name in node.assets}
    styles |= {name: _BROKEN for node in drawn.values() for name in node.broken}
    styles |= dict.fromkeys([*(site_map.orphans or ()), *site_map.maybe_orphans], 'style="rounded,dotted"')
    styles |= {page: "penwidth=2" if node.parent is None else "" for page, node in drawn.items()}
    site = next((urls.origin(page) for page in drawn if urls.is_web(page)), "")
    lines = ["digraph site {", "  rankdir=LR;", '  node [shape=box, style=rounded, fontname="Helvetica"];']
    if site_map.caveats:
        lines.append(f'  label={_quoted(" ".join(site_map.caveats))}; labelloc=t; fontname="Helvetica";')
    for name, style in sorted(styles.items()):
        label = name.removeprefix(site) if name.startswith(f"{site}/") else name
        lines.append(f"  {_quoted(name)} [label={_quoted(label.replace('&', '&amp;'))}{', ' if style else ''}{style}];")
    for page, node in drawn.items():
        # Only the shortest paths place the pages. Menus would tangle the layout.
        edges = [
            (each, "" if drawn[each].parent == page else "color=gray70, constraint=false")
            for each in node.links
            if each in drawn
        ]
        edges += [(each, "color=gray50, style=dotted") for each in node.assets]
        edges += [(each, "color=red3") for each in node.broken]
        lines += [f"  {_quoted(page)} -> {_quoted(each)}{f' [{style}]' if style else ''};" for each, style in edges]
    return "\n".join([*lines, "}"]) + "\n"


def _quoted(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'
