"""Antora, whose pages name each other by resource ids. A site here is one version of a component."""

import os
import re
from functools import cached_property

from linkcheck.configs.values import Placed, string, strings, table
from linkcheck.documents.document import Document
from linkcheck.generators.antora.page import read_page
from linkcheck.generators.generator import Generator
from linkcheck.generators.page_source import PageSource
from linkcheck.generators.preview import Preview
from linkcheck.generators.site_model import SourcePage
from linkcheck.generators.sources import Sources
from linkcheck.model.destinations import Destination, Found, Miss, Moved
from linkcheck.model.links import Link, Span, Syntax
from linkcheck.model.paths import join, path_in
from linkcheck.model.redirects import Redirect

_ID = re.compile(
    r"(?:(?P<version>[^@:$/]+)@)?(?:(?:(?P<component>[^@:$/]+):)?(?P<module>[^@:$/]*):)?(?:(?P<family>[a-z]+)\$)?(?!//)"
)
# A page may itself lie in a folder named modules.
_IN_A_MODULE = re.compile(
    r"(?P<home>(?:(?!/modules/[^/]+/pages/).)*)/modules/(?P<module>[^/]+)/(?:(?:page|partial|example)s/)?(?P<name>.*)"
)
_UNPUBLISHED = re.compile(r"^/(?:partial|example)s/|/_")
_ALIASES = re.compile(r"^:page-aliases:((?:.*\\\r?\n)*.*)", re.MULTILINE)
_NAME = re.compile(r"^name: *[\"']?([\w.-]+)", re.MULTILINE)
_FOLDERS_OF_A_FAMILY = ("{}s", "assets/{}s", "pages/_{}s")  # The last two are older places of images and partials.
_DEFAULT_FAMILIES = {Syntax.TARGET: "page", Syntax.IMAGE: "image"}


