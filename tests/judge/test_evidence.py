"""Doubt needs evidence: what keeps a broken link a warning in a site whose code could make anything."""

import pytest

from tests.helpers import check, finding

NAMES = [f"{kind}-{size}" for kind in ("oolong", "sencha", "assam", "rooibos") for size in "abcdefgh"]
ANY_HOOK = "def on_files(files, config):\n    pass\n\n\ndef on_page_markdown(markdown, **rest):\n    return markdown\n"


def site(*hrefs, code="", names=NAMES, config=""):
    pages = {f"docs/{each}.md": f"# Tea\n\n## Water\n\n[a]({names[n - 1]}.md#water)\n" for n, each in enumerate(names)}
    config = f"site_name: x\nhooks: [hook.py]\n{config}"
    return pages | {"mkdocs.yml": config, "hook.py": ANY_HOOK + code, "docs/index.md": links(*hrefs)}


def links(*hrefs):
    return "".join(f"[a]({each})\n" for each in hrefs)


def errors(*targets, **settings):
    report = check(*targets or ["."], external=False, **settings)
    return {place.href for each in report.findings if each.severity == "error" for place in each.occurrences}


def test_a_link_that_nothing_speaks_for_is_an_error(workspace):
    workspace.commit(site("mate.md", "assam-a.md#milk"))
    assert errors() == {"mate.md", "assam-a.md#milk"}
    assert "Nothing suggests that the hook hook.py adds it" in finding(check("."), "mate.md").message


def test_a_page_checked_alone_gets_the_same_verdicts(workspace):
    workspace.commit(site("mate.md", "made/a.md") | {"docs/made/index.md": links("b.md", "c.md")})
    assert errors("docs/index.md") == errors() == {"mate.md"}


@pytest.mark.parametrize(
    ("files", "evidence"),
    [
        (site("mate.md", names=NAMES[:9]), "too few working links to pages"),
        (site("mate.md", *(f"{each}/x.md" for each in "pqrs")), "4 other pages that the site links to"),
        (site("mate.md", "one.md", "two.md"), "2 other pages in that folder"),
        (site("herbal/mate.md"), "its whole folder"),
        (site("mate.pdf"), "a file and not a page"),
        (site("mate.md", code="MADE = 'mate.md'"), "hook.py names it"),
        (site("assam-a.md#mate", "assam-a.md#one", "assam-a.md#two"), "2 other anchors on that page"),
        (site("assam-a.md#mate", code="ID = 'mate'"), "hook.py names it"),
        (site("assam-a.md#m-mate", code="ID = f'm-{name}'"), "hook.py names it"),
        (site("x.md#mate") | {"docs/x.md": '<tea-card name="Mate"></tea-card>'}, "an attribute on that page"),
        (site("x.md#mate") | {"docs/x.md": "{{ herbs }}\n"}, "a template tag"),
        (site("x.md#mate") | {"docs/x.md": "---\nsame: y.md\n---\n"}, "names another page"),
        (site("x.md#mate") | {"docs/x.md": "# Mate :tada:"}, "a heading has these words"),
        (site("x.md#y_mate") | {"docs/x.md": "# Y mate"}, "letter case or punctuation"),
    ],
)
def test_evidence_keeps_a_warning_and_the_message_gives_it(workspace, files, evidence):
    workspace.commit(files)
    (found,) = (each for each in check(".").findings if "mate" in each.url)
    assert (found.reason, evidence in found.message) == ("needs-build", True)


@pytest.mark.parametrize(
    "files",
    [
        site("mate.md", names=NAMES[:10]),
        site("mate.md", "one.md"),
        site("mate.md", *(f"{each}/x.md" for each in "pqr")),
        site("mate.md", config="nav: [mate.md]"),
        site("x.md#mate") | {"docs/x.md": "```\n{{ herbs }}\n```\n"},
        site("x.md#mate") | {"docs/x.md": '<a href="#mate">a</a>'},
    ],
)
def test_what_falls_short_of_evidence(workspace, files):
    workspace.commit(files)
    assert any("mate" in each for each in errors())


def test_the_users_word_on_a_plugin_needs_no_evidence(workspace):
    workspace.commit(site("mate.md"))
    assert errors(plugins={"hook.py": ["routes"]}) == set()


def test_a_route_with_a_parameter_and_a_hosts_redirect_speak_for_a_learned_site(workspace):
    top = "---\ntitle: T\n---\n"
    pages = {f"src/content/teas/{each}.mdx": top + links(f"/teas/{NAMES[n - 1]}") for n, each in enumerate(NAMES)}
    pages["src/content/errors/index.mdx"] = top + links("/errors/149", "/teas/old", "/teas/mate")
    code = {"src/pages/errors/[code].tsx": "", "vercel.json": '{"redirects": [{"source": "/teas/old"}]}'}
    workspace.commit(pages | code | {"package.json": "{}"})
    assert errors() == {"/teas/mate"}


