import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check, faults, finding

BOOK = {
    "book.toml": """[book]
src = "text"
[output.html]
site-url = "/knots/"
[output.html.redirect]
"/old/hitch.html" = "../hitches/01 clove.html"
"/away.html" = "https://example.net/"
"/rooted.html" = "/knots/start.html"
"/above.html" = "../other/index.html"
"/start.html#gone" = "start.html#twice"
""",
    "text/SUMMARY.md": """# Summary
[Start](start.md)

- [Hitches](hitches/README.md)
  - [Clove](<hitches/01 clove.md>)
- [Not written yet]()
- [Created by the build](bends.md)
<!-- - [no](hidden.md) -->
""",
    "text/start.md": """# Ropes -- old
## Care { #keep--dry .wide }
## Twice
## Twice
## Knots {.green}
Bight
: A curve.

{{#include ../parts/tips.md:short}}
{{#include ../parts/tips.md:7:}}
{{#include ../parts/more.md:1}}

{{#playground ../parts/main.rs}}

[a](#ropes--old) [a](#keep--dry) [a](#twice-1) [a](#bight) [a](#short-tip) [a](#last-tip)
[a](#care) NO-ANCHOR
[a](#knots)
[a](#knots-green) NO-ANCHOR
[a](#long-tip) NO-ANCHOR
[a](#first) [a](rooted.html#twice) [a](hitches/#first) [a](hitches/#second)
[a](above.html)
[a](#gone)
[a](#second) NO-ANCHOR
[a](#fn-hidden) NO-ANCHOR
[a](../other/start.md)
[a](rooted.html#never) NO-ANCHOR
[a](hitches/index.md) [a](hitches/) [a](hitches/01%20clove.md#tying) <a href="hitches/01 clove.md">a</a>
[a](hitches/README.md) DEAD
[a](hidden.md) DEAD
[a](SUMMARY.md) DEAD
[a](bends.md) [a](index.html#twice) [a](print.html) [a](away.html) [a](old/hitch.md#tying) ![a](rope.png)
[a](old/hitch.md#untying) NO-ANCHOR
[a](/knots/start.html)
[a](/start.html) DEAD
[a](/start.md) DEAD
[a](../parts/tips.md) DEAD
[a](print.html#twice) UNSURE
""",
    "text/hitches/README.md": "[a](../start.md)\n\n{{#include ../../parts/more.md}}",
    "parts/more.md": "## First\n## Second\n",
    "parts/main.rs": "# fn hidden() {}",
    "text/hitches/01 clove.md": "# Tying",
    "text/hidden.md": "[no](nowhere.md)",
    "text/rope.png": "",
    "parts/tips.md": """<!-- ANCHOR: short -->
## Short tip
[a](../text/rope.png) DEAD
<!-- ANCHOR_END: short -->
## Long tip

## Last tip
""",
}
WITHOUT_DEFAULTS = {
    "book.toml": """[build]
use-default-preprocessors = false
[output.html]
smart-punctuation = false
print.enable = false
""",
    "src/SUMMARY.md": "- [One](one.md)\n- [Two](two/README.md)",
    "src/one.md": """# A -- B
[a](two/README.md) [a](#a----b)
[a](two/index.md) DEAD
[a](print.html) DEAD
""",
    "src/two/README.md": "# Two",
}


def test_a_book(workspace):
    report = assert_verdicts(workspace, BOOK, "text")
    assert "turns the link into README.html" in finding(report, "hitches/README.md").message
    assert len(finding(report, "text/start.html").occurrences) == 2
    assert "SUMMARY.md does not list it" in finding(report, "hidden.md").message
    assert "not among the site's sources" in finding(report, "parts/tips.md").message


def test_a_book_without_the_defaults(workspace):
    assert_verdicts(workspace, WITHOUT_DEFAULTS)


def test_a_missing_chapter_that_the_build_may_not_create(workspace):
    summary = "- [Draft]()\n- [Gone](gone.md) STOPS-BUILD"
    assert_verdicts(workspace, {"book.toml": "build.create-missing = false", "src/SUMMARY.md": summary})


