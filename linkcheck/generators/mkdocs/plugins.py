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
    for name, options in plugins.items():
        yield from sources.plugins.doubts("the plugin", name, [*known("mkdocs", name), *_by_options(name, options)])
    for name, options in extensions.items():
        effects = [*known("python-markdown", name, REWRITES_PAGES), *_by_options(name, options)]
        yield from sources.plugins.doubts("the extension", name, effects)
    for name in strings(hooks):
        events = None
        with suppress(UnreadableError):
            names = top_level_names(text) if (text := sources.text(sources.path(name))) else None
            events = names and [each for each in names if each.startswith("on_")]
            if events and (settings := settings_used_by(text, "on_config")) is not None:
                events = [each for each in events if each != "on_config"] + [f"config.{each}" for each in settings]
        yield from sources.plugins.at_hooks("the hook", name, "mkdocs-hooks", events, ANYTHING)


def _by_options(name: str, options: dict[str, Any]) -> list[str]:
    """Return the effects that a plugin or an extension has only through its options."""
    match name:
        case "rss":
            return [f"/{each}" for each in strings(list(table(options, "feeds_filenames").values()))]
        case "print-site":
            return [f"/{options.get('print_page_basename', 'print_page')}{end}" for end in ("/*", ".html")]
        case "coverage":
            return [f"/{options.get('page_path', 'coverage')}{end}" for end in ("/*", ".html")]
        case "minify" if options.get("minify_js") or options.get("minify_css") or options.get("cache_safe"):
            return ["/*.{js,css}"]
        case "pymdownx.highlight":
            numbers = "__codelineno" if options.get("anchor_linenums") else None
            starts = strings([options.get("line_anchors") or numbers, options.get("line_spans")])
            return [f"#{each}-*" for each in starts if each]
        case "pymdownx.blocks.caption":
            return [f"#__{table(each).get('name', each)}_*" for each in items(options.get("types"))]
    return []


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
