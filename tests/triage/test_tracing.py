import pytest

from linkcheck.model.stopping import Stopper
from linkcheck.triage.locate import source_file
from linkcheck.triage.locate.pairing import Traits, pair
from tests.helpers import check, finding, places, suggestions
from tests.loopback import links

MKDOCS = {"mkdocs.yml": "site_name: Tea\n", "docs/index.md": "# Home", "site/index.html": ""}
HUGO = {"hugo.toml": 'baseURL = "https://example.org/"\n', "content/_index.md": "# Home", "public/index.html": ""}


def a(href, text):
    return f'<a href="{href}">{text}</a>\n'


def lines(report, ending):
    """Return the traced line of each place, or None where there is none."""
    found = finding(report, ending).occurrences
    return [
        f"{each.source.path}:{each.source.line}" if each.source and each.source.path != each.page else None
        for each in found
    ]


@pytest.fixture
def files_read(monkeypatch):
    read, read_whole = [], source_file.read_whole
    monkeypatch.setattr(source_file, "read_whole", lambda tree, path: read.append(path) or read_whole(tree, path))
    return read


def test_a_page_is_found_by_its_route_and_not_by_its_path(workspace):
    workspace.write(HUGO | {"content/old.md": "---\nurl: /new/\n---\n[x](/gone/)"})
    workspace.write({"content/new.md": "---\ndraft: true\n---\n[x](/gone/)", "public/new/index.html": a("/gone/", "x")})
    assert lines(check("public", sources="."), "gone/") == ["content/old.md:4"]


def test_a_link_in_the_generators_syntax_is_traced_and_mended_within_its_tag(workspace):
    workspace.write(
        HUGO | {"content/a.md": '[x]({{< ref "b.md#Brew" >}})', "content/b.md": "---\nslug: c\n---\n## Brew"}
    )
    workspace.write(
        {"public/a/index.html": a("https://example.org/c/#Brew", "x"), "public/c/index.html": "<p id=brew>"}
    )
    check("public", sources=".", fix=True)
    assert workspace.read("content/a.md") == '[x]({{< ref "b.md#brew" >}})'


def test_a_link_of_an_include_is_traced_there_and_not_fixed_for_one_pages_sake(workspace):
    workspace.write(MKDOCS | {"mkdocs.yml": "site_name: Tea\nmarkdown_extensions: [pymdownx.snippets]"})
    workspace.write({"docs/a.md": '--8<-- "part.txt"', "part.txt": "\n[x](B.md)", "docs/b.md": ""})
    workspace.write({"site/a/index.html": a("B.md", "x"), "site/b/index.html": ""})
    report = check("site", sources=".", fix=True)
    assert (lines(report, "B.md"), suggestions(report)) == (["part.txt:2"], {"B.md": "b.md"})
    assert workspace.read("part.txt") == "\n[x](B.md)"


def test_a_menu_entry_goes_to_the_config_and_its_twin_in_the_text_to_the_page(workspace):
    workspace.write(
        MKDOCS | {"mkdocs.yml": "site_name: Tea\nnav:\n- Prices: gone.md", "docs/index.md": "[cost](gone.md)"}
    )
    workspace.write({"site/index.html": a("gone.md", "Prices") + a("gone.md", "cost") + a("gone.md", "A plugin's")})
    assert lines(check("site", sources="."), "gone.md") == ["mkdocs.yml:3", "docs/index.md:1", None]


def test_an_unused_definition_is_not_blamed_for_a_themes_link(workspace):
    workspace.write(MKDOCS | {"docs/index.md": "[x]: /gone/", "site/index.html": a("/gone/", "Shop")})
    assert lines(check("site", sources="."), "gone/") == [None]


def test_a_fix_is_spelled_for_the_source_and_made_once(workspace):
    workspace.write(MKDOCS | {"docs/a/b.md": "[x](../Tea.md#top)", "docs/tea.md": ""})
    workspace.write({"site/a/b/index.html": a("../Tea.md#top", "x"), "site/tea/index.html": ""})
    for _ in range(2):
        check("site", sources=".", fix=True)
        assert workspace.read("docs/a/b.md") == "[x](../tea.md#top)"


def test_a_route_is_mended_as_a_route(workspace):
    workspace.write({"_config.yml": "baseurl: /tea", "index.md": '---\n---\n[x]({{ "/Pot.html" | relative_url }})'})
    workspace.write({"pot.md": "---\n---\n", "_site/index.html": a("/tea/Pot.html", "x"), "_site/pot.html": ""})
    check("_site", sources=".", fix=True)
    assert workspace.read("index.md").endswith('[x]({{ "/pot.html" | relative_url }})')


def test_a_crawl_is_traced_wherever_the_site_lies_and_wherever_it_starts(site, workspace):
    workspace.write(MKDOCS | {"docs/guide/index.md": "[a](a.md)", "docs/guide/a.md": "\n[x](../index.md#no)"})
    site.page("/en/latest/", "home")
    site.page("/en/latest/guide/", a("a/", "a"))
    site.page("/en/latest/guide/a/", a("../../#no", "x"))
    assert lines(check(site.url("/en/latest/guide/"), sources="."), "#no") == ["docs/guide/a.md:2"]


def test_an_older_version_of_a_page_is_not_traced_to_todays_source(workspace):
    workspace.write(MKDOCS | {"docs/a.md": "[x](/gone/)", "site/v1/index.html": ""})
    workspace.write({"site/a/index.html": a("/gone/", "x"), "site/v1/a/index.html": a("/gone/", "x")})
    assert lines(check("site", sources="."), "gone/") == ["docs/a.md:1", None]


