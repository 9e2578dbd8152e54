"""The one comment that the Action keeps up to date on a pull request."""

import json
import re
import urllib.error
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any

from linkcheck import __version__
from linkcheck.model.wording import status_line

MARKER = "<!-- linkcheck -->"
MAX_BYTES = 65_000  # GitHub's limit is 65,536 characters.
_WORKFLOW_LOGIN = "github-actions[bot]"
_MAX_PAGES = 100
_TIMEOUT = 20


class CommentError(Exception):
    """GitHub did not let us. The message says why."""


class Comments:
    def __init__(self, api_url: str, repository: str, number: str, token: str) -> None:
        self._api_url, self._token = api_url.rstrip("/"), token
        self._issues = f"{self._api_url}/repos/{repository}/issues"
        self._thread = f"{self._issues}/{number}/comments"

    def keep(self, markdown: str) -> None:
        body = f"{MARKER}\n{markdown}"
        try:
            if ours := self._ours():
                self._request("PATCH", f"{self._issues}/comments/{ours['id']}", {"body": body})
            else:
                self._request("POST", self._thread, {"body": body})
        except (KeyError, TypeError, AttributeError):
            raise CommentError("its answer was not a list of comments") from None

    def _ours(self) -> dict[str, Any] | None:
        """Anybody can write the marker, so the author must be right too."""
        marked = [each for each in self._all() if (each.get("body") or "").startswith(MARKER)]
        by_author = {(each.get("user") or {}).get("login"): each for each in reversed(marked)}
        if not by_author or _WORKFLOW_LOGIN in by_author:
            return by_author.get(_WORKFLOW_LOGIN)
        try:
            user, _ = self._request("GET", f"{self._api_url}/user")
        except CommentError:
            return None  # The workflow's own token is nobody's.
        return by_author.get(user["login"]) if isinstance(user, dict) and "login" in user else None

    def _all(self) -> Iterator[dict[str, Any]]:
        url = f"{self._thread}?per_page=100"
        for _ in range(_MAX_PAGES):
            comments, links = self._request("GET", url)
            yield from comments
            following = re.search(r'<([^>]+)>;\s*rel="next"', links)
            if not following or not following[1].startswith(f"{self._api_url}/"):
                return
            url = following[1]

    def _request(self, method: str, url: str, payload: object = None) -> tuple[Any, str]:
        headers = {"Accept": "application/vnd.github+json", "User-Agent": f"linkcheck/{__version__}"}
        data = None if payload is None else json.dumps(payload).encode()
        request = urllib.request.Request(url, data, headers | {"Content-Type": "application/json"}, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT) as response:
                return json.load(response), response.headers.get("Link", "")
        except urllib.error.HTTPError as error:
            limited = error.code == 429 or error.headers.get("x-ratelimit-remaining") == "0"
            if limited or "retry-after" in error.headers:
                raise CommentError("GitHub's rate limit is used up") from None
            remedy = (
                ". The job needs 'pull-requests: write', which forks do not get" if error.code in (403, 404) else ""
            )
            raise CommentError(f"GitHub answered {status_line(error.code)}{remedy}") from None
        except (OSError, HTTPException, ValueError) as error:
            raise CommentError(f"GitHub gave no usable answer ({type(error).__name__})") from None