class Antora(Generator):
    name = "Antora"

    def configure(self) -> bool:
        self._settings = table(self.sources.value(self.sources.config))
        self.sources.content = self.sources.path("modules")
        self._menus = strings(self._settings.get("nav"))
        self.sources.other_folders += map(self.sources.path, self._menus)  # One may lie outside the modules.
        return self.sources.has_folder(self.sources.content)

    def build(self) -> None:
        sources, model = self.sources, self.model
        model.unbuilt, self._aliases = r"\.adoc$", dict[str, str]()
        for module in sources.names_in(sources.content):
            top = "/" if module == "ROOT" else f"/{module}/"
            for family in ("images", "attachments"):
                model.add_folder(f"{top}_{family}", join(sources.content, f"{module}/{family}"))
            for path in sources.files_in(pages := join(sources.content, f"{module}/pages")):
                if "/_" in path.removeprefix(pages):
                    model.left_out[path] = "its name, or its folder's, begins with an underscore"
                elif path.endswith(".adoc"):
                    model.add_page(_route_of(path), path)
                    model.names[path] = f"{module}:{os.path.relpath(path, pages)}"
        for page in list(model.pages.values()):
            for alias in _aliases_in(sources.text(page.path, as_a_page=True)):
                for old in self._candidates(alias.removesuffix(".adoc") + ".adoc", "page", page.path)[:1]:
                    self._aliases[old] = page.path
                    model.add_redirect(_route_of(old), page.route)
        model.add_menu(each.link(Syntax.INCLUDE, base=sources.home) for each in self._menus if isinstance(each, Placed))
        if isinstance(start := self._settings.get("start_page"), Placed):
            model.add_menu([start.link(Syntax.TARGET, base=join(sources.content, "ROOT/nav.adoc"))])
        self._in_menus = set(map(sources.path, self._menus))  # With the files that those include.
        for path in filter(sources.has_file, map(sources.path, self._menus)):
            with sources.reading(path, None):
                menu = self.read_page(PageSource(sources, path, sources.read(path)))
                model.add_menu(_from_a_menu(each, path) for each in menu.links)
                self._in_menus.update(menu.included)

    def exports(self, path: str, text: str) -> object:
        return text if path in self._in_menus else (super().exports(path, text), _aliases_in(text))

    def read_page(self, source: PageSource) -> Document:
        attributes, place = table(self._settings, "asciidoc", "attributes"), _IN_A_MODULE.fullmatch(source.path)
        if place and source.path in self.model.pages:
            attributes = attributes | {
                "attachmentsdir": "../" * place["name"].count("/") + "_attachments",
                "page-component-name": string(self._settings.get("name")),
                "page-module": place["module"],
            }
        return read_page(source, attributes, lambda link: self._included(link.href, link.path or source.path))

    def target_span(self, href: str) -> Span:
        coordinates = _ID.match(href)
        return coordinates.end() if coordinates else 0, super().target_span(href)[1]

    def follow(self, link: Link, page: SourcePage, preview: Preview) -> Destination:
        name, _, fragment = link.href.partition("#")
        if not name:
            return Found(page.path, fragment)
        if link.syntax is Syntax.INCLUDE and "://" not in name:
            return self._resource(name, self._included(name, link.path or page.path), "", preview)
        if link.syntax in _DEFAULT_FAMILIES and not name.startswith(("/", "data:")) and "://" not in name:
            # A menu's entries start from its own module, in whatever file they are written.
            start = page.path if page.path in self.model.pages else link.base or page.path
            paths = self._candidates(name, _DEFAULT_FAMILIES[link.syntax], start)
            if (found := self.sources.first_file(paths)) and _is_unpublished(found):
                return preview.miss(found, "Antora does not publish this file, which is only for including.")
            return self._resource(name, paths, fragment, preview)
        seen = preview.visit(link.href, page)
        return seen.doubted("another component, or the playbook,") if isinstance(seen, Miss) else seen

    def redirect_for(self, old: SourcePage, new: SourcePage) -> Redirect | None:
        place = _IN_A_MODULE.fullmatch(old.path)
        assert place
        return Redirect(new.path, f":page-aliases: {place['module']}:{place['name']}", "// Below the title:\n{}")

    def _resource(self, name: str, paths: list[str], fragment: str, preview: Preview) -> Destination:
        if found := self.sources.first_file(paths):
            return Found(found, fragment)
        if old := next((each for each in paths if each in self._aliases), None):
            return Moved(_route_of(old), Found(self._aliases[old], fragment))
        module = paths and _IN_A_MODULE.fullmatch(paths[0])
        if not (module and self.sources.has_folder(f"{module['home']}/modules/{module['module']}")):
            return Miss(preview.name_of(f"/{name}")).doubted("a component, a version or a module in another repository")
        missed = preview.missing_file(paths[0])
        is_collected = table(self._settings, "ext").get("collector") and not self.sources.is_gone(paths[0])
        return missed.doubted("the collector extension") if is_collected and isinstance(missed, Miss) else missed

    def _included(self, name: str, written_in: str) -> list[str]:
        """An include that is no resource id starts from the folder of its own file."""
        if (coordinates := _ID.match(name)) and coordinates[0]:
            return self._candidates(name, "page", written_in)
        return [path_in(os.path.dirname(written_in), name)]

    def _candidates(self, name: str, family: str, start: str) -> list[str]:
        """Return the files that a resource id may name. There are none if it names what the repository lacks."""
        coordinates, here = _ID.match(name), _IN_A_MODULE.fullmatch(start)
        if not (coordinates and here) or coordinates["version"]:
            return []
        name, family = name[coordinates.end() :].lstrip("/"), coordinates["family"] or family
        module = coordinates["module"] or ("ROOT" if coordinates["component"] else here["module"])
        if name.startswith("./"):
            name = os.path.join(os.path.dirname(here["name"]), name)
        name = os.path.normpath(f"/{name}").lstrip("/")  # At the top of its family's folder, ".." stays there.
        own = string(self._settings.get("name"))
        homes = [here["home"]] if coordinates["component"] in (None, own) else []
        tails = [f"modules/{module}/{each.format(family)}/{name}" for each in _FOLDERS_OF_A_FAMILY]
        paths = [path_in(home, tail) for home in homes for tail in tails]
        if self.sources.first_file(paths):
            return paths
        others = self._components.get(coordinates["component"] or own, [])
        return paths + [path_in(home, tail) for home in others for tail in tails]

    @cached_property
    def _components(self) -> dict[str, list[str]]:
        return self.sources.search_once(_components_in)


GENERATOR = Antora


def _components_in(sources: Sources) -> dict[str, list[str]]:
    """Return the folders of the repository's components, by name. One may be spread over several."""
    found: dict[str, list[str]] = {}
    for path in sources.files_in(sources.root, skip=lambda folder: folder.endswith("/pages")):
        if path.endswith("/antora.yml") and (name := _NAME.search(sources.text(path))):
            found.setdefault(name[1], []).append(os.path.dirname(path))
    return found


def _is_unpublished(path: str) -> bool:
    return _UNPUBLISHED.search(_IN_A_MODULE.sub(lambda place: path[place.end("module") :], path)) is not None


def _aliases_in(text: str) -> list[str]:
    listed = _ALIASES.search(text)
    return re.findall(r"[^\s,\\]+", listed[1]) if listed else []


def _route_of(path: str) -> str:
    route = _IN_A_MODULE.sub(r"/\g<module>/\g<name>", path)
    return re.sub("^/ROOT/", "/", route).removesuffix(".adoc") + ".html"


def _from_a_menu(link: Link, menu: str) -> Link:
    return link._replace(path=link.path or menu, base="" if link.syntax is Syntax.INCLUDE else menu)
