"""`linkcheck links`."""

from pathlib import Path

from linkcheck.cli.process import complain, run_attended, write_stdout
from linkcheck.context import Context
from linkcheck.files.writing import write_file
from linkcheck.listing import list_links
from linkcheck.redaction import Secrets
from linkcheck.results.formats import LINK_ENDINGS, format_of
from linkcheck.results.link_list import as_link_json, as_link_text
from linkcheck.settings import Settings

_RENDERERS = {"text": as_link_text, "json": as_link_json}


def links_command(settings: Settings, context: Context, stdout_format: str, outputs: list[Path]) -> int:
    formats = {path: format_of(path, LINK_ENDINGS) for path in outputs}
    # Only the pages that were named are requested, which is no crawl, and nothing is left out of their lists.
    settings = settings.model_copy(update={"ignore_robots": True, "sitemap": False, "exclude": []})
    pages, complaints = run_attended(list_links, settings, context)
    hide = Secrets.of(settings).hide
    for path, name in formats.items():
        write_file(path, hide(_RENDERERS[name](pages)).encode(errors="replace"))
    write_stdout(hide(_RENDERERS[stdout_format](pages)))
    for complaint in complaints:
        complain(hide(complaint))
    return 3 if complaints else 0
