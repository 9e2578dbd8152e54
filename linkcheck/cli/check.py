"""`linkcheck check`. The Action runs the same steps."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from linkcheck import checker
from linkcheck.cli.process import complain, run_attended, write_stdout
from linkcheck.cli.progress import wants_colour
from linkcheck.context import Context
from linkcheck.files.writing import check_writable, write_file
from linkcheck.report import Report
from linkcheck.results.formats import REPORT_ENDINGS, format_of, render_report
from linkcheck.settings import Settings

if TYPE_CHECKING:
    from linkcheck.outline import Outline


class Checked(NamedTuple):
    report: Report
    stdout: str | bytes  # The report in the chosen format, or the patch.


def check_command(settings: Settings, context: Context) -> int:
    report, stdout = check_and_save(settings, context)
    write_stdout(stdout)
    if settings.diff:
        print(render_report("text", report, colour=wants_colour(sys.stderr)), end="", file=sys.stderr)
    elif report.stopped and not (settings.format == "text" and sys.stdout.isatty()):
        complain(report.stopped.message)
    return report.exit_code(settings.fail_on)


def check_and_save(settings: Settings, context: Context) -> Checked:
    """Run the check, and write its output files."""
    formats = {path: format_of(path, REPORT_ENDINGS) for path in settings.output}
    for path in formats:
        check_writable(path)
    needs_map = "html" in (settings.format, *formats.values())
    context = replace(context, outline=needs_map, outputs=tuple(formats))
    report, survey, patch = run_attended(checker.run, settings, context)
    outline: Outline | None = None
    if needs_map:
        from linkcheck.outline import outline_of

        outline = outline_of(survey, settings)
    for path, name in formats.items():
        write_file(path, render_report(name, report, outline).encode(errors="replace"))
    if settings.diff:
        return Checked(report, patch)
    return Checked(report, render_report(settings.format, report, outline, colour=wants_colour(sys.stdout)))
