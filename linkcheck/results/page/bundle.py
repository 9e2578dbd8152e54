"""Joining the script's modules into one, since a page that stands alone has nothing to import from."""

import re
from graphlib import TopologicalSorter
from importlib.resources.abc import Traversable

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def bundle(folder: Traversable, entry: str) -> str:
    """The modules then share one scope, so each top-level name must be unique. A browser refuses one that is not."""
    sources: dict[str, str] = {}
    pending = [entry]
    while pending:
        if (name := pending.pop()) not in sources:
            sources[name] = folder.joinpath(name).read_text("utf-8")
            pending += _IMPORT.findall(sources[name])
    order = TopologicalSorter({name: _IMPORT.findall(source) for name, source in sources.items()}).static_order()
    return "\n".join(_IMPORT.sub("", sources[name]) for name in order)
