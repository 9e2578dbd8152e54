"""What can be told from Hugo's templates without running them: which links they change, and which anchors they add."""

import posixpath
import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from linkcheck.generators.hugo.config import Modules
from linkcheck.generators.plugins import ANY_ANCHOR, Effects, is_known, known
from linkcheck.generators.sources import Sources

_COMMENT = re.compile(r"\{\{-?\s*/\*.*?\*/\s*-?\}\}", re.DOTALL)
_PARTIAL = re.compile(r"""\bpartial(?:Cached|s\.Include\w*)?\s+["`]([^"`]+)""")
LITERAL_ID = re.compile(r"""(?<![\w-])(?:id|<a\s+name)=["']([^"'{}%\s]+)["']""")
_COMPUTED_ID = re.compile(r"""(?<![\w-])(?:id|<a\s+name)=(?:\\?["']([\w.:-]*)[^"'>]*?)?(?:\{\{|%[sqvd])""")
_VARIABLE_AS_ID = re.compile(r"""id=["']\{\{-? *(\$\w+) *-?\}\}""")
_FIXED_START = re.compile(r'printf "([a-z0-9-]+)[^|]*(?:\| *(?:anchorize|urlize|lower) *)*$')
_ID_PREFIX = re.compile(r"""\bid=["']([\w-]+)\{\{""")
_TITLE_AS_ID = re.compile(r"""\bid=["']?\{\{[^}]*Title""")
_LIBRARIES = ("bootstrap", "font-awesome", "katex", "mermaid", "dependencies")  # These modules have no templates.
_GET = r"""\(?\$?\.Get +(?:"([\w-]+)"|(\d))\)?"""
_ASSIGNMENT = re.compile(r"\{\{-? *(\$\w+) *:?= *(.*?) *-?\}\}")
_WITH_AN_ARGUMENT = re.compile(rf"""\bwith (?P<get>{_GET})(?P<before> *-?\}}\}}[^{{}}]*\{{\{{-? *)\.(?=[ |}}-])""")
_ADDRESS_ATTRIBUTE = re.compile(r"""\s(href|src)=["']((?:\{\{.*?\}\}|[^"'{\n])*+)["']""")
_WHOLE_ARGUMENT = re.compile(rf"\{{\{{-? *{_GET}(?P<filters>(?: *\| *\w+)*) *-?\}}\}}")
_REF_OF_AN_ARGUMENT = re.compile(rf"\b(?:(?:rel)?ref|urls\.(?:Rel)?Ref) +(?:\$|\.|\$?\.Page) +{_GET} *(?:-?\}}\}}|\|)")
_LOOKS_UP = re.compile(r"[rR]esources\b|GetPage|\b(?:[rR]el)?[rR]ef ")


class Address(NamedTuple):
    """What a shortcode does with one."""

    is_an_asset: bool
    starts_at_the_base: bool  # Unless it begins with a slash.
    is_a_ref: bool = False  # It is looked up, as by the shortcode ref.


