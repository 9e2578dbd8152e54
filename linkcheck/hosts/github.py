"""A repository as GitHub shows it."""

import os

from linkcheck.documents import source_code
from linkcheck.documents.format import Format
from linkcheck.documents.formats import format_of_file, is_prose
from linkcheck.files.tree import Entry, look_up
from linkcheck.hosts.host import Host
from linkcheck.model.outcomes import Kind, Outcome, Reply
from linkcheck.model.paths import join

_READ_ON_GITHUB = ("readme.", "changelog.", "contributing.")


class GitHubHost(Host):
    holds_sources = True

    def format_of(self, path: str) -> Format | None:
        found = format_of_file(path)
        is_rendered = found is not None and (found.is_prose or found.kind is Kind.ANCHORS)
        return found if is_rendered else source_code.FORMAT

    def is_only_a_partial(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return folder != self.folder and not name.lower().startswith(_READ_ON_GITHUB)

    def _files_for(self, path: str) -> list[str]:
        if look_up(self.tree, self.folder, path) is not Entry.FOLDER:
            return [path.rstrip("/")]
        # GitHub shows a folder with its README, whose anchors a link to the folder may name.
        names = sorted(self.tree.entries(path.rstrip("/") or "/"))
        return [join(path, name) for name in names if os.path.splitext(name)[0].lower() == "readme" and is_prose(name)]

    def _answer_for_a_folder(self) -> Outcome:
        return Reply()
