"""Hugo's content: which files are pages, in which language and at which route, and how a ref finds one."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from linkcheck.configs.json_file import parse_json
from linkcheck.configs.values import items, merged, strings, table
from linkcheck.generators.hugo.config import Mount, default_language, with_lower_case_keys
from linkcheck.generators.hugo.doubts import paths_of_an_adapter
from linkcheck.generators.hugo.urls import UnroutedPage, Urls, as_date, cascaded
from linkcheck.generators.site_model import SiteModel
from linkcheck.generators.sources import Sources
from linkcheck.model.errors import UnreadableError
from linkcheck.model.paths import ancestors, join
from linkcheck.model.patterns import matches

_READ_ENDINGS = (".md", ".markdown", ".mdown", ".html", ".htm")
_ENDINGS = (*_READ_ENDINGS, ".adoc", ".asciidoc", ".ad", ".org", ".rst", ".pdc", ".pandoc")
_USUAL_TAXONOMIES = {"tag": "tags", "category": "categories"}


class RefTarget(NamedTuple):
    """What a ref can name."""

    language: str
    folder: str = ""  # Of its file, in the content.
    is_bundle: bool = False  # It is the index.md of a leaf bundle.
    path: str | None = None  # None for a list page that has no file.
    route: str | None = None  # None if it is not built.


def json_front_matter(text: str) -> tuple[dict[str, Any], int]:
    """Return front matter in JSON, which the other generators do not have, and its end."""
    with suppress(UnreadableError):
        return parse_json(text) if text.startswith("{") else ({}, 0)
    return {}, 0


class ContentTree:
    def __init__(self, sources: Sources, settings: dict[str, Any], mounts: list[Mount]) -> None:
        self._sources, self._settings = sources, settings
        self.default_language = default_language(settings)
        written = {code: table(each) for code, each in table(settings, "languages").items() if isinstance(each, dict)}
        if written and self.default_language not in written:
            self.default_language = next(iter(written))
        self._disabled = {code for code, each in written.items() if each.get("disabled") is True}
        self._disabled |= {each.lower() for each in strings(settings.get("disablelanguages"))}
        self.is_multihost = len({str(each["baseurl"]) for each in written.values() if "baseurl" in each}) > 1
        in_subfolder = settings.get("defaultcontentlanguageinsubdir") is True
        written = {self.default_language: table(written, self.default_language), **written}
        self.languages = {
            code: Urls(merged(settings, own), f"/{code}" if in_subfolder or code != self.default_language else "")
            for code, own in written.items()
        }
        self.nodes: dict[str, dict[str, RefTarget]] = {code: {} for code in self.languages}  # By _key.
        self.by_path: dict[str, RefTarget] = {}
        self.resources: dict[str, str] = {}  # The files that are not pages, by their place in lower case.
        self._by_name: dict[tuple[str, str], list[RefTarget]] = {}
        self._by_language: dict[str, dict[str, str]] = {code: {} for code in self.languages}  # Their paths, by place.
        for mount in mounts:
            self._mount(mount)

    def add_to(self, model: SiteModel) -> None:
        for code, urls in self.languages.items():
            if code in self._disabled:
                model.left_out |= dict.fromkeys(self._by_language[code].values(), "its language is disabled")
                continue
            self._add_language(model, code)
            for start in urls.unknown:
                model.may_make(re.escape(start), "a permalink pattern")
        home = f"/{self.default_language}/"
        alias, route = ("/", home) if self.languages[self.default_language].prefix else (home, "/")
        model.add_redirect(alias, route, is_a_shortcut=True)

    def find(self, name: str, here: RefTarget, *, by_name_alone: bool) -> RefTarget | None:
        """Look a page up as ref and .GetPage do: from the page, from the top, and then by a name that is unique."""
        nodes, has_ending = self.nodes.get(here.language, {}), name.lower().endswith(_ENDINGS)
        starts = [] if name.startswith("/") else [here.folder] if has_ending or not here.is_bundle else []
        starts += [posixpath.dirname(here.folder)] if here.is_bundle and not name.startswith("/") else []
        starts += [] if name.startswith(".") else [""]
        keys = [self._key(posixpath.normpath(join(each, name.lstrip("/")))) for each in starts]
        if found := next(filter(None, map(nodes.get, keys)), None):
            return found
        named = self._by_name.get((here.language, self._key(f"/{name.lstrip('/')}")[1:]), []) if by_name_alone else []
        return named[0] if len(named) == 1 else None

    def _mount(self, mount: Mount) -> None:
        sources, ignored = self._sources, strings(self._settings.get("ignorefiles"))
        chosen = [code for code in self.languages if any(fnmatchcase(code, each) for each in mount.languages)]
        for path in [mount.source] if sources.has_file(mount.source) else sources.files_in(mount.source):
            name = path[len(mount.source) :]
            excluded = any(fnmatchcase(name, "/" + each.lstrip("/")) for each in mount.excluded)
            if excluded or any(matches(f"(?s:.*)(?:{each})", path) for each in ignored):
                continue
            place, language = self._without_language(mount.target + name)
            for code in [language] if language else chosen or [self.default_language]:
                self._by_language[code].setdefault(place, path)

    def _without_language(self, place: str) -> tuple[str, str | None]:
        stem, ending = posixpath.splitext(place)
        name, code = posixpath.splitext(stem)
        return (name + ending, code[1:].lower()) if code[1:].lower() in self.languages else (place, None)

    def _key(self, place: str) -> str:
        place = place.lower().replace(" ", "-")
        if place.endswith(_ENDINGS):
            place = posixpath.splitext(self._without_language(place)[0])[0]
        return re.sub(r"/_?index$|/$", "", place)

    def _add_language(self, model: SiteModel, code: str) -> None:
        urls, sources = self.languages[code], self._by_language[code]
        taxonomies = strings(list(table(urls.settings.get("taxonomies", _USUAL_TAXONOMIES)).values()))
        owners: dict[str, str | None] = {}  # Where the files in a bundle or a section go, by its folder.
        terms = [f"/{each}" for each in taxonomies]
        for entry, place, path in self._entries(model, code, taxonomies):
            why = _why_left_out(entry, urls)
            route, is_bundle = urls.route(entry), _stem(place) == "index" and entry.kind == "page"
            node = RefTarget(code, posixpath.dirname(place).rstrip("/"), is_bundle, path, None if why else route)
            self._add_node(model, entry, node, why)
            if entry.kind != "page" or is_bundle:
                keeps_files = not why or entry.kind != "page" or "render" in why or "headless" in why
                owners[entry.place] = route.removesuffix("index.html").removesuffix(".html") if keeps_files else None
            for taxonomy in () if why else taxonomies:
                named = entry.matter.get(taxonomy.lower()) or table(entry.matter, "params").get(taxonomy.lower())
                terms += (f"/{taxonomy}/{each}" for each in items(named))
        for place in dict.fromkeys(terms):
            entry = UnroutedPage("term" if place.count("/") > 1 else "taxonomy", place, {}, [place.split("/")[1]])
            if self._key(place) not in self.nodes[code] and not _why_left_out(entry, urls):
                self._add_node(model, entry, RefTarget(code, place, route=urls.route(entry)), None)
        for taxonomy in taxonomies:
            model.may_make(re.escape(f"{urls.prefix}/{urls.sanitized(taxonomy)}/"), f"the taxonomy {taxonomy}")
        for place, path in (self._by_language[self.default_language] | sources).items():
            if place.endswith("/_content.gotmpl"):
                folder = re.escape(urls.prefix + place.rpartition("_")[0].lower())
                paths = paths_of_an_adapter(self._sources.text(path, as_a_page=True))
                model.may_make(folder + paths, "a content adapter")
            elif not place.lower().endswith(_ENDINGS):
                owner = next(each for each in _folders_above(place) if each in owners)
                if (route_of_owner := owners[owner]) is not None:
                    model.add_file(join(route_of_owner, place[len(owner) + 1 :]), path)
                    self.resources.setdefault(place.lower(), path)

    def _entries(
        self, model: SiteModel, code: str, taxonomies: list[str]
    ) -> Iterator[tuple[UnroutedPage, str, str | None]]:
        """Yield each page with the place and the path of its file. Sections come before what is in them."""
        pages: dict[str, str | None] = {
            k: v for k, v in self._by_language[code].items() if k.lower().endswith(_ENDINGS)
        }
        branches = {posixpath.dirname(each).rstrip("/") for each in pages if _stem(each) == "_index"}
        leaves = {posixpath.dirname(each) for each in pages if _stem(each) == "index"} - branches - {"/"}
        tops = {"/" + each.split("/")[1] for each in pages if each.count("/") > 1}
        unwritten = ({""} if "/index.md" not in pages else set()) | tops
        pages |= {f"{each}/_index.md": None for each in unwritten - branches - leaves}
        branches |= {""} | tops - leaves
        cascades = {}
        for place in sorted(pages, key=lambda each: (_stem(each) != "_index", each.count("/"), each)):
            path, above, stem = pages[place], _folders_above(place), _stem(place)
            if path and not leaves.isdisjoint(above[1:] if stem == "index" else above):
                model.left_out[path] = "it lies in a leaf bundle, whose only page is its index.md"
                continue
            text = self._sources.text(path, as_a_page=True)
            written = json_front_matter(text)[0] or self._sources.front_matter(path or "", text=text.lstrip())
            matter = with_lower_case_keys(written)
            own = above[0] if stem in ("index", "_index") else posixpath.splitext(place)[0]
            sections = next(each for each in above if each in branches).split("/")[1:]
            kind = "section" if stem == "_index" or not own else "page"
            if kind == "section":
                cascades[own] = matter.get("cascade")
                kind = kind if not sections or sections[0] not in taxonomies else "term" if sections[1:] else "taxonomy"
            inherited = [*map(cascades.get, above), self.languages[code].settings.get("cascade")]
            yield cascaded(inherited, UnroutedPage(kind, own, matter, sections)), place, path

    def _add_node(self, model: SiteModel, entry: UnroutedPage, node: RefTarget, why: str | None) -> None:
        key, prefix = self._key(entry.place), self.languages[node.language].prefix
        if node.route or key not in self.nodes[node.language]:
            self.nodes[node.language][key] = node
        if node.path:
            self.by_path.setdefault(node.path, node)
        if node.route is None:
            model.left_out |= {node.path: why} if node.path and why else {}
            return
        self._by_name.setdefault((node.language, posixpath.basename(key)), []).append(node)
        if node.path and node.path.lower().endswith(_READ_ENDINGS):
            model.add_page(node.route, node.path)
        else:
            model.add_made("the page's layout", node.route)
        if entry.kind != "page":
            model.add_made("the feed", join(node.route.removesuffix(".html"), "index.xml"))
        for alias in strings(entry.matter.get("aliases")):
            # Whether a language's prefix is added to an alias depends on Hugo's version.
            starts = {"", prefix} if alias.startswith("/") else {posixpath.dirname(node.route.rstrip("/"))}
            for start in starts:
                model.add_redirect(posixpath.normpath(join(start, alias.lstrip("/"))), node.route)


def _why_left_out(entry: UnroutedPage, urls: Urls) -> str | None:
    matter, settings, today = entry.matter, urls.settings, date.today()
    if _is_true(matter.get("draft")) and settings.get("builddrafts") is not True:
        return "it is a draft"
    if (urls.date_of(entry, "publishdate") or today) > today and settings.get("buildfuture") is not True:
        return "its date is in the future"
    if (as_date(matter.get("expirydate")) or today) < today and settings.get("buildexpired") is not True:
        return "it has expired"
    if _is_true(matter.get("headless")):
        return "it is headless"
    if table(matter.get("build") or matter.get("_build")).get("render") in ("never", "link", False):
        return "its build options say not to render it"
    disabled = [each.lower() for each in strings(settings.get("disablekinds"))]
    return "disableKinds names its kind" if (entry.kind if entry.place else "home") in disabled else None


def _is_true(value: object) -> bool:
    return str(value).lower() == "true"


def _stem(place: str) -> str:
    return posixpath.splitext(posixpath.basename(place))[0]


def _folders_above(place: str) -> list[str]:
    return [each.rstrip("/") for each in ancestors(posixpath.dirname(place) or "/")]
