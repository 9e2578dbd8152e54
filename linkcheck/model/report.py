"""The report. Its JSON is a stored format: fields and reasons may be added, and nothing else may change."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from linkcheck import __version__
from linkcheck.model.reasons import Category, Severity

SCHEMA_VERSION = 1
MAX_OCCURRENCES = 1000


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, json_schema_serialization_defaults_required=True)


class Source(_Model):
    """Where to edit. It points at the first character of the address, counting characters from 1."""

    path: str
    line: int | None = None
    column: int | None = None
    end_column: int | None = Field(default=None, description="The column after the URL, if it is on one line.")

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.path, self.line, self.column) if part is not None)


class Occurrence(_Model):
    """One place that links to the address."""

    page: str
    title: str | None = Field(None, description="The page's title.")
    canonical: str | None = Field(None, description="The page's main URL, if `page` is another of its URLs.")
    href: str = Field(description="The URL as written, with entities and Markdown escapes undone.")
    text: str | None = Field(None, description="The text of the link, or the alt of the image, shortened.")
    line: int | None = Field(None, description="The line in the page.")
    source: Source | None = None
    suggestion: str | None = Field(None, description="What to write at the source, in place of the URL.")
    certain: bool = Field(False, description="Whether --fix applies the suggestion.")
    new: bool = True
    repeated: bool = Field(
        False, description="Another occurrence is the same edit: a size of its picture, or a view of its page."
    )

    @property
    def where(self) -> str:
        return str(self.source or Source(path=self.page, line=self.line))


class History(_Model):
    """How long a finding has lasted, as far as the store knows."""

    since: str = Field(description="The date of the first of the runs in a row that had it, such as 2026-12-01.")
    runs: int


class RedirectToAdd(_Model):
    """What keeps a removed page's address working."""

    path: str = Field(description="The file to add it to.")
    line: str
    frame: str = Field(description="What stands around such lines in that file, with {} in their place.")


class Finding(_Model):
    """One address that is not as it should be, with the places that link to it."""

    url: str = Field(description="A URL, or a path from the working directory. It has a fragment if that is at fault.")
    kind: Literal["web", "file"]
    redirects: list[str] = Field([], description="The URLs that it redirects to, in order.")
    verdict: Category
    reason: str
    severity: Severity
    status: int | None = Field(None, description="The last HTTP status.")
    message: str
    group: str | None = Field(
        None, description="The folder, page, picture, host or plugin that it shares with like findings."
    )
    history: History | None = Field(None, description="Null without a store.")
    redirect_to_add: RedirectToAdd | None = None
    occurrence_count: int
    occurrences: list[Occurrence] = Field(description=f"New ones first, and at most {MAX_OCCURRENCES}.")

    @property
    def is_new(self) -> bool:
        return any(each.new for each in self.occurrences)


class Skipped(_Model):
    """An address that was not checked."""

    url: str
    reason: str
    count: int
    page: str = Field(description="The first page that links to it.")


class Unread(_Model):
    """Documents that were found and, for one reason, not read for links."""

    description: str = Field(description="How many they are, and why they were not read.")
    names: list[str]


class SiteDoubt(_Model):
    """Code that is not run, and that may add any page, anchor or label, or change links."""

    by: str = Field(description="Its name, under which [plugins] can say what it does, or else a description.")
    may: list[str] = Field(description="Among routes, anchors, links and labels.")


class SourceSite(_Model):
    """A site that was read from its sources."""

    generator: str = Field(description="As --generator names it. A site that was learned from its links has other.")
    title: str = Field("Site", description="What reports call it, such as MkDocs site.")
    folder: str
    config: str | None
    url: str | None = Field(description="Where it is published, if that is known.")
    pages: int
    doubts: list[SiteDoubt] = Field(description="Those that hold for all of it.")
    reading: str | None = Field(None, description="What was learned from its links, in a sentence.")


class Summary(_Model):
    pages: int = Field(description="Documents read for links.")
    unread: int = Field(description="Documents that were found and not read for links.")
    links: int
    errors: int
    warnings: int
    notices: int
    old: int = Field(description="Findings with no new occurrence.")
    fixed: int = Field(0, description="Earlier findings whose links are gone, or were checked again and work.")
    skipped: int = Field(description="URLs that were not checked.")
    seconds: float


class Stopped(_Model):
    reason: str
    message: str


class Tool(_Model):
    name: str = "linkcheck"
    version: str = __version__


class Report(_Model):
    """The result of a run. The same site gives the same report, apart from its seconds and histories."""

    schema_version: int = SCHEMA_VERSION
    tool: Tool = Field(default_factory=Tool)
    targets: list[str]
    complete: bool
    stopped: Stopped | None = None
    summary: Summary
    sites: list[SourceSite] = []
    findings: list[Finding]
    skipped: list[Skipped]
    unread: list[Unread] = Field([], description="The documents that summary.unread counts.")
    compared_with: str | None = Field(None, description="The commit or the baseline that decides what is old.")
    fixed: list[str] = Field([], description="The url of each of the findings that summary.fixed counts.")
    hints: list[str] = Field([], description="What the run assumed or left out, in sentences.")

    def exit_code(self, fail_on: str = "error") -> int:
        if not self.complete:
            return 3
        failing = {"error": self.summary.errors, "warning": self.summary.errors + self.summary.warnings}
        return 1 if failing.get(fail_on) else 0


def report_schema() -> dict[str, Any]:
    schema = Report.model_json_schema(mode="serialization")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
