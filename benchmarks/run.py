"""Measure linkcheck beside its peers: run.py [CASE ...]. `make bench` installs them and seals off the network."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import servers
from generate import FAULTS, generate
from growth import JOBS
from keystrokes import seconds_to_a_mark
from measure import Contender, Figures, compare
from sources import LAYOUTS, generate_sources, generate_sphinx

WORK = Path(__file__).resolve().parent.parent / ".bench"
BIN = Path(sys.executable).parent
GENERATORS = WORK / "generators/bin"
SOURCE_PAGES = 300
CRAWLED_SITES = ("python", "postgresql", "django")
SHORT_ROUNDS, ROUNDS, LONG_ROUNDS = 21, 5, 3  # By how long one run takes.


def ours(target: str | Path, pages: int, *flags: str | Path, errors: int | None = None) -> Contender:
    def did_the_work(stdout: str) -> bool:
        report = json.loads(stdout)
        summary = report["summary"]
        return report["complete"] and summary["pages"] >= pages and errors in (None, summary["errors"])

    return Contender([BIN / "linkcheck", target, "--no-external", "--format", "json", *flags], did_the_work)


def lychee(folder: Path, pages: int, errors: int = 0) -> Contender:
    def did_the_work(stdout: str) -> bool:
        report = json.loads(stdout)
        return report["total"] >= 5 * pages and report["errors"] >= errors

    flags = ["--offline", "--include-fragments", "--no-progress", "--no-ignore", "--format", "json"]
    return Contender([BIN / "lychee", *flags, "--root-dir", folder, folder], did_the_work)


def linkinator(url: str, pages: int) -> Contender:
    flags = ["--recurse", "--check-fragments", "--format", "json", "--skip", f"^(?!{url})"]
    command = [WORK / "node_modules/.bin/linkinator", url, *flags]
    return Contender(command, lambda stdout: len(json.loads(stdout)["links"]) >= pages)


def pages_in(site: Path) -> int:
    return sum(1 for _ in site.rglob("*.html"))


def generated(pages: int) -> Path:
    site = WORK / f"generated-{pages}"
    if not (site / "style.css").exists():
        generate(site, pages)
    return site


def show(work: str, figures: dict[str, Figures]) -> dict[str, Figures]:
    """Print each contender's figures, and the first one's as a share of the second's."""
    first, *others = figures.values()
    cells = [f"{name} {each}" for name, each in figures.items()]
    if len(others) == 1:
        cells.append(
            f"time {first.seconds / others[0].seconds:.2f}, memory {first.megabytes / others[0].megabytes:.2f}"
        )
    print(f"{work:<38}{' | '.join(cells)}", flush=True)
    return figures


def remark(text: str) -> None:
    print(f"{'':<38}{text}", flush=True)


def show_total(work: str, rows: list[dict[str, Figures]]) -> None:
    """Times are summed, and memory is the highest."""
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    show(work, {name: Figures(sum(s for s, _ in each), max(m for _, m in each)) for name, each in columns.items()})


def folders() -> None:
    rows = []
    for site in sorted((WORK / "sites").iterdir()):
        pages = pages_in(site)
        contenders = {"linkcheck": ours(site, pages), "lychee": lychee(site, pages)}
        rows.append(show(f"folder: {site.name}, {pages:,} pages", compare(site, contenders, ROUNDS)))
    show_total("folders, summed", rows)


def crawls() -> None:
    rows = []
    for site in (WORK / "sites" / name for name in CRAWLED_SITES):
        reachable = pages_in(site) * 9 // 10
        with servers.nginx(site) as url:
            contenders = {"linkcheck": ours(url, reachable), "linkinator": linkinator(url, reachable)}
            rows.append(show(f"crawl: {site.name}", compare(site, contenders, ROUNDS)))
    show_total("crawls, summed", rows)


def manual(layout: str) -> Path:
    if not (root := WORK / "sources" / layout).exists():
        if layout == "Sphinx":
            generate_sphinx(root, SOURCE_PAGES)
        else:
            generate_sources(root, layout, SOURCE_PAGES)
    return root


def sources() -> None:
    rows, pages = [], SOURCE_PAGES
    for layout in LAYOUTS:
        root = manual(layout)
        contenders = {"linkcheck": ours(root, pages, errors=1), "lychee": lychee(root, pages, errors=1)}
        rows.append(show(f"sources: {layout}, {pages} pages", compare(root, contenders, ROUNDS)))
    show_total("sources, summed", rows)


def keystrokes() -> None:
    """KEYSTROKES=FOLDER:PAGE adds a repository of your own."""
    pages = {f"{layout}, {SOURCE_PAGES} pages": (manual(layout), "docs/page-1.md") for layout in LAYOUTS}
    if folder := os.environ.get("KEYSTROKES", "").partition(":")[0]:
        pages[Path(folder).name] = Path(folder).resolve(), os.environ["KEYSTROKES"].partition(":")[2]
    for name, (root, page) in pages.items():
        whole = show(f"keystrokes: {name}", compare(root, {"lychee": lychee(root, 1)}, ROUNDS))["lychee"].seconds
        seconds = seconds_to_a_mark(BIN / "linkcheck", root, page)
        remark(f"linkcheck server {seconds * 1000:.0f} ms to a mark, time {seconds / whole:.2f}")


