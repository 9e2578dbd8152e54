import pytest

from tests.generators.sites import assert_verdicts, with_the_redirect_pasted

CONFIG = """{"theme": "mint", "navigation": {"groups": [
  {"pages": ["index", "care/hives", "listed", "GET /bees"], "openapi": {"source": "api.json", "directory": "api"}},
  {"$ref": "./more.json"}]},
"redirects": [{"source": "/skeps", "destination": "/old/hives"}, {"source": "/old/:a*", "destination": "/care/:a*"},
  {"source": "/v1/*", "destination": "/care/*"}, {"source": "/v2/:a/*", "destination": "/care/:a*"}]}
"""


def site(*lines):
    return {
        "docs.json": CONFIG,
        "more.json": '{"pages": {"$ref": "./pages.json"}}',
        "pages.json": '["care/index",\n"wax"] // DEAD',
        ".mintignore": "drafts/\n",
        "index.mdx": "\n\n".join(lines),
        "api.json": '{"paths": {"/bees": {"get": {"x-mint": {"href": "/swarms"}}}}}',
        "listed.md": "[a](/care/hives)",
        "unlisted.md": "[a](care/hives.mdx)",
        "care/index.mdx": "[a](./hives) [b](care/hives)\n\n[a](./care/hives) DEAD\n\n![a](./wasp.svg) DEAD",
        "care/shared.mdx": "[a](./hives)",
        "tour.mdx": "import Shared from '/care/shared.mdx';\n\n<Shared />",
        "care/hives.mdx": """import Smoke from '/snippets/smoke.mdx';

## Config.json & what's new

## Again

## Again

## Roofs {#own}

<Accordion title="Mites & moths">a</Accordion>

<ParamField body="frameCount">a</ParamField>

<Smoke />
""",
        "snippets/smoke.mdx": "## Smoke\n\n![a](./smoke.svg)",
        "snippets/smoke.svg": "<svg/>",
        "drafts/winter.mdx": "[a](/nowhere)",
        "images/bee.svg": "<svg/>",
        "README.md": "[a](care/hives.mdx)",
    }


def test_routes(workspace):
    files = site(
        "[a](/care/hives) [b](care/hives/) [c](/care) [d](/care/hives.md) ![e](/images/bee.svg) [f](/skeps)",
        "[a](/v1/hives) [b](/v2/hives/roofs) [c](/swarms)",
        "[a](/care/wax) DEAD",
        "[a](/old/wax) DEAD",
        "[a](/docs/wax) DEAD",
        "[a](/drafts/winter) DEAD",
        "[a](/snippets/smoke) DEAD",
        '<Card href="/wax" /> DEAD',
        "![a](/images/wasp.svg) DEAD",
        "[a](/api/list-bees) UNSURE",
        "[a](/care/hives.mdx) UNSURE",
        "[a](/docs/care/hives) UNSURE",
    )
    assert_verdicts(workspace, files)


def test_anchors(workspace):
    working = ("config-json-&-what%E2%80%99s-new", "again-2", "own", "mites-and-moths", "param-frame-count", "smoke")
    dead = ("configjson--whats-new", "again-1", "roofs")
    lines = [f"[a](/care/hives#{each})" for each in working] + [f"[a](/care/hives#{each}) NO-ANCHOR" for each in dead]
    assert_verdicts(workspace, site(*lines))


@pytest.mark.parametrize("config", ['{"theme": "dark"}', '{"navigation": []}'])
def test_another_docs_json_is_no_site(workspace, config):
    assert_verdicts(workspace, {"docs.json": config, "a.mdx": "[a](/b.mdx)\n\n[a](/b) DEAD", "b.mdx": ""})


def test_ids_are_transliterated_and_stop_at_the_fourth_level(workspace):
    page = """<Accordion title="Größe">a</Accordion>

<ParamField path="userIDs" />

##### Deep

[a](#groesse) [a](#param-user-ids)

[a](#deep) NO-ANCHOR
"""
    assert_verdicts(workspace, {"docs.json": '{"theme": "mint", "navigation": {"pages": ["a"]}}', "a.mdx": page})


def test_docs_json_takes_the_place_of_mint_json(workspace):
    config = '{"theme": "mint", "navigation": {"pages": ["PAGE"]}}'
    files = {"docs.json": config.replace("PAGE", "a"), "mint.json": config.replace("PAGE", "gone")}
    assert_verdicts(workspace, files | {"a.mdx": "[a](/a)"})


def test_a_config_with_too_many_references_is_given_up_on(workspace):
    references = ", ".join(['{"$ref": "more.json"}'] * 202)
    files = {"docs.json": f'{{"theme": "mint", "navigation": [{references}]}}', "more.json": "{}"}
    assert_verdicts(workspace, files | {"a.mdx": "[a](/b) UNSURE"}, unreadable="docs.json")


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {"docs.json": '{"theme": "mint", "navigation": {}}', "a.mdx": "[a](/old)", "old.mdx": "# Pots"}
    moved = with_the_redirect_pasted(
        workspace, files, "old.mdx", "new.mdx", lambda text, lines: f"{text[:-1]},{lines}}}"
    )
    assert_verdicts(workspace, moved)
