from tests.generators.sites import assert_verdicts

CONFIG = """{"theme": "mint", "navigation": {"groups": [
  {"pages": ["index", "care/hives", "GET /bees"], "openapi": {"source": "api.json", "directory": "api"}},
  {"$ref": "./more.json"}]},
"redirects": [{"source": "/skeps", "destination": "/old/hives"}, {"source": "/old/:a*", "destination": "/care/:a*"}]}
"""


def site(*lines):
    return {
        "docs.json": CONFIG,
        "more.json": '{"pages": ["care/index",\n"wax"]} // DEAD',
        ".mintignore": "drafts/\n",
        "index.mdx": "\n\n".join(lines),
        "care/index.mdx": "[a](./hives)",
        "care/hives.mdx": """import Smoke from '/snippets/smoke.mdx';

## Config.json & what's new

## Again

## Again

## Roofs {#own}

<Accordion title="Mites & moths">a</Accordion>

<ParamField body="frameCount">a</ParamField>

<Smoke />
""",
        "snippets/smoke.mdx": "## Smoke",
        "drafts/winter.mdx": "[a](/nowhere)",
        "images/bee.svg": "<svg/>",
        "README.md": "[a](care/hives.mdx)",
    }


def test_routes(workspace):
    files = site(
        "[a](/care/hives) [b](care/hives/) [c](/care) [d](/care/hives.md) ![e](/images/bee.svg) [f](/skeps)",
        "[a](/care/wax) DEAD",
        "[a](/old/wax) DEAD",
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


def test_another_docs_json_is_no_site(workspace):
    assert_verdicts(workspace, {"docs.json": '{"modules": []}', "a.mdx": "[a](/b.mdx)\n\n[a](/b) DEAD", "b.mdx": ""})


def test_ids_are_transliterated_and_stop_at_the_fourth_level(workspace):
    page = """<Accordion title="Größe">a</Accordion>

<ParamField path="userIDs" />

##### Deep

[a](#groesse) [a](#param-user-ids)

[a](#deep) NO-ANCHOR
"""
    assert_verdicts(workspace, {"docs.json": '{"theme": "mint", "navigation": {"pages": ["a"]}}', "a.mdx": page})
