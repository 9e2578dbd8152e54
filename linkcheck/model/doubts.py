"""Why a link that fails here may work for its readers. A fault with a doubt is no error."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from linkcheck.model.patterns import linear, matches


class May(StrEnum):
    ROUTES = "routes"  # It may add pages and files.
    ANCHORS = "anchors"
    LINKS = "links"  # It may change where a link leads.
    LABELS = "labels"  # It may define names that any page can refer to, as in Sphinx.


class Doubt(NamedTuple):
    by: str  # As a sentence names it: "the plugin rss".
    may: May | None = May.ROUTES  # What that code may do to a build. None if the doubt is not about a build.
    reach: str = ""  # A pattern for the start of the routes, anchors or labels that it may add.
    # Code that changes only one kind of link has "page" or "image" there.
    unless: str | None = None  # Likewise for those among them that it cannot.
    plugin: str | None = None  # The name under which a user can say what it does.
    pages: str = ""  # A pattern for the routes of the pages whose anchors or links it works on.
    ignored: str = ""  # The folder or file that git ignores, if that is why a script is thought to write it.


BY_A_SCRIPT = "a build script"
INTERSPHINX = "another project, through intersphinx,"

OUR_SIDE = Doubt("this machine or its network", None)
SCRIPTS = Doubt("the page's scripts", None)
UNKNOWN_SERVER = Doubt("a server whose rules are not all known", None)
UNKNOWN_TOOL = Doubt("a tool that may build the document", None)
ON_PURPOSE = Doubt("its author, who may know that it leads nowhere yet", None)
ELSEWHERE = Doubt("another page that shows the same text, where it works", None)
UNUSED = Doubt("the lack of any use for it", None)
UNSEEN = Doubt("its place in code or in a redirect, where no reader may ever follow it", None)
PLACEHOLDER = Doubt("a form or an explanation, where nobody is meant to follow it", None)


def weigh(doubts: Iterable[Doubt], may: May, name: str) -> tuple[Doubt, ...]:
    """Return the doubts that could mend a missing route or anchor. A reach that cannot be tried takes in everything."""
    return tuple(
        each
        for each in doubts
        if each.may is may
        and (matches(each.reach, name) or linear(each.reach) is None)
        and not (each.unless and matches(each.unless, name))
    )


def on_the_page(doubts: Iterable[Doubt], may: May, route: str) -> tuple[Doubt, ...]:
    """Return those of a site's doubts that work on the anchors, or the links, of one page."""
    return tuple(each for each in doubts if each.may is may and matches(each.pages, route))
