"""Write a documentation-like site of any size, with twenty planted faults: generate.py FOLDER PAGES."""

import posixpath
import random
import sys
from functools import cache
from pathlib import Path

FAULTS = 20
MENU, CHILDREN, CROSS_LINKS, SECTIONS = 40, 10, 10, 5
_VOCABULARY = ["anchor", "branch", "commit", "deploy", "engine", "folder", "header", "layout", "output", "render"]


def address(page: int) -> str:
    return f"/volume-{page // 1000}/topic-{page // 100 % 10}/article-{page}.html" if page else "/index.html"


def generate(site: Path, pages: int) -> None:
    """Each page is about 8 kB, with the same menu, links to its children, and cross-links to random sections."""
    chance = random.Random(pages)
    faults = {
        page: f"/lost-{number}.html" if number % 2 else f"{address(chance.randrange(pages))}#lost-{number}"
        for number, page in enumerate(chance.sample(range(pages), FAULTS))
    }

    @cache
    def menu(folder: str) -> str:
        return _links(folder, [address(entry * pages // MENU) for entry in range(MENU)])

    for page in range(pages):
        folder = posixpath.dirname(address(page))
        targets = [address(child) for child in range(page * CHILDREN + 1, min((page + 1) * CHILDREN + 1, pages))]
        targets += [f"{address(chance.randrange(pages))}#part-{chance.randrange(SECTIONS)}" for _ in range(CROSS_LINKS)]
        targets += [faults[page]] if page in faults else []
        text = "".join(
            f'<h2 id="part-{part}">Part {part}</h2>\n<p>{" ".join(chance.choices(_VOCABULARY, k=115))}</p>\n'
            for part in range(SECTIONS)
        )
        root = posixpath.relpath("/", folder)
        file = site / address(page)[1:]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(
            f'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>Article {page}</title>\n'
            f'<link rel="stylesheet" href="{root}/style.css">\n</head>\n<body>\n<img src="{root}/logo.svg" alt="">\n'
            f"<nav>{menu(folder)}</nav>\n<main>{text}{_links(folder, targets)}</main>\n</body>\n</html>\n"
        )
    (site / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>\n')
    (site / "style.css").write_text("main { max-width: 40rem }\n")


def _links(folder: str, targets: list[str]) -> str:
    items = (f'<li><a href="{posixpath.relpath(each, folder)}">Read on</a></li>\n' for each in targets)
    return f"<ul>\n{''.join(items)}</ul>\n"


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(sys.argv[2]))
