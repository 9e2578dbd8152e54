from tests.generators.sites import assert_verdicts


def config(settings="", options=""):
    return f"import nextra from 'nextra';\nexport default nextra({{{options}}})({{{settings}}});"


def test_the_pages_folder(workspace):
    lines = (
        "[a](/care/hives) [b](./hives.mdx#roofs) [c](/shop) [d](/old/hives#own) [e](/plan.txt) [f](./hives#mites)",
        "![a](/bee.svg) ![b](../../public/bee.svg) <a href='/bees/care/hives'>c</a>",
        "[a](/care) DEAD",
        "[a](/old/wax) DEAD",
        "[a](./hives#hives) NO-ANCHOR",
        "[a](/bees/care/hives) DEAD",
        "<a href='/care/hives'>a</a> DEAD",
        "![a](./bee.svg) DEAD",
        "[a](/flowers/clover) UNSURE",
    )
    redirects = "async redirects() { return [{source: '/old/:name', destination: '/care/:name'}] }"
    files = {
        "next.config.mjs": config(f"basePath: '/bees', {redirects}"),
        "pages/care/links.mdx": "\n\n".join(lines),
        "pages/care/hives.mdx": "# Hives\n## Roofs\n## Floors [#own]\n<details><summary>Mites</summary></details>",
        "pages/_meta.js": "export default {a: {href: '/shop'},\nb: {href: '/wax'}} // DEAD",
        "pages/shop.tsx": "",
        "pages/flowers/[name].tsx": "",
        "public/plan.txt": "",
        "public/bee.svg": "<svg/>",
    }
    assert_verdicts(workspace, files)


def test_the_content_and_app_folders(workspace):
    files = {
        "next.config.mjs": config(options="contentDirBasePath: '/docs'"),
        "src/app/docs/[[...mdxPath]]/page.jsx": "export const params = generateStaticParamsFor('mdxPath')",
        "src/app/(shop)/jars/page.mdx": "[a](/docs) [b](/docs/hives) [c](/jars)\n\n[a](/hives) DEAD",
        "src/content/index.mdx": "[a](./docs/hives)\n\n[a](./hives) DEAD\n\n[a](/docs/wax) DEAD",
        "src/content/hives.md": "",
    }
    assert_verdicts(workspace, files)


def test_a_link_keeps_its_pages_language(workspace):
    files = {
        "next.config.mjs": config("i18n: {locales: ['en', 'fr'], defaultLocale: 'en'}"),
        "pages/index.fr.mdx": "[a](/ruches) [b](/en/hives)\n\n[a](/en/ruches) DEAD",
        "pages/fr/ruches.mdx": "",
        "pages/hives.en.mdx": "",
    }
    assert_verdicts(workspace, files)


def test_next_without_nextra_is_no_site(workspace):
    files = {"next.config.js": "module.exports = {}", "pages/a.md": "[a](/pages/a.md)\n\n[a](/a) DEAD"}
    assert_verdicts(workspace, files)
