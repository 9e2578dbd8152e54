"""Comparing all that linkcheck expects of a site with its build, whether or not a link names it."""

import re
from pathlib import Path

from linkcheck.files.disk import Disk
from linkcheck.files.outputs import Outputs
from linkcheck.model.destinations import Miss
from linkcheck.model.doubts import May, weigh
from linkcheck.model.links import Link, Syntax
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.publishers.discovery import discover
from tests.oracle.building import write

# Nobody links to what a theme loads.
_A_THEMES_FILE = re.compile(r"\.(?:css|js|map|woff2?|ttf|eot|ico)$|(?:^|/)(?:\.|_astro/|assets/|img/|_static/|404\b)")


def differences(files, built, folder, *, both_ways):
    """Yield each anchor or page that only linkcheck has. With `both_ways`, also each that it would call missing.

    What it would only warn about is no difference.
    """
    write(files, folder)
    targets = [str(folder)]
    layout = discover(Disk(targets, {}, Outputs(())), targets, Settings(external=False), Invocation())
    for site in layout.sites[:1]:
        for path, page in site.model.pages.items():
            name, shown = Path(path).relative_to(folder), built.page_at(page.route)
            if shown is None:
                yield from [f"{name}: the build has no page at {page.route}"] if site.model.has_routes else []
            elif not shown.redirect:
                document = site.read(path, Path(path).read_bytes())
                for anchor in sorted({*document.anchors} ^ shown.anchors):
                    if not anchor or weigh(document.doubts, May.ANCHORS, anchor):
                        continue
                    if anchor not in shown.anchors:
                        yield f"{name}: the build has no anchor {anchor}"
                    elif both_ways and anchor in shown.in_its_text:
                        yield f"{name}: linkcheck lacks the anchor {anchor}"
        for name in sorted(built.files) if both_ways else ():
            led_to = site.follow(Link(f"/{name}", syntax=Syntax.HTML), next(iter(site.model.pages)))
            if isinstance(led_to, Miss) and not (led_to.doubts or _A_THEMES_FILE.search(name)):
                yield f"linkcheck lacks the file /{name}"
