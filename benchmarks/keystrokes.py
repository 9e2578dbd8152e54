"""The time from a keystroke in an editor to its mark."""

import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
from tests.server.client import Client

_TYPED = "./a-page-that-nobody-has-written-yet"
_BETWEEN_KEYS = 0.15  # Seconds, as at 80 words a minute.


def seconds_to_a_mark(command: Path, root: Path, page: str) -> float:
    """Type a broken link at the end of a page, letter by letter, and return the median."""
    editor, text, seconds = Client([command], root), (root / page).read_text(), []

    def type_up_to(length: int) -> float:
        started = time.perf_counter()
        version = editor.type(page, f"{text}\n[a]({_TYPED[:length]}.md)\n")
        editor.wait_until(lambda: editor.versions.get(page) == version)
        took = time.perf_counter() - started
        if not any(editor.text_in(page, each["range"]) == f"{_TYPED[:length]}.md" for each in editor.marks[page]):
            raise SystemExit(f"the server did not mark the link in {page}")
        return took

    try:
        type_up_to(3)  # This one waits for the server to read the repository.
        time.sleep(2)
        for length in range(4, len(_TYPED) + 1):
            seconds.append(type_up_to(length))
            time.sleep(_BETWEEN_KEYS)
    finally:
        editor.close()
    return statistics.median(seconds)
