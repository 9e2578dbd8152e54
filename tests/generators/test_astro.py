import pytest

from tests.generators.sites import assert_verdicts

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
        """locales: {root: {label: 'English', lang: 'en'}, fr: {label: 'French'}},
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
        "[a](/bees/flowers/clover/) UNSURE",
        "[a](/bees/shop/#jars) UNSURE",
        "<Smoke />",
        front="hero:\n  actions:\n    - {text: a, link: /bees/honey/}\n    - {text: a, link: /honey/} # DEAD",
    ),
    f"{DOCS}/care/hives.md": page(
        "## Frames & boxes",
        "## Roofs {#own}",
        '<a id="raw"></a>',
        "[a](../v12-queen-cells/)",
        "[a](./v12-queen-cells/) DEAD",
    ),
    f"{DOCS}/care/v1.2 Queen Cells.md": page(),
    f"{DOCS}/care/extracting.md": page(front="slug: honey"),
    f"{DOCS}/care/winter.md": page("[no](/nowhere/)", front="draft: true"),
    f"{DOCS}/care/_notes.md": page(),
    "src/parts/smoke.mdx": "## Smoke\n\n[a](/bees/fire/) DEAD\n",
    "src/assets/bee.svg": SVG,
    "src/pages/shop.astro": '<h1 id="jars">Shop</h1>',
    "src/pages/stock.json.js": "export const GET = () => new Response('{}');",
    "src/pages/flowers/[name].astro": "---\nexport const getStaticPaths = () => [{params: {name: 'clover'}}];\n---\n",
    "public/plan.txt": "",
}

PLAIN = {
    "astro.config.mjs": "export default {build: {format: 'file'}};",
    "src/content.config.ts": """import {defineCollection} from 'astro:content';
import {glob} from 'astro/loaders';
export const collections = {diary: defineCollection({loader: glob({pattern: '**/*.md', base: './diary'})})};
""",
    "src/pages/log/[...id].astro": """---
import {getCollection, render} from 'astro:content';
export async function getStaticPaths() {
  return (await getCollection('diary')).map((entry) => ({params: {id: entry.id}, props: {entry}}));
}
const {Content} = await render(Astro.props.entry);
---
<main id="entry"><Content /></main>
""",
    "src/pages/index.md": page(
        "[a](/About) [b](/About.html) [c](/log/first-swarm#dusk) [d](/log/first-swarm#entry)",
        "[a](/About/) DEAD",
        "[a](/about) DEAD",
        "[a](/log/second-swarm) DEAD",
        "[a](/log/first-swarm#dawn) NO-ANCHOR",
        "[a](/_hidden) DEAD",
    ),
    "src/pages/About.md": page(),
    "src/pages/_hidden.md": page(),
    "diary/First Swarm.md": page("## Dusk", "[a](../About)", "[a](./About) DEAD"),
}


@pytest.mark.parametrize("files", [STARLIGHT, PLAIN], ids=["Starlight", "plain"])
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
    files = {
        "astro.config.mjs": config(options="plugins: [logs()],", imports="import logs from 'starlight-changelogs';"),
        "src/content.config.ts": "export const collections = {changelogs: define({loader: load([{base: 'news'}])})};",
        f"{DOCS}/index.md": page("[a](/news/version/1/) UNSURE", "[a](/wax/) DEAD"),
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
