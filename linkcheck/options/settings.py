"""The one settings model. Flags, the config file and the Action's inputs all derive from it."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    model_validator,
)

from linkcheck import __version__
from linkcheck.model import urls
from linkcheck.model.credentials import is_a_plain_header
from linkcheck.model.doubts import May
from linkcheck.model.reasons import Reason

DEFAULT_MAX_PAGES = 1_000_000
OTHER_PER_HOST = 4
_A_YEAR = 365 * 86_400

ReportFormat = Literal["text", "concise", "json", "markdown", "github", "sarif", "junit", "html", "csv", "gitlab"]
_HEADER = re.compile(r"\s*(?:(?P<host>[^\s=:]+(?::\d+)?)=)?(?P<name>[\w!#$%&'*+.^`|~-]+):(?P<value>.*)", re.ASCII)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")


class Header(NamedTuple):
    host: str | None
    name: str
    value: str


def parse_header(header: SecretStr) -> Header:
    match = _HEADER.fullmatch(header.get_secret_value())
    if not match or _CONTROL_CHARACTER.search(match["value"]):
        raise ValueError("write it as 'Name: value' or 'host=Name: value', on one line")
    return Header(match["host"] and match["host"].lower(), match["name"], match["value"].strip())


def parse_statuses(codes: str) -> list[int]:
    statuses: list[int] = []
    for part in codes.split(","):
        match = re.fullmatch(r"\s*([1-9]\d\d)(?:-([1-9]\d\d))?\s*", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise ValueError(f"{part!r} is not a status such as 403 or a range such as 500-599")
        statuses += range(int(match[1]), int(match[2] or match[1]) + 1)
    return statuses


def parse_remap(line: str) -> tuple[re.Pattern[str], str]:
    match line.split():
        case [pattern, replacement]:
            compiled = re.compile(_regex(pattern))
            template = re.sub(r"\$\{(\w+)\}|\$(\d+)", lambda group: rf"\g<{group[1] or group[2]}>", replacement)
            try:
                compiled.sub(template, "")
            except (re.error, IndexError) as error:
                raise ValueError(f"{replacement!r} does not fit its pattern: {error}") from None
            return compiled, template
    raise ValueError("write it as 'REGEX REPLACEMENT', with one space between them")


def _remap(line: str) -> str:
    parse_remap(line)
    return line


def _generator(line: str) -> str:
    if not all(line.rpartition("=")):
        raise ValueError("write it as DIR=NAME, such as docs=other")
    return line


def _effect(effect: str) -> str:
    if effect not in tuple(May) and not effect.startswith(("/", "*", "#", ":", "!")):
        raise ValueError(f"{effect!r} is not routes, anchors, links, or a glob of routes such as /api/*")
    return effect


def _host(name: str) -> str:
    url = None if "/" in name or "*" in name else urls.resolve(f"https://{name}/")
    if not url:
        raise ValueError(f"{name!r} is not the name of one host, such as docs.example.com or localhost:8000")
    return urls.split(url).host


@cache
def _accepted(*codes: str) -> frozenset[int]:
    return frozenset(status for each in codes for status in parse_statuses(each))


def _header(header: SecretStr) -> SecretStr:
    parse_header(header)
    return header


def _statuses(codes: str) -> str:
    parse_statuses(codes)
    return codes


def _regex(pattern: str) -> str:
    if not pattern:
        raise ValueError("an empty pattern would match every link")
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
    return pattern


def _site_url(written: str) -> str:
    url = urls.resolve(written)
    if url is None or not urls.is_web(url):
        raise ValueError("write a whole URL, such as https://example.com/project/")
    return urls.without_query(urls.without_credentials(url)).rstrip("/") + "/"


def _one_line(text: str) -> str:
    if _CONTROL_CHARACTER.search(text):
        raise ValueError("write it on one line")
    return text


def _selector(text: str) -> str:
    import turbohtml

    turbohtml.parse("").select(text)  # Its complaint is a ValueError.
    return text


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int) else value


def key_of(field_name: str) -> str:
    return field_name.replace("_", "-")


Selector = Annotated[str, AfterValidator(_selector)]
Regex = Annotated[str, AfterValidator(_regex)]
Statuses = Annotated[str, AfterValidator(_statuses), BeforeValidator(_as_text, json_schema_input_type=str | int)]
HeaderLine = Annotated[SecretStr, AfterValidator(_header)]
RemapLine = Annotated[str, AfterValidator(_remap)]
GeneratorLine = Annotated[str, AfterValidator(_generator)]
Effect = Annotated[str, AfterValidator(_effect)]
SiteUrl = Annotated[str, AfterValidator(_site_url)]
Seconds = Annotated[float, Field(gt=0, le=_A_YEAR)]
Count = Annotated[int, Field(ge=1)]
Host = Annotated[str, AfterValidator(_host)]
_STRICT = ConfigDict(
    defer_build=True,
    frozen=True,
    extra="forbid",
    alias_generator=key_of,
    validate_by_name=True,
    hide_input_in_errors=True,
    allow_inf_nan=False,
)


class HostSettings(BaseModel):
    """The settings that differ for one host."""

    model_config = _STRICT

    accept: list[Statuses] = Field([], description="More statuses to count as working.")
    fragments: bool | None = Field(None, description="Set this to false to leave its #fragments unchecked.")
    timeout: Seconds | None = None
    delay: Annotated[float, Field(ge=0, le=_A_YEAR)] | None = None
    per_host: Count | None = None


class Settings(BaseModel):
    """What to check, and how. Each field is also a flag, a config key and an input, in kebab-case."""

    model_config = _STRICT

    targets: list[str] = Field(["."], min_length=1, repr=False, description="URLs, folders, files or globs to check.")

    format: ReportFormat = Field("text", description="The format of the report on stdout.")
    output: list[Path] = Field([], description="Also write a report to this file. Its ending picks the format.")
    fail_on: Literal["error", "warning", "never"] = Field("error", description="The least severity that fails the run.")
    severity: dict[Reason, Literal["error", "warning", "notice", "ignore"]] = Field(
        {}, description="Give a reason another severity, or ignore it."
    )
    verbose: bool = Field(
        False, description="List every link of each finding, and say on stderr what happened to each request."
    )
    quiet: bool = Field(False, description="Show no progress and no hints on stderr.")

    exclude: list[Regex] = Field([], description="Skip links whose resolved URL, or path, matches anywhere.")
    include: list[Regex] = Field(
        [], description="Check these links even if they are excluded, or look like an action, an example or a trap."
    )
    exclude_page: list[Regex] = Field([], description="Do not read these pages. Links to them are still checked.")
    exclude_path: list[str] = Field([], description="Do not read these files (gitignore syntax).")
    content: Selector | None = Field(None, description="Report only on the links inside this CSS selector.")
    redirect_map: Path | None = Field(None, description="A CSV file of old URLs and the new ones they must end at.")
    remap: list[RemapLine] = Field([], description="'REGEX REPLACEMENT': look matching URLs up elsewhere.")
    generator: list[GeneratorLine] = Field([], description="DIR=NAME: the site generator that builds a folder.")
    plugins: dict[str, list[Effect]] = Field(
        {}, description="Say what a plugin may do: routes, anchors, links, a glob of routes, or nothing."
    )
    external: bool = Field(True, description="Request links that lead outside the site.")
    fragments: bool = Field(True, description="Check #fragments.")
    text_fragments: bool = Field(False, description="Also look for the text of #:~:text= on its page.")
    pdf: bool = Field(False, description="Also read the PDF files that the site links to for links.")
    archive: bool = Field(False, description="Suggest the Wayback Machine's copy of each dead link to another host.")
    depth: Annotated[int, Field(ge=-1)] | None = Field(
        None, description="Read pages at most this many clicks from the start. -1 is no limit."
    )
    max_pages: Count = Field(DEFAULT_MAX_PAGES, description="Stop reading pages here. The run is then incomplete.")
    max_time: Seconds | None = Field(None, description="Stop after this many seconds. The run is then incomplete.")
    site_url: SiteUrl | None = Field(None, description="Where the folder or preview server will be published.")
    sitemap: bool = Field(False, description="Also start from the URLs in the site's sitemap.xml.")

    concurrency: Count = Field(128, description="Requests in flight, in all.")
    per_host: Count | None = Field(
        None,
        description=f"Requests at once to a host. Unset: as many as the site bears, and {OTHER_PER_HOST} to others.",
    )
    delay: float = Field(0, ge=0, le=_A_YEAR, description="Milliseconds between the starts of requests to one host.")
    timeout: Seconds = Field(20, description="Seconds for one request and its body.")
    retries: int = Field(2, ge=0, description="More tries after a timeout, a dropped connection, 408, 429 or 5xx.")
    header: list[HeaderLine] = Field([], description="'Name: value' for the site, or 'host=Name: value' for one host.")
    cookies: Path | None = Field(None, description="A file of cookies, as curl writes it. They count as credentials.")
    logged_in: Annotated[str, Field(min_length=1)] | None = Field(
        None, description="Text that the start page shows only if the login works. Without it the run is incomplete."
    )
    user_agent: Annotated[str, AfterValidator(_one_line)] = Field(
        f"Mozilla/5.0 (compatible; linkcheck/{__version__})", description="The User-Agent header."
    )
    accept: list[Statuses] = Field([], description="Statuses to count as working, such as 403 or 500-599.")
    hosts: dict[Host, HostSettings] = Field(
        {}, description="Give one host its own accept, fragments, timeout, delay or per-host."
    )
    insecure: bool = Field(False, description="Do not verify TLS certificates.")
    ignore_robots: bool = Field(False, description="Do not obey the site's robots.txt.")
    allow_private: bool = Field(False, description="Also request addresses that are not globally routable.")

    sources: Path | None = Field(None, description="The folder of the site's sources, to report the author's line.")
    since: str | None = Field(None, description="Findings that this git revision already had do not fail the run.")
    staged: bool = Field(False, description="Check the files as they are staged. What HEAD already had does not fail.")
    baseline: Path | None = Field(None, description="Findings in this earlier JSON report do not fail the run.")
    fix: bool = Field(False, description="Apply the certain suggestions to the source files.")
    diff: bool = Field(False, description="Print those fixes as a patch, and change nothing.")
    unsafe_fixes: bool = Field(
        False, description="Also fix by near matches, archived copies and other hosts' permanent redirects."
    )

    store: Path | None = Field(None, description="An SQLite file for working external links and the crawl's progress.")
    cache_ttl: float = Field(
        86_400, ge=0, description="Seconds for which the store keeps a working link, or a run's progress."
    )
    dead_after: Annotated[float, Field(ge=0, le=36_500)] | None = Field(
        None, description="Days after which another host's lasting timeout or server error is an error. Needs a store."
    )
    resume: bool = Field(False, description="Go on with the unfinished run in the store.")
    render: bool = Field(False, description="Read the site's pages after a browser has run their scripts.")
    browser: str | None = Field(None, description="The Chromium to render with, if not the one on PATH.")
    cluster: str | None = Field(None, description="Fetch and parse on the Dask cluster whose scheduler is here.")

    _cookies_set: list[tuple[str, str]] = PrivateAttr(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _count_the_redirect_map_as_a_target(cls, given: Any) -> Any:
        table = isinstance(given, dict) and (given.get("redirect-map") or given.get("redirect_map"))
        if isinstance(table, str | Path) and isinstance(targets := given.get("targets", []), list | tuple):
            return given | {"targets": [*targets, *([] if str(table) in targets else [str(table)])]}
        return given

    @property
    def depth_limit(self) -> int | None:
        return None if self.depth == -1 else self.depth

    def for_host(self, url: str) -> "Settings":
        """Return the settings that hold for a URL. A table for a host with its port wins over one for the name."""
        if not (self.hosts and urls.is_web(url)):
            return self
        parts = urls.split(url)
        if (own := self.hosts.get(parts.host) or self.hosts.get(parts.hostname)) is None:
            return self
        return self.model_copy(update=own.model_dump(exclude_none=True) | {"accept": self.accept + own.accept})

    def accepted_at(self, url: str) -> frozenset[int]:
        return _accepted(*self.for_host(url).accept)

    @property
    def cookies_set(self) -> list[tuple[str, str]]:
        """The names and values that sites have set so far. Copies share the list, so every Secrets knows of them."""
        return self._cookies_set

    @property
    def has_credentials(self) -> bool:
        has_a_password = any(re.match(r"(?:\w+://)?[^/]+@", each) for each in self.targets)
        return has_a_password or bool(self.cookies) or not all(is_a_plain_header(each.name) for each in self.headers)

    def with_its_risk(self, advice: str) -> str:
        """Add a warning to advice that widens a crawl, if that crawl is logged in."""
        risk = " With credentials, a wider crawl may follow links that change things, so use a read-only account."
        return advice + risk if self.has_credentials else advice

    @property
    def remaps(self) -> list[tuple[re.Pattern[str], str]]:
        return list(map(parse_remap, self.remap))

    @property
    def headers(self) -> list[Header]:
        return [parse_header(each) for each in self.header]
