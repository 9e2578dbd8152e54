"""GitHub's REST API for one repository: paging, rate limits, and who the token is."""

import json
import re
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.message import Message
from functools import cached_property
from http.client import HTTPException
from typing import Any, NamedTuple

from linkcheck import __version__
from linkcheck.github.runner import Runner, field
from linkcheck.model.limits import MAX_WAIT
from linkcheck.model.wording import status_line

MAX_BODY_BYTES = 65_000  # GitHub's limit is 65,536 characters.
_WORKFLOW_LOGIN = "github-actions[bot]"
_HEADERS = {
    "Accept": "application/vnd.github+json",
    "Content-Type": "application/json",
    "User-Agent": f"linkcheck/{__version__}",
}
_MAX_PAGES = 100
_TIMEOUT = 20
_TRIES = 3
_PAUSE = 1.0  # Seconds before a read is tried again, and the least wait for a rate limit.
_LIMITED = "GitHub's rate limit is used up"


class ApiError(Exception):
    """A call did not work. The message says why."""


class ForbiddenError(ApiError):
    """The token lacks a permission."""


class _Response(NamedTuple):
    status: int
    headers: Message
    document: Any  # None if the body is not JSON.


class Api:
    """Paths start from the repository, as in "issues/7"."""

    def __init__(self, runner: Runner, is_cancelled: Callable[[], bool]) -> None:
        self._root, self._token = runner.api_url.rstrip("/"), runner.input("token")
        self._repository = f"{self._root}/repos/{runner.repository}"
        self._graphql = runner.variable("GITHUB_GRAPHQL_URL") or f"{self._root}/graphql"
        self._is_cancelled = is_cancelled
        self._wait_left: float = MAX_WAIT
        self._is_limited = False

    def call(self, method: str, path: str, payload: object = None) -> Any:
        return self._request(method, f"{self._repository}/{path}", payload).document

    def items(self, path: str) -> Iterator[dict[str, Any]]:
        """Yield the entries of a list. Each page is fetched when it is needed."""
        url = f"{self._repository}/{path}{'&' if '?' in path else '?'}per_page=100"
        for _ in range(_MAX_PAGES):
            _, headers, page = self._request("GET", url)
            if not (isinstance(page, list) and all(isinstance(each, dict) for each in page)):
                raise ApiError("GitHub gave no usable answer (it was not a list)")
            yield from page
            if not (following := re.search(r'<([^>]+)>;\s*rel="next"', headers.get("Link", ""))):
                return
            if not (url := following[1]).startswith(f"{self._root}/"):
                raise ApiError("GitHub's next page is on another host")
        raise ApiError(f"GitHub's list has more than {_MAX_PAGES} pages")

    def is_ours(self, post: dict[str, Any], marker: str) -> bool:
        """Anybody can write the marker, so the author must be right too."""
        author = field(post, "user", "login")
        if not (author and str(post.get("body")).startswith(marker)):
            return False
        if author == _WORKFLOW_LOGIN or author == self._person:
            return True
        return self._person is None and author.endswith("[bot]") and author == self._app

    @cached_property
    def _person(self) -> str | None:
        """Whose personal token this is, if it is one."""
        with suppress(ForbiddenError):
            return field(self._request("GET", f"{self._root}/user").document, "login")
        return None

    @cached_property
    def _app(self) -> str | None:
        """Which app's token this is. Only GraphQL tells."""
        with suppress(ForbiddenError):
            answer = self._request("POST", self._graphql, {"query": "{ viewer { login } }"})
            return field(answer.document, "data", "viewer", "login")
        return None

    def _request(self, method: str, url: str, payload: object = None) -> _Response:
        if not self._token:
            raise ApiError("the token input is empty")
        if self._is_limited:
            raise ApiError(_LIMITED)
        for tries_left in reversed(range(_TRIES)):
            response = self._send(method, url, payload)
            if (wait := _rate_limit_wait(response)) is not None:
                if wait > self._wait_left or not tries_left:
                    self._is_limited = True
                    raise ApiError(_LIMITED)
                self._wait_left -= wait
                self._sleep(wait)
            elif response.status >= 500 and method == "GET" and tries_left:  # A write may have worked all the same.
                self._sleep(_PAUSE)
            else:
                break
        if response.status >= 300:
            raise _refusal(response)
        return response

    def _send(self, method: str, url: str, payload: object) -> _Response:
        try:
            body = None if payload is None else json.dumps(payload).encode()
            request = urllib.request.Request(url, body, _HEADERS, method=method)
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
            try:
                response = urllib.request.urlopen(request, timeout=_TIMEOUT)
            except urllib.error.HTTPError as refusal:
                response = refusal
            with response:
                return _Response(response.status, response.headers, _parsed(response.read()))
        except (OSError, HTTPException, ValueError) as error:
            raise ApiError(f"GitHub gave no usable answer ({type(error).__name__})") from None

    def _sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if self._is_cancelled():
                raise ApiError("the job was cancelled")
            time.sleep(min(left, 0.2))


def _parsed(body: bytes) -> Any:
    with suppress(ValueError):
        return json.loads(body)
    return None


def _rate_limit_wait(response: _Response) -> float | None:
    """Return the seconds until the limit ends, which are endless if GitHub does not say. None if this is no limit."""
    status, headers, document = response
    if status not in (403, 429):
        return None
    with suppress(ValueError):
        if "retry-after" in headers:
            return max(int(headers["retry-after"]), _PAUSE)
        if headers.get("x-ratelimit-remaining") == "0":
            return max(int(headers.get("x-ratelimit-reset", "")) - time.time(), 0) + _PAUSE
        if status == 403 and "rate limit" not in (field(document, "message") or "").lower():
            return None
    return float("inf")


def _refusal(response: _Response) -> ApiError:
    reason = (field(response.document, "message") or "")[:200].rstrip(".")
    message = f"GitHub answered {status_line(response.status)}{f' ({reason})' if reason else ''}"
    return ForbiddenError(message) if response.status in (403, 404) else ApiError(message)
