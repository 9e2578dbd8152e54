"""The routes that Hugo may make from what cannot be read: templates, and modules that are not in the repository."""

import os
import posixpath
import re

from linkcheck.configs.values import strings, table
from linkcheck.generators.hugo.config import VARIANTS, Modules
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.model.paths import join

_THEME_FILES = (
    r".*\.(?:css|js|woff2?|ttf|ico|webmanifest)$|/(?:(?:favicons?|icons|images|img|svg)/)?[^/]+\.(?:png|svg|jpg)$"
)
_REDIRECTED = re.compile(r"^(/[\w.-]+(?:/[\w.-]+)*)", re.MULTILINE)
_COMPUTED_END = re.compile(r'(?:%[sv]|\}\})(/?\w[\w./-]*)["\s]')  # As in printf "%sapi".
_ADDED_PATH = re.compile(r""""path"\s+(?:\(printf\s+)?(?:"([^"]*)")?""")


def add_doubts(sources: Sources, modules: Modules, model: SiteModel) -> None:
    project = modules.present[0]
    pager = table(project.settings, "pagination").get("path") or project.settings.get("paginatepath") or "page"
    model.may_make(rf".*/{re.escape(str(pager))}/\d+(?:/|\.html)?$", "pagination")
    for kind in VARIANTS:  # Any page's front matter may give it to one.
        for name in project.variants(kind):
            model.may_make(rf"(?:/[^/]+)?/{re.escape(name)}(?:/|$)", f"the {kind} {name}")
    formats = {k: v for each in reversed(modules.present) for k, v in table(each.settings, "outputformats").items()}
    outputs = {each.lower() for kind in table(project.settings, "outputs").values() for each in strings(kind)}
    for name in sorted((outputs | formats.keys()) - {"html"}):
        stem, folder = (re.escape(str(table(formats, name).get(key, name))) for key in ("basename", "path"))
        model.may_make(rf"(?i).*/(?:index|{stem})\.\w+$", f"the output format {name}", unless=r".*\.html$")
        model.may_make(rf"(?i)(?:/[\w-]+)?/_?{folder}/", f"the output format {name}")
    if any(sources.has_folder(each.source) for each in modules.mounts("assets")):
        model.may_make(r".*\.(?:css|js)$", "Hugo Pipes")
    for mount in project.mounts("layouts"):  # The usual way to write Netlify's _redirects.
        template = sources.text(join(mount.source, "index.redirects"))
        routes = [re.escape(each) for each in _REDIRECTED.findall(template)]
        routes += [f".*{re.escape(each.rstrip('/'))}" for each in _COMPUTED_END.findall(template)]
        if routes:
            model.may_make(rf"(?:{'|'.join(routes)})(?:/|$)", "the template index.redirects")
    for name, targets in modules.absent.items():
        what = f"the module {name}, which is not in the repository,"
        for component, _, place in (each[1:].partition("/") for each in targets):
            if component in ("content", "static"):
                model.may_make(rf"(?i)(?:/[\w-]+)??/{re.escape(posixpath.splitext(place)[0])}", what)
        if not targets:
            model.may_make(_THEME_FILES, what)
    for mount in project.mounts("content"):
        if not (sources.has_file(mount.source) or sources.names_in(mount.source)) and mount.target:
            what = f"the mount of {os.path.relpath(mount.source, sources.home)}"
            model.may_make(rf"(?i)(?:/[\w-]+)??{re.escape(posixpath.splitext(mount.target)[0])}", what)


def paths_of_an_adapter(template: str) -> str:
    """Return a pattern for the paths below its folder that a content adapter may add."""
    formats = _ADDED_PATH.findall(template)
    if not formats or not all(formats) or re.search(r'"(?:url|slug)"', template):
        return ""
    return "(?i:{})".format("|".join(".*".join(map(re.escape, re.split(r"%\w| ", each))) for each in formats))
