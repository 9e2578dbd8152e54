"""The folder that an editor has open: a workspace that is kept in step with the editor's text and with the disk."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor

from linkcheck.documents.formats import is_prose, is_web_page
from linkcheck.files.watched import WatchedDisk
from linkcheck.judge.problems import Place
from linkcheck.model.errors import UsageError
from linkcheck.model.paths import STDIN, repository_of
from linkcheck.options import config
from linkcheck.options.invocation import Invocation
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets, classify
from linkcheck.server.memory import free_memory
from linkcheck.store.store import Store
from linkcheck.triage.grouping import problems_among
from linkcheck.triage.locate.source_file import locate
from linkcheck.triage.mend.fixes import Fixer
from linkcheck.triage.steps import Triage
from linkcheck.triage.survey import Survey
from linkcheck.workspace.workspace import Workspace

# Whatever the config says. With `diff`, every place gets its suggestion, and each is tried as for --fix.
_IN_AN_EDITOR = {"external": False, "sitemap": False, "max_time": None, "unsafe_fixes": False, "diff": True}
_NO_CONFIG = config.Loaded(Settings.model_validate({}), frozenset(), ())


class Project:
    def __init__(self, config_file: str | None, warn: Callable[[str], None], *, has_a_folder: bool) -> None:
        """The folder is the working directory. Without one, only the files that are open are checked."""
        self._config_file, self._warn, self._has_a_folder = config_file, warn, has_a_folder
        self.texts: dict[str, str] = {}  # Of the files that are open, by path.
        self._stale: set[str] = set()  # The files whose text the workspace has yet to be told.
        self._workspace: Workspace | None = None
        self._may_be_behind_the_disk = True
        self._use(_NO_CONFIG)

    def edit(self, path: str, text: str | None) -> None:
        """None stands for a file that is closed."""
        if text is None:
            self.texts.pop(path, None)
        else:
            self.texts[path] = text
        self._stale.add(path)

    def look_at_the_disk(self) -> None:
        self._may_be_behind_the_disk = True

    def forget(self) -> None:
        """After a bug, nothing that was worked out can be relied on."""
        self._workspace = None

    @property
    def workspace(self) -> Workspace:
        stale, self._stale = self._stale, set()
        if self._may_be_behind_the_disk:
            try:
                self._use(config.load({}, self._config_file))
            except UsageError as error:
                self._do_without_the_config(error)
            self._may_be_behind_the_disk = False
            if self._workspace and self._is_behind_the_disk(self._workspace, stale):
                self._workspace = None
        if self._workspace is None:
            free_memory()
            try:
                self._workspace = self._open()
            except UsageError as error:
                self._do_without_the_config(error)
                self._workspace = self._open()
            stale = set(self.texts)
        layout = self._workspace.layout
        for path in stale - self.texts.keys():
            self._workspace.revert(path)
        self._workspace.change({path: self._body(path) for path in stale & self.texts.keys()})
        if self._workspace.layout is not layout:
            del layout
            free_memory()
        return self._workspace

    def survey(self) -> Survey:
        return Survey(self.workspace, self._targets, self._settings, self._invocation)

    def findings(self, only: Collection[str] | None = None) -> list[Place] | None:
        """Return the findings with their lines. `only` some files' are quicker, and None if they depend on the rest."""
        survey = self.survey()
        if only is None:
            self._judge(survey)
        elif survey.layout.documents:
            return None
        else:
            survey.workspace.judge_into(survey.judgement, only=survey.workspace.pages_showing(only))
            self._triage.mark_old(survey, [])
        places = [each for each in survey.judgement.places if each.new]
        locate(survey, places, self._invocation.stopper)
        return places

    def fixes(self, names: Collection[str]) -> list[Place]:
        """Return the places of the findings with these URLs, with their suggestions. A certain one has been tried."""
        self._judge(survey := self.survey())
        problems = problems_among(survey.judgement.places, survey)
        # Whether a file of the same name is the one that was meant depends on the others from its folder.
        groups = {each.group for each in problems if each.name in names and each.group}
        problems = [each for each in problems if each.name in names or each.group in groups]
        self._triage.point_at_the_lines(problems, survey, None)
        problems = [each for each in problems if each.name in names]
        Fixer(survey, self.secrets).vet(self._triage.to_be_fixed(problems))
        return [place for problem in problems for place in problem.places]

    def _judge(self, survey: Survey) -> None:
        def judge() -> None:
            if survey.layout.documents:
                survey.gather(Store())
            survey.judge()
            self._triage.settle(survey, None)
            self._triage.trace(survey)
            self._triage.mark_old(survey, [])

        if survey.layout.documents:  # The crawl reads HTML files, and needs a thread that has no event loop yet.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(judge).result()
        else:
            judge()
        if survey.stopped:
            self._warn(f"Some links were not checked. {survey.stopped[1]}")

    def _body(self, path: str) -> bytes:
        # A byte order mark overrules whatever encoding a page of HTML names.
        needs_a_mark = is_web_page(path) and not self.texts[path].isascii()
        return self.texts[path].removeprefix("\ufeff").encode("utf-8-sig" if needs_a_mark else "utf-8", "replace")

    def _is_behind_the_disk(self, workspace: Workspace, stale: set[str]) -> bool:
        if (workspace.settings, workspace.targets) != (self._settings, self._targets.paths):
            return True
        # A page that is open is known already, whatever was saved. A file such as .gitignore is read by git.
        here = os.getcwd()
        return self._disk.has_changed(repository_of(here) or here, filter(is_prose, {*self.texts, *stale}))

    def _open(self) -> Workspace:
        self._disk = WatchedDisk(self._targets.paths)
        return Workspace(self._disk, self._targets.paths, self._settings, self._invocation)

    def _use(self, loaded: config.Loaded) -> None:
        self._settings, self._invocation = (
            loaded.settings.model_copy(update=_IN_AN_EDITOR),
            Invocation(loaded.from_file),
        )
        self.secrets = Secrets.of(self._settings)
        self._triage = Triage(self._settings, self.secrets)
        if self._has_a_folder:  # A config that names only a site to crawl is no reason to leave the files unchecked.
            paths = [each for each in classify(self._settings.targets).paths if each != STDIN] or ["."]
        else:
            paths = sorted(each for each in self.texts if is_prose(each) and os.path.isfile(each))
        self._targets = Targets([], paths, paths)

    def _do_without_the_config(self, error: UsageError) -> None:
        self._warn(f"{error} Until that is fixed, the config is not used.")
        self._use(_NO_CONFIG)
