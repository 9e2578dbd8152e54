import json

import pytest

from tests.generators.sites import assert_verdicts, in_the_front_matter, with_the_redirect_pasted
from tests.helpers import check, faults, finding

MENU = '{{ range site.Menus.main }}<a href="{{ .URL }}">{{ .Identifier }}</a>{{ end }}'
LAYOUTS = {f"layouts/{name}.html": MENU + '<main id="main">{{ .Content }}</main>' for name in ("single", "list")}


def page(*matter, text=""):
    return "\n".join(["---", *matter, "---", text])


def hook(address):
    return '<a href="{{ ' + address + ' }}">{{ .Text }}</a>'


ROUTES = LAYOUTS | {
    "hugo.toml": """baseURL = "https://example.org/birds/"
staticDir = ["files", "more"]
enableRobotsTXT = true
ignoreFiles = ["scrap"]
pagination.path = "leaf"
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
[a](robots.txt) [a](parts/egg.png) [a](hidden/egg.png) [a](hidden/box/egg.png)
[a](sketch/egg.png) DEAD
[a](scrap/) DEAD
[a](guide/leaf/2/) UNSURE
[a](guide/page/2/) DEAD
[a](main.css) DEAD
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
    "content/hidden/box/index.md": "",
    "content/sketch/index.md": page("draft: true"),
    **{f"content/{folder}/egg.png": "" for folder in ("parts", "hidden", "hidden/box", "sketch")},
    "content/scrap.md": "",
    "files/logo.svg": "",
    "more/extra.txt": "",
}
SHORTCODES = LAYOUTS | {
    "hugo.yaml": "refLinksErrorLevel: WARNING\nparams: {leaf: two}\nmarkup: {goldmark: {renderer: {unsafe: true}}}",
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
[a]({{< ref "two" >}}#dance) NO-ANCHOR
[a]({{< relref "/a" >}}two/) [a]({{< relref "/a" >}}{{< param leaf >}})
[a]({{< ref "/c/twin" >}})
[a]({{< relref "/a" >}}three/) DEAD
[a]({{< ref "books/one" >}}) UNSURE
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
    "content/c/same.md": '[a]({{< ref "same" >}})',
    "content/c/twin.md": page("draft: true"),
    "content/c/twin/index.md": "",
    "content/c/bundle/index.md": """[a]({{< ref "same" >}}) [a]({{< ref "../same.md" >}})
[a]({{< ref "../same" >}}) DEAD
[a]({{< ref "/same" >}}) DEAD""",
    "content/books/_content.gotmpl": "",
}
LANGUAGES = LAYOUTS | {
    "config/_default/config.toml": 'baseURL = "https://example.org/"\ntheme = "plain"\nuglyURLs = {old = true}',
    "config/_default/languages.yaml": "en: {weight: 1}\nde: {weight: 2}",
    "config/_default/menus.de.toml": '[[main]]\nurl = "/de/start/"\n[[main]]\nurl = "/de/ende/" # DEAD',
    "config/_default/module.json": """{"mounts": [
\t{"source": "text", "target": "content"}, {"source": "manual", "target": "content/docs"}]}""",
    "themes/plain/static/plain.css": "",
    "text/start.md": """[a](docs/setup.md#steps) [a](/docs/setup) [a](/de/start/#anfang) [a](/plain.css)
[a](/old/x.html) [a](/en/) [a](/de/why/) [a](/zed.html)
[a](/zed.html/) DEAD
[a](/why/) DEAD
[a]({{< ref path="start" lang="de" >}}#anfang)
[a](docs/gone.md) DEAD
[a](/de/docs/setup/) DEAD
""",
    "text/start.de.md": "## Anfang\n[a](start.md#anfang)",
    "text/old/x.md": "",
    "text/old/y.de.md": page("url: why"),
    "text/old/z.de.md": page("url: /zed.html"),
    "manual/setup.md": "## Steps",
}


MOUNTS = {
    "hugo.toml": """baseURL = "https://example.org/"
defaultContentLanguage = "de"
defaultContentLanguageInSubdir = true
[languages.en]
[languages.de]
[[module.imports]]
path = "example.org/unused"
disable = true
[[module.mounts]]
source = "manual"
target = "content/docs"
files = ["! private.md", "**"]
[[module.mounts]]
source = "english"
target = "content"
lang = "en"
[[module.mounts]]
source = "german"
target = "content"
sites.matrix.languages = ["de"]
""",
    "german/start.md": """[a](/) [a](/de/docs/setup/) [a](/en/about/)
[a](/de/about/) DEAD
[a](/de/docs/private/) DEAD
[a](/theme.css) DEAD
""",
    "english/about.md": "",
    "manual/setup.md": "",
    "manual/private.md": "",
}
VERSIONS = {
    "hugo.toml": """defaultContentVersion = "v2.0.0"
[versions."v1.0.0"]
[versions."v2.0.0"]
[[module.mounts]]
source = "content/new"
target = "content"
sites.matrix.versions = ["v2.0.0"]
[[module.mounts]]
source = "content/old"
target = "content"
sites.matrix.versions = ["v1.0.0"]
""",
    "content/new/a.md": "[a](/a/) [a](/v1.0.0/b/)\n[a](/b/) DEAD\n[a](/v2.0.0/a/) DEAD\n[a](/v1.0.0/a/) UNSURE",
    "content/old/b.md": "",
}
PERMALINKS = {
    "hugo.toml": """removePathAccents = true
disablePathToLower = true
[permalinks.page]
deep = "/:sections[1:]/:contentbasename/"
first = "/1/:sections[0]/:title/"
ends = "/2/:sections[:last]/:slugorcontentbasename.html"
coded = "/coded/:sectionslug/:title/"
dated = "/:year/:slug/"
[permalinks.term]
tags = "/topic/:title/"
[permalinks.taxonomy]
tags = "/topics/"
""",
    "content/_index.md": """[a](/a/b/one/) [a](/1/first/Two/) [a](/2/ends/own.html) [a](/2/ends/six.html) [a](/Cafe/)
[a](/2020/Four/) [a](/2021/2021-01-01-five/) [a](/topic/Green/) [a](/topic/Black/) [a](/topics/)
[a](/plain/2020-01-01-seven/) [a](/plain/Named/) [a](/2020/own/) [a](/plain/)
[a](/deep/a/b/one/) DEAD
[a](/cafe/) DEAD
[a](/coded/x/) UNSURE
""",
    **{f"content/{each}/_index.md": "" for each in ("deep/a", "deep/a/b", "first/a", "ends/a")},
    "content/deep/a/b/one.md": page("tags: [Green]"),
    "content/first/a/two.md": page("title: Two"),
    "content/ends/a/three.md": page("slug: own"),
    "content/ends/a/six.md": "",
    "content/coded/a.md": page("title: A"),
    "content/dated/four.md": page("title: Four", "date: 2020-01-01", text="[a](../own/) [a](/1/Undated/)"),
    "content/dated/undated.md": page("title: Undated"),
    "content/dated/five.md": page("title: 2021-01-01-five", "date: 2021-01-01"),
    "content/plain/_index.md": page("title: Plain"),
    "content/plain/2020-01-01-seven.md": "",
    "content/plain/eight.md": page("slug: Named"),
    "content/plain/nine.md": page("url: /:year/own/", "date: 2020-01-01"),
    "content/tags/_index.md": "",
    "content/tags/black/_index.md": page("title: Black"),
    "content/Café.md": "",
}
TARGETS = {
    "hugo.yaml": """uglyURLs: {notes: true}
permalinks:
- {target: {path: /blog/**, kind: page}, pattern: "/posts/:contentbasename/"}
cascade:
- {target: {path: /secret/**}, build: {render: never}}
- {target: {kind: home}, build: {render: never}}
- {target: {environment: development}, build: {render: never}}
""",
    "content/a.md": """[a](/posts/b/) [a](/blog/) [a](/a/) [a](/notes/d.html)
[a](/blog/b/) DEAD
[a](/secret/c/) DEAD
[a](/) DEAD
""",
    "content/blog/b.md": "",
    "content/secret/c.md": "",
    "content/notes/d.md": "",
}
INCLUDES = {
    "hugo.toml": "markup.goldmark.renderer.unsafe = true",
    "layouts/shortcodes/paste.html": '{{ readFile (.Get "file") | safeHTML }}',
    "layouts/shortcodes/render.html": '{{ readFile (.Get "file") | markdownify }}{{ .Inner }}',
    "layouts/shortcodes/reuse.html": "{{ (site.GetPage (.Get 0)).RenderShortcodes }}",
    "layouts/shortcodes/code.html": "<pre>{{ .Inner }}</pre>",
    "layouts/shortcodes/aside.html": "<code>x</code>\n\n{{ .Inner }}",
    "layouts/shortcodes/both.html": "<code>x</code>\n\n{{ .Inner | markdownify }}",
    "layouts/shortcodes/tab.html": '<p id="tab-{{ .Get "id" }}">{{ .Inner }}</p>',
    "layouts/shortcodes/title.html": "## {{ .Get 0 }}",
    "layouts/shortcodes/list.html": "{{ range site.Params.parts }}{{ . | markdownify }}{{ end }}",
    "layouts/shortcodes/box.html": '{{ partial "box.html" . }}',
    "layouts/partials/box.html": '<div id="{{ .Get 0 }}"></div>',
    "parts/a.md": "## Part",
    "parts/a.py": "# Part",
    "content/a.md": """[a](/rendered/#part) [a](/reused/#shared) [a](/tabs/#tab-one)
[a](/rendered/#other) NO-ANCHOR
[a](/reused/#other) NO-ANCHOR
[a](/tabs/#other) NO-ANCHOR
[a](/code/#part) NO-ANCHOR
[a](/pasted/#part) UNSURE
[a](/titled/#tea) UNSURE
[a](/listed/#tea) UNSURE
[a](/boxed/#tea) UNSURE
[a](/heading/#tea) UNSURE

{{< code >}}
[no](gone/)
{{< /code >}}

{{% aside %}}
[a](gone/) DEAD
{{% /aside %}}

{{< both >}}
[a](gone/) DEAD
{{< /both >}}

{{< a.inline >}}{{/* [no](gone/) */}}{{< /a.inline >}}
""",
    "content/rendered.md": page(text='{{< render file="parts/a.md" >}}{{< /render >}}'),
    "content/reused.md": page(text='{{% reuse "shared" %}}'),
    "content/deep/shared.md": "## Shared",
    "content/tabs.md": page(text='{{< tab id="one" />}}'),
    "content/code.md": page(text='{{< paste file="parts/a.py" >}}\n{{< paste file="parts/a.md" code="true" >}}'),
    "content/pasted.md": page(text='{{< paste file="parts/a.md" >}}'),
    "content/titled.md": page(text="{{% title Tea %}}"),
    "content/listed.md": page(text="{{< list >}}"),
    "content/boxed.md": page(text="{{< box tea >}}"),
    "content/heading.md": page("kind_of: tea", text="## {{% param kind_of %}}"),
}
TEMPLATES = {
    "hugo.toml": 'baseURL = "https://example.org/tea/"',
    "layouts/home.html": '<p id="{{ now.Year }}"></p>{{ .Content }}',
    "layouts/wide.html": '<p id="{{ now.Year }}"></p>{{ .Content }}',
    "layouts/single.html": '<h1 id="{{ .Title | anchorize }}"></h1>{{ .Content }}',
    "layouts/shortcodes/unused.html": '<p id="unused"></p>',
    "content/_index.md": "[a](#year) UNSURE",
    "content/a.md": page(
        "title: Green Tea",
        text="""[a](#green-tea)
[a](#year) NO-ANCHOR
[a](#unused) NO-ANCHOR
[a](../b/#year) UNSURE
""",
    ),
    "content/b.md": page("layout: wide"),
}
SITES = {
    "routes": ROUTES,
    "shortcodes": SHORTCODES,
    "languages": LANGUAGES,
    "mounts": MOUNTS,
    "versions": VERSIONS,
    "permalinks": PERMALINKS,
    "targets": TARGETS,
    "includes": INCLUDES,
    "templates": TEMPLATES,
}


@pytest.mark.parametrize("site", SITES.values(), ids=SITES)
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
        ({"hugo.toml": "theme = 'docsy'"}, "DEAD"),
    ],
    ids=["none", "embedded", "default", "GetPage", "plain", "own theme", "absent theme", "Hextra", "Docsy"],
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
        "content/a.md": "[a](/other/x/stats/) UNSURE\n[a](/other/x/) DEAD\n[a](/moved/x/) UNSURE\n[a](/a.css) DEAD",
        "content/moved/_content.gotmpl": '{{ $.AddPage (dict "path" "a" "url" .name) }}',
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
    config = '[languages.en]\nbaseURL = "https://docs.test/v/"\n[languages.fr]\nbaseURL = "https://fr.docs.test/v/"'
    files = {"hugo.toml": config, "content/a.fr.md": "[a](/v/b/)\n\n[a](/v/fr/b/) DEAD", "content/b.fr.md": ""}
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


def test_an_address_that_a_shortcode_puts_whole_into_a_tag_is_checked(workspace):
    files = {
        "hugo.toml": 'baseURL = "https://example.org/tea/"',
        "layouts/shortcodes/button.html": '{{ $to := .Get "to" }}<a href="{{ $to | relURL }}">{{ .Get "text" }}</a>',
        "layouts/shortcodes/plain.html": '{{ with .Get 0 }}<a href="{{ . | safeURL }}">a</a>{{ end }}',
        "layouts/shortcodes/part.html": '<a href="/tea/{{ .Get 0 }}">a</a>',
        "layouts/shortcodes/either.html": """{{ if .Get 1 }}<a href="{{ .Get 0 | relURL }}">a</a>
{{ else }}<a href="{{ .Get 0 }}">a</a>{{ end }}""",
        "layouts/shortcodes/changed.html": '{{ $to := .Get 0 }}{{ $to = "/tea/" }}<a href="{{ $to }}">a</a>',
        "content/a.md": """See {{< button to="b/" text="gone" >}} {{< button to="#top" >}} {{< plain "../b/" >}}
{{< part "b/" >}} {{< changed "b/" >}}
{{< button to="c/" >}} DEAD
{{< button to="/b/" >}} DEAD
{{< plain "b/" >}} DEAD
{{< plain "../b/#gone" >}} NO-ANCHOR
{{< either "b/" true >}} {{< either "../b/" >}}
""",
        "content/b.md": "",
    }
    assert_verdicts(workspace, files)


def test_the_embedded_hooks_look_among_resources_and_assets(workspace):
    text = """![a](pot.png) ![a](img/cup.png) [a](b#outer)
[a](b#inner) NO-ANCHOR
![a](img/lid.png) DEAD
<img src="/img/jug.png"> UNSURE
[a](/main.css) UNSURE
"""
    files = {
        "hugo.toml": """[markup.goldmark]
renderer.unsafe = true
renderHooks.link.useEmbedded = "always"
renderHooks.image.useEmbedded = "always"
""",
        "content/a/index.md": page("url: /c/a.html", text=text),
        "content/b.md": "## Outer",
        "content/c/b.md": "## Inner",
    }
    assert_verdicts(
        workspace, files | dict.fromkeys(["content/a/pot.png", "assets/img/cup.png", "assets/img/jug.png"], "")
    )


def test_a_sites_own_hook_may_look_up_only_some_links_and_may_have_keywords(workspace):
    files = {
        "hugo.toml": "",
        "layouts/_markup/render-link.html": """{{ $to := .Destination }}
{{ if eq $to "g" }}{{ $to = "/b/" }}{{ else if strings.Contains $to ".md" }}{{ $to = relref .Page $to }}{{ end }}
<a href="{{ $to }}">{{ .Text }}</a>""",
        "content/a.md": """[a](b#inner) [a](g)
[a](/b/#inner) NO-ANCHOR
[a](b.md#inner) NO-ANCHOR
[a](g/x) UNSURE
[a](h) DEAD
""",
        "content/b.md": "",
        "content/c.md": page("url: /a/b/", text="## Inner"),
    }
    assert_verdicts(workspace, files)


def test_a_link_in_an_included_page_may_start_from_that_page(workspace):
    files = {
        "hugo.toml": "",
        "layouts/shortcodes/reuse.html": "{{ (site.GetPage (.Get 0)).RenderShortcodes }}",
        "content/a.md": page(text='{{% reuse "/parts/b" %}}'),
        "content/parts/b.md": '[a]({{< relref "./c.md" >}})',
        "content/parts/c.md": "",
    }
    assert_verdicts(workspace, files)


def test_a_missing_include_is_in_doubt_since_its_shortcode_may_look_elsewhere(workspace):
    files = {"hugo.toml": "", "content/a.md": '{{% include "gone.md" %}} UNSURE\n{{% include "gone" %}}'}
    assert_verdicts(workspace, files)


def test_canonical_addresses_get_the_base_path_and_no_language(workspace):
    config = 'baseURL = "https://example.org/tea/"\ncanonifyURLs = true\n[languages.en]\n[languages.de]'
    files = {"hugo.toml": config, "content/a.de.md": "[a](/pot.txt)\n[a](/cup.txt) DEAD", "static/pot.txt": ""}
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("kind", "gone", "kept"), [("home", "/", "/s/"), ("section", "/s/", "/"), ("term", "/tags/x/", "/tags/")]
)
def test_a_kind_of_page_may_be_disabled(workspace, kind, gone, kept):
    links = f"[a]({kept})\n[a]({gone}) {'UNSURE' if kind == 'term' else 'DEAD'}\n[a](/pot.png)"
    files = {"hugo.toml": f"disableKinds = ['{kind}']", "content/pot.png": ""}
    assert_verdicts(workspace, files | {"content/s/a.md": page("tags: [x]", text=links)})


@pytest.mark.parametrize(
    ("setting", "text", "there", "gone"),
    [
        ("extensions.typographer.disable = true", "## A -- B", "a----b", "a--b"),
        ("parser.autoDefinitionTermID = true", "Green tea\n: A leaf.", "green-tea", "a-leaf"),
        ("parser.autoDefinitionTermID = false", "## Tea\nGreen tea\n: A leaf.", "tea", "green-tea"),
        ("parser.autoIDType = 'blackfriday'", "## A.b", "a-b", "ab"),
        ("parser.autoHeadingIDType = 'github-ascii'", "## Café {.wide}", "cafe", "café"),
    ],
    ids=["no typographer", "terms", "no terms", "blackfriday", "ascii"],
)
def test_the_settings_of_goldmark_decide_the_anchors(workspace, setting, text, there, gone):
    text += f"\n\n[a](#{there})\n[a](#{gone}) NO-ANCHOR"
    assert_verdicts(workspace, {"hugo.toml": f"markup.goldmark.{setting}", "content/a.md": text})


def test_a_themes_example_site_finds_the_theme_around_it(workspace):
    files = {
        "theme.toml": "",
        "static/pot.txt": "",
        "exampleSite/hugo.toml": "theme = 'own'",
        "exampleSite/content/a.md": "[a](/pot.txt)\n[a](/main.css) DEAD",
    }
    assert_verdicts(workspace, files)


def test_an_absent_theme_may_have_files_layouts_and_shortcodes(workspace):
    files = {
        "hugo.toml": "theme = 'absent'",
        "layouts/own.html": '{{ partial "head.html" . }}{{ .Content }}',
        "content/a.md": "[a](/main.css) UNSURE\n[a](/b/#x) UNSURE\n[a](/c/#x) NO-ANCHOR\n[a](/d/#x) UNSURE",
        "content/b.md": page("layout: wide"),
        "content/c.md": page("layout: own", text="{{< youtube x >}}"),
        "content/d.md": page(text="{{< gallery >}}"),
    }
    assert_verdicts(workspace, files)


def test_a_config_in_json_may_move_the_content_and_have_menus(workspace):
    config = (
        '{"contentDir": "text", "title": "Its content", "menus": {"main": [\n\t{"url": "/a/"},\n\t{"url": "/b/"}]}}'
    )
    workspace.commit({"hugo.json": config, "text/a.md": ""})
    assert [at.where for each in check(".").findings for at in each.occurrences] == ["hugo.json:3:11"]


def test_the_content_folder_is_the_one_at_the_top_in_the_default_language(workspace):
    workspace.commit(MOUNTS)
    assert "german/de/about/" in faults(check("."))


def test_a_miss_says_why_and_is_named_from_its_page(workspace):
    links = ('{{< relref "gone.md" >}}', '{{< relref "draft.md" >}}', "b.md", "c.md")
    files = {"hugo.toml": "", "content/tea/b.md": "", "content/tea/draft.md": page("draft: true")}
    workspace.commit(files | {"content/tea/a.md": "\n".join(f"[a]({each})" for each in links)})
    report = check(".")
    assert "No page has this path" in finding(report, "content/tea/gone.md").message
    assert len(finding(report, "content/tea/gone.md").occurrences) == 1
    assert "it is a draft" in finding(report, "content/tea/draft.md").message
    assert "as it is written" in finding(report, "content/tea/b.md").message
    assert "No such file" in finding(report, "content/tea/c.md").message


def test_a_ref_follows_a_page_that_has_moved(workspace):
    text = '[a]({{< ref "b.md#b" >}}) [a]({{< ref path="b.md" >}})'
    workspace.commit({"hugo.toml": "", "content/a.md": text, "content/b.md": "## B"})
    workspace.git("mv", "content/b.md", "content/c.md")
    check(".", since="HEAD", fix=True)
    assert workspace.read("content/a.md") == text.replace("b.md", "c.md")


def test_the_home_page_may_be_named_as_a_bundle_is(workspace):
    assert_verdicts(workspace, {"hugo.toml": "", "content/index.md": "## Tea\n[a](/#tea)\n[a](/#pot) NO-ANCHOR"})


def test_a_module_of_styles_has_no_render_hook(workspace):
    files = {"hugo.toml": "[[module.imports]]\npath = 'github.com/twbs/bootstrap'", "content/b.md": ""}
    assert_verdicts(workspace, files | {"content/a.md": "[a](b.md) DEAD"})


def test_a_layout_may_put_a_menus_address_into_its_language(workspace):
    files = {
        "hugo.toml": "[languages.en]\n[languages.de]",
        "config/_default/menus.de.toml": '[[main]]\nurl = "/start/"\n[[main]]\nurl = "/ende/" # DEAD',
        "layouts/single.html": MENU.replace(".URL", ".URL | relLangURL"),
        "content/start.de.md": "",
    }
    assert_verdicts(workspace, files)


def test_a_module_may_be_imported_again_with_other_mounts(workspace):
    config = "module: {imports: [{path: own}, {path: own, mounts: [{source: static, target: static/again}]}]}"
    files = {"hugo.yaml": config, "themes/own/static/pot.txt": ""}
    assert_verdicts(workspace, files | {"content/a.md": "[a](/pot.txt) [a](/again/pot.txt)"})


def test_a_term_whose_capitals_are_hugos_choice_needs_the_build(workspace):
    config = 'disablePathToLower = true\n[permalinks.term]\ntags = "/topic/:title/"'
    text = "[a](/topic/Green-and-Black/) UNSURE\n[a](/gone/) DEAD"
    assert_verdicts(
        workspace, LAYOUTS | {"hugo.toml": config, "content/a.md": page("tags: [green and black]", text=text)}
    )


@pytest.mark.parametrize(("count", "reasons"), [(49, {"not-found"}), (50, {"unreadable", "needs-build"})])
def test_modules_past_the_limit_are_reported(workspace, count, reasons):
    themes = {f"themes/t{number}/theme.toml": "" for number in range(count)}
    config = f"baseURL = 'https://x.test/'\ntheme = {[name.split('/')[1] for name in themes]}"
    workspace.commit(LAYOUTS | themes | {"hugo.toml": config, "content/a.md": page(text="[a](/gone/)")})
    assert set(faults(check(".", external=False)).values()) == reasons


def test_a_shortcodes_src_is_an_asset_and_its_href_is_a_link(workspace, cli):
    files = {"hugo.toml": 'baseURL = "https://example.org/"', "content/b.md": "", "static/pot.png": ""}
    files["layouts/shortcodes/card.html"] = '<a href="{{ .Get 0 }}"><img src="{{ .Get 1 }}"></a>'
    workspace.commit(files | {"content/_index.md": '{{< card "/b/" "/pot.png" >}}'})
    home = json.loads(cli("map", ".", "--format", "json").out)["pages"][0]
    assert (home["links"], home["assets"]) == (["content/b.md"], ["static/pot.png"])


def test_front_matter_may_begin_on_the_line_of_its_fence(workspace):
    files = {"content/a.md": '+++ aliases = ["/old/"]\n+++\n', "content/b.md": "---\ntitle: b\n---\n[a](/old/)"}
    assert_verdicts(workspace, files | {"hugo.toml": 'baseURL = "/"'})


def test_a_ref_in_a_comment_needs_its_page_and_no_anchor(workspace):
    page = '<!-- {{< relref "b#later" >}} -->\n\n<!-- {{< relref "gone" >}} STOPS-BUILD -->'
    config = 'baseURL = "/"\nmarkup.goldmark.renderer.unsafe = true'
    assert_verdicts(workspace, {"hugo.toml": config, "content/a.md": page, "content/b.md": ""})


def test_an_argument_that_a_shortcode_gives_to_relref_is_checked(workspace):
    files = {
        "hugo.toml": 'baseURL = "/"',
        "layouts/shortcodes/see.html": """<a href='{{ relref . (.Get "page") }}'>See</a>""",
        "content/a.md": 'See\n\n{{< see page="b" >}}\n\n{{< see page="gone" >}} STOPS-BUILD',
        "content/deep/b.md": "",
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(("setting", "mark"), [("true", ""), ("false", "NO-ANCHOR")])
def test_a_block_has_an_id_only_if_the_config_allows_it(workspace, setting, mark):
    config = f'baseURL = "/"\nmarkup.goldmark.parser.attribute.block = {setting}'
    assert_verdicts(workspace, {"hugo.toml": config, "content/a.md": f"Text\n{{#own}}\n\n[a](#own) {mark}"})
