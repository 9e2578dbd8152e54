"""When a #fragment needs an anchor, and when a document has it."""

import re
from urllib.parse import unquote

from linkcheck.model import urls
from linkcheck.model.outcomes import AnchorRule, Content

_NOT_ANCHORS = ("top", "gh-dark-mode-only", "gh-light-mode-only")
_DROPPED = re.compile(r"[\t\n\r]")
_GITHUB_PREFIX = "user-content-"
_LINES = re.compile(r"L(\d{1,12})(?:C\d+)?(?:-L?(\d{1,12})(?:C\d+)?)?")
_MADE_BY_GITHUBS_SCRIPTS = re.compile(
    r"readme|[\w-]+-ov-file|(?:issue|issuecomment|event|pullrequestreview|discussioncomment|commitcomment)-\d+"
    r"|(?:discussion_)?r\d+|diff-[\w-]+|step:\d+:\d+"
)
_FOOTNOTE_HASH = re.compile(r"(?<=.)-[0-9a-f]{32}$")
_SVG_VIEW = re.compile(r"svgView\(|(?:xywh|t)=|only-(?:light|dark)$")  # Themes show an image by the last.


def anchor_in(fragment: str) -> str:
    """Return the name that a fragment looks for, or "" if a browser needs none."""
    if not fragment:
        return ""
    name = _DROPPED.sub("", fragment.partition(":~:")[0]).rstrip(" \f")
    return "" if name.startswith(("/", "!")) or name.lower() in _NOT_ANCHORS else name


def has_anchor(name: str, url: str, content: Content) -> bool:
    """`url` is empty for a file."""
    if content.rule is AnchorRule.LINES:
        return not is_line_anchor(name) or _lines_exist(name, content)
    if name in content.anchors:
        return True
    spellings = {name, unquote(name), urls.encoded_fragment(name)}
    if content.rule is AnchorRule.GITHUB:
        spellings |= {_FOOTNOTE_HASH.sub("", each.removeprefix(_GITHUB_PREFIX)) for each in spellings}
        spellings |= {each.lower() for each in spellings}
        if is_a_tab_on_github(name) or _lines_exist(name, content):
            return True
    elif content.rule is AnchorRule.SVG and _SVG_VIEW.match(name):
        return True
    elif url and urls.split(url).hostname in ("github.com", "www.github.com", "gist.github.com"):
        if is_line_anchor(name) or _MADE_BY_GITHUBS_SCRIPTS.fullmatch(name):
            return True
        spellings |= {_GITHUB_PREFIX + each.lower() for each in spellings}
    # Every forge prefixes the ids in what its users write, and has a script that follows a link without the prefix.
    return any(each in content.anchors or _GITHUB_PREFIX + each in content.anchors for each in spellings)


def is_a_tab_on_github(name: str) -> bool:
    """Above a README stand its own tab, and those of the licence and the like."""
    return name == "readme" or name.endswith("-ov-file")


def letters_of(name: str) -> str:
    """Return what every rule for anchors keeps of a heading."""
    return re.sub(r"[\W_]", "", name).lower()


def is_line_anchor(name: str) -> bool:
    return _LINES.fullmatch(name) is not None


def _lines_exist(name: str, content: Content) -> bool:
    lines = _LINES.fullmatch(name)
    return lines is not None and all(1 <= int(each) <= content.line_count for each in lines.groups() if each)
