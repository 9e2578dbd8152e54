"""The line on which a file gives an anchor that it is known to have."""

import re

from linkcheck.model.anchors import letters_of


def line_of_anchor(text: str, anchor: str) -> int | None:
    """It needs no generator's rule, since each of those keeps a heading's letters. None if other text makes it."""
    lines, letters = text.splitlines(), letters_of(anchor)
    named = re.compile(
        rf"""(?:\b(?:id|name)=["']?|\{{:? ?#|\[#|\[\[|^\.\. _|^\(|\{{/\*\s*){re.escape(anchor)}(?![\w-])"""
    )
    headings = []
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        if named.search(line):
            return number
        if re.match(r" {0,3}(?:#+|=+) |\s*<h\d", line) or re.fullmatch(r"([^\w\s])\1{2,}\s*", following):
            headings.append((number, letters_of(re.sub(r"\]\([^)]*\)|<[^<>]*>", "", line))))
    if exact := [number for number, each in headings if each == letters]:
        return exact[0]
    repeated = re.fullmatch(r"(.+)[-_](\d{1,4})", anchor)  # The second "Usage" is usage-1.
    alike = [number for number, each in headings if repeated and each == letters_of(repeated[1])]
    return alike[int(repeated[2])] if repeated and int(repeated[2]) < len(alike) else None
