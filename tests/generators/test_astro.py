import pytest

from tests.generators.sites import assert_verdicts, with_the_redirect_pasted
from tests.helpers import check

DOCS = "src/content/docs"
COLLECTION = """import {defineCollection} from 'astro:content';
import {docsLoader} from '@astrojs/starlight/loaders';
import {docsSchema} from '@astrojs/starlight/schema';
export const collections = {docs: defineCollection({loader: docsLoader(), schema: docsSchema()})};
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


def config(settings="", options="", imports=""):
    return f"""import {{defineConfig}} from 'astro/config';
import starlight from '@astrojs/starlight';
{imports}
export default defineConfig({{
{settings}
integrations: [starlight({{title: 'Bees', pagefind: false,
{options}
}})]}});
"""


def page(*lines, front=""):
    return f"---\ntitle: Bees\n{front}\n---\n\n" + "\n\n".join(lines) + "\n"


STARLIGHT = {
    "astro.config.mjs": config(
        "base: '/bees', redirects: {'/skeps': '/bees/care/hives/'},",
        """defaultLocale: 'root', locales: {root: {label: 'English', lang: 'en'}, fr: {label: 'French'}},
        sidebar: ['care/hives', {label: 'More', items: [
            {label: 'a', link: '/honey/'},
            {label: 'b', link: '/wax/'}, // DEAD
            {label: 'c', link: '/bees/honey/'}, // DEAD
        ]}],""",
    ),
    "src/content.config.ts": COLLECTION,
    f"{DOCS}/index.mdx": page(
        "import {LinkCard} from '@astrojs/starlight/components';",
        "import Smoke from '../../parts/smoke.mdx';",
        "import Card from '../../parts/Card.astro';",
        "[a](/bees/care/hives/) [b](care/hives#frames--boxes) [c](/bees/care/v12-queen-cells/) [d](/bees/honey/)",
        "[a](/bees/skeps/) [b](/bees/fr/care/hives/#frames--boxes) [c](#_top) [d](#smoke) [e](/bees/plan.txt)",
        "[a](/bees/shop/) [b](/bees/stock.json) ![c](../../assets/bee.svg) [d](/bees/care/hives/#raw)",
        "[a](./care/hives.md) DEAD",
        "[a](/care/hives/) DEAD",
        "[a](/bees/care/extracting/) DEAD",
        "[a](/bees/care/winter/) DEAD",
        "[a](/bees/care/_notes/) DEAD",
        "[a](/bees/de/care/hives/) DEAD",
        "[a](#bees) NO-ANCHOR",
        "[a](/bees/care/hives/#own) NO-ANCHOR",
        '<LinkCard title="a" href="/bees/wax/" /> DEAD',
        '<LinkCard title="a" href="/honey/" /> DEAD',
        '<Card href="/bees/wax/" /> DEAD',
        '<Card href="/plan.txt" /> UNSURE',
        '<Card href="./comb" /> UNSURE',
        '<Card src="/bees/wax.png" /> UNSURE',
        "[a](/bees/404.html) [b](/bees/care/hives/#wax--comb) [c](/bees/care/hives/#a--b--c)",
        "[a](/bees/care/hives/#wax--com) NO-ANCHOR",
        "[a](/bees/made/) UNSURE",
        "[a](/bees/flowers/clover/) UNSURE",
        "[a](/bees/shop/#jars) UNSURE",
        "<Smoke />",
        front="hero:\n  actions:\n    - {text: a, link: /bees/honey/}\n    - {text: a, link: /honey/} # DEAD",
    ),
    f"{DOCS}/care/hives.md": page(
        "## Frames & boxes",
        "## Roofs {#own}",
        "## Wax -- comb",
        "## A {% b %} c",
        '<a id="raw"></a>',
        "[a](../v12-queen-cells/) ![b](src/assets/bee.svg)",
        "[a](./v12-queen-cells/) DEAD",
    ),
    f"{DOCS}/care/v1.2 Queen Cells.md": page(),
    f"{DOCS}/care/extracting.md": page(front="slug: honey"),
    f"{DOCS}/care/winter.md": page("[no](/nowhere/)", front="draft: true"),
    f"{DOCS}/care/_notes.md": page(),
    "src/parts/smoke.mdx": "## Smoke\n\n[a](/bees/fire/) DEAD\n",
    "src/parts/Card.astro": "<a href={Astro.props.href ?? Astro.props.src}>{Astro.props.title}</a>",
    "tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}',
    ".gitignore": f"{DOCS}/made.md",
    "src/assets/bee.svg": SVG,
    "src/pages/shop.astro": '<h1 id="jars">Shop</h1>',
    "src/pages/stock.json.js": "export const GET = () => new Response('{}');",
    "src/pages/flowers/[name].astro": "---\nexport const getStaticPaths = () => [{params: {name: 'clover'}}];\n---\n",
    "public/plan.txt": "",
}

CHANGED_STARLIGHT = {
    "astro.config.mjs": config(
        """build: {format: 'preserve'},
        markdown: {processor: satteri({features: {headingAttributes: true, smartPunctuation: false}})},""",
        """locales: {root: {label: 'English', lang: 'en'}, ...Object.fromEntries(new Map([['fr', {label: 'fr'}]]))},
        sidebar: ['index', 'hives',
            {label: 'a', link: '/hives#own'},
            {label: 'b', link: 'hives.html#wax'}, // NO-ANCHOR
        ],""",
        "import {satteri} from '@astrojs/markdown-satteri';",
    ),
    "src/content.config.ts": "import {glob} from 'astro/loaders';\n"
    + COLLECTION.replace("docsLoader()", "glob({pattern: '*.md', base: './guide'})"),
    "guide/index.md": page(
        "[a](/hives#own) [b](/hives.html#wax----comb)",
        "[a](/hives/) DEAD",
        "[a](/hives#wax--comb) NO-ANCHOR",
        "[a](/fr/hives) UNSURE",
    ),
    "guide/hives.md": page("## Roofs {#own}", "## Wax -- comb"),
}

DIARY = "pattern: '**/*.md', base: './diary'"


def entry_page(collection, more=""):
    return f"""---
