"""Giving each link of a site a text of its own, by which it is found again in the build."""

import re
from enum import Enum, auto
from typing import NamedTuple

LABEL = re.compile(r"LINK\d+X")
_NOT_SHOWN = "no"  # The text of a link that the build must leave out, as in a draft, a comment or a README.


class Shown(Enum):
    """What the build makes of a link."""

    ALWAYS = auto()  # A link, or plain text if the generator cannot resolve it.
    IF_RESOLVED = auto()  # A link, or nothing.
    AS_CONTENT = auto()  # The target's content under a caption, or nothing.
    NEVER = auto()


class Link(NamedTuple):
    label: str
    path: str
    line: int
    shown: Shown


class _Syntax(NamedTuple):
    files: str
    pattern: str  # The group `text`, if it has one, is the link's own text.
    labelled: str  # What replaces the match, with @ for the label.
    shown: Shown = Shown.ALWAYS
    within: str = ""  # A pattern for all that comes before the line.


_PAGES = r"\.(mdx?|mdoc|qmd|ipynb|adoc|html|rst|txt)$"
_ROLE = r"(:(?:\w+:)*(?:doc|ref|term|any|download|page):|\{(?:doc|ref)\})"
_IN_A_TOCTREE = r"(\.\. toctree::\n(( .*)?\n)*|```\{toctree\}\n([^`\n]*\n)*)\Z"
_SYNTAXES = [
    _Syntax(_PAGES, r"(?<!\])\[(?P<text>[^][]*)\](?=\([^)])", "[@]"),
    _Syntax(_PAGES, r">(?P<text>\w+)(</(?:a|Link)>)", r">@\2"),
    _Syntax(_PAGES, r"<img ", '<img alt="@" '),
    _Syntax(_PAGES, r'(<\w*Card)(?: title="\w*")?', r'\1 title="@"'),
    # Menus in JavaScript and in YAML's flow style.
    _Syntax("", r"\b(text|label|title): ('?)\w+\2(?=,[^{}]*\b(?:link|to|href|url|docId): (?!'https:))", r"\1: '@'"),
    _Syntax(r"mkdocs\.yml$", r"- (?:\w+: )?(?=\S+\.md)", "- @: "),
    _Syntax(r"zensical\.toml$", r'\{\w+(?= = "\S+\.md")', "{@"),
    _Syntax(r"\.toml$", r"^(?=url|pageRef)", 'identifier = "@"\n', within=r"\[\[(menus\.)?main\]\]\n[^[]*\Z"),
    _Syntax(r"_toc\.yml$", r"^- (?=file)", "- title: @\n  ", Shown.IF_RESOLVED),
    # AsciiDoc.
    _Syntax(r"\.adoc$", r"\b((?:xref|link|image):[^\s\[]+)\[(?P<text>\w*)(?=[],])", r"\1[@"),
    # Hugo.
    _Syntax(_PAGES, r"\{\{< figure ", '{{< figure alt="@" '),
    _Syntax(_PAGES, r'(?<![("])(\{\{< ref .*?>\}\})', r"[@](\1)"),
    # Sphinx.
    _Syntax(_PAGES, _ROLE + r"`(?P<text>[^`<]+) <([^`]+)>`", r"\1`@ <\3>`"),
    _Syntax(_PAGES, _ROLE + r"`([^`<!]+)`", r"\1`@ <\2>`"),
    _Syntax(_PAGES, r"`(?P<text>\w+) (<[^`]+>`_)", r"`@ \2"),
    _Syntax(_PAGES, r"<(project:\S+)>", r"[@](\1)"),
    _Syntax(_PAGES, r"^(\.\. (?:image|figure):: .*)", r"\1\n   :alt: @"),
    _Syntax(_PAGES, r"^(```\{image\} .*)", r"\1\n:alt: @"),
    _Syntax(_PAGES, r"^(\.\. literalinclude:: .*)", r"\1\n   :caption: @", Shown.AS_CONTENT),
    _Syntax(_PAGES, r"^( *)(?:\w+ <(.+)>|([\w/.-]+))$", r"\1@ <\2\3>", Shown.IF_RESOLVED, _IN_A_TOCTREE),
]
# Broader than the syntaxes, so that a link which they do not know is noticed.
_SIGN = re.compile(r"\]\([^)]|\]\[|^\[[^^].*\]: |\b(?:href|src|to)=|\blink: |`_|" + _ROLE + "`(?!!)")
_TEMPLATES = r"(^|/)_?layouts/"


def links_expected(path, line):
    """Return how many links a line of a page seems to have."""
    return len(_SIGN.findall(line)) if re.search(_PAGES, path) and not re.search(_TEMPLATES, path) else 0


def label_links(files):
    """Return the files with their links labelled, and those links. No address is changed."""
    labelled, links = {}, []
    for path, text in files.items():
        syntaxes, lines = [each for each in _SYNTAXES if re.search(each.files, path)], text.split("\n")
        labelled[path] = "\n".join(
            _label_line(line, [each for each in syntaxes if _is_within(each, lines[:index])], path, index + 1, links)
            for index, line in enumerate(lines)
        )
    return labelled, links


def _is_within(syntax, lines_before):
    return re.search(syntax.within, "".join(f"{each}\n" for each in lines_before))


def _label_line(line, syntaxes, path, number, links):
    for syntax in syntaxes:

        def replace(match, syntax=syntax):
            text = match.groupdict().get("text") or ""
            if LABEL.fullmatch(text):
                return match[0]
            links.append(Link(f"LINK{len(links)}X", path, number, Shown.NEVER if text == _NOT_SHOWN else syntax.shown))
            return match.expand(syntax.labelled.replace("@", links[-1].label))

        line = re.sub(syntax.pattern, replace, line)
    return line
