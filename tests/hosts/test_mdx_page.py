import pytest

from linkcheck.hosts.building.mdx_page import Components, imports_in


def test_imports_outside_code():
    text = "import A, {B, c as D} from './a'\nimport * as E from \"e\";\n\n```js\nimport F from 'f'\n```\n"
    assert imports_in(text) == {"A": "./a", "B": "./a", "D": "./a", "E": "e"}


@pytest.mark.parametrize(
    ("module", "may_emit"),
    [("@site/Plain", False), ("./Ids", True), ("./wrapper", True), ("@theme/Tabs", False), ("some-package", True)],
)
def test_which_components_may_emit_ids(module, may_emit):
    files = {
        "/site/Plain.jsx": "export default () => <svg><g id='a' /></svg>",
        "/site/Ids.tsx": "export default ({name}) => <h2 id={name} />",
        "/site/wrapper/index.js": "export {default} from '../Ids'",
    }
    components = Components(files.get, {"@site/": "/site"}, ("@theme/",))
    assert components.may_emit_ids(module, "/site/page.mdx") is may_emit