import {{getCollection, render}} from 'astro:content';
export async function getStaticPaths() {{
  const paths = (await getCollection('{collection}')).map((entry) => ({{params: {{id: entry.id}}, props: {{entry}}}}));
  return [...paths, {more}];
}}
const {{Content}} = await render(Astro.props.entry);
---
<main id="entry"><Content /></main>
"""


PLAIN = {
    "astro.config.mjs": """export default {
  build: {format: 'file'},
  redirects: {'/diary/[...id]': '/log/[...id]'},
  integrations: [{name: 'own', hooks: {'astro:config:setup': ({logger}) => {}, 'astro:server:start'() {}}}],
};""",
    "src/content.config.ts": f"""import {{defineCollection}} from 'astro:content';
import {{glob}} from 'astro/loaders';
export const collections = {{diary: defineCollection({{loader: glob({{{DIARY}}})}})}};
""",
    "src/pages/log/[...id].astro": entry_page("diary"),
    "src/pages/jars.astro": "",
    "diary/may/queen.md": page(),
    "src/pages/index.md": page(
        "[a](/About) [b](/About.html) [c](/log/first-swarm#dusk) [d](/log/first-swarm#entry)",
        "[a](/About/) DEAD",
        "[a](/about) DEAD",
        "[a](/log/second-swarm) DEAD",
        "[a](/log/first-swarm#dawn) NO-ANCHOR",
        "[a](/_hidden) DEAD",
        "[a](/jars.html) [b](/diary/may/queen)",
        "[a](/jars/) DEAD",
        "[a](/404.html) DEAD",
    ),
    "src/pages/About.md": page(),
    "src/pages/_hidden.md": page(),
    "diary/First Swarm.md": page("## Dusk", "[a](../About)", "[a](./About) DEAD"),
}

PRESERVED = {
    "astro.config.mjs": "export default {build: {format: 'preserve'}};",
    "src/pages/index.md": page(
        "[a](/care/) [b](/jars.html) [c](/404.html)", "[a](/care.html) DEAD", "[a](/jars/) DEAD"
    ),
    "src/pages/care/index.md": page(),
    "src/pages/jars.md": page(),
    "src/pages/404.astro": "",
}


@pytest.mark.parametrize(
    "files", [STARLIGHT, CHANGED_STARLIGHT, PLAIN, PRESERVED], ids=["Starlight", "changed", "plain", "preserved"]
)
def test_links_get_the_verdicts_of_the_build(workspace, files):
    assert_verdicts(workspace, files)


def test_what_would_stop_the_build_is_an_error(workspace):
    files = {
        "astro.config.mjs": config(options="sidebar: ['index',\n'wax', // STOPS-BUILD\n],"),
        "src/content.config.ts": COLLECTION,
        "tsconfig.json": '{"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}',
        f"{DOCS}/index.md": page("![a](~/bee.svg)", "![a](~/wasp.svg) STOPS-BUILD", "![a](./bee.svg) STOPS-BUILD"),
        "src/bee.svg": SVG,
    }
    assert_verdicts(workspace, files)


def test_a_sidebar_starts_in_the_default_language(workspace):
    options = "defaultLocale: 'en', locales: {en: {label: 'en'}, fr: {label: 'fr'}},"
    options += "sidebar: ['hives', {label: 'a', link: '/hives/'}],"
    files = {
        "astro.config.mjs": config(options=options),
        "src/content.config.ts": COLLECTION,
        f"{DOCS}/en/hives.md": page("[a](/fr/hives/)", "[a](/hives/) DEAD"),
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("package", "in_the_blog", "elsewhere"),
    [("starlight-image-zoom", "DEAD", "DEAD"), ("starlight-blog", "UNSURE", "DEAD"), ("rare", "UNSURE", "UNSURE")],
)
def test_a_plugin_puts_only_its_own_routes_in_doubt(workspace, package, in_the_blog, elsewhere):
    files = {
        "astro.config.mjs": config(options="plugins: [plugin()],", imports=f"import plugin from '{package}';"),
        f"{DOCS}/index.md": page(f"[a](/blog/tags/) {in_the_blog}", f"[a](/blog/wax/) {elsewhere}"),
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    ("package", "mark"), [("remark-math", "DEAD"), ("astro-rehype-relative-markdown-links", ""), ("rare", "UNSURE")]
)
def test_a_markdown_plugin_may_rewrite_a_link_to_a_file(workspace, package, mark):
    files = {
        "astro.config.mjs": config(
            "markdown: {rehypePlugins: [[plugin, {}]]},", "", f"import plugin from '{package}';"
        ),
        f"{DOCS}/index.md": page(f"[a](./hives.md) {mark}", "[a](./wax.md) DEAD"),
        f"{DOCS}/hives.md": page(),
    }
    assert_verdicts(workspace, files)


def test_the_hosts_redirects_are_followed(workspace):
    files = {
        "astro.config.mjs": config(),
        "public/_redirects": "/old/* /:splat\n",
        "netlify.toml": '[[redirects]]\nfrom = "/skeps"\nto = "/old/hives/"\n',
        "vercel.json": '{"redirects": [{"source": "/v1/:rest*", "destination": "/:rest*"}]}',
        f"{DOCS}/hives.md": page("[a](/old/hives/) [b](/skeps/) [c](/v1/hives)", "[a](/old/wax/) DEAD"),
    }
    assert_verdicts(workspace, files)


def test_an_entry_whose_route_is_made_by_code_has_only_its_relative_links_in_doubt(workspace):
    files = {
        "astro.config.mjs": "export default {};",
        "src/content/notes/one.md": page("[a](../two/) UNSURE", "[a](/wax/) DEAD", "[a](#wax) NO-ANCHOR"),
    }
    assert_verdicts(workspace, files)


def test_markdoc_pages_are_read(workspace):
    files = {
        "astro.config.mjs": config(),
        f"{DOCS}/index.md": page("[a](/hives/#roofs) [b](/hives/#own)", "[a](/hives/#wax) NO-ANCHOR"),
        f"{DOCS}/hives.mdoc": page("## Roofs", "## Floors {% #own %}", "[a](/wax/) DEAD"),
    }
    assert_verdicts(workspace, files)


def test_a_config_that_cannot_be_read_leaves_misses_in_doubt(workspace):
    files = {"astro.config.mjs": "export default {{", f"{DOCS}/index.md": page("[a](/)", "[a](/wax/) UNSURE")}
    assert_verdicts(workspace, files, unreadable="astro.config.mjs")


def test_the_changelogs_plugin_takes_its_folder_from_its_loader(workspace):
    imports = "import logs from 'starlight-changelogs'; import api from 'starlight-openapi';"
    files = {
        "astro.config.mjs": config(options="plugins: [logs(), api([{base: 'rest'}])],", imports=imports),
        "src/content.config.ts": "export const collections = {changelogs: define({loader: load([{base: 'news'}])})};",
        f"{DOCS}/index.md": page("[a](/news/version/1/) UNSURE", "[a](/rest/bees/) UNSURE", "[a](/wax/) DEAD"),
    }
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(("settings", "mark"), [("", "DEAD"), ("adapter: node(),", "UNSURE")])
def test_middleware_redirects_only_on_a_server(workspace, settings, mark):
    files = {
        "astro.config.mjs": config(settings),
        "src/content.config.ts": COLLECTION,
        "src/middleware.ts": """export const onRequest = (context, next) =>
            context.url.pathname == '/wax/' ? context.redirect('/') : next();""",
        f"{DOCS}/index.md": page(f"[a](/wax/) {mark}"),
    }
    assert_verdicts(workspace, files)


def test_redirects_that_a_function_works_out_and_pages_that_a_script_writes(workspace):
    config = """const moved = (from) => ({[`/${from.replace(/^\\/*/, '')}`]: '/a/'});
