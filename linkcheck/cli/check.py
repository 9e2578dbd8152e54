"""`linkcheck check`. The Action runs the same steps."""

import sys
from dataclasses import replace
from typing import NamedTuple

from linkcheck import checker
from linkcheck.cli.outputs import check_outputs
from linkcheck.cli.process import complain, run_with_progress, write_stdout
from linkcheck.cli.progress import wants_colour
from linkcheck.cli.repository_paths import FORMATS_FOR_CODE_HOSTS, with_repository_paths
from linkcheck.files.writing import write_file
from linkcheck.model.report import Report
from linkcheck.options.invocation import Invocation
from linkcheck.options.settings import Settings
from linkcheck.results.formats import REPORT_ENDINGS, format_of, render_report


class Checked(NamedTuple):
    report: Report
    stdout: str | bytes  # The report in the chosen format, or the patch.
    patch: bytes


def check_command(settings: Settings, invocation: Invocation) -> int:
    report, stdout, _ = check_and_save(settings, invocation)
    write_stdout(stdout)
    if settings.diff:
        shown = report.model_copy(update={"hints": []}) if settings.quiet else report
        print(render_report("text", shown, colour=wants_colour(sys.stderr)), end="", file=sys.stderr)
    elif report.stopped and not (settings.format == "text" and sys.stdout.isatty()):
        complain(report.stopped.message)
    return report.exit_code(settings.fail_on)


def check_and_save(settings: Settings, invocation: Invocation) -> Checked:
    """Run the check, and write its output files."""
    formats = {path: format_of(path, REPORT_ENDINGS) for path in settings.output}
    check_outputs(formats, settings)
    needs_map = "html" in (settings.format, *formats.values())
    invocation = replace(invocation, for_map=needs_map, outputs=tuple(formats))
    report, _, site_map, patch = run_with_progress(checker.run, settings, invocation)

    def render(name: str, colour: bool = False) -> str:
        shown = with_repository_paths(report) if name in FORMATS_FOR_CODE_HOSTS else report
        return render_report(name, shown, site_map, colour=colour, every_place=settings.verbose)

    for path, name in formats.items():
        write_file(path, render(name).encode(errors="replace"))
    if settings.diff:
        return Checked(report, patch, patch)
    return Checked(report, render(settings.format, wants_colour(sys.stdout)), patch)
