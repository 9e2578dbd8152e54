"""The routes that Hugo may make from what cannot be read: templates, and modules that are not in the repository."""

import os
import posixpath
import re

from linkcheck.files.tree import listing
from linkcheck.hosts.building.routed import Routed
from linkcheck.hosts.building.routes import Routes
from linkcheck.hosts.generators.hugo_config import Modules
from linkcheck.hosts.values import strings, table
from linkcheck.model.paths import join

_THEME_FILES = (
    r".*\.(?:css|js|woff2?|ttf|ico|webmanifest)$|/(?:(?:favicons?|icons|images|img|svg)/)?[^/]+\.(?:png|svg|jpg)$"
)
_REDIRECTED = re.compile(r"^(/[\w.-]+(?:/[\w.-]+)*)", re.MULTILINE)
_ADDED_PATH = re.compile(r""""path"\s+(?:\(printf\s+)?(?:"([^"]*)")?""")


def add_doubts(site: Routed, modules: Modules, routes: Routes) -> None:
    project = modules.present[0]
    pager = table(project.settings, "pagination").get("path") or project.settings.get("paginatepath") or "page"
    routes.may_make(rf".*/{re.escape(str(pager))}/\d+(?:/|\.html)?$", "pagination")
    formats = {k: v for each in reversed(modules.present) for k, v in table(each.settings, "outputformats").items()}
    outputs = {each.lower() for kind in table(project.settings, "outputs").values() for each in strings(kind)}
    for name in sorted((outputs | formats.keys()) - {"html"}):
        stem, folder = (re.escape(str(table(formats, name).get(key, name))) for key in ("basename", "path"))
        routes.may_make(rf"(?i).*/(?:index|{stem})\.(?!html)\w+$|(?:/[\w-]+)?/_?{folder}/", f"the output format {name}")
    if any(site.has_folder(each.source) for each in modules.mounts("assets")):
        routes.may_make(r".*\.(?:css|js)$", "Hugo Pipes")
    for mount in project.mounts("layouts"):  # The usual way to write Netlify's _redirects.
        for route in _REDIRECTED.findall(site.text_of(join(mount.source, "index.redirects")) or ""):
            routes.may_make(rf"{re.escape(route)}(?:/|$)", "the template index.redirects")
    for name, targets in modules.absent.items():
        what = f"the module {name}, which is not in the repository,"
        for component, _, place in (each[1:].partition("/") for each in targets):
            if component in ("content", "static"):
                routes.may_make(rf"(?i)(?:/[\w-]+)??/{re.escape(posixpath.splitext(place)[0])}", what)
        if not targets:
            routes.may_make(_THEME_FILES, what)
    for mount in project.mounts("content"):
        if not (site.has_file(mount.source) or listing(site.tree, mount.source)) and mount.target:
            what = f"the mount of {os.path.relpath(mount.source, site.home)}"
            routes.may_make(rf"(?i)(?:/[\w-]+)??{re.escape(posixpath.splitext(mount.target)[0])}", what)


def paths_of_an_adapter(template: str) -> str:
    """Return a pattern for the paths below its folder that a content adapter may add."""
    formats = _ADDED_PATH.findall(template)
    if not formats or not all(formats) or re.search(r'"(?:url|slug)"', template):
        return ""
    return "(?i:{})".format("|".join(".*".join(map(re.escape, re.split(r"%\w| ", each))) for each in formats))