class Layouts:
    def __init__(self, sources: Sources, modules: Modules) -> None:
        self._sources, self._texts = sources, dict[str, str]()
        self.absent_themes = [
            name
            for name, targets in modules.absent.items()
            if last_name(name) not in _LIBRARIES
            and (not targets or any(each.startswith("/layouts") for each in targets))
        ]
        self._paths: dict[str, str] = {}  # By name, such as "shortcodes/note".
        for mount in modules.mounts("layouts"):
            for path in [mount.source] if sources.has_file(mount.source) else sources.files_in(mount.source):
                self._paths.setdefault(_name(mount.target + path[len(mount.source) :]), path)
        layouts = "\n".join(self._own_text(each) for each in self._paths if not each.startswith("shortcodes/"))
        shortcodes = "\n".join(self._own_text(each) for each in self._paths if each.startswith("shortcodes/"))
        self.layout_ids = list(dict.fromkeys(LITERAL_ID.findall(layouts)))
        self.may_show_a_translation = "Translations" in layouts
        self.shows_the_contents = bool(self.absent_themes) or ".TableOfContents" in layouts + shortcodes
        self.gives_titles_anchors = bool(_TITLE_AS_ID.search(layouts))
        self.id_prefixes = {"", *_ID_PREFIX.findall(shortcodes)}  # What a shortcode puts before an id that it is given.

    def effects_of_an_absent(self, shortcode: str) -> Effects:
        """Say what a shortcode may do that comes from Hugo itself, or from a theme that is not in the repository."""
        names = [*(f"{last_name(theme)}/{shortcode}" for theme in self.absent_themes), shortcode]
        return next((known("hugo-shortcodes", name) for name in names if is_known("hugo-shortcodes", name)), ANY_ANCHOR)

    def text(self, name: str) -> str | None:
        """Return a template with the partials that it calls."""
        if name in self._paths and name not in self._texts:
            names, texts = [name], []
            for each in names:
                texts.append(self._own_text(each))
                called = dict.fromkeys(_name(f"partials/{partial}") for partial in _PARTIAL.findall(texts[-1]))
                names += [partial for partial in called if partial in self._paths and partial not in names]
            self._texts[name] = "\n".join(texts)
        return self._texts.get(name)

    def named(self, name: str) -> str:
        """Return all the templates of one name, whichever sections they are for."""
        if (key := f"*/{name}") not in self._texts:
            found = (each for each in self._paths if f"/{each}".endswith(key[1:]) and "shortcodes/" not in each)
            self._texts[key] = "\n".join(self.text(each) or " " for each in found)
        return self._texts[key]

    def _own_text(self, name: str) -> str:
        return _COMMENT.sub("", self._sources.text(self._paths[name]))


@lru_cache(256)
def address_arguments(template: str) -> dict[str | int, Address]:
    """Return the arguments of a shortcode that its template gives to ref, or puts whole into an href or a src."""
    given = Counter(name for name, _ in _ASSIGNMENT.findall(template))
    for name, value in _ASSIGNMENT.findall(template):
        if given[name] == 1 and re.fullmatch(_GET, value):
            template = re.sub(rf"{re.escape(name)}\b(?! *:?=)", value.replace("\\", ""), template)
    template = _WITH_AN_ARGUMENT.sub(r"\g<before>\g<get>", template)
    if _LOOKS_UP.search(template):
        # Under a condition, the template may keep some addresses from ref.
        refs = [] if re.search(r"\bif\b", template) else _REF_OF_AN_ARGUMENT.findall(template)
        return {name or int(position): Address(False, False, is_a_ref=True) for name, position in refs}
    uses: dict[str | int, set[Address | None]] = defaultdict(set)
    for attribute, value in _ADDRESS_ATTRIBUTE.findall(template):
        whole = _WHOLE_ARGUMENT.fullmatch(value)
        for name, position in re.findall(_GET, value):
            filters = set(re.findall(r"\w+", whole["filters"])) - {"safeURL"} if whole else {"unknown"}
            use = Address(attribute == "src", bool(filters)) if filters <= {"relURL", "absURL"} else None
            uses[name or int(position)].add(use)
    return {name: use for name, (use, *others) in uses.items() if use and not others}


def computed_ids(template: str) -> list[str]:
    """Return the ids that a template works out, as effects. One with a fixed start reaches no other anchor."""
    starts: dict[str, list[str]] = defaultdict(list)
    for name, value in _ASSIGNMENT.findall(template):
        starts[name].append(fixed[1] if (fixed := _FIXED_START.match(value)) else "")
    template = _VARIABLE_AS_ID.sub(lambda each: f'id="{posixpath.commonprefix(starts[each[1]])}{{{{', template)
    return [f"#{start}*" if start else "anchors" for start in _COMPUTED_ID.findall(template)]


def last_name(module: str) -> str:
    """Return the name by which a module is known, wherever it was forked to."""
    return re.sub(r"/v\d+$", "", module.lower()).rpartition("/")[2]


def _name(place: str) -> str:
    """Since Hugo 0.146 the special folders begin with an underscore, and there is no _default."""
    folder, name = posixpath.split(place.lower().strip("/"))
    folders = [each.removeprefix("_") for each in folder.split("/") if each not in ("", "_default")]
    return "/".join([*folders, name.partition(".")[0]])
