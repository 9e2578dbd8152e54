import pytest

from tests.generators.sites import assert_verdicts, in_the_front_matter, with_the_redirect_pasted

MENU = '{{ range site.Menus.main }}<a href="{{ .URL }}">{{ .Identifier }}</a>{{ end }}'
LAYOUTS = {f"layouts/{name}.html": MENU + '<main id="main">{{ .Content }}</main>' for name in ("single", "list")}


def page(*matter, text=""):
    return "\n".join(["---", *matter, "---", text])


def hook(address):
    return '<a href="{{ ' + address + ' }}">{{ .Text }}</a>'


ROUTES = LAYOUTS | {
    "hugo.toml": """baseURL = "https://example.org/birds/"
staticDir = ["files", "more"]
[frontmatter]
date = [":filename", ":default"]
[permalinks]
news = "/:year/:monthname/:slug/"
[permalinks.section]
news = "/latest/"
[taxonomies]
habitat = "habitats"
[[menus.main]]
name = "🐦"
url = "/about-us/"
[[menus.main]]
url = "/nests/" # DEAD
[[menus.main]]
pageRef = "/guide/Song Birds"
[[menus.main]]
pageRef = "/guide/nests" # DEAD
""",
    "content/_index.md": """[a](guide/song-birds/) [a](/birds/guide/) [a](guide/02-owls/) [a](guide/02-owls/Wing.png)
[a](guide/Song%20Birds/) DEAD
[a](guide/Song%20Birds.md) DEAD
[a](/guide/) DEAD
[a](guide/sea/gulls/) [a](guide/sea/map.png) [a](guide/sea/old-gulls/) [a](larus/#calls)
[a](guide/sea/) DEAD
[a](guide/02-owls/notes/) DEAD
[a](about-us/) [a](contact.html) [a](guide/whats-that/) [a](guide/index.xml) [a](logo.svg) [a](extra.txt)
[a](about/) DEAD
[a](contact/) DEAD
[a](2023/march/first-swallow/) [a](2022/may/cuckoo/) [a](latest/)
[a](news/swallow/) DEAD
[a](draft/) DEAD
[a](future/) DEAD
[a](expired/) DEAD
[a](parts/) DEAD
[a](hidden/inner/) DEAD
[a](habitats/) [a](habitats/salt-marsh/)
[a](habitats/desert/) UNSURE
[a](tags/) DEAD
""",
    "content/guide/Song Birds.md": "",
    "content/guide/What's That.md": "",
    "content/guide/02-owls/index.md": "![a](Wing.png)",
    "content/guide/02-owls/Wing.png": "",
    "content/guide/02-owls/notes.md": "",
    "content/guide/sea/gulls.md": page("aliases: [old-gulls, /larus]", "habitats: [Salt Marsh]", text="## Calls"),
    "content/guide/sea/map.png": "",
    "content/about.md": '{"Slug": "about-us", "x": "[no](link)"}\n\n[a](../guide/)\n[a](guide/) DEAD',
    "content/contact.md": '+++\nurl = "/contact.html"\n+++\n',
    "content/news/swallow.md": page("title: First Swallow!", "date: 2023-03-20"),
    "content/news/2022-05-01-cuckoo.md": page("title: Heard"),
    "content/draft.md": page("draft: true", text="[no](nowhere/)"),
    "content/future.md": page("date: 2999-01-01"),
    "content/expired.md": page("expiryDate: 2001-01-01"),
    "content/parts/index.md": page("headless: true"),
    "content/hidden/_index.md": page("cascade: {build: {render: never}}"),
    "content/hidden/inner.md": "",
    "files/logo.svg": "",
    "more/extra.txt": "",
}
SHORTCODES = LAYOUTS | {
    "hugo.yaml": "refLinksErrorLevel: WARNING\nmarkup: {goldmark: {renderer: {unsafe: true}}}",
    "layouts/_shortcodes/paste.html": "{{ readFile (.Get 0) | safeHTML }}",
    "layouts/_shortcodes/box.html": '<div id="box">{{ .Inner | markdownify }}</div>',
    "layouts/_shortcodes/rows.html": '{{ range seq 3 }}<p id="row-{{ . }}"></p>{{ end }}',
    "parts/feed.md": "## Seeds\n[a](../two/)\n[a](two/) DEAD",
    "content/a/one.md": """## A -- B
## ???
## Named {.wide #my--id}
## Twice
## Twice
{{% paste "parts/feed.md" %}}
{{< box >}}
[a](#box) [a](#a--b) [a](#heading) [a](#my--id) [a](#twice-1) [a](#seeds) [a](#main)
[a](#named) NO-ANCHOR
{{< /box >}}
[a]({{< ref "two.md" >}}) [a]({{% relref path="/a/two#song" %}}) [a]({{< ref "three" >}}) [a]({{< ref "/b" >}})
[a]({{< ref "two" >}}#song) [a]({{< relref "#twice" >}}) <a href="{{< ref "../b/three.md" >}}">a</a>
[a]({{< ref "two#dance" >}}) NO-ANCHOR
[a]({{< ref "third" >}}) DEAD
[a]({{< ref "same" >}}) DEAD
[a]({{< ref "draft" >}}) DEAD
See {{< ref "gone" >}} DEAD
{{< figure src="gone.png" >}} DEAD
{{</* ref "gone" */>}}
{{< highlight md >}}
[no](gone/)
{{< /highlight >}}
[a](/b/three/#row-2) UNSURE
""",
    "content/a/two.md": "## Song",
    "content/a/draft.md": page("draft: true"),
    "content/b/three.md": page("slug: three", text="{{< rows >}}"),
    "content/b/same.md": "",
    "content/c/same.md": "",
}
LANGUAGES = LAYOUTS | {
    "config/_default/config.toml": 'baseURL = "https://example.org/"\ntheme = "plain"\nuglyURLs = {old = true}',
    "config/_default/languages.yaml": "en: {weight: 1}\nde: {weight: 2}",
    "config/_default/menus.de.toml": '[[main]]\nurl = "/de/start/"\n[[main]]\nurl = "/de/ende/" # DEAD',
    "config/_default/module.json": """{"mounts": [
\t{"source": "text", "target": "content"}, {"source": "manual", "target": "content/docs"}]}""",
    "themes/plain/static/plain.css": "",
    "text/start.md": """[a](docs/setup.md#steps) [a](/docs/setup) [a](/de/start/#anfang) [a](/plain.css)
[a](/old/x.html)
[a]({{< ref path="start" lang="de" >}}#anfang)
[a](docs/gone.md) DEAD
[a](/de/docs/setup/) DEAD
""",
    "text/start.de.md": "## Anfang\n[a](start.md#anfang)",
    "text/old/x.md": "",
    "manual/setup.md": "## Steps",
}


