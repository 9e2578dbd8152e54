"""Whether a file that came is one that went. Likeness alone does not tell, since a licence header is alike too."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

_LEAST_LIKENESS = 50  # Of 100, as git has it.
_COMMENT = re.compile(rb"(?s)<!--.*?(?:-->|\Z)|/\*.*?(?:\*/|\Z)")
_TITLE = re.compile(
    rb"(?m)^(?:title *[:=]|#{1,6} |={1,6} )(.+)|<(?:title|h1)[^<>]*>([^<>]+)|^(\w.*)\r?\n[=~*^-]{3,}\r?$"
)
_COMMON_STEMS = ("index", "_index", "readme")


class Rename(NamedTuple):
    new: str
    is_sure: bool  # It has a second sign, so a fix may follow it.


def has_a_second_sign(old: str, new: str, contents: Callable[[], tuple[bytes, bytes]]) -> bool:
    """Say whether two files that are alike have also the same name or the same title."""
    if _name_of(old) == _name_of(new):
        return True
    before, after = contents()
    return _title_of(before) == _title_of(after)


def paired(deleted: Mapping[str, bytes], added: Mapping[str, bytes]) -> dict[str, str]:
    """Return the new path for each old one, among files that git has not compared. This takes linear time."""
    from rapidfuzz import fuzz

    signs: list[Callable[[str, bytes], Hashable]] = [
        lambda path, content: (os.path.basename(path), content),
        lambda path, content: content,
        lambda path, content: _name_of(path),
        lambda path, content: _title_of(content),
    ]
    pairs: dict[str, str] = {}
    for sign in signs:
        sharing: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        taken = {*pairs, *pairs.values()}
        for side, files in enumerate((deleted, added)):
            for path in files.keys() - taken:
                sharing[sign(path, files[path])][side].append(path)
        for shared, (old, new) in sharing.items():
            is_one_pair = bool(shared) and len(old) == len(new) == 1
            if is_one_pair and fuzz.ratio(deleted[old[0]].splitlines(), added[new[0]].splitlines()) >= _LEAST_LIKENESS:
                pairs[old[0]] = new[0]
    return pairs


def _name_of(path: str) -> str:
    """A folder's own page goes by the folder's name too, so that setup.md may become setup/index.md."""
    folder, stem = os.path.split(os.path.splitext(path)[0].lower())
    return os.path.basename(folder) if stem in _COMMON_STEMS else stem


def _title_of(content: bytes) -> bytes:
    """Without a title, the first line stands for one."""
    text = _COMMENT.sub(b"", content).strip()
    found = _TITLE.search(text)
    title = found[found.lastindex or 0] if found else text.partition(b"\n")[0]
    return title.strip(b" \t\r\"'#").lower()
