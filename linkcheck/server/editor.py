"""What the editor is sent without asking: its marks, as soon as they are known, and messages."""

import asyncio
import logging
import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from time import monotonic

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from linkcheck import __version__
from linkcheck.judge.problems import Place
from linkcheck.model.errors import UsageError
from linkcheck.model.reasons import Severity
from linkcheck.server.memory import free_memory
from linkcheck.server.project import Project
from linkcheck.server.texts import Positions, Uris
from linkcheck.triage.mend.renaming import TextEdit
from linkcheck.workspace.navigation import Navigator

NAME = "linkcheck"
_PAUSE = 0.3  # The seconds without a keystroke after which the other files are judged too.
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.NOTICE: types.DiagnosticSeverity.Information,
}


class Editor(LanguageServer):
    project: Project
    uris: Uris

    def __init__(self, config_file: str | None) -> None:
        # pygls would apply a part of a text to the wrong line after a form feed, so whole texts are asked for.
        super().__init__(NAME, __version__, types.TextDocumentSyncKind.Full)
        self.config_file, self.has_shut_down = config_file, False
        self.marks: dict[str, list[types.Diagnostic]] = {}  # As they were last sent, by path.
        self._edited: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._last_took = 0.0
        self._warned: set[str] = set()

    def edited(self, path: str) -> None:
        """Waiting a moment lets the keystrokes that came during slow work count as one."""
        self._edited.add(path)
        self._mark_after(self._last_took / 10)

    def disk_changed(self) -> None:
        self.project.look_at_the_disk()
        self._mark_after(0.05)

    def warn(self, message: str) -> None:
        """Say it once, and again only after the next save."""
        if message not in self._warned:
            self._warned.add(message)
            shown = f"{NAME}: {self.project.secrets.hide(message)}"
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, shown))

    def saved(self) -> None:
        self._warned.clear()
        self.disk_changed()

    def report_server_error(self, error: Exception, source: object) -> None:
        if isinstance(error, UsageError):
            self.warn(str(error))
        elif not isinstance(error, JsonRpcException):
            self.project.forget()
            self.warn(f"It failed ({type(error).__name__}), and goes on. The editor's log has the details.")

    def positions_in(self, path: str) -> Positions:
        text = self.project.texts.get(path)
        text = Navigator(self.project.workspace).text_of(path) if text is None else text
        return Positions(text, self.workspace.position_codec)

    def workspace_edit(self, edits: Iterable[TextEdit]) -> types.WorkspaceEdit:
        positions_in, changes = cache(self.positions_in), defaultdict(list)
        for path, span, text in sorted({each._replace(path=os.path.realpath(each.path)) for each in edits}):
            changes[self.uris.of(path)].append(types.TextEdit(positions_in(path).range_of(span), text))
        return types.WorkspaceEdit(changes=dict(changes))

    def marks_for(self, places: Iterable[Place]) -> Iterable[tuple[str, types.Diagnostic, Place]]:
        """Yield each place's file and mark. A file that could not be read has its mark at the top."""
        positions_in, real_path = cache(self.positions_in), cache(os.path.realpath)
        survey, hide = self.project.survey(), self.project.secrets.hide
        for place in places:
            written, page = place.written, survey.file_of(place.page)
            if written and written.link.span:
                path = real_path(written.path)
                where = positions_in(path).range_of(written.link.span)
            elif page:
                path, start = real_path(page.path), types.Position((place.line or 1) - 1, 0)
                where = types.Range(start, start)
            else:
                continue
            message = hide(f"{place.name}: {place.fault.message}").encode(errors="replace").decode()
            severity, code = _SEVERITIES[place.severity], str(place.fault.reason)
            yield path, types.Diagnostic(where, message, severity, code, source=NAME, data=hide(place.name)), place

    def _mark_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._mark)

    def _mark(self) -> None:
        """Mark the files that were typed in, or else all."""
        if self.has_shut_down:
            return
        edited, self._edited, started = self._edited, set(), monotonic()
        if edited:
            self._mark_after(_PAUSE)
        try:
            if (places := self.project.findings(edited or None)) is not None:
                self._send(places, edited)
        except Exception as error:
            logging.getLogger(NAME).exception("Could not check the links")
            self.report_server_error(error, None)
        self._last_took = monotonic() - started
        if not edited:
            free_memory(only_the_young=True)

    def _send(self, places: list[Place], only: set[str]) -> None:
        marks: dict[str, dict[str, types.Diagnostic]] = defaultdict(dict)
        for path, mark, _ in self.marks_for(places):
            marks[path][f"{mark.range} {mark.severity} {mark.message}"] = mark  # Several pages may show one link.
        for path in sorted(only or {*marks, *self.marks}):
            found = sorted(marks[path].values(), key=lambda each: (each.range.start, each.message))
            if only or found != self.marks.get(path, []):
                uri = self.uris.of(path)
                version = self.workspace.get_text_document(uri).version
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))
            self.marks[path] = found