@pytest.mark.parametrize("site", [ROUTES, SHORTCODES, LANGUAGES], ids=["routes", "shortcodes", "languages"])
def test_a_site(workspace, site):
    assert_verdicts(workspace, site)


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        ({"hugo.toml": ""}, "DEAD"),
        ({"hugo.toml": "markup.goldmark.renderHooks.link.useEmbedded = 'always'"}, ""),
        ({"hugo.toml": "markup.goldmark.renderHooks.link.enableDefault = true"}, ""),
        (
            {
                "hugo.toml": "",
                "layouts/_default/_markup/render-link.html": hook("(.Page.GetPage .Destination).RelPermalink"),
            },
            "",
        ),
        ({"hugo.toml": "", "layouts/_markup/render-link.html": hook(".Destination")}, "DEAD"),
        (
            {
                "hugo.toml": "theme = 'own'\nrefLinksErrorLevel = 'WARNING'",
                "themes/own/layouts/_markup/render-link.html": hook("relref .Page .Destination"),
            },
            "",
        ),
        ({"hugo.toml": "theme = 'not-checked-out'"}, "UNSURE"),
        ({"hugo.toml": "[[module.imports]]\npath = 'github.com/imfing/hextra'"}, ""),
        ({"hugo.toml": "theme = 'PaperMod'"}, "DEAD"),
    ],
    ids=["none", "embedded", "default", "GetPage", "plain", "own theme", "absent theme", "Hextra", "PaperMod"],
)
def test_a_link_to_a_markdown_file_needs_a_render_hook(workspace, files, mark):
    assert_verdicts(workspace, files | {"content/a.md": f"[a](b.md) {mark}\n[a](c.md) DEAD", "content/b.md": ""})


