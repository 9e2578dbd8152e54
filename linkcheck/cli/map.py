"""`linkcheck map`."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from linkcheck import checker
from linkcheck.cli.outputs import check_outputs
from linkcheck.cli.process import complain, run_with_progress, write_stdout
from linkcheck.files.writing import write_file
from linkcheck.model.wording import count
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.results.formats import MAP_ENDINGS, format_of, render_map
from linkcheck.results.sitemap_xml import as_sitemaps
from linkcheck.views.site_map import SiteMap

DEFAULT_DEPTH = 3
_ONLY_FOR_CHECKS = ("since", "staged", "baseline", "fix", "diff", "store", "resume")


def map_command(
    settings: Settings, invocation: Invocation, stdout_format: str | None, outputs: list[Path], *, assets: bool
) -> int:
    formats = {path: format_of(path, MAP_ENDINGS) for path in outputs}
    check_outputs(formats, settings)
    unset = {name: Settings.model_fields[name].default for name in _ONLY_FOR_CHECKS}
    depth = DEFAULT_DEPTH if settings.depth is None else settings.depth
    settings = settings.model_copy(update=unset | {"external": False, "depth": depth})
    report, _, site_map, _ = run_with_progress(checker.run, settings, replace(invocation, for_map=True))
    assert site_map
    for node in () if assets else site_map.nodes.values():
        node.assets.clear()

    for path, name in formats.items():
        files = as_sitemaps(site_map, path.name) if name == "xml" else {path.name: render_map(name, report, site_map)}
        for file_name, text in reversed(files.items()):  # An index comes after its parts.
            write_file(path.with_name(file_name), text.encode(errors="replace"))
    stdout_format = stdout_format or (None if outputs else "tree")
    if stdout_format:
        write_stdout(render_map(stdout_format, report, site_map))
    if not settings.quiet:
        for hint in [*report.hints, *_hints(site_map, stdout_format, formats.values())]:
            complain(f"hint: {hint}")
    if report.stopped:
        complain(report.stopped.message)
    return 0 if report.complete else 3


def _hints(site_map: SiteMap, stdout_format: str | None, file_formats: Collection[str]) -> Iterator[str]:
    if stdout_format != "tree":  # A tree ends with these sentences.
        yield from site_map.left_out
    noindex = sum(node.noindex for node in site_map.drawn.values())
    if noindex and "xml" in (stdout_format, *file_formats):
        yield f"The sitemap leaves out {count(noindex, 'page')} marked noindex."
