import pytest

from tests.generators.sites import assert_verdicts, with_the_redirect_pasted
from tests.helpers import check, faults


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
        "![a](./wasp.svg) DEAD",
        "<a href='/bees/care/hives.mdx'>a</a> DEAD",
        "[a](/notes) DEAD",
        "[a](/flowers/clover) UNSURE",
        "[a](/flowers/clover/red) DEAD",
    )
    redirects = "async redirects() { return [{source: '/old/:name', destination: '/care/:name'}] }"
    files = {
        "next.config.mjs": config(f"basePath: '/bees', {redirects}"),
        "pages/care/links.mdx": "\n\n".join(lines),
        "pages/care/hives.mdx": "# Hives\n## Roofs\n## Floors [#own]\n<details><summary>Mites</summary></details>",
        "pages/_meta.js": "export default {a: {href: '/shop'},\nb: {href: '/wax'}} // DEAD",
        "pages/care/_meta.js": "export default {a: {href: '/shop.mdx'}} // DEAD",
        "pages/shop.tsx": "",
        "pages/flowers/[name].tsx": "",
        "pages/notes.txt": "",
        "public/care/wasp.svg": "<svg/>",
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
        "src/app/_hidden/page.mdx": "",
        "src/app/notes.mdx": "",
        "src/app/page.mdx": "[a](/_hidden) DEAD\n\n[a](/notes) DEAD\n\n[a](/docs/frames#wax) NO-ANCHOR",
        "src/components/Plain.jsx": "export default () => <b>New</b>",
        "src/content/frames.mdx": "import Plain from '@/components/Plain'\n\n<Plain />",
        "src/content/stock.mdx": "import Jars from 'jars/README.md'\nimport Wax from './wax.mdx' // DEAD",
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


def test_a_base_path_that_code_sets_leaves_misses_in_doubt(workspace):
    assert_verdicts(workspace, {"next.config.mjs": config("basePath: compute()"), "pages/a.mdx": "[a](/gone) UNSURE"})


@pytest.mark.parametrize("form", ["[RULE]", "({beforeFiles: [], afterFiles: [RULE]})"])
def test_a_rewrite_is_no_move_and_its_destination_is_checked(workspace, form):
    rules = "{source: '/old', destination: '/a'},\n{source: '/older', destination: '/gone'}"
    settings = f"rewrites: () => {form.replace('RULE', rules)}"
    workspace.commit({"next.config.mjs": config(settings), "pages/a.mdx": "[a](/old)"})
    assert faults(check(".", external=False)) == {"pages/gone": "not-found"}


@pytest.mark.parametrize(
    ("kind", "found"),
    [
        ("permanent: true", ["permanent-redirect"]),
        ("statusCode: 301", ["permanent-redirect"]),
        ("permanent: false", []),
    ],
)
def test_only_a_permanent_redirect_is_a_move(workspace, kind, found):
    settings = f"redirects: () => [{{source: '/old', destination: '/a', {kind}}}]"
    workspace.commit({"next.config.mjs": config(settings), "pages/a.mdx": "[a](/old)"})
    assert list(faults(check(".", external=False)).values()) == found


@pytest.mark.parametrize(
    ("code", "mark"),
    [("export {middleware} from 'nextra/locales'", "DEAD"), ("export const middleware = () => {}", "UNSURE")],
)
def test_only_a_sites_own_middleware_may_add_routes(workspace, code, mark):
    assert_verdicts(workspace, {"next.config.mjs": config(), "middleware.ts": code, "pages/a.mdx": f"[a](/b) {mark}"})


def test_with_trailing_slashes_a_relative_link_may_start_at_its_page_or_beside_it(workspace):
    files = {"pages/care/a.mdx": "[a](./b) [b](../b)\n\n[a](./c) DEAD", "pages/care/b.mdx": ""}
    assert_verdicts(workspace, files | {"next.config.mjs": config("trailingSlash: true")})


def test_without_a_config_the_public_folder_is_not_known(workspace):
    files = {"guide/a.mdx": "[a](/b)\n\n[a](/plan.pdf) UNSURE\n\n[a](/c) DEAD", "guide/b.mdx": ""}
    assert_verdicts(workspace, files, "guide", generator=["guide=nextra"])


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {"next.config.mjs": config("HERE"), "pages/a.mdx": "[a](/old)", "pages/old.mdx": "# Pots"}
    moved = with_the_redirect_pasted(
        workspace, files, "pages/old.mdx", "pages/new.mdx", lambda text, lines: text.replace("HERE", lines)
    )
    assert_verdicts(workspace, moved)
