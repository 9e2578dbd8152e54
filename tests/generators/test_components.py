import os

import pytest

from linkcheck.files.disk import Disk
from linkcheck.generators.kit.components import Components, imports_in
from linkcheck.generators.sources import Sources


def test_imports_outside_code():
    text = "import A, {B, c as D} from './a'\nimport * as E from \"e\";\n\n```js\nimport F from 'f'\n```\n"
    assert imports_in(text) == {"A": "./a", "B": "./a", "D": "./a", "E": "e"}


@pytest.mark.parametrize(
    ("module", "may_emit"),
    [("@site/Plain", False), ("./Ids", True), ("./wrapper", True), ("@theme/Tabs", False), ("some-package", True)],
)
def test_which_components_may_emit_ids(workspace, module, may_emit):
    files = {
        "Plain.jsx": "export default () => <svg><g id='a' /></svg>",
        "Ids.tsx": "export default ({name}) => <h2 id={name} />",
        "wrapper/index.js": "export {default} from '../Ids'",
    }
    workspace.write(files)
    home = os.getcwd()
    components = Components(Sources(Disk(), home, home, None), {"@site/": home}, ("@theme/",))
    assert bool(components.effects_of(module, f"{home}/page.mdx")) is may_emit
