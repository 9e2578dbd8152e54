import pytest

from tests.generators.sites import assert_verdicts

IMPORTS = "import rare from 'rare/part'; import own from './own.js'; import {defineMdastPlugin} from 'satteri';"


def site(plugin, mark):
    return {
        "astro.config.mjs": f"{IMPORTS} export default {{markdown: {{processor: use({{mdastPlugins: [{plugin}]}})}}}}",
        "own.js": "export default (tree) => change(tree)",
        "src/pages/a.md": f"[a](#made) {mark}",
    }


@pytest.mark.parametrize(
    ("plugin", "name"),
    [
        ("rare()", "rare"),
        ("'./absent.js'", "./absent.js"),
        ("own", "own.js"),
        ("{heading: own}", "own.js"),
        ("{name: 'titles', heading: own}", "titles"),
    ],
)
def test_the_name_under_which_a_plugin_is_declared(workspace, plugin, name):
    assert_verdicts(workspace, site(plugin, "UNSURE"))
    assert_verdicts(workspace, site(plugin, "NO-ANCHOR"), plugins={name: []})


@pytest.mark.parametrize(("node", "mark"), [("code", "NO-ANCHOR"), ("heading", "UNSURE")])
def test_a_table_of_visitors_is_judged_by_its_nodes(workspace, node, mark):
    assert_verdicts(workspace, site(f"defineMdastPlugin({{name: 'own', {node}() {{}}}})", mark))