def test_a_page_that_repeats_others_is_traced_to_them(workspace):
    workspace.write({"book.toml": "", "src/SUMMARY.md": "- [A](a.md)", "src/a.md": "\n[x](gone.md)"})
    workspace.write({f"book/{name}.html": a("gone.html", "x") for name in ("a", "index", "print")})
    assert lines(check("book", sources="."), "gone.html") == ["src/a.md:2"] * 3


def test_front_matter_is_traced_and_a_code_sample_is_not(workspace):
    workspace.write(MKDOCS | {"docs/index.md": '---\nhero:\n  link: /one/\n---\n`<a href="/two/">`'})
    workspace.write({"site/index.html": links("/one/", "/two/")})
    report = check("site", sources=".")
    assert (lines(report, "one/"), lines(report, "two/")) == (["docs/index.md:3"], [None])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("demo/index.html", '<a href="x">x</a>'),
        ("demo/index.html", links("/a", "/one", "/two")),
        ("theme/base.njk", "<p>{{ x }}</a>"),
        ("theme/base.njk", '<!-- <a href="/a"> -->'),
        ("theme/base.njk", "<p>Type /a to go on.</p>"),
        ("server.js", 'app.get("/a", answer)'),
        ("menu.js", '// href: "/a"'),
        ("menu.test.js", 'const link = {href: "/a"}'),
    ],
)
def test_what_only_looks_like_the_link_is_not_blamed(site, workspace, name, text):
    workspace.write({name: text})
    site.page("/", links("/a"))
    assert lines(check(site.url(), sources="."), "/a") == [None]


@pytest.mark.parametrize("text", ['<a href="/a">', "<a href=/a>", "{to: '/a'}", "- url: /a", "href={`/a`}"])
def test_an_address_in_a_template_is_traced(site, workspace, text):
    workspace.write({"theme/base.njk": f"</a>\n{text}"})
    site.page("/", links("/a"))
    assert places(check(site.url(), sources="."), "/a") == [f"theme/base.njk:2:{text.index('/a') + 1}"]


def test_links_are_paired_by_label_then_by_order_then_by_neighbours():
    one, other, anchor = Traits("/a", "one"), Traits("/a", "other"), Traits("/b", "")
    assert pair([other, one], [one, other]) == {0: 1, 1: 0}
    assert pair([one, one], [one, one]) == {0: 0, 1: 1}
    assert pair([one, anchor, one], [anchor, one]) == {1: 0, 2: 1}
    assert pair([one, one, anchor], [one, anchor]) == {2: 1}


def test_each_template_is_read_once_however_many_links_are_dead(workspace, files_read):
    workspace.write({"theme/a.js": "", "site/index.html": links("/one", "/two"), "site/b.html": links("/three")})
    check("site", sources="theme")
    assert len([path for path in files_read if path.endswith("a.js")]) == 1


def test_no_template_is_read_for_a_repositorys_documents(workspace, files_read):
    workspace.commit({"README.md": "[x](gone.md)", "theme/a.js": ""})
    assert places(check(".", sources="."), "gone.md") == ["README.md:1:5"]
    assert not any(path.endswith("a.js") for path in files_read)


def test_a_stop_among_the_templates_leaves_the_link_untraced(workspace, files_read, monkeypatch):
    workspace.write({f"theme/{name}.njk": links("/gone") for name in "ab"} | {"site/index.html": links("/gone")})
    monkeypatch.setattr(Stopper, "is_overdue", lambda self: any(path.endswith("a.njk") for path in files_read))
    assert lines(check("site", sources="theme"), "gone") == [None]
    assert not any(path.endswith("b.njk") for path in files_read)


def test_a_link_that_the_build_left_out_is_not_blamed_for_the_menus(workspace):
    workspace.write(
        MKDOCS | {"mkdocs.yml": "site_name: Tea\nnav:\n- Prices: gone.md", "docs/index.md": "[cost](gone.md)"}
    )
    workspace.write({"site/index.html": a("gone.md", "Prices")})
    assert lines(check("site", sources="."), "gone.md") == [None]


def test_only_a_link_with_a_label_is_blamed_on_an_entry_that_works(workspace):
    workspace.write(MKDOCS | {"mkdocs.yml": "site_name: Tea\nnav:\n- New: new.md", "docs/new.md": ""})
    workspace.write({"site/index.html": '<link rel="next" href="new/">' + a("new/", "New")})
    assert lines(check("site", sources="."), "new/") == [None, "mkdocs.yml:3"]


def test_a_link_to_a_redirect_does_not_take_the_place_of_the_themes_link_to_its_target(workspace):
    workspace.write(HUGO | {"content/new.md": "---\naliases: [/old/]\n---\n", "content/_index.md": "[x](/old/)"})
    workspace.write({"public/index.html": a("/new/", "New") + a("/old/", "x")})
    report = check("public", sources=".")
    assert (lines(report, "new/"), lines(report, "old/")) == ([None], ["content/_index.md:1"])


def test_a_page_that_is_copied_as_it_is_is_traced_to_the_original(workspace):
    workspace.write(HUGO | {"static/demo.html": "\n" + links("gone"), "public/demo.html": "\n" + links("gone")})
    assert lines(check("public", sources="."), "gone") == ["static/demo.html:2"]


def test_each_use_of_a_named_target_is_traced_to_it(workspace):
    workspace.write({"docs/index.rst": "Tea_ and more Tea_.\n\n.. _Tea: gone.html"})
    workspace.write({"site/index.html": a("gone.html", "Tea") * 2})
    assert lines(check("site", sources="docs"), "gone.html") == ["docs/index.rst:3"] * 2
