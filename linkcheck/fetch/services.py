"""Hosts whose pages say nothing about a link, and what to ask them instead."""

import re
from typing import NamedTuple


class Service(NamedTuple):
    link: re.Pattern[str]
    question: str  # The URL to request, with the groups of `link`.
    works: tuple[int, ...]  # The statuses that show that the link works.
    is_gone: tuple[int, ...]
    message: str
    is_documented: bool  # If its answer is not, a link that is gone is only a warning.


_SERVICES = (
    # The page of a video is a 200 for any id. A 401 is for a video that plays, but may not be embedded.
    Service(
        re.compile(
            r"https?://(?:youtu\.be/|(?:www\.|m\.)?youtube(?:-nocookie)?\.com/(?:watch\?(?:.*&)?v=|embed/|shorts/|live/))"
            r"(?!videoseries|live_stream)([\w-]{11})(?:[?&/].*)?"
        ),
        r"https://www.youtube.com/oembed?format=json&url=https%3A//www.youtube.com/watch%3Fv%3D\1",
        works=(200, 401),
        is_gone=(400, 404),
        message="YouTube does not know this video, so it seems to have been removed.",
        is_documented=False,
    ),
    # The publisher to whom it redirects often refuses a checker.
    Service(
        re.compile(r"https?://(?:dx\.|www\.)?doi\.org/(10\..+)"),
        r"https://doi.org/\1",
        works=(200, 301, 302, 303),
        is_gone=(404,),
        message="This DOI is not registered.",
        is_documented=True,
    ),
    Service(
        re.compile(r"https?://(?:discord\.gg/(?:invite/)?|(?:www\.)?discord(?:app)?\.com/invite/)([\w-]+)/?(?:\?.*)?"),
        r"https://discord.com/api/v9/invites/\1",
        works=(200,),
        is_gone=(404,),
        message="This Discord invite has expired, or never existed.",
        is_documented=True,
    ),
)


def service_for(url: str) -> tuple[Service, str] | None:
    """Return the service that knows about a link, and the URL at which to ask it."""
    for service in _SERVICES:
        if match := service.link.fullmatch(url):
            return service, match.expand(service.question)
    return None
