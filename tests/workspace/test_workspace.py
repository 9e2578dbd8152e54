"""A workspace that has been edited gives what a new one gives, and no verdict depends on how the run is carried out."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from linkcheck import Settings
from linkcheck.files.disk import Disk
from linkcheck.judge.problems import Judgement
from linkcheck.options.invocation import Invocation
from linkcheck.workspace.workspace import Workspace
from tests.helpers import check, faults

WORDS = ["pots", "cups", "lids", "trays"]


def markdown(chance):
    def word():
        return chance.choice(WORDS)

    top = chance.choice(["", "", "---\ntitle: T\n---\n", f"---\nslug: {word()}\n---\n", "---\ndraft: true\n---\n"])
    lines = [
        f"## {word().title()}",
        f"[a]({word()}.md)",
        f"[a]({word()}.md#{word()})",
        f"[a](#{word()})",
        f"[a](/{word()}/)",
        f"[a](https://kettle.org/{word()}/#{word()})",
        f'--8<-- "parts/{word()}.md"',
    ]
    return top + "\n\n".join(chance.sample(lines, 4)) + "\n"


def rst(chance):
    def word():
        return chance.choice(WORDS)

    lines = [
        f".. _{word()}:\n\nPart\n----",
        f":ref:`{word()}`",
        f":doc:`{word()}`",
        f":term:`{word()}`",
        f".. glossary::\n\n   {word()}\n      A thing.",
        f".. include:: ../parts/{word()}.rst",
    ]
    return "Page\n====\n\n" + "\n\n".join(chance.sample(lines, 3)) + "\n"


def mkdocs(chance):
    nav, address = chance.choice(WORDS), chance.choice(["site_url: https://kettle.org/", "use_directory_urls: false"])
    return f"site_name: x\n{address}\nnav: [{nav}.md]\nmarkdown_extensions: [pymdownx.snippets]\n"


def hugo(chance):
    return f'baseURL = "https://kettle.org/"\nuglyURLs = {chance.choice(["true", "false"])}\n'


def sphinx(chance):
    return chance.choice(["project = 'x'\n", "exclude_patterns = ['pots.rst']\n"])


def writers(config, folder, ending, page):
    pages = {f"{each}/{word}{ending}": page for each in (folder, "parts") for word in WORDS}
    return config | pages | {"README.md": markdown}


REPOSITORIES = {
    "github": writers({}, "docs", ".md", markdown),
    "mkdocs": writers({"mkdocs.yml": mkdocs}, "docs", ".md", markdown),
    "hugo": writers({"hugo.toml": hugo, "layouts/_default/single.html": lambda _: "x"}, "content", ".md", markdown),
    "sphinx": writers({"docs/conf.py": sphinx, "docs/index.rst": rst}, "docs", ".rst", rst),
}


def opened():
    return Workspace(Disk(["."]), ["."], Settings(external=False), Invocation())


def verdicts(workspace):
    workspace.judge_into(judgement := Judgement({}))
    places = sorted((each.page.path, each.index, each.name, each.fault, each.link) for each in judgement.places)
    return places, sorted(judgement.skipped)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", REPOSITORIES)
def test_after_any_edits_a_warm_workspace_equals_a_cold_one(workspace, tmp_path, monkeypatch, kind, seed):
    chance, files = random.Random(seed), REPOSITORIES[kind]
    texts = {name: write(chance) for name, write in files.items()}
    workspace.write(texts)
    warm, seen = opened(), set()
    for step in range(25):
        name = chance.choice(sorted(files))
        texts[name] = None if chance.random() < 0.15 else files[name](chance)
        warm.change({os.path.abspath(name): texts[name] and texts[name].encode()})
        found = repr(verdicts(warm)).replace(os.getcwd(), "")
        with monkeypatch.context() as elsewhere:
            (tmp_path / str(step)).mkdir()
            elsewhere.chdir(tmp_path / str(step))
            workspace.write({name: text for name, text in texts.items() if text is not None})
            assert found == repr(verdicts(opened())).replace(os.getcwd(), "")
        seen.add(found)
    assert len(seen) > 10


def test_an_edit_of_a_pages_text_reads_no_other_page_again(workspace):
    pages = {f"docs/{word}.md": "## Care\n\n[a](pots.md#care)\n" for word in WORDS}
    workspace.write(pages | {"mkdocs.yml": "site_name: x\n"})
    warm = opened()
    before = dict(warm.pages)
    warm.change({os.path.abspath("docs/pots.md"): b"## Rinsing\n"})
    assert [Path(page.path).stem for page, links in warm.pages.items() if links is not before[page]] == ["pots"]
    assert len(verdicts(warm)[0]) == 3
    assert workspace.read("docs/pots.md") == pages["docs/pots.md"]


def test_an_edit_of_a_namesake_changes_the_verdict_that_rested_on_its_text(workspace):
    workspace.commit({"parts/notes.md": "[a](pots.md)", "notes.md": "# All\n[a](pots.md)", "pots.md": ""})
    warm = opened()
    assert [fault.severity for *_, fault, _ in verdicts(warm)[0]] == ["warning"]
    warm.change({os.path.abspath("notes.md"): b"# All\n"})
    assert [fault.severity for *_, fault, _ in verdicts(warm)[0]] == ["error"]


def test_a_trial_leaves_the_workspace_as_it_was(workspace):
    workspace.write({"mkdocs.yml": "site_name: x\nnav: [gone.md]\n", "docs/index.md": "[a](lost.md)"})
    warm = opened()
    before = verdicts(warm)
    texts = {"mkdocs.yml": b"site_name: x\nnav: [index.md]\n", "docs/index.md": b"[a](index.md)"}
    with warm.trying({os.path.abspath(name): text for name, text in texts.items()}) as trial:
        assert verdicts(trial)[0] == []
    assert verdicts(warm) == before
    assert len(before[0]) == 2


def report_of(*targets, cpus):
    program = f"import linkcheck.parsing.forks as forks; forks.usable_cpus = lambda: {cpus}\nimport linkcheck.__main__"
    command = [sys.executable, "-c", program, *targets, "--no-external", "--format", "json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False, timeout=60).stdout)
    return report["findings"], report["skipped"], report["sites"], report["summary"] | {"seconds": 0}


@pytest.mark.parametrize("seed", range(2))
def test_the_order_of_the_targets_and_the_number_of_workers_change_nothing(workspace, tmp_path, seed):
    chance = random.Random(seed)
    files = {name: write(chance) for name, write in REPOSITORIES["mkdocs"].items()}
    files |= {f"docs/page{number}.md": markdown(chance) for number in range(90)}
    workspace.commit(files | {"notes/a.md": "[a](https://github.com/acme/kettle/blob/main/gone.md)"})
    workspace.git("remote", "add", "origin", "https://github.com/acme/kettle")
    workspace.write({"../built/index.html": '<a href="gone.html">a</a>'})
    targets = [".", "../built", "docs", "docs/pots.md"]
    expected = report_of(*targets, cpus=1)
    assert {"gone.md", "../built/gone.html"} <= {each["url"] for each in expected[0]}
    for cpus in (2, 4):
        chance.shuffle(targets)
        assert report_of(*targets, cpus=cpus) == expected


def test_each_link_to_an_address_has_its_own_verdict(workspace):
    workspace.commit({"a.md": "[a](gone.md)", "b.md": "[unused]: gone.md\n"})
    found = [(each.url, each.severity, [at.page for at in each.occurrences]) for each in check(".").findings]
    assert found == [("gone.md", "error", ["a.md"]), ("gone.md", "warning", ["b.md"])]
    workspace.write({"a.md": "Nothing."})
    summary = check(".", since="HEAD").summary
    assert (summary.errors, summary.warnings, summary.old) == (0, 0, 1)


def test_a_baseline_knows_each_verdict_for_an_address(workspace, cli):
    workspace.commit({"a.md": "[a](gone.md)", "b.md": "[unused]: gone.md\n"})
    cli("--output", "../old.json")
    assert check(".", baseline="../old.json").summary.old == 2
    workspace.write({"b.md": "[now used](gone.md)"})
    assert check(".", baseline="../old.json").summary.errors == 1


def test_a_check_of_sources_needs_no_event_loop_and_no_crawl(workspace):
    workspace.commit({"a.md": "[a](gone.md) [b](https://kettle.org/)"})
    program = (
        "import sys; from linkcheck.cli.main import main; main(['--no-external']);"
        "print([each for each in sys.modules if each.startswith(('asyncio', 'aiohttp', 'linkcheck.crawl'))])"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "gone.md" in printed
    assert printed.endswith("[]\n")


def test_tracked_documents_in_a_hidden_folder_are_counted_or_read(workspace):
    workspace.commit({"README.md": "# Tea", ".notes/a.md": "[a](gone.md)"})
    workspace.write({".notes/draft.md": "", ".cache/b.md": ""})
    report = check(".")
    assert (faults(report), report.summary.unread) == ({}, 1)
    assert "hidden folders" in report.hints[0]
    report = check(".", ".notes")
    assert (faults(report), report.summary.unread) == ({".notes/gone.md": "not-found"}, 0)


def test_a_page_that_a_site_publishes_from_a_hidden_folder_is_read(workspace):
    mount = '[[module.mounts]]\nsource = ".shared"\ntarget = "content/shared"\n'
    config = 'baseURL = "https://kettle.org/"\n[[module.mounts]]\nsource = "content"\ntarget = "content"\n' + mount
    pages = {"content/_index.md": "---\ntitle: A\n---\n", ".shared/a.md": "---\ntitle: B\n---\n[a](/gone/)"}
    workspace.commit(pages | {"hugo.toml": config, "layouts/_default/single.html": "{{ .Content }}"})
    assert [each.occurrences[0].page for each in check(".", external=False).findings] == [".shared/a.md"]


@pytest.mark.parametrize("name", ["a.md", "site/index.html"])
def test_max_time_interrupts_a_parser(workspace, monkeypatch, cli, name):
    def never_ends(*given):
        while True:
            pass

    monkeypatch.setattr("linkcheck.publishers.publisher.Publisher.read", never_ends)
    monkeypatch.setattr("linkcheck.publishers.discovery.canonical_url", lambda *given: None)
    workspace.write({name: "Tea"})
    run = cli(name, "--max-time", "0.1", "--format", "json")
    assert (run.code, json.loads(run.out)["stopped"]["reason"]) == (3, "max-time")