def test_the_new_links_of_a_change_excuse_each_other_only_if_code_changed_too(workspace):
    workspace.commit(site())
    workspace.write({"docs/index.md": links("a.md", "b.md", "c.md")})
    assert errors(since="HEAD") == {"a.md", "b.md", "c.md"}
    workspace.write({"hook.py": ANY_HOOK + "# More.\n"})
    assert errors(since="HEAD") == set()


def test_mending_one_link_of_a_cluster_makes_no_other_new(workspace):
    workspace.commit(site("a.md", "b.md", "c.md"))
    workspace.write({"docs/index.md": links("a.md", "b.md"), "hook.py": ANY_HOOK + "# More.\n"})
    assert [(each.severity, each.occurrences[0].new) for each in check(".", since="HEAD").findings] == [
        ("error", False)
    ] * 2


def test_a_page_that_gives_way_to_new_code_is_no_error(workspace):
    workspace.commit(site("mate.md") | {"docs/mate.md": ""})
    workspace.git("rm", "docs/mate.md")
    workspace.write({"hook.py": ANY_HOOK + "# It makes pages now.\n"})
    assert errors(since="HEAD") == set()


def test_the_built_folder_overrules_the_lack_of_evidence(workspace):
    workspace.commit(site("mate.md", "gone.md") | {".gitignore": "site/"})
    workspace.write({"site/index.html": "<p>Tea", "site/mate/index.html": "<p>Mate"})
    assert errors(".", "site") == {"gone.md"}


@pytest.mark.parametrize(
    ("script", "text", "href"),
    [
        ("Makefile", "docs:\n\tcp NEWS.md docs/news.md", "news.md"),
        ("Makefile", "docs:\n\tcp -r build/api \\\n\t  docs/", "api/pots.md"),
        ("docs/fetch.sh", "curl -o chart.css https://cdn.test/other.css", "chart.css"),
        ("app/vite.config.ts", "export default { outDir: '../site/play' }", "/play/"),
        ("package.json", '{"scripts": {"a": "cpy node_modules/c/chart.{css,js} docs"}}', "chart.js"),
    ],
)
def test_a_file_that_a_build_step_writes_is_in_doubt_with_no_plugin(workspace, script, text, href):
    workspace.commit({"mkdocs.yml": "site_name: x", "docs/index.md": links(href, "other.css"), script: text})
    assert errors() == {"other.css"}


def test_a_step_that_only_mentions_a_name_excuses_nothing(workspace):
    make = "a:\n\tlint docs/news.md\n\tcp news.md elsewhere/\n# cp news.md docs/\n"
    workspace.commit({"mkdocs.yml": "site_name: x", "docs/index.md": links("news.md"), "Makefile": make})
    assert errors() == {"news.md"}


def test_a_page_that_is_copied_into_a_site_is_not_judged_where_it_lies(workspace):
    files = {
        "mkdocs.yml": "site_name: x",
        "docs/index.md": "",
        "Makefile": "a:\n\tcp demo/tour.md demo/README.md docs/",
    }
    workspace.commit(files | {"demo/tour.md": links("index.md"), "demo/README.md": links("gone.md")})
    assert errors() == {"gone.md"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Path('intro.rst').write_text('')", {"gone"}),
        ("for each in names: Path(each + '.rst').write_text('')", set()),
        ("generate('intro.rst')", set()),
    ],
)
def test_a_sphinx_hook_that_names_its_files_excuses_no_other(workspace, body, expected):
    conf = f"def make(app):\n    {body}\n\ndef setup(app):\n    app.connect('builder-inited', make)\n"
    workspace.commit({"docs/conf.py": conf, "docs/index.rst": ":doc:`intro` :doc:`gone`\n"})
    assert errors() == expected


def test_a_hugo_layout_may_fill_an_empty_page_and_a_template_may_compute_a_redirect(workspace):
    layouts = {"layouts/_default/single.html": "{{ range .Translations }}{{ .Content }}{{ end }}"}
    layouts["layouts/index.redirects"] = '{{ range .Pages }}{{ printf "%sapi" .RelPermalink }} /x{{ end }}'
    page = links("/empty/#a", "/full/#a", "/full/api", "/full/gone")
    pages = {"content/empty.md": "---\ntitle: E\n---\n<!-- Later. -->\n", "content/full.md": page}
    workspace.commit({"hugo.toml": 'baseURL = "https://tea.test/"'} | layouts | pages)
    assert errors() == {"/full/#a", "/full/gone"}


