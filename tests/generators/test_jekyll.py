import pytest

from tests.generators.sites import assert_verdicts, in_the_front_matter, with_the_redirect_pasted
from tests.helpers import check, faults, finding


def page(*matter, text=""):
    return "\n".join(["---", *matter, "---", text])


ROUTES = {
    "Gemfile": 'gem "jekyll"\n# gem "github-pages"',
    "_config.yml": """url: https://example.org
baseurl: /tea
timezone: Asia/Tokyo
plugins: [jekyll-redirect-from, jekyll-feed]
include: [_pages, .well-known, .nojekyll, _kept.txt]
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
    "_layouts/default.html": """{% include banner.html %}<main id="main">{{ content }}</main>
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
{% raw %}{% endcomment %} {% link gone.md %} {% comment %}{% endraw %}
{% raw %}[a](gone.html){% endraw %} DEAD
[a](brew.html#a--b) [a](brew.html#own) [a](brew.html#under) [a](brew.html#water) [a](brew.html#boxed)
[a](brew.html#main) [a](brew.html#rest) [a](brew.html#time-1)
[a](brew.html#replaced) NO-ANCHOR
[a](cups/#cup-2) UNSURE
[a](brew.html#a----b) NO-ANCHOR
[a](away.html) [a](brew.html#markdown-toc-time) [a](old/) [a](.well-known/tea.txt) [a](.nojekyll) [a](sitemap.txt)
[a](pots.html#markdown-toc) NO-ANCHOR
[a](deep/_kept.txt) [a](brew.html#banner)
[a](shops/_hidden.html) DEAD
[a](_private/x.txt) DEAD
[a](2020/01/01/x.html) DEAD
[a](feed/news.xml) UNSURE
[a](page2/) DEAD
[a](redirects.json)
[a](sitemap.xml) DEAD
[a](ruled.html) [a](2020/05/01/local.html)
[a](ruled.md) DEAD
[a](tags/green/) DEAD
[a](assets/main.css) DEAD
[a](home.html#top-of-list) UNSURE
[a](list.html#tea) UNSURE
[a](about.html#tea) NO-ANCHOR
[a](named.html#tea) UNSURE
[a]({{ "/cups" | append: "/" | relative_url }}) [a]({{ "https://example.net/" | relative_url }})
[a]({{ "/CUPS/" | downcase | relative_url }}) [a]({{ page.url | relative_url }})
[a]({% if true %}cups/{% endif %})
[a]({{ "/cups" | append: "/x" | relative_url }}) DEAD
"""
    ),
    "brew.md": page(
        "redirect_from: [/steep, /old/]",
        "layout: default",
        text="""* Contents
{:toc}

## Time
## Time
## A -- B
## Rest{% comment %}, if there is time{% endcomment %}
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
    "scratch/x.md": page(text="[no](../brew.md)\n[no](../brew.html) DEAD"),
    "away.md": page("redirect_to: https://example.net/", text="[no](gone)"),
    "sitemap.txt": page(),
    "ruled.md": "---\nText",
    "_posts/2020-01-01-local.md": page("date: 2020-05-01 20:00"),
    "home.md": page("layout: home"),
    "about.md": page("layout: home", text="Text"),
    "list.md": page("layout: list", text="Text"),
    "named.md": page("title: Tea", text="## {{ page.title }}"),
    "_layouts/list.html": '<p id="{{ page.name }}">{{ content }}</p>',
    ".well-known/tea.txt": "",
    ".nojekyll": "",
    "deep/_kept.txt": "",
    "_includes/banner.html": '<p id="banner"></p>',
    "_private/x.txt": "",
    "_private/_posts/2020-01-01-x.md": page(),
    "_shops/_hidden.md": page(),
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
include: [_own]
kramdown: {input: kramdown}
""",
    "a.md": page(
        text="""## 1. Café *au* lait
[a](sub/b.md) [a](/sub/b.md) [a](/sub/c/) [a](#caf-au-lait) [a](_posts/2020-01-02-x.md) [a](/2020/01/02/x/)
[a](all/_posts/2020-01-02-x.md) DEAD
[a](/sub/c.html) DEAD
[a](#1-café-au-lait) NO-ANCHOR
<a href="sub/b.md">a</a> DEAD
[a](sub/hidden.md) DEAD
[a](/sub/) [a](/sub/e.txt) [a](#section) [a]({% link sub/c.md %}) [a]({% link _own/d.md %})

## ???
"""
    ),
    "sub/b.md": page("permalink: /elsewhere/"),
    "sub/c.md": page(),
    "sub/index.md": page(),
    "sub/e.txt": page(),
    "sub/hidden.md": page("published: false"),
    "_own/d.md": page(),
    "all/sub/c.md": page("published: false"),
    "all/_posts/2020-01-02-x.md": page(text="[a](../../a.md) DEAD"),
}


POSTS = {
    "Gemfile": 'gem "jekyll"',
    "_config.yml": """url: example.org
permalink: /:categories/:year/:month/:day/:title
future: true
unpublished: true
plugins: [jekyll-relative-links]
relative_links: {collections: true}
kramdown: {auto_id_prefix: "h-"}
collections: {notes: {output: true, permalink: "/notes/:name/"}}
defaults:
  - {scope: {path: "_posts/old", type: posts}, values: {category: old}}
  - {scope: {path: "", type: posts}, values: {category: news}}
  - {scope: {path: ""}, values: {category: other}}
""",
    "a.md": page(
        text="""## Tea
[a](/news/2999/01/01/later.html) [a](/old/2020/01/01/first) [a](/news/2020/02/03/dated) [a](/hidden.html)
[a](/news/2020/03/01/late) [a](/news/2020/04/02/zoned) [a](#h-tea) [a](/notes/data/) [a](/feed/index.xml)
[a](/feed/) DEAD
[a](/notes/data/index.json) DEAD
[a](/news/2020/01/01/first) DEAD
[a](/news/2020/01/01/undated) DEAD
[a](#tea) NO-ANCHOR
[a]({% post_url 2020-01-01-first %}) [a]({% post_url old/2020-01-01-first %})
"""
    ),
    "hidden.md": page("published: false"),
    "feed.xml": page("permalink: /feed/"),
    "_notes/data.json": page(),
    "_posts/2999-01-01-later.md": page(text="[a](../a.md)"),
    "_posts/old/2020-01-01-first.md": page(),
    "_posts/2020-01-01-dated.md": page("date: 2020-02-03"),
    "_posts/2020-01-01-late.md": page("date: 2020-03-01 23:30"),
    "_posts/2020-01-01-zoned.md": page("date: 2020-04-01 23:30:00 -0500"),
    "_posts/undated.md": page("date: 2020-01-01"),
}


@pytest.mark.parametrize("site", [ROUTES, RELATIVE_LINKS, POSTS], ids=["routes", "relative links", "posts"])
def test_a_site(workspace, site):
    assert_verdicts(workspace, site)


def test_a_tag_that_would_stop_the_build(workspace):
    tags = ("[a]({% link b.md %})", "[a]({% post_url 2020-01-01-b %})", "{% link c.md %}", "[a]({% link _d.md %})")
    text = "\n".join(f"{tag} STOPS-BUILD" for tag in (*tags, "{% include_relative e.md %}"))
    assert_verdicts(workspace, {"_config.yml": "", "a.md": page(text=text), "_d.md": page()})


def test_github_pages_turns_on_its_plugins(workspace):
    files = {
        "docs/_config.yml": "baseurl: /tool\ninclude: [CONTRIBUTING.md]",
        "docs/index.md": """[a](use.md#run) [a](use.html) [a](more/)
[a]({{ site.baseurl }}{% link use.md %})
[a](../main.c) DEAD
[a](empty/) DEAD
[a](LICENSE.html) DEAD
[a](CONTRIBUTING.html) [a](empty/x.txt) [a](own/#own)
[a](empty/x.html) DEAD
""",
        "docs/use.md": "# Run",
        "docs/more/README.md": "[a](../use.html)\n[a](../../main.c)",
        "docs/empty/x.txt": "",
        "docs/empty/README.txt": "",
        "docs/own/README.md": "",
        "docs/own/index.md": "# Own",
        "docs/LICENSE.md": "",
        "docs/CONTRIBUTING.md": "",
        "main.c": "",
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        ({}, "UNSURE"),
        ({"CNAME": "example.org"}, "DEAD"),
        ({"_config.yml": "baseurl: /"}, "DEAD"),
        ({"Gemfile": "gem 'jekyll'"}, "DEAD"),
        ({"Gemfile": "gem 'rake'"}, "UNSURE"),
        ({"Gemfile": "gemspec", "_layouts/default.html": ""}, "DEAD"),
    ],
    ids=["nothing", "domain", "baseurl", "own Jekyll", "other gems", "a theme's own site"],
)
def test_a_project_on_github_pages_may_have_a_base_path_that_no_file_tells(workspace, files, mark):
    text = f"[a](/tool/a.html) {mark}\n[a](/tool/b.html) DEAD"
    assert_verdicts(workspace, {"_config.yml": "lang: en", "a.md": page(text=text)} | files)


def test_a_repository_that_only_chose_a_theme_is_read_as_on_github(workspace):
    files = {
        "_config.yml": "theme: jekyll-theme-cayman",
        "README.md": "[a](src/) [a](.github/ci.yml) [a](/src/_main.c) [a](guide.md#a----b)\n[a](lib/) DEAD",
        "guide.md": "# A -- B\n[a](src) [a](index.html) [a](#a----b)\n[a](gone.html) DEAD",
        "notes.md": "[a](guide) DEAD",
        "index.md": "[a](guide)",
        "src/_main.c": "",
        ".github/ci.yml": "",
    }
    assert_verdicts(workspace, files)


def test_the_html_of_a_repository_that_only_chose_a_theme_is_checked_as_it_is(workspace):
    files = {"_config.yml": "theme: jekyll-theme-cayman", "README.md": "", "index.html": '<img src="gone.png"> DEAD'}
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        ({"_config.yml": "plugins: [jekyll-seo-tag]"}, "DEAD"),
        ({"_config.yml": "plugins: [jekyll-datapage-generator]"}, "UNSURE"),
        ({"_config.yml": "", "Gemfile": "gem 'jekyll-datapage-generator'"}, "UNSURE"),
        ({"_config.yml": "jekyll-archives: {permalinks: {tag: '/topics/:name/'}}"}, "UNSURE"),
        ({"_config.yml": "paginate: 5\npaginate_path: /topics/:num/"}, "DEAD"),
        ({"_config.yml": "", "_plugins/topics.rb": "def add(site) = site.pages << Topic.new"}, "UNSURE"),
        ({"_config.yml": "", "_plugins/filter.rb": "Liquid::Template.register_filter(Module.new)"}, "DEAD"),
        ({"_config.yml": "collections: 1\ndefaults: [1]\nexclude: {a: b}\npermalink: []\ntimezone: /"}, "DEAD"),
    ],
    ids=[
        "known plugin",
        "unknown plugin",
        "unknown gem",
        "archives",
        "pagination",
        "own pages",
        "own filter",
        "odd values",
    ],
)
def test_what_may_add_routes(workspace, files, mark):
    assert_verdicts(workspace, {"Gemfile": "gem 'jekyll'", "a.md": page(text=f"[a](/topics/x/) {mark}")} | files)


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
    page = '[a](b.md)\n\n[a](b.md "Title") DEAD\n\n[wrapped\ntext](b.md) DEAD\n\n[a](/b.md)\n\n[a][b]\n\n[b]: b.md'
    files = {"docs/_config.yml": "baseurl: ''", "docs/Gemfile": "gem 'github-pages'", "docs/b.md": "---\n---\n"}
    files["docs/c/d.md"] = "---\n---\n[a](/b.md) DEAD\n\n[a](../b.md)"
    report = assert_verdicts(workspace, files | {"docs/index.md": f"---\n---\n{page}"})
    assert "jekyll-relative-links misses" in finding(report, "b.md").message


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {
        "Gemfile": 'gem "jekyll"',
        "_config.yml": "baseurl: /tea\nplugins: [jekyll-redirect-from]",
        "index.md": page(text="[a](/tea/pots/old.html)"),
        "pots/old.md": page("title: Pots"),
    }
    moved = with_the_redirect_pasted(workspace, files, "pots/old.md", "new.md", in_the_front_matter)
    assert_verdicts(workspace, moved)


def test_a_folder_that_only_chose_a_theme_is_a_site(workspace):
    files = {"docs/_config.yml": "theme: jekyll-theme-cayman", "docs/a.md": "[a](b)\n[a](c) DEAD", "docs/b.md": ""}
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    "more", [{"Gemfile": "gem 'github-pages'"}, {"Gemfile": "gem 'jekyll'"}, {"_config.yml": "theme: own\nlang: en"}]
)
def test_a_site_with_more_than_a_theme_is_not_read_as_on_github(workspace, more):
    files = {"_config.yml": "theme: own", "a.md": page(text="[a](src/) DEAD"), "src/main.c": ""}
    assert_verdicts(workspace, files | more)


def test_github_pages_has_a_theme_by_default(workspace):
    assert_verdicts(workspace, {"_config.yml": "", "a.md": page(text="[a](/assets/css/style.css) UNSURE")})


def test_plain_markdown_at_the_top_of_a_repository_may_be_meant_for_github(workspace):
    files = {"_config.yml": "lang: en", "a.md": "[a](src/)", "b.md": page(text="[a](src/) DEAD"), "src/main.c": ""}
    assert_verdicts(workspace, files)


def test_a_theme_may_have_includes_and_files(workspace):
    text = "{% include note.html %}\n[a](#note) UNSURE\n[a](/assets/main.css) UNSURE\n[a](b.md) DEAD"
    files = {"_config.yml": "theme: own", "Gemfile": "gem 'own'", "a.md": page(text=text), "b.md": page()}
    assert_verdicts(workspace, files)


def test_a_missing_include_stops_a_site_without_a_theme(workspace):
    text = "{% include note.html %} STOPS-BUILD"
    assert_verdicts(workspace, {"_config.yml": "", "Gemfile": "gem 'jekyll'", "a.md": page(text=text)})


@pytest.mark.parametrize(
    ("config", "address"),
    [
        ("paginate: 5", "/blog/page2/"),
        ("autopages: {enabled: true}", "/tag/green/"),
        ("jekyll-archives: {enabled: all}", "/2020/01/"),
    ],
    ids=["pagination", "autopages", "archives"],
)
def test_lists_of_posts_need_the_build(workspace, config, address):
    text = f"[a]({address}) UNSURE\n[a](/blog/pages/) DEAD"
    assert_verdicts(workspace, {"_config.yml": config, "Gemfile": "gem 'jekyll'", "a.md": page(text=text)})


def test_a_link_to_a_markdown_file_says_why_it_misses(workspace):
    text = "[a](b.md) DEAD\n[a](b/) DEAD\n[a](c.md) DEAD\n[wrapped\ntext](d.md) DEAD"
    files = {"_config.yml": "", "Gemfile": "gem 'jekyll'", "a.md": page(text=text), "b.md": page(), "d.md": page()}
    report = assert_verdicts(workspace, files)
    assert all("as it is written" in finding(report, each).message for each in ("b.md", "d.md"))
    assert "No such file" in finding(report, "c.md").message
    assert finding(report, "b/").message.endswith("has nothing at /b/.")


def test_an_address_in_liquid_follows_a_page_that_has_moved(workspace):
    text = page(text="[a]({{ '/old.html#a' | relative_url }}) [a]({{ site.baseurl }}/old.html) [a]({% link old.md %})")
    workspace.commit({"_config.yml": "", "Gemfile": "gem 'jekyll'", "a.md": text, "old.md": page(text="# A")})
    workspace.git("mv", "old.md", "new.md")
    check(".", since="HEAD", fix=True)
    assert workspace.read("a.md") == text.replace("old", "new")


def test_a_wrapped_link_to_any_file_is_left_as_it_is_written(workspace):
    config = {"_config.yml": "plugins: [jekyll-relative-links]", "Gemfile": "gem 'jekyll'", "pot.txt": ""}
    text = "[a](pot.txt)\n\n[wrapped\ntext](pot.txt) DEAD\n\n[wrapped\ntext](../pot.txt)"
    assert_verdicts(workspace, config | {"a.md": page("permalink: /tea/", text=text)})


def test_a_wrapped_link_with_no_address_is_still_empty(workspace):
    workspace.commit({"_config.yml": "", "Gemfile": "gem 'jekyll'", "a.md": page(text="[wrapped\ntext]()")})
    assert faults(check(".")) == {"a.md": "empty-link"}


def test_a_document_of_any_ending_is_at_its_permalink(workspace):
    files = {
        "_config.yml": "collections:\n  songs: {output: true, permalink: '/songs/:name/'}",
        "_songs/reel.abc": "---\n---\nX:1",
        "index.md": "---\n---\n[a](/songs/reel/)",
    }
    assert_verdicts(workspace, files)


def test_github_pages_misses_a_link_with_a_title_without_a_gemfile_too(workspace):
    page = '---\n---\n[a](b.md)\n\n[a](b.md "B") DEAD'
    assert_verdicts(workspace, {"_config.yml": "baseurl: ''", "index.md": page, "b.md": "---\n---\n"})
