"""As much of GitHub's API as the Action uses, with the limits that the real one has."""

import json
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tests.loopback import Response

WORKFLOW = "github-actions[bot]"


def answer(document, status=200, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(json.dumps(document), status, "application/json", named)


class FakeGitHub:
    def __init__(self, server):
        self.server, self.login, self.head = server, WORKFLOW, None
        self.issues, self.comments, self.reviews, self.review_comments, self.files = [], [], [], [], []
        self.first_answers = []  # Given before any real one.
        self._ids = count(1)
        server.fallback = self._answer

    @property
    def writes(self):
        return [each.method for each in self.server.requests if each.method != "GET" and each.path != "/graphql"]

    def add(self, posts, login=None, **fields):
        number = next(self._ids)
        posts.append({"id": number, "number": number, "user": {"login": login or self.login}, **fields})
        return posts[-1]

    def _answer(self, request):
        if self.first_answers:
            return self.first_answers.pop(0)
        sent = json.loads(request.body or "{}")
        if request.headers["Authorization"] != "Bearer t0ken":
            return answer({"message": "Bad credentials"}, 401)
        if any(len(each.get("body", "")) > 65_536 for each in (sent, *sent.get("comments", ()))):
            return answer({"message": "Body is too long"}, 422)
        match request.method, *urlsplit(request.path).path.removeprefix("/repos/org/repo").split("/")[1:]:
            case "GET", "user":
                return answer({}, 403) if self.login.endswith("[bot]") else answer({"login": self.login})
            case "POST", "graphql":
                return answer({"data": {"viewer": {"login": self.login}}})
            case "GET", "issues":
                return self._page(request, [each for each in self.issues if each["state"] == "open"])
            case "POST", "issues":
                return answer(self.add(self.issues, state="open", **sent), 201)
            case "GET", "issues", _, "comments":
                return self._page(request, self.comments)
            case "POST", "issues", _, "comments":
                return answer(self.add(self.comments, **sent), 201)
            case "PATCH", "issues", *_, number:
                (post,) = (each for each in self.issues + self.comments if each["id"] == int(number))
                post.update(sent)
                return answer(post)
            case "GET", "pulls", "7":
                return answer({"head": {"sha": self.head}})
            case "GET", "pulls", "7", "files":
                return self._page(request, self.files)
            case "GET", "pulls", "7", "comments":
                return self._page(request, self.review_comments)
            case "POST", "pulls", "7", "reviews":
                for comment in sent["comments"]:
                    self.add(self.review_comments, **comment)
                return answer(self.add(self.reviews, **sent))
            case "DELETE", "pulls", "comments", number:
                self.review_comments = [each for each in self.review_comments if each["id"] != int(number)]
                return Response(status=204)
        return answer({"message": "Not Found"}, 404)

    def _page(self, request, items):
        page = int(parse_qs(urlsplit(request.path).query).get("page", [1])[-1])
        following = f'<{self.server.url(request.path)}&page={page + 1}>; rel="next"'
        return answer(items[(page - 1) * 100 : page * 100], Link=following if page * 100 < len(items) else None)