@pytest.mark.parametrize(
    ("name", "anchor", "address"), [("mermaid", "NO-ANCHOR", "DEAD"), ("terms", "UNSURE", "UNSURE")]
)
def test_a_preprocessor_that_is_not_known_may_rewrite_pages_and_adds_no_chapter(workspace, name, anchor, address):
    files = {
        "book.toml": f"[preprocessor.{name}]\n[preprocessor.admonish]",
        "src/SUMMARY.md": "- [A](a.md)\n- [B](deep/b.md)",
        "src/a.md": f"""```admonish tip
```
[a](#admonition-tip)
[a](#term) {anchor}
[a](items.fn) {address}
[a](@@TRACKER@@/new) {address}
[a](b.md) {address}
[a](c.md) DEAD
![a](c.png) DEAD""",
        "src/deep/b.md": "",
    }
    assert_verdicts(workspace, files, plugins={"admonish": []})


def test_files_beside_the_chapters_are_read_as_on_github(workspace):
    files = {"book.toml": 'book.src = "."', "SUMMARY.md": "[A](a.md)", "a.md": "[a](notes.md) DEAD"}
    assert_verdicts(workspace, files | {"notes.md": "", "more/notes.md": "[no](notes.md)\n[no](../a.html) DEAD"})


def test_a_config_that_cannot_be_read(workspace):
    files = {"book.toml": "[book", "src/SUMMARY.md": "[A](a.md)", "src/a.md": "[a](b.html) UNSURE"}
    assert_verdicts(workspace, files, unreadable="book.toml")


def test_code_that_changes_links_excuses_only_an_unusual_address(workspace):
    files = {"book.toml": "[book]\n[preprocessor.own]", "src/SUMMARY.md": "- [A](a.md)"}
    page = "[a](items.fn) UNSURE\n\n[a](std) UNSURE\n\n[a](gone.md) DEAD"
    assert_verdicts(workspace, files | {"src/a.md": page})


def test_a_chapter_that_has_moved_is_not_left_for_the_build_to_create(workspace):
    workspace.commit(
        {
            "book.toml": "",
            "src/SUMMARY.md": "- [A](a.md)\n- [B](b.md)\n",
            "src/a.md": "[b](b.html#b)",
            "src/b.md": "# B",
        }
    )
    workspace.git("mv", "src/b.md", "src/c.md")
    report = check(".", since="HEAD", fix=True)
    assert report.summary.errors == 0
    assert [each.redirect_to_add.path for each in report.findings] == ["book.toml"]
    assert (workspace.read("src/SUMMARY.md"), workspace.read("src/a.md")) == (
        "- [A](a.md)\n- [B](c.md)\n",
        "[b](c.html#b)",
    )


@pytest.mark.parametrize("config", ["book.multilingual = false", "output.html.copy-fonts = true"])
def test_a_book_for_an_older_version_has_no_smart_punctuation(workspace, config):
    chapter = "# A -- B\n[a](#a----b)\n[a](#a--b) NO-ANCHOR"
    assert_verdicts(workspace, {"book.toml": config, "src/SUMMARY.md": "[A](a.md)", "src/a.md": chapter})


def test_a_preprocessor_may_write_the_summary(workspace):
    files = {"book.toml": "[preprocessor.summary]", "src/SUMMARY.md": "[A](a.md)", "src/b.md": "# B", "src/c.txt": ""}
    assert_verdicts(workspace, files | {"src/a.md": "[a](b.md#b)\n[a](b.md#c) UNSURE\n[a](c.html) UNSURE"})


@pytest.mark.parametrize(
    ("outputs", "built"), [("[output.html]", "book"), ("[output.html]\n[output.markdown]", "book/html")]
)
def test_the_built_folder_settles_a_doubt(workspace, outputs, built):
    workspace.commit({"book.toml": outputs, "src/SUMMARY.md": "[A](a.md)", "src/a.md": "[a](print.html#a)"})
    workspace.write({f"{built}/print.html": '<h1 id="a">', f"{built}/index.html": ""})
    assert faults(check("src", built)) == {}


def test_a_book_may_have_no_chapter_yet(workspace):
    assert_verdicts(workspace, {"book.toml": "", "src/SUMMARY.md": "- [Draft]()", "README.md": ""})
