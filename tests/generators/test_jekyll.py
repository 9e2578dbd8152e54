import pytest

from tests.generators.sites import assert_verdicts, in_the_front_matter, with_the_redirect_pasted


def page(*matter, text=""):
    return "\n".join(["---", *matter, "---", text])


ROUTES = {
    "Gemfile": 'gem "jekyll"\n# gem "github-pages"',
    "_config.yml": """url: https://example.org
baseurl: /tea
timezone: Asia/Tokyo
plugins: [jekyll-redirect-from, jekyll-feed]
include: [_pages]
exclude: [scratch]
collections:
  kinds: {output: true, permalink: "/kinds/:name/"}
  shops: {output: true}
  notes: {}
defaults:
  - {scope: {path: _pages}, values: {permalink: "/:basename/"}}
""",
    "_data/navigation.yml": "- {title: a, url: /brew.html}\n- {title: a, url: /pour.html} # DEAD",
    "_includes/water.md": "## Water\n[a](brew.html)\n[a](water.html) DEAD",
    "_layouts/default.html": """<main id="main">{{ content }}</main>
{% for each in site.data.navigation %}<a href="{{ each.url | relative_url }}">{{ each.title }}</a>{% endfor %}""",
    "index.md": page(
        text="""[a](brew.html) [a](brew) [a](/tea/kinds/2-green-tea/) [a](shops/east/kyoto.html) [a](shops/map.png)
[a](brew/) DEAD
[a](brew.md) DEAD
[a](/brew.html) DEAD
[a](plain.md) [a](style.css) [a](feed.xml) [a](cups/) [a](steep.html#time) [a](pots.html#clay)
[a](plain.html) DEAD
[a](steep/) DEAD
[a](notes/one.html) DEAD
[a](scratch/x.html) DEAD
[a](hidden.html) DEAD
[a](2999/01/01/later.html) DEAD
[a](trips/asia/spring/2020/04/02/Harvest.html)
[a](trips/asia/spring/2020/04/01/Harvest.html) DEAD
[a]({% link brew.md %}#time) [a]({% link _kinds/2_Green_Tea.md %})
[a]({% post_url trips/2020-04-01-picking %})
[a]({{ site.baseurl }}{% link brew.md %}) DEAD
[a]({{ "/cups/" | relative_url }}) [a]({{ site.url }}{{ site.baseurl }}/cups/) [a]({{ 'cups/' | absolute_url }})
[a]({{ "/mugs/" | prepend: site.baseurl }}) DEAD
[a]({{ site.baseurl }}/brew.html#heat) NO-ANCHOR
[no][label](remark)
{% comment %}[no](gone){% endcomment %} {% raw %}{% link gone.md %}{% endraw %}
[a](brew.html#a--b) [a](brew.html#own) [a](brew.html#under) [a](brew.html#water) [a](brew.html#boxed)
[a](brew.html#main) [a](brew.html#time-1)
[a](brew.html#replaced) NO-ANCHOR
[a](cups/#cup-2) UNSURE
"""
    ),
    "brew.md": page(
        "redirect_from: /steep",
        "layout: default",
        text="""## Time
## Time
## A -- B
## Named {#own}
## Replaced
{: #under}

<div markdown="1">
## Boxed
</div>

{% include water.md %}
""",
    ),
    "pots.html": page(text='<p id="clay">\n\n    <a href="{% link brew.md %}">a</a>\n    <a href="x.html">a</a> DEAD'),
    "plain.md": "[no](brew.md)",
    "hidden.md": page("published: false", text="[no](gone)"),
    "style.scss": page(),
    "scratch/x.md": page(),
    "_pages/cups.md": page(text="{% for n in (1..3) %}\n## Cup {{ n }}\n{% endfor %}"),
    "_kinds/2_Green_Tea.md": page(),
    "_shops/east/kyoto.md": page(),
    "_shops/map.png": "",
    "_notes/one.md": page(),
    "_posts/2999-01-01-later.md": page(),
    "trips/_posts/2020-04-01-picking.md": page(
        "slug: Harvest", "categories: Asia spring", "date: 2020-04-01 20:00:00 +0000"
    ),
}
RELATIVE_LINKS = {
    "Gemfile": 'gem "jekyll"',
    "_config.yaml": """permalink: pretty
plugins: [jekyll-relative-links]
collections_dir: all
kramdown: {input: kramdown}
""",
    "a.md": page(
        text="""## 1. Café *au* lait
[a](sub/b.md) [a](/sub/b.md) [a](/sub/c/) [a](#caf-au-lait) [a](_posts/2020-01-02-x.md) [a](/2020/01/02/x/)
[a](all/_posts/2020-01-02-x.md) DEAD
[a](/sub/c.html) DEAD
[a](#1-café-au-lait) NO-ANCHOR
<a href="sub/b.md">a</a> DEAD
"""
    ),
    "sub/b.md": page("permalink: /elsewhere/"),
    "sub/c.md": page(),
    "all/_posts/2020-01-02-x.md": page(text="[a](../../a.md) DEAD"),
}


@pytest.mark.parametrize("site", [ROUTES, RELATIVE_LINKS], ids=["routes", "relative links"])
def test_a_site(workspace, site):
    assert_verdicts(workspace, site)


