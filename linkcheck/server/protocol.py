"""The messages of the Language Server Protocol, each passed on to the workspace."""

import os
from typing import BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from linkcheck.files.tree import Entry
from linkcheck.model.wording import count
from linkcheck.server.editor import Editor
from linkcheck.server.project import Project
from linkcheck.server.texts import Uris, path_in, real_path_in
from linkcheck.triage.mend import renaming
from linkcheck.workspace.completion import complete
from linkcheck.workspace.navigation import Navigator, Spot

_KINDS = {
    Entry.FILE: types.CompletionItemKind.File,
    Entry.FOLDER: types.CompletionItemKind.Folder,
    None: types.CompletionItemKind.Reference,
}
_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), "file")]
)


def serve(config_file: str | None, stdin: BinaryIO, stdout: BinaryIO) -> int:
    ls = Editor(config_file and os.path.abspath(config_file))
    for method, handler, options in (
        (types.INITIALIZE, initialize, None),
        (types.INITIALIZED, initialized, None),
        (types.SHUTDOWN, shut_down, None),
        (types.TEXT_DOCUMENT_DID_OPEN, did_open, None),
        (types.TEXT_DOCUMENT_DID_CHANGE, did_change, None),
        (types.TEXT_DOCUMENT_DID_SAVE, did_save, None),
        (types.TEXT_DOCUMENT_DID_CLOSE, did_close, None),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, disk_changed, None),
        (types.WORKSPACE_DID_RENAME_FILES, disk_changed, _ANY_FILE),
        (types.WORKSPACE_WILL_RENAME_FILES, will_rename_files, _ANY_FILE),
        (types.TEXT_DOCUMENT_CODE_ACTION, code_action, types.CodeActionOptions([types.CodeActionKind.QuickFix])),
        (types.TEXT_DOCUMENT_COMPLETION, completion, types.CompletionOptions(["(", "/", "#"])),
        (types.TEXT_DOCUMENT_DEFINITION, definition, None),
        (types.TEXT_DOCUMENT_REFERENCES, references, None),
        (types.TEXT_DOCUMENT_PREPARE_RENAME, prepare_rename, None),
        (types.TEXT_DOCUMENT_RENAME, rename, None),
    ):
        ls.feature(method, options)(handler)
    ls.start_io(stdin, stdout)
    return 0 if ls.has_shut_down else 1


def initialize(ls: Editor, params: types.InitializeParams) -> None:
    ls.uris = Uris(params.workspace_folders[0].uri if params.workspace_folders else ls.workspace.root_uri)
    root = ls.uris.real_root
    ls.project = Project(ls.config_file, ls.warn, has_a_folder=bool(root and os.path.isdir(root)))
    if root and os.path.isdir(root):
        os.chdir(root)  # The config and its paths are found from here.


def initialized(ls: Editor, params: types.InitializedParams) -> None:
    watching = ls.client_capabilities.workspace and ls.client_capabilities.workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        everything = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, everything)
        ls.client_register_capability(types.RegistrationParams([registration]))
    if len(ls.workspace.folders) > 1:
        ls.warn(f"Only the first folder, {os.getcwd()}, is checked. Start a server for each of the others.")
    ls.disk_changed()


def shut_down(ls: Editor, params: None) -> None:
    ls.has_shut_down = True


def did_open(ls: Editor, params: types.DidOpenTextDocumentParams) -> None:
    if path := real_path_in(params.text_document.uri):
        ls.uris.open[path] = params.text_document.uri
        ls.project.edit(path, params.text_document.text)
        ls.project.look_at_the_disk()
        ls.edited(path)


def did_change(ls: Editor, params: types.DidChangeTextDocumentParams) -> None:
    if path := real_path_in(params.text_document.uri):
        ls.project.edit(path, ls.workspace.get_text_document(params.text_document.uri).source)
        ls.edited(path)


def did_save(ls: Editor, params: types.DidSaveTextDocumentParams) -> None:
    ls.saved()


def did_close(ls: Editor, params: types.DidCloseTextDocumentParams) -> None:
    if path := real_path_in(params.text_document.uri):
        ls.uris.open.pop(path, None)
        ls.project.edit(path, None)
        ls.disk_changed()


def disk_changed(ls: Editor, params: object) -> None:
    ls.disk_changed()