@pytest.mark.parametrize(("missing", "expected"), [(["mate", "lambda"], {"mate", "lambda"}), (["a", "b", "c"], set())])
def test_three_missing_labels_have_a_maker(workspace, missing, expected):
    labels = "".join(f".. _{each}:\n\n{each}\n{'=' * 20}\n\n" for each in NAMES)
    index = labels + " ".join(f":ref:`{each}`" for each in NAMES + missing)
    workspace.commit({"docs/conf.py": "extensions = ['acme']", "docs/index.rst": index})
    assert errors() == expected


def test_a_learned_site_may_serve_a_renumbered_page_and_an_absent_folder_of_images(workspace):
    page = links("/teas/mate", "/teas/sencha", "/teas/gone") + "![a](/shots/a.png) ![a](/img/a.png)"
    teas = {f"content/teas/{each}.md": f"# {each}\n" * 9 for each in ("mate", "sencha", "gone")}
    workspace.commit(teas | {"nuxt.config.ts": "", "content/index.md": page, "content/img/b.png": ""})
    workspace.git("mv", "content/teas/mate.md", "content/teas/[1]mate.md")
    workspace.git("mv", "content/teas/sencha.md", "content/teas/(2)sencha.md")
    workspace.git("rm", "content/teas/gone.md")
    workspace.commit({})
    assert errors() == {"/teas/gone", "/img/a.png"}
    assert not [each for each in check(".").findings if "sencha" in each.url]


def test_a_warning_says_so_when_it_rests_on_a_plugin_that_may_rewrite_the_link(workspace):
    workspace.commit(site("mate.md", config="plugins: [acme]") | {"docs/herbal/mate.md": ""})
    assert "may also rewrite this link" in finding(check("."), "mate.md").message


def test_source_code_whose_name_ends_in_config_is_no_build_script(workspace):
    workspace.commit({f"site/{name}": text for name, text in site("mate.md").items()} | {"a-config.ts": "'mate.md'"})
    assert errors() == {"mate.md"}


def test_nine_tenths_of_the_pages_are_enough(workspace):
    names = [f"tea-{number}" for number in range(36)]
    workspace.commit(site("mate.md", *(f"{each}/x.md" for each in "pqrs"), names=names))
    assert "mate.md" in errors()


def test_a_build_step_that_names_a_page_and_its_folder_is_evidence(workspace):
    workspace.commit(site("mate.md") | {"Makefile": "docs:\n\tcp mate.md docs\n"})
    assert "a step in Makefile names it" in finding(check("."), "mate.md").message


def test_a_namesake_elsewhere_is_no_evidence_where_the_routes_are_known(workspace):
    only_adds_pages = {"hook.py": "def on_files(files, config):\n    pass\n", "docs/herbal/mate.md": ""}
    workspace.commit(site("mate.md") | only_adds_pages)
    assert errors() == {"mate.md"}


@pytest.mark.parametrize("others", [["one.md", "two.md"], ["../../one.md", "../../two.md"]])
def test_links_that_have_another_excuse_make_no_cluster(workspace, others):
    workspace.commit(site("mate.md", *others) | {".gitignore": "one.md\ntwo.md\n"})
    assert errors(plugins={"hook.py": []}) == errors() == {"mate.md"}


def test_pictures_that_work_earn_a_site_no_trust_for_its_pages(workspace):
    files = {f"docs/file-{number}": "" for number in range(12)}
    workspace.commit(site("mate.md", *(each.removeprefix("docs/") for each in files), names=NAMES[:3]) | files)
    assert errors() == set()


def test_a_site_that_is_new_since_the_revision_is_judged_by_its_own_links(workspace):
    workspace.commit({name: text for name, text in site().items() if not name.endswith(".md")})
    workspace.write(site("mate.md"))
    assert errors(since="HEAD") == {"mate.md"}


@pytest.mark.parametrize(("others", "severity"), [(1, "error"), (2, "warning")])
def test_a_label_counts_as_one_however_myst_names_it(workspace, others, severity):
    labels = "".join(f"({each})=\n## Tea\n\n{{ref}}`a <{each}>`\n\n" for each in NAMES)
    missing = "".join(f"{{any}}`gone-{number}` " for number in range(others))
    config = "extensions = ['myst_parser', 'acme']"
    workspace.commit({"docs/conf.py": config, "docs/index.md": f"# Teas\n\n{labels}{{ref}}`mate` {missing}"})
    assert finding(check(".", external=False), "mate").severity == severity


def test_a_folder_of_routes_needs_no_folder_of_sources(workspace):
    pages = {f"{each}.md": f"---\npermalink: /teas/{each}/\n---\n[a](/teas/{each}/)" for each in NAMES}
    workspace.commit(pages | {"index.md": links("/teas/mate/", "/cups/mate/"), ".eleventy.js": "module.exports = {}"})
    assert errors() == {"/teas/mate/"}
