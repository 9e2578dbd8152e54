"""Writing a new address where an old one stands."""

from urllib.parse import quote

from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file
from linkcheck.judge.problems import Written


def with_anchor(href: str, anchor: str) -> str:
    address, _, fragment = href.strip().partition("#")
    directive = "".join(fragment.partition(":~:")[1:])
    return f"{address}#{quote(anchor) if '%' in fragment else anchor.replace(' ', '%20')}{directive}"


def fit_for_file(href: str, written: Written) -> str:
    """Return the text that is to replace an address. If only its fragment changes, the rest stays as it is written."""
    address, _, fragment = written.link.href.partition("#")
    kept = written.spelling[: len(written.spelling) - len(fragment)]
    if not (kept.endswith("#") and href.startswith(f"{address}#")):
        kept, address = "", ""
    changed = href.removeprefix(f"{address}#") if kept else href
    return kept + (format_of_file(written.path) or Format()).write(changed, written.link, written.spelling)
