"""Repositories of sources to check: the same generated manual, laid out for each of several site generators."""

import random
import subprocess
from functools import partial
from pathlib import Path

WORDS = "install configure build deploy client server guide release index query cache token stream worker theme".split()  # noqa: SIM905
# The config that makes a generator's site of the pages, the folder that they lie in, and how they link to each other.
LAYOUTS = {
    "GitHub": (None, "docs", "page-{}.md"),
    "MkDocs": ("mkdocs.yml", "docs", "page-{}.md"),
    "Docusaurus": ("docusaurus.config.js", "docs", "./page-{}.md"),
    "VitePress": ("docs/.vitepress/config.js", "docs", "./page-{}.md"),
}
_CONFIGS = {".yml": "site_name: Manual\n", ".js": "export default {title: 'Manual', presets: ['classic']};\n"}


def generate_sources(root: Path, layout: str, pages: int) -> None:
    """Each page has about 8 kB of prose and code, and 20 links. Exactly one link of the whole is dead."""
    config, folder, href = LAYOUTS[layout]
    chance = random.Random(1)

    sentence = partial(_sentence, chance)

    def section(number: int) -> str:
        links = (f"[{chance.choice(WORDS)}]({href.format(chance.randrange(pages))}#part-{n})" for n in range(2))
        code = "```js\n" + "const value = await client.query({ cache: true });\n" * 4 + "```"
        return f"## Part {number}\n\n{sentence() * 3}See {' and '.join(links)}.\n\n{code}\n\n- `a` {sentence() * 3}\n\n"

    (root / folder).mkdir(parents=True)
    for page in range(pages):
        ending = f"[gone]({href.format('gone')})\n" if page == 0 else ""
        (root / folder / f"page-{page}.md").write_text(f"# Page {page}\n\n{''.join(map(section, range(10)))}{ending}")
    if config:
        (root / config).parent.mkdir(exist_ok=True)
        (root / config).write_text(_CONFIGS[Path(config).suffix])
    commit(root)


def generate_sphinx(root: Path, pages: int) -> None:
    """The same manual in reStructuredText, with links to labels, pages and terms. Exactly one of them is dead."""
    chance = random.Random(1)
    sentence = partial(_sentence, chance)

    def section(page: int, number: int) -> str:
        label, other = f"page-{chance.randrange(pages)}-part-{number}", f"page-{chance.randrange(pages)}"
        links = f":ref:`{label}` and " + (f":doc:`{other}`" if number else f":term:`{chance.choice(WORDS)}`")
        code = ".. code-block:: js\n\n" + "   const value = await client.query({ cache: true });\n" * 4
        heading = f".. _page-{page}-part-{number}:\n\nPart {number}\n------"
        return f"{heading}\n\n{sentence() * 3}See {links}.\n\n{code}\n- ``a`` {sentence() * 3}\n\n"

    (folder := root / "docs").mkdir(parents=True)
    for page in range(pages):
        sections = "".join(section(page, number) for number in range(10))
        ending = ":doc:`page-gone`\n" if page == 0 else ""
        (folder / f"page-{page}.rst").write_text(f"Page {page}\n=========\n\n{sections}{ending}")
    terms = "".join(f"   {word}\n      {sentence()}\n\n" for word in WORDS)
    contents = ".. toctree::\n   :glob:\n   :maxdepth: 1\n\n   page-*"
    (folder / "index.rst").write_text(f"Manual\n======\n\n{contents}\n\n.. glossary::\n\n{terms}")
    (folder / "conf.py").write_text("project = 'Manual'\n")
    commit(root)


def _sentence(chance: random.Random) -> str:
    return " ".join(chance.choices(WORDS, k=12)).capitalize() + ". "


def commit(root: Path) -> None:
    git = ["git", "-C", root, "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    for step in (["init", "-q"], ["add", "--all"], ["commit", "-qm", "Documents"]):
        subprocess.run([*git, *step], check=True)
