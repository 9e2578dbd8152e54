"""Checking links to github.com by its API, since its pages soon refuse a checker.

What the API finds works. Most of what it misses is left to the page, which also knows of transferred issues and
renamed branches.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from urllib.parse import unquote

from linkcheck.documents.formats import format_named, format_of_file
from linkcheck.fetch.graphql import Fields, GraphQL, Question
from linkcheck.model import github
from linkcheck.model.anchors import has_anchor
from linkcheck.model.errors import UnreadableError
from linkcheck.model.github import Repository
from linkcheck.model.outcomes import Content, Failure, Kind, Outcome, Reply
from linkcheck.model.reasons import Reason

_REPOSITORY = "nameWithOwner isPrivate isArchived isDisabled"
_OBJECT = "found: object(expression: $) { __typename }"
_TEXT = "found: object(expression: $) { __typename ... on Blob { text isTruncated } }"
_ALWAYS_THERE = re.compile(r"(?:/(?:releases|tags|pulls))?/?(?:\?tab=[\w-]+-ov-file)?")
_FILE = re.compile(r"/(?:blob|tree)/(?:refs/(?:heads|tags)/)?(?P<ref>[\w.+-]+)(?:/(?P<path>[^?]*?))?/?(?:\?plain=1)?")
# What follows a repository's name in a link, how to ask for that, and the type of the argument.
_PARTS = (
    (r"/(?:issues|pull)/([0-9]{1,9})/?", "found: issueOrPullRequest(number: $) { __typename }", int),
    (r"/discussions/([0-9]{1,9})/?", "found: discussion(number: $) { __typename }", int),
    (r"/releases/tag/([^?]+?)/?", "found: release(tagName: $) { isDraft }", unquote),
    (r"/commit/([0-9a-f]{7,40})/?", _OBJECT, str),
)
_WORKS = Reply(200, Kind.PAGE, "html")
_NO_ANCHORS = Content(0)
_NO_SUCH_FILE = Failure(Reason.NOT_FOUND, "GitHub has this repository and this branch or tag, but no such file there.")
_PRIVATE = Failure(Reason.BLOCKED, "The repository is private, so this link was not checked. Only members can open it.")

Anchors = Mapping[str, Collection[str]]  # By URL, those that links to it need.


class GitHubLinks:
    def __init__(self, api: GraphQL, checked_url: str | None) -> None:
        """`checked_url` is that of the repository whose links these are."""
        self._api, self._checked = api, github.split(checked_url or "")[0]
        self.repositories: dict[str, Repository] = {}  # By their names in lower case, old and new.

    async def answer(self, links: Anchors) -> dict[str, Outcome]:
        """Return the outcomes that need no request for a page."""
        await self._learn_of({github.split(url)[0] for url in links})
        checked = self.repositories.get(self._checked)
        outcomes: dict[str, Outcome] = {}
        wanted: dict[str, set[str]] = defaultdict(set)
        for url, anchors in links.items():
            name, rest = github.split(url)
            if (repository := self.repositories.get(name)) is None:
                continue
            # Anybody can open a pull request with a link, and read the report on it.
            if repository.is_private and not (checked and checked.is_private):
                outcomes[url] = _PRIVATE
            elif repository.name.lower() != name:
                outcomes[url] = Reply(301, location=(renamed := f"{github.SITE}/{repository.name}{rest}"))
                wanted[renamed].update(anchors)
            else:
                wanted[url].update(anchors)
        return outcomes | await self._look_inside(wanted)

    async def _learn_of(self, names: set[str]) -> None:
        questions = (Question(name, _REPOSITORY) for name in (self._checked, *sorted(names)) if name)
        for question, fields in (await self._api.ask(questions)).items():
            name, is_private = fields.get("nameWithOwner"), fields.get("isPrivate") is not False
            if github.split(f"{github.SITE}/{name}") == (str(name).lower(), "") and not fields.get("isDisabled"):
                repository = Repository(str(name), is_private, bool(fields.get("isArchived")))
                self.repositories |= dict.fromkeys((question.repository, repository.name.lower()), repository)

    async def _look_inside(self, wanted: Anchors) -> dict[str, Outcome]:
        found = await self._find({url: _question_on(url, needs_text=bool(anchors)) for url, anchors in wanted.items()})
        found |= {url: {} for url in wanted if _ALWAYS_THERE.fullmatch(github.split(url)[1])}
        branches = await self._find({url: _question_on_the_branch(url) for url in found if found[url] is None})
        outcomes: dict[str, Outcome] = {}
        for url, anchors in wanted.items():
            if (fields := found.get(url)) is not None and (reply := _reply_for(url, fields, anchors)):
                outcomes[url] = reply
            elif branches.get(url):
                outcomes[url] = _NO_SUCH_FILE
            elif self.repositories[github.split(url)[0]].is_private:  # Its pages are all 404 to us.
                outcomes[url] = _PRIVATE
        return outcomes

    async def _find(self, questions: Mapping[str, Question | None]) -> dict[str, Fields | None]:
        """Return None for what is not there, and nothing for what was not answered."""
        answers = await self._api.ask(filter(None, questions.values()))
        return {url: answers[each].get("found") for url, each in questions.items() if each in answers}


def _question_on(url: str, *, needs_text: bool) -> Question | None:
    name, rest = github.split(url)
    if file := _FILE.fullmatch(rest):
        expression = f"{file['ref']}:{unquote(file['path'] or '')}"
        return Question(name, _TEXT, expression, weight=2) if needs_text else Question(name, _OBJECT, expression)
    for pattern, selection, convert in _PARTS:
        if match := re.fullmatch(pattern, rest):
            return Question(name, selection, convert(match[1]))
    return None


def _question_on_the_branch(url: str) -> Question | None:
    name, rest = github.split(url)
    file = _FILE.fullmatch(rest) if rest.startswith("/blob/") else None  # What a /tree/ link names may be a submodule.
    return file and Question(name, _OBJECT, f"{file['ref']}:")


def _reply_for(url: str, found: Fields, anchors: Collection[str]) -> Reply | None:
    if found.get("isDraft"):
        return None
    if not anchors:
        return _WORKS
    if isinstance(text := found.get("text"), str) and not found.get("isTruncated"):
        content = _content_of(url, text)
    else:  # A folder's README and an issue's comments are only on the page.
        content = _NO_ANCHORS if all(has_anchor(each, url, _NO_ANCHORS) for each in anchors) else None
    return content and _WORKS._replace(content=content)


def _content_of(url: str, text: str) -> Content | None:
    """Return the anchors that GitHub gives a file: its lines, and the headings of a document that it renders."""
    found, body = format_of_file(url), text.encode(errors="replace")
    if found is None or found.is_web_page or found.kind is not Kind.PAGE:
        found = format_named("source_code")
    try:
        document = found.read(body)
    except UnreadableError:
        return None
    return Content(len(body), document.anchors, document.rule, document.doubts, line_count=document.line_count)