def sphinx() -> None:
    """lychee has no parser for reStructuredText, so the same work in Markdown is the measure."""
    for work, page, pages in (("all", "", SOURCE_PAGES), ("one page", "docs/page-0", 1)):
        targets = {
            layout: manual(layout) / (page and page + ending)
            for layout, ending in (("Sphinx", ".rst"), ("MkDocs", ".md"))
        }
        contenders = {layout: ours(target, pages, errors=1) for layout, target in targets.items()}
        show(f"sphinx: {work}", compare(manual("Sphinx"), contenders, ROUNDS))


def builds() -> None:
    """What a check of sources saves."""
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "MkDocs": ["mkdocs", "build", "--config-file", manual("MkDocs") / "mkdocs.yml", "--site-dir", folder],
            "Sphinx": ["sphinx-build", "--fresh-env", "--jobs", "auto", manual("Sphinx") / "docs", folder],
        }

        def wrote_every_page(stdout: str) -> bool:
            pages = pages_in(Path(folder))
            shutil.rmtree(folder)
            return pages >= SOURCE_PAGES

        for layout, (program, *arguments) in commands.items():
            build = Contender([GENERATORS / program, *arguments], wrote_every_page)
            contenders = {"linkcheck": ours(manual(layout), SOURCE_PAGES, errors=1), program: build}
            show(f"build: {layout}, {SOURCE_PAGES} pages", compare(manual(layout), contenders, LONG_ROUNDS))


def growth() -> None:
    for job in JOBS:
        with tempfile.TemporaryDirectory() as folder:
            calls = {f"{size:,}": job(Path(folder, str(size)), size) for size in (10_000, 1000)}
            contenders = {name: ours(target, 1, *flags) for name, (target, *flags) in calls.items()}
            show(f"growth: {job.__name__.replace('_', ' ')}", compare(Path(folder), contenders, LONG_ROUNDS))


def large() -> None:
    small, site = generated(10_000), generated(100_000)
    tenth = show("folder: 10,000 pages", compare(small, {"linkcheck": ours(small, 10_000, errors=FAULTS)}, ROUNDS))
    contenders = {"linkcheck": ours(site, 100_000, errors=FAULTS), "lychee": lychee(site, 100_000, FAULTS)}
    whole = show("folder: 100,000 pages", compare(site, contenders, LONG_ROUNDS))
    remark(f"{whole['linkcheck'].seconds / tenth['linkcheck'].seconds:.1f} times the time for 10,000")
    with servers.nginx(site) as url:
        show("crawl: 100,000 pages", compare(site, {"linkcheck": ours(url, 100_000, errors=FAULTS)}, LONG_ROUNDS))


def latency() -> None:
    pages, at_once = 10_000, 32
    with servers.slow_server(site := generated(pages)) as url:
        contender = ours(url, pages, "--per-host", str(at_once), errors=FAULTS)
        figures = show("crawl: 10,000 pages at 50 ms", compare(site, {"linkcheck": contender}, LONG_ROUNDS))
    floor = pages * servers.LATENCY / at_once
    remark(f"{figures['linkcheck'].seconds / floor:.2f} times the floor of {floor:.2f} s")


def change() -> None:
    """A list of working outside links gains a broken one. lychee cannot tell which is new, and requests them all."""
    amount = 1000
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        (site := Path(folder, "site")).mkdir()
        for name in ("index", *range(amount)):
            (site / f"{name}.html").write_text("<p>A page")
        with servers.slow_server(site, latency=0.1) as url:
            lines = [f"- [Tool {number}]({url}{number}.html)\n" for number in range(amount + 1)]
            Path("list.md").write_text("".join(lines[:-1]))
            for arguments in (["init"], ["add", "list.md"], ["commit", "--message=The list"]):
                git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
                subprocess.run([*git, *arguments], check=True, capture_output=True)
            Path("list.md").write_text("".join(lines))
            contenders = {
                "linkcheck": Contender(
                    [BIN / "linkcheck", "list.md", "--since", "HEAD", "--allow-private", "--format", "json"],
                    lambda stdout: json.loads(stdout)["summary"]["errors"] == 1,
                ),
                "lychee": Contender(
                    [BIN / "lychee", "list.md", "--no-progress", "--format", "json"],
                    lambda stdout: json.loads(stdout)["errors"] == 1,
                ),
            }
            show(f"change: {amount:,} outside links gain one", compare(site, contenders, LONG_ROUNDS))


def readme() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "README.md")
        file.write_text("".join(f"- [Chapter {number}]({number}.md#title)\n" for number in range(10)))
        for number in range(10):
            Path(folder, f"{number}.md").write_text("# Title\n")
        bare_import = Contender([sys.executable, "-c", "import aiohttp"], lambda stdout: True)
        contenders = {"linkcheck": ours(file, 1, errors=0), "import aiohttp": bare_import}
        show("a README with ten links", compare(file.parent, contenders, SHORT_ROUNDS))


def extras() -> None:
    pages = 10_000
    with servers.nginx(site := generated(pages)) as url, servers.dask_cluster() as scheduler:
        flags = {"default": [], "--store": ["--store", WORK / "store.db"], "--cluster": ["--cluster", scheduler]}
        contenders = {name: ours(url, pages, *each, errors=FAULTS) for name, each in flags.items()}
        show("crawl: 10,000 pages", compare(site, contenders, LONG_ROUNDS))


CASES: dict[str, Callable[[], None]] = {
    case.__name__: case
    for case in (readme, change, sources, keystrokes, sphinx, builds, growth, folders, crawls, latency, extras, large)
}

if __name__ == "__main__":
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("The sites link to the real web. Run this through `make bench`, which allows loopback only.")
    for name in sys.argv[1:] or CASES:
        CASES[name]()
