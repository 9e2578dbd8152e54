"""`linkcheck explain`."""

import os
import re
from dataclasses import replace

from linkcheck import checker
from linkcheck.cli.process import complain, run_with_progress, write_stdout
from linkcheck.documents.formats import is_prose
from linkcheck.files.disk import Disk
from linkcheck.model.errors import UsageError
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.results.escaping import printable
from linkcheck.views.explanation import Explanation, explain

# A config may set these for a check.
_NO_PART_OF_THE_QUESTION = ("since", "staged", "baseline", "diff", "store", "resume", "redirect_map", "sitemap")


def explain_command(asked: list[str], settings: Settings, invocation: Invocation) -> int:
    position = re.fullmatch(r"(.+?):(\d{1,9})(?::\d+)?:?", asked[0]) if len(asked) == 1 else None
    if position is None:
        raise UsageError("name one file and a line, as in 'linkcheck explain docs/index.md:12'.")
    name, line = position[1], int(position[2])
    if not os.path.isfile(name):
        raise UsageError(f"no such file: {name}.")
    path = os.path.join(os.path.realpath(os.path.dirname(name) or "."), os.path.basename(name))
    plain = {name: Settings.model_fields[name].default for name in _NO_PART_OF_THE_QUESTION}
    settings = settings.model_copy(update=plain | {"targets": [name, *_that_may_include(path)]})
    result = run_with_progress(checker.run, settings, replace(invocation, only_line=(path, line)))
    explanations = explain(result.survey, path, line)
    if result.report.stopped:
        complain(result.report.stopped.message)
    elif not explanations:
        raise UsageError(f"there is no link at {name}:{line}. 'linkcheck links {name}' lists the file's links.")
    write_stdout(Secrets.of(settings).hide("\n".join(map(_as_text, explanations))))
    return 3 if result.report.stopped else 0


def _that_may_include(path: str) -> list[str]:
    disk = Disk()
    repository = disk.repository(os.path.dirname(path))
    naming_it = disk.tracked_with(repository.root, [os.path.basename(path)]) if repository else []
    return [os.path.relpath(each) for each in naming_it if is_prose(each) and each != path and os.path.isfile(each)]


def _as_text(explanation: Explanation) -> str:
    width = max(len(label) for label, _ in explanation.steps) + 1
    lines = [f"{explanation.where}  {explanation.href}"]
    lines += [f"  {label + ':':<{width}} {said}" for label, said in explanation.steps]
    return "".join(f"{printable(each)}\n" for each in lines)