export default {redirects: {...moved('/old')}}"""
    page = "[a](/old)\n\n[a](/gone/) DEAD\n\n[a](/made/) UNSURE"
    files = {"astro.config.mjs": config, "src/pages/a.md": page, ".gitignore": "made.mdx"}
    assert_verdicts(workspace, files)


def test_a_dynamic_route_is_in_doubt_unless_it_only_names_entries_by_their_files(workspace):
    collections = f"""import {{defineCollection}} from 'astro:content';
import {{glob}} from 'astro/loaders';
export const collections = {{
  diary: defineCollection({{loader: glob({{{DIARY}}})}}),
  renamed: defineCollection({{loader: glob({{{DIARY}, generateId: () => 'x'}})}}),
  top: defineCollection({{loader: glob({{pattern: 'diary/*.md', base: '.'}})}}),
  loaded: defineCollection({{loader: Reflect.apply(glob, null, [{{{DIARY}}}])}}),
}};
"""
    endpoint = entry_page("diary").split("---")[1].partition("const {Content}")[0]
    doubted = ("renamed/x", "top/x", "loaded/x", "longer/x", "raw/x.txt")
    files = {
        "astro.config.mjs": "import {defineConfig} from 'astro/config';\nexport default defineConfig({});",
        "src/content.config.ts": collections,
        "src/pages/longer/[id].astro": entry_page("diary", "{...paths[0], params: {id: 'x'}}"),
        "src/pages/raw/[id].txt.js": f"{endpoint}export const GET = () => new Response('');",
        "src/pages/index.md": page(
            "[a](/diary/one)", "[a](/diary/x) DEAD", *(f"[a](/{each}) UNSURE" for each in doubted)
        ),
    }
    files |= {f"src/pages/{each}/[...id].astro": entry_page(each) for each in ("diary", "renamed", "top", "loaded")}
    files |= {f"{each}/one.md": page() for each in ("diary", "src/content/top", "src/content/loaded")}
    assert_verdicts(workspace, files)


@pytest.mark.parametrize(
    "settings",
    [
        "Reflect.construct(Object, [])",
        "{redirects: {...Object.fromEntries(new Map())}}",
        "{integrations: [{name: 'own', hooks: {'astro:config:setup': ({injectRoute}) => {}}}]}",
    ],
    ids=["config", "redirects", "integration"],
)
def test_code_that_may_add_any_route(workspace, settings):
    assert_verdicts(workspace, {"astro.config.mjs": f"export default {settings}", "src/pages/a.md": "[a](/b/) UNSURE"})


def test_starlight_needs_no_docs_collection(workspace):
    assert_verdicts(workspace, {"astro.config.mjs": config(), "src/pages/a.md": "[a](/a/)\n\n[a](/b/) DEAD"})


def test_without_trailing_slashes_a_relative_link_starts_beside_its_page(workspace):
    files = {"src/pages/care/a.md": "[a](./b)\n\n[a](../b) DEAD", "src/pages/care/b.md": ""}
    assert_verdicts(workspace, files | {"astro.config.mjs": "export default {trailingSlash: 'never'}"})


def test_the_sidebars_of_topics_are_checked(workspace):
    options = "plugins: [topics([{label: 'a', link: '/', items: ['index',\n'wax', // STOPS-BUILD\n]}])],"
    imports = "import topics from 'starlight-sidebar-topics';"
    files = {"src/content.config.ts": COLLECTION, f"{DOCS}/index.md": page()}
    assert_verdicts(workspace, files | {"astro.config.mjs": config("", options, imports)})


def test_without_a_config_the_public_folder_is_not_known(workspace):
    files = {"guide/a.md": page("[a](/b/)", "[a](/plan.pdf) UNSURE", "[a](/c/) DEAD"), "guide/b.md": page()}
    assert_verdicts(workspace, files, "guide", generator=["guide=starlight"])


def test_a_report_has_the_text_of_an_action_and_why_its_page_is_not_built(workspace):
    index = page(front="hero: {actions: [{text: Read, link: /_notes/}]}")
    workspace.commit({"astro.config.mjs": config(), f"{DOCS}/index.md": index, f"{DOCS}/_notes.md": page()})
    (finding,) = check(".", external=False).findings
    assert "begins with an underscore" in finding.message
    assert finding.occurrences[0].text == "Read"


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {"astro.config.mjs": "export default {\n}", "src/pages/a.md": "[a](/old/)", "src/pages/old.md": "# Pots"}
    moved = with_the_redirect_pasted(
        workspace, files, "src/pages/old.md", "src/pages/new.md", lambda text, lines: f"{text[:-1]}{lines}}}"
    )
    assert_verdicts(workspace, moved)