def code_action(ls: Editor, params: types.CodeActionParams) -> list[types.CodeAction]:
    def is_asked_about(mark: types.Diagnostic) -> bool:
        return mark.range.start.line <= params.range.end.line and params.range.start.line <= mark.range.end.line

    # Some editors ask at each move of the cursor, so a line without a mark must cost nothing.
    path, actions = real_path_in(params.text_document.uri), {}
    names = {mark.data for mark in ls.marks.get(path or "", ()) if mark.data and is_asked_about(mark)}
    for in_file, mark, place in ls.marks_for(ls.project.fixes(names) if names else ()):
        suggestion, span = place.suggestion, place.written and place.written.link.span
        if in_file == path and is_asked_about(mark) and suggestion and span:
            title = f"Write {suggestion.text}" if suggestion.is_certain else f"Did you mean {suggestion.text}?"
            actions[span, suggestion.text] = types.CodeAction(
                ls.project.secrets.hide(title),
                types.CodeActionKind.QuickFix,
                [mark],
                is_preferred=suggestion.is_certain,
                edit=ls.workspace_edit([renaming.TextEdit(in_file, span, suggestion.text)]),
            )
    return [actions[each] for each in sorted(actions)]


def completion(ls: Editor, params: types.CompletionParams) -> types.CompletionList:
    path, offset = _spot(ls, params.text_document, params.position)
    positions = ls.positions_in(path)
    items = [
        types.CompletionItem(text, kind=_KINDS[kind], text_edit=types.TextEdit(positions.range_of(span), text))
        for text, span, kind in complete(ls.project.workspace, path, offset)
    ]
    return types.CompletionList(False, items)


def definition(ls: Editor, params: types.DefinitionParams) -> types.Location | None:
    navigator = Navigator(ls.project.workspace)
    link = navigator.link_at(*_spot(ls, params.text_document, params.position))
    target = link and navigator.target_of(link)
    return _locations(ls, [target])[0] if target else None


def references(ls: Editor, params: types.ReferenceParams) -> list[types.Location]:
    return _locations(ls, Navigator(ls.project.workspace).links_to(*_spot(ls, params.text_document, params.position)))


def prepare_rename(ls: Editor, params: types.PrepareRenameParams) -> types.Range | None:
    path, offset = _spot(ls, params.text_document, params.position)
    heading = Navigator(ls.project.workspace).heading_at(path, offset)
    return ls.positions_in(path).range_of(heading.title) if heading else None


def rename(ls: Editor, params: types.RenameParams) -> types.WorkspaceEdit:
    ls.project.look_at_the_disk()
    path, offset = _spot(ls, params.text_document, params.position)
    heading, title = Navigator(ls.project.workspace).heading_at(path, offset), " ".join(params.new_name.split())
    if not (heading and title):
        message = "A heading needs a title." if heading else "Only a heading can be renamed. Put the cursor on one."
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed)
    return _edit_for(ls, renaming.rename_heading(ls.project.survey(), path, heading, title))


def will_rename_files(ls: Editor, params: types.RenameFilesParams) -> types.WorkspaceEdit:
    def path_of(uri: str) -> str:
        folder, name = os.path.split((path_in(uri) or "").rstrip("/"))
        return os.path.join(os.path.realpath(folder), name)

    ls.project.look_at_the_disk()
    files = (each for each in params.files if path_in(each.old_uri) and path_in(each.new_uri))
    moves = {path_of(each.old_uri): path_of(each.new_uri) for each in files}
    return _edit_for(ls, renaming.move_files(ls.project.survey(), moves))


def _edit_for(ls: Editor, renamed: renaming.Renaming) -> types.WorkspaceEdit:
    if renamed.left:
        ls.warn(f"Could not update {count(renamed.left, 'link')}. Each that breaks will be marked.")
    return ls.workspace_edit(renamed.edits)


def _spot(ls: Editor, document: types.TextDocumentIdentifier, position: types.Position) -> tuple[str, int]:
    path = real_path_in(document.uri) or ""
    return path, ls.positions_in(path).offset_of(position)


def _locations(ls: Editor, spots: list[Spot]) -> list[types.Location]:
    positions = {path: ls.positions_in(path) for path in {each.path for each in spots}}
    return [types.Location(ls.uris.of(path), positions[path].range_of(span)) for path, span in spots]