def test_what_is_not_in_the_repository_casts_doubt_on_its_own_routes(workspace):
    files = {
        "hugo.yaml": "module: {imports: [{path: example.org/api, mounts: [{source: docs, target: content/api}]}]}",
        "content/books/_content.gotmpl": "",
        "content/other/_content.gotmpl": '{{ $.AddPage (dict "path" (printf "%s/stats" .name)) }}',
        "content/_index.md": "[a](/api/x/) UNSURE\n[a](/books/x/) UNSURE",
        "layouts/index.redirects": "/latest/* /{{ site.Params.version }}/:splat",
        "content/b.md": "[a](/latest/x/) UNSURE",
        "content/a.md": "[a](/other/x/stats/) UNSURE\n[a](/other/x/) DEAD",
    }
    assert_verdicts(workspace, files)


def test_a_page_in_html(workspace):
    text = page("title: x", text='<div>\n\n    <a href="../b/">a</a> [no](link)\n    <a href="b/">a</a> DEAD')
    assert_verdicts(workspace, {"hugo.toml": "", "content/a.html": text, "content/b.md": ""})


def test_a_file_of_settings_for_one_language(workspace):
    files = {"config/_default/hugo.toml": "", "config/_default/languages.en.toml": 'contentDir = "content/en"'}
    assert_verdicts(workspace, files | {"content/en/a.md": "[a](/a/)\n[a](/en/a/) DEAD"})


def test_the_typographer_changes_headings_and_not_bare_urls(workspace):
    text = '## --port\n"http://localhost:80"\n[a](#port)\n[a](#--port)\n[a](#-port) NO-ANCHOR'
    assert_verdicts(workspace, {"hugo.toml": "", "content/a.md": text})


def test_a_namesake_of_the_config_is_no_site(workspace):
    assert_verdicts(workspace, {"config.json": '{"port": 1}', "content/a.md": "[a](b.md)", "content/b.md": ""})


def test_a_config_that_cannot_be_read(workspace):
    files = {"hugo.toml": "title =", "content/a.md": "[a](/b/) UNSURE"}
    assert_verdicts(workspace, files, unreadable="hugo.toml")


def test_odd_values_are_passed_over(workspace):
    keys = "languages module permalinks taxonomies menus outputs cascade theme frontmatter markup ignoreFiles"
    config = "\n".join(f"{key} = [1, [true]]" for key in keys.split())
    text = page("aliases: 3", "cascade: x", "url: []", "date: soon", "tags: {a: b}", text="[a](/b/) DEAD")
    assert_verdicts(workspace, {"hugo.toml": config, "content/_index.md": text})


def test_what_a_sites_own_shortcode_does_with_ids_and_addresses(workspace):
    files = {
        "hugo.toml": 'baseURL = "https://docs.test/"',
        "layouts/_default/single.html": "{{ .Content }}",
        "layouts/shortcodes/copy.html": '{{ $id := printf "copy-%d" .Ordinal }}<p id="{{ $id }}"></p>',
        "layouts/shortcodes/figure.html": '<img\nsrc="{{ .Get "src" }}" alt="{{ .Get "alt" }}">',
        "static/there.png": "",
        "content/a.md": """---
title: A
---
{{< copy >}}

[a](#copy-0) UNSURE

[a](#other) NO-ANCHOR

{{< figure src="/there.png" >}}

{{< figure src="/gone.png" >}} DEAD
""",
    }
    assert_verdicts(workspace, files)


def test_each_language_may_have_a_host(workspace):
    config = '[languages.en]\nbaseURL = "https://docs.test/"\n[languages.fr]\nbaseURL = "https://fr.docs.test/"'
    files = {"hugo.toml": config, "content/a.fr.md": "[a](/b/)\n\n[a](/fr/b/) DEAD", "content/b.fr.md": ""}
    assert_verdicts(workspace, files)


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = LAYOUTS | {
        "hugo.toml": 'baseURL = "https://docs.test/tea/"',
        "content/_index.md": page(text="[a](/tea/pots/old/)"),
        "content/pots/_index.md": page("title: All"),
        "content/pots/old.md": page("title: Pots"),
    }
    moved = with_the_redirect_pasted(workspace, files, "content/pots/old.md", "content/new.md", in_the_front_matter)
    assert_verdicts(workspace, moved)
