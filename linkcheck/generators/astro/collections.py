"""Astro's content collections, and the pages that a dynamic route makes of their entries."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from linkcheck.configs.values import Unknown, table, tables_within
from linkcheck.documents.slugs import github_slug
from linkcheck.generators.kit.route_patterns import PARAMETER
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import join

ENDINGS = (".md", ".mdx", ".mdoc", ".markdown")
SCRIPTS = (".ts", ".js", ".mjs", ".mts")
_CONFIGS = ("content.config", "content/config")
_GET_COLLECTION = re.compile(r"""getCollection\(\s*["'`]([\w-]+)["'`]""")
_NAMED_BY_ITS_ID = re.compile(r"params:\s*\{\s*\w+:\s*\w+\.(?:id|slug)\s*,?\s*\}")


class Collection(NamedTuple):
    folder: str
    has_own_ids: bool = False  # Code decides what its entries are, or what they are called.
    loader_arguments: object = None


def collections_in(sources: Sources, source: str) -> dict[str, Collection]:
    """Return the collections by name. One that has no loader of files is a folder in src/content."""
    content = join(source, "content")
    usual = {name: join(content, name) for name in sources.names_in(content)}
    found = {name: Collection(folder) for name, folder in usual.items() if sources.has_folder(folder)}
    config = sources.first_file(join(source, stem + ending) for stem in _CONFIGS for ending in SCRIPTS)
    for name, call in table(sources.value(config), "collections").items():
        loader = _options(call).get("loader")
        options = _options(loader)
        arguments = loader.argument if isinstance(loader, Unknown) else None
        folder = sources.path(options.get("base"), join(content, name))
        is_usual = isinstance(loader, Unknown) and loader.source in ("astro/loaders", "@astrojs/starlight/loaders")
        is_beside_others = folder in (sources.home, source, content) or isinstance(options.get("base"), Unknown)
        has_own_ids = is_beside_others or "generateId" in options or not (loader is None or is_usual)
        found[name] = Collection(join(content, name) if is_beside_others else folder, has_own_ids, arguments)
    return found


def entries(sources: Sources, folder: str, *keys: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the id and the path of each entry, and its front matter if that has a slug or one of the keys."""
    for path in sources.files_in(folder):
        if path.endswith(ENDINGS) and not os.path.basename(path).startswith("_"):
            front_matter = sources.front_matter(path, "slug", *keys)
            slug = front_matter.get("slug")
            segments = os.path.splitext(path[len(folder) + 1 :])[0].split("/")
            own = "/".join(map(github_slug, segments)).removesuffix("/index")
            yield (slug.strip("/") if isinstance(slug, str) else own), path, front_matter


def pages_made_by(sources: Sources, path: str, name: str, known: dict[str, Collection]) -> tuple[dict[str, str], bool]:
    """Recognise the usual page that gives each entry of one collection a route under its id.

    Return the name of each entry's page by its file, and whether it makes no others.
    """
    code = sources.text(path)
    used = set(_GET_COLLECTION.findall(code))
    collection = known.get(used.pop()) if len(used) == 1 else None
    has_one_parameter = len(PARAMETER.findall(name)) == 1 and path.endswith(".astro")
    if not collection or collection.has_own_ids or not has_one_parameter or not _NAMED_BY_ITS_ID.search(code):
        return {}, False
    before, *_, after = PARAMETER.split(name)
    pages = {file: before + entry + after for entry, file, _ in entries(sources, collection.folder)}
    return pages, bool(pages) and code.count("params:") == 1 and "paginate(" not in code


def _options(call: object) -> dict[str, object]:
    return next(tables_within(call.argument if isinstance(call, Unknown) else call), {})
