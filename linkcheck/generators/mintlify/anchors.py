"""The anchors that Mintlify gives to headings and to its own components."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from linkcheck.documents.markdown import Parsed
from linkcheck.documents.markdown.events import EXPLICIT_ID
from linkcheck.generators.kit.anchors import PICTOGRAPHS, REMARK, footnote_ids, without_accents

_TAG = re.compile(r"""<(\w+)((?:"[^"]*"|'[^']*'|[^<>"'])*)>""")
_ATTRIBUTE = re.compile(r"""(\w+)=\s*(?:"([^"]*)"|'([^']*)')""")
_TITLED = ("Accordion", "Tab", "Step", "View", "Update", "Expandable")
_FIELDS = ("ParamField", "Param", "ResponseField")
_NAMES_OF_A_FIELD = ("name", "query", "path", "body", "header")
_DROPPED = re.compile(f'[?,;:"\\[\\]{{}}\u200d{PICTOGRAPHS}]')
_RUSSIAN = "a,b,v,g,d,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,sch,,y,,e,yu,ya"  # In the alphabet's order.
_SPELLED_OUT = str.maketrans(
    {"&": " and ", "ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"}
    | {chr(code): latin for code, latin in enumerate(_RUSSIAN.split(","), 0x430)}
)
_DEEPEST = 4  # Of the headings that get an id.
_LAYOUT = ("page-title", "content", "content-area")


def anchors_of(parsed: Parsed) -> Iterable[str]:
    titles = [each.text for each in parsed.headings if each.level <= _DEEPEST and not EXPLICIT_ID.search(each.text)]
    anchors = [*_LAYOUT, *parsed.explicit_ids, *footnote_ids(parsed, REMARK)]
    plain, fields = [], []
    for name, written in _TAG.findall(parsed.html):
        attributes = {key: html.unescape(double or single) for key, double, single in _ATTRIBUTE.findall(written)}
        if name in _TITLED and (title := attributes.get("title") or attributes.get("label")):
            titles.append(title)
            plain.append(_plain_slug(title))
        elif name in _FIELDS:
            names = (attributes[key] for key in _NAMES_OF_A_FIELD if key in attributes)
            fields += [f"param-{_plain_slug(_in_words(each))}" for each in names]
    kept = list(_numbered(map(_slug, titles), first=2))
    # A link's punctuation is dropped before it is looked up, so either spelling works.
    anchors += kept + list(_numbered((_DROPPED.sub("", _slug(each)) for each in titles), first=2))
    return dict.fromkeys([*anchors, *_numbered(plain, first=1), *_numbered(fields, first=1)])


def _slug(title: str) -> str:
    """Only the characters that a URL leaves unescaped count as separators."""
    return _without_contractions(re.sub(r"[-\s.!~*'()]+", "-", title.lower()).strip("-"))


def _plain_slug(title: str) -> str:
    letters = without_accents(title.lower().translate(_SPELLED_OUT))
    return _without_contractions(re.sub(r"[^a-z\d]+", "-", letters).strip("-"))


def _without_contractions(slug: str) -> str:
    return re.sub(r"(?<=[a-z\d])-([ts])(?=-|$)", r"\1", slug)


def _in_words(name: str) -> str:
    """The s of a plural, as in userIDs, stays with its capitals."""
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-rt-z])|(?<=[A-Z]{2})(?=\d)", " ", name)


def _numbered(slugs: Iterable[str], first: int) -> Iterator[str]:
    """`first` is the number of the first repeat."""
    seen: Counter[str] = Counter()
    for slug in slugs:
        yield f"{slug}-{seen[slug] + first - 1}" if seen[slug] else slug
        seen[slug] += 1
