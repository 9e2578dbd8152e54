"""Asking GitHub's GraphQL API many things in few queries. Whatever goes wrong, an answer is only missing."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from linkcheck.fetch.transport import Answer, BodyLimit, Transport
from linkcheck.model.limits import MAX_PAGE_BYTES
from linkcheck.model.outcomes import Failure, Job, Want
from linkcheck.model.reasons import Skip
from linkcheck.model.wording import count, status_line

API = "https://api.github.com/graphql"
_LARGEST_QUERY = 100  # In fields. It costs one point, like any query without connections, and has ten seconds.
_SMALLEST_QUERY = 10
_TOO_SLOW = (502, 504)

log = logging.getLogger("linkcheck")


class Question(NamedTuple):
    repository: str  # As owner/name.
    selection: str  # Fields of the repository. `$` stands for the argument, so that no link's text is ever in it.
    argument: str | int | None = None
    weight: int = 1


Fields = dict[str, Any]


class GraphQL:
    def __init__(self, transport: Transport, token: str) -> None:
        self._transport = transport
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._size = _LARGEST_QUERY
        self.trouble: str | None = None  # Why it was given up on.

    async def ask(self, questions: Iterable[Question]) -> dict[Question, Fields]:
        """Return the fields of each question whose repository was found. GitHub asks for one query at a time."""
        waiting = list(dict.fromkeys(questions))
        answers: dict[Question, Fields] = {}
        while waiting and not self.trouble:
            batch = _first_of(waiting, self._size)
            log.debug("%s: asking %s", API, count(len(batch), "question"))
            answer = await self._transport.request(
                Job(API, Want.BYTES), lambda head: BodyLimit(MAX_PAGE_BYTES), self._headers, query_for(batch)
            )
            was_too_much = isinstance(answer, Failure) or (
                isinstance(answer, Answer) and answer.head.status in _TOO_SLOW
            )
            if (data := _data_in(answer)) is not None:
                found = {each: data.get(f"q{number}") for number, each in enumerate(batch)}
                answers |= {each: fields for each, fields in found.items() if isinstance(fields, dict)}
                del waiting[: len(batch)]
            elif was_too_much and self._size > _SMALLEST_QUERY:
                self._size //= 2
            else:
                self.trouble = _trouble_with(answer)
        return answers


def query_for(questions: list[Question]) -> bytes:
    variables: dict[str, str | int] = {}
    fields = []
    for number, (repository, selection, argument, _) in enumerate(questions):
        variables[f"owner{number}"], variables[f"name{number}"] = repository.split("/")
        if argument is not None:
            variables[f"argument{number}"] = argument
        selection = selection.replace("$", f"$argument{number}")
        fields.append(f"q{number}: repository(owner: $owner{number}, name: $name{number}) {{ {selection} }}")
    declared = (f"${name}: {'Int' if isinstance(value, int) else 'String'}!" for name, value in variables.items())
    query = f"query({', '.join(declared)}) {{ {' '.join(fields)} }}"
    return json.dumps({"query": query, "variables": variables}).encode()


def _first_of(questions: list[Question], room: int) -> list[Question]:
    batch = []
    for question in questions:
        if (room := room - question.weight) < 0:
            break
        batch.append(question)
    return batch


def _data_in(answer: Answer | Failure | Skip) -> Fields | None:
    """A budget that is spent gives the status 200, and no data."""
    if isinstance(answer, Answer) and answer.head.status == 200:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            document = json.loads(answer.body)
            # A field is null too where it has failed, which must not pass for "not there".
            failed = {each["path"][0] for each in document.get("errors", ()) if each.get("type") != "NOT_FOUND"}
            return {alias: fields for alias, fields in document["data"].items() if alias not in failed}
    return None


def _trouble_with(answer: Answer | Failure | Skip) -> str:
    if not isinstance(answer, Answer):
        return "could not be reached"
    if answer.head.status == 429 or b"rate limit" in answer.body.lower():
        return "says that the token's rate limit is used up"
    if answer.head.status == 401:
        return "did not accept the token"
    return "gave no usable answer" if answer.head.status == 200 else f"answered {status_line(answer.head.status)}"
