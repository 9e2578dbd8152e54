"""What the extensions of a Sphinx project may do, and where intersphinx will look."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from linkcheck.configs.python_hooks import calls_in_setup
from linkcheck.configs.values import SPREAD, items, strings, table
from linkcheck.generators.plugins import ANYTHING, is_known, known
from linkcheck.generators.sources import Sources
from linkcheck.model import urls
from linkcheck.model.doubts import Doubt
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import join

_MOST = (*ANYTHING, "labels")
_EXTENSION_FOLDERS = (".", "_ext", "ext", "_extensions", "extensions", "sphinxext", "_exts", "exts", "tools/extensions")


def doubts_of(sources: Sources, settings: dict[str, Any]) -> Iterator[Doubt]:
    names = strings(listed := settings.get("extensions"))
    if sources.config and (SPREAD in settings or len(names) < len(items(listed))):
        yield from sources.plugins.doubts("the code that lists the", "extensions", _MOST)
    elif not sources.config:
        yield from sources.plugins.doubts("the", "extensions", ["labels"])
    if (sources.config or "").endswith(".py"):
        yield from _at_its_hooks(sources, "the setup function in", "conf.py", sources.text(sources.config) or "pass")
    folders = [sources.path(f"{up}/{each}") for up in (".", "..") for each in _EXTENSION_FOLDERS]
    named = {"sphinx_sitemap": [f"/{each}" for each in strings(settings.get("sitemap_filename"))]}
    for name in names:
        if is_known("sphinx", name):
            yield from sources.plugins.doubts("the extension", name, [*known("sphinx", name), *named.get(name, ())])
        else:
            paths = (join(each, name.replace(".", "/") + end) for each in folders for end in (".py", "/__init__.py"))
            yield from _at_its_hooks(sources, "the extension", name, sources.text(sources.first_file(paths)))


def inventories_of(settings: dict[str, Any]) -> Iterator[str | None]:
    """Yield the address of each project's objects.inv, or None for one that only the build can find."""
    mapping = settings.get("intersphinx_mapping")
    for project in table(mapping).values() or [None]:
        home, named = [*items(project), None, None][:2]
        for each in items(named) or [None]:
            url = join(home, "objects.inv") if each is None and isinstance(home, str) else each
            yield url if isinstance(url, str) and urls.is_web(url) else None


def _at_its_hooks(sources: Sources, noun: str, name: str, code: str) -> list[Doubt]:
    hooks = None
    with suppress(UnreadableError):
        hooks = calls_in_setup(code) if code else None
    return sources.plugins.at_hooks(noun, name, "sphinx-hooks", hooks, _MOST)
