"""Jobs whose cost could grow faster than their size. Each writes its files, and returns the command's arguments."""

import random
from collections.abc import Callable
from pathlib import Path

from sources import WORDS, commit


def _name(number: int) -> str:
    return "-".join(random.Random(number).sample(WORDS, 3)) + f"-{number}"


def _write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def _lines(size: int, line: Callable[[int], str]) -> str:
    return "".join(f"{line(number)}\n\n" for number in range(size))


def misspelt_files(root: Path, size: int) -> list[str | Path]:
    _write(root, {f"{_name(n)}.md": f"[next]({_name(size + n)}.md)" for n in range(size)})
    return [root]


def misspelt_anchors(root: Path, size: int) -> list[str | Path]:
    _write(root, {"a.md": _lines(size, lambda n: f"## {_name(n)}\n[next](#{_name(size + n)})")})
    return [root]


def renamed_headings(root: Path, size: int) -> list[str | Path]:
    _write(
        root,
        {"a.md": _lines(size, lambda n: f"## {_name(n)}"), "b.md": _lines(size, lambda n: f"[a](a.md#{_name(n)})")},
    )
    commit(root)
    _write(root, {"a.md": _lines(size, lambda n: f"## Call {n}")})
    return [root, "--since", "HEAD"]


def traced_links(root: Path, size: int) -> list[str | Path]:
    built = _lines(size, lambda n: f'<a href="/">a</a><a href="/gone-{n}/">b</a>')
    _write(root, {"docs/index.md": _lines(size, lambda n: f"[a](/) [b](/gone-{n}/)"), "site/index.html": built})
    return [root / "site", "--sources", root]


def inline_ignores(root: Path, size: int) -> list[str | Path]:
    _write(root, {"a.md": _lines(size, lambda n: f"<!-- linkcheck-disable-next-line -->\n[a]({n}.md) `code`")})
    return [root]


def folder_targets(root: Path, size: int) -> list[str | Path]:
    _write(root, {f"{n}/README.md": "[a](README.md)" for n in range(size)})
    return [root / "*"]


JOBS = (misspelt_files, misspelt_anchors, renamed_headings, traced_links, inline_ignores, folder_targets)
