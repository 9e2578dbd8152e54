"""`linkcheck links`."""

from pathlib import Path

from linkcheck import checker
from linkcheck.cli.outputs import check_outputs
from linkcheck.cli.process import complain, run_with_progress, write_stdout
from linkcheck.files.writing import write_file
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.results.formats import LINK_ENDINGS, format_of
from linkcheck.results.link_list import as_link_json, as_link_text
from linkcheck.views.link_list import list_links

_RENDERERS = {"text": as_link_text, "json": as_link_json}


def links_command(
    settings: Settings, invocation: Invocation, stdout_format: str, outputs: list[Path], to: str | None
) -> int:
    formats = {path: format_of(path, LINK_ENDINGS) for path in outputs}
    check_outputs(formats, settings)
    # Only the pages that were named are requested, which is no crawl, and nothing is left out of their lists.
    settings = settings.model_copy(update={"ignore_robots": True, "sitemap": False, "exclude": []})
    pages, failures = list_links(run_with_progress(checker.read_targets, settings, invocation), to)
    hide = Secrets.of(settings).hide
    for path, name in formats.items():
        write_file(path, hide(_RENDERERS[name](pages)).encode(errors="replace"))
    write_stdout(hide(_RENDERERS[stdout_format](pages)))
    if to and not pages and not settings.quiet:
        complain(hide(f"Nothing links to {to}."))
    for complaint in failures:
        complain(hide(complaint))
    return 3 if failures else 0
