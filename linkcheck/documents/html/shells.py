"""Recognising a page that has nothing to show until its scripts have run."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turbohtml import Document as HtmlTree

_NOT_SHOWN = "script,style,noscript,template"
_SHOWS_SOMETHING = "body :is(a,img,iframe,video,form,object)"
_WAITING = re.compile(r"(?:loading|please wait)?[\s.…]*", re.IGNORECASE)
_SAYS_NOT_FOUND = re.compile(r"\b404\b|not found", re.IGNORECASE)


def is_a_shell(tree: "HtmlTree") -> bool:
    """It takes the tree apart, so call it last."""
    scripts, title = tree.select("script"), tree.select_one("title")
    # Next.js leaves even its real "not found" page to the browser.
    if not scripts or tree.select_one("html#__next_error__") or (title and _SAYS_NOT_FOUND.search(title.text)):
        return False
    # On GitHub Pages, a 404.html often only passes the route on to the application.
    passes_on = any(
        "location" in each.text and ".replace(" in each.text and "pathname" in each.text for each in scripts
    )
    for element in tree.select(_NOT_SHOWN):
        element.extract()
    body = tree.select_one("body")
    if body is None or tree.select_one(_SHOWS_SOMETHING) or not _WAITING.fullmatch(body.text.strip()):
        return False
    return passes_on or tree.select_one("body *") is not None
