"""A page that React streams has sent its 200 before it knows its fate. It says later on if a part has failed."""

import re

_STREAMED = re.compile(rb'\$RX\("[^"]*"(?:,"([^"]*)")?')
_FAILED_AT_ONCE = re.compile(rb'<!--\$!--><template data-dgst="([^"]+)"')
_NOT_FOUND = (b"NEXT_HTTP_ERROR_FALLBACK;404", b"NEXT_NOT_FOUND")
_NO_FAILURE = (b"NEXT_REDIRECT", b"BAILOUT_TO_CLIENT_SIDE_RENDERING")
_DATA_OF_NEXT = b"self.__next_f"
_MOST_MARKS = 100


def failure_in(page: bytes) -> str:
    """Return a sentence on what has gone wrong, if anything has."""
    streamed = _STREAMED.finditer(page) if b'$RX("' in page else ()
    marks = zip(range(_MOST_MARKS), streamed, strict=False)
    digests = {each[1] or b"" for _, each in marks if _is_in_a_script(page, each.start())}
    digests.update(_FAILED_AT_ONCE.findall(page)[:_MOST_MARKS])
    failures = [each for each in digests if not each.startswith(_NO_FAILURE) and _fails_in_the_browser_too(each, page)]
    if any(each in _NOT_FOUND for each in failures):
        return "The server answers 200, but the page then says that it was not found."
    return "The server answers 200, but then fails to make the page, or a part of it. See its log." if failures else ""


def _is_in_a_script(page: bytes, offset: int) -> bool:
    return page.rfind(b"<script", 0, offset) > page.rfind(b"</script", 0, offset)


def _fails_in_the_browser_too(digest: bytes, page: bytes) -> bool:
    """The browser tries each failed part again. Next.js lists among the page's data those for which that is no use."""
    return digest in _NOT_FOUND or _DATA_OF_NEXT not in page or rb"\"digest\":\"%s\"" % digest in page