def test_a_tag_that_would_stop_the_build(workspace):
    tags = ("[a]({% link b.md %})", "[a]({% post_url 2020-01-01-b %})", "{% link c.md %}")
    text = "\n".join(f"{tag} STOPS-BUILD" for tag in tags)
    assert_verdicts(workspace, {"_config.yml": "", "a.md": page(text=text)})


def test_github_pages_turns_on_its_plugins(workspace):
    files = {
        "docs/_config.yml": "baseurl: /tool",
        "docs/index.md": """[a](use.md#run) [a](use.html) [a](more/)
[a]({{ site.baseurl }}{% link use.md %})
[a](../main.c) DEAD
[a](empty/) DEAD
""",
        "docs/use.md": "# Run",
        "docs/more/README.md": "[a](../use.html)\n[a](../../main.c)",
        "docs/empty/x.txt": "",
        "main.c": "",
    }
    assert_verdicts(workspace, files)


def test_a_project_on_github_pages_may_have_a_base_path_that_no_file_tells(workspace):
    text = "[a](/tool/a.html) UNSURE\n[a](/tool/b.html) DEAD"
    assert_verdicts(workspace, {"_config.yml": "lang: en", "a.md": page(text=text)})


def test_a_repository_that_only_chose_a_theme_is_read_as_on_github(workspace):
    files = {
        "_config.yml": "theme: jekyll-theme-cayman",
        "README.md": "[a](src/) [a](.github/ci.yml) [a](/src/_main.c) [a](guide.md#a----b)\n[a](lib/) DEAD",
        "guide.md": "# A -- B\n[a](src) [a](index.html)\n[a](gone.html) DEAD",
        "index.md": "[a](guide)",
        "src/_main.c": "",
        ".github/ci.yml": "",
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        ({"_config.yml": "plugins: [jekyll-seo-tag]"}, "DEAD"),
        ({"_config.yml": "plugins: [jekyll-datapage-generator]"}, "UNSURE"),
        ({"_config.yml": "jekyll-archives: {permalinks: {tag: '/topics/:name/'}}"}, "UNSURE"),
        ({"_config.yml": "", "_plugins/topics.rb": "def add(site) = site.pages << Topic.new"}, "UNSURE"),
        ({"_config.yml": "", "_plugins/filter.rb": "Liquid::Template.register_filter(Module.new)"}, "DEAD"),
        ({"_config.yml": "collections: 1\ndefaults: [1]\nexclude: {a: b}\npermalink: []\ntimezone: /"}, "DEAD"),
    ],
    ids=["known plugin", "unknown plugin", "archives", "own pages", "own filter", "odd values"],
)
def test_what_may_add_routes(workspace, files, mark):
    assert_verdicts(workspace, files | {"Gemfile": "gem 'jekyll'", "a.md": page(text=f"[a](/topics/x/) {mark}")})


def test_a_config_that_cannot_be_read(workspace):
    files = {"_config.yml": "title: [unclosed", "Gemfile": "gem 'jekyll'", "a.md": page(text="[a](/topics/x/) UNSURE")}
    assert_verdicts(workspace, files, unreadable="_config.yml")


def test_a_plugin_that_may_add_anchors(workspace):
    plugin = 'Jekyll::Hooks.register(:pages, :pre_render) { |page| page.content += "{:#end}" }'
    assert_verdicts(workspace, {"_config.yml": "", "_plugins/end.rb": plugin, "a.md": page(text="[a](#end) UNSURE")})


def test_a_namesake_of_the_config_is_no_site(workspace):
    files = {"_config.yml": "lang: en", "_toc.yml": "", "a.md": page(text="[a](_static/x.png)"), "_static/x.png": ""}
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("menu.yml", "- link: /a.html\n- link: /b.html # DEAD"),
        ("docs/sidebar.yaml", "top:\n  - href: /a.html\n    below:\n      - path: /b.html # DEAD"),
        ("toc.yml", "- url: /a.html\n- url: b.html\n- url: /c.html # DEAD"),
        ("nav.yml", "- url: /a.html\n- url: /b.html # UNSURE\n- url: /c.html # UNSURE"),
        ("authors.yml", "- url: /a.html\n- url: /b.html"),
    ],
    ids=["menu", "nested", "relative entry", "mostly misses", "another name"],
)
def test_a_data_file_is_a_menu_if_it_is_named_so_and_half_of_it_leads_to_pages(workspace, name, entries):
    assert_verdicts(workspace, {"_config.yml": "", "Gemfile": "gem 'jekyll'", f"_data/{name}": entries, "a.md": page()})


def test_what_github_pages_does_not_rewrite(workspace):
    page = '[a](b.md)\n\n[a](b.md "Title") DEAD\n\n[wrapped\ntext](b.md) DEAD'
    files = {"docs/_config.yml": "baseurl: ''", "docs/Gemfile": "gem 'github-pages'", "docs/b.md": "---\n---\n"}
    assert_verdicts(workspace, files | {"docs/index.md": f"---\n---\n{page}"})


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {
        "Gemfile": 'gem "jekyll"',
        "_config.yml": "baseurl: /tea\nplugins: [jekyll-redirect-from]",
        "index.md": page(text="[a](/tea/pots/old.html)"),
        "pots/old.md": page("title: Pots"),
    }
    moved = with_the_redirect_pasted(workspace, files, "pots/old.md", "new.md", in_the_front_matter)
    assert_verdicts(workspace, moved)
