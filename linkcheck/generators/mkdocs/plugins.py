"""What the plugins, Markdown extensions and hooks of an MkDocs site may do."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from linkcheck.configs.python_hooks import settings_used_by, top_level_names
from linkcheck.configs.values import Unknown, items, strings, table
from linkcheck.generators.plugins import ANYTHING, REWRITES_PAGES, known
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt
from linkcheck.model.errors import UnreadableError

Options = dict[str, dict[str, Any]]  # By the name of each plugin or extension.


def by_name(listed: object) -> Options:
    """Plugins and extensions are a map, or a list of names and of maps with one key."""
    pairs = (pair for each in items(listed) for pair in _pairs(each))
    return {
        re.sub(r"^material/|^markdown\.extensions\.|:$", "", name): table(options)
        for name, options in pairs
        if isinstance(name, str) and table(options).get("enabled") is not False
    }


def doubts_of(sources: Sources, plugins: Options, extensions: Options, hooks: object) -> Iterator[Doubt]:
    for name in plugins:
        yield from sources.plugins.doubts("the plugin", name, known("mkdocs", name))
    for name in extensions:
        yield from sources.plugins.doubts("the extension", name, known("python-markdown", name, REWRITES_PAGES))
    for name in strings(hooks):
        events = None
        with suppress(UnreadableError):
            names = top_level_names(text) if (text := sources.text(sources.path(name))) else None
            events = names and [each for each in names if each.startswith("on_")]
            if events and (settings := settings_used_by(text, "on_config")) is not None:
                events = [each for each in events if each != "on_config"] + [f"config.{each}" for each in settings]
        yield from sources.plugins.at_hooks("the hook", name, "mkdocs-hooks", events, ANYTHING)


def _pairs(entry: object) -> Iterator[tuple[object, object]]:
    if isinstance(entry, Unknown):  # As in !ENV [EXTRA_PLUGIN, search].
        yield (items(entry.argument) or [entry.source])[-1], None
    elif not isinstance(entry, dict):
        yield entry, None
    else:
        for name, options in entry.items():
            # TOML reads the name pymdownx.tabbed as a table within a table.
            if name in ("pymdownx", "pymdownx.blocks") and isinstance(options, dict):
                yield from _pairs({f"{name}.{key}": each for key, each in options.items()})
            else:
                yield name, options
