import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check, faults

WREN = """---
title: Wren
---
## 1. Song & call {.unnumbered}

::: {#nest .note}
:::

```{r}
#| label: fig-eggs
x[1](gone.md)
```
"""


def test_a_project_is_linked_by_its_sources_or_its_pages(workspace):
    index = """[a](birds/wren.qmd#song-call) [a](/birds/wren.html#nest) [a](birds/#top) [a](birds/wren.qmd#fig-eggs)

[a](birds/dodo.qmd) DEAD

[a](/eggs.html)

[a](birds/wren.qmd#never) UNSURE

![a](index_files/figure-html/plot-1.png) UNSURE
"""
    files = {
        "site/index.qmd": index,
        "site/birds/wren.qmd": WREN,
        "site/birds/index.qmd": "",
        "site/eggs.ipynb": '{"cells": []}',
        "site/README.md": "[a](index.qmd)\n\n[a](index.html) DEAD",
        "site/_part.qmd": "[a](../x.qmd)",
    }
    assert_verdicts(workspace, files | {"site/_quarto.yml": "website:\n  site-url: https://example.org/park/"})


@pytest.mark.parametrize(("name", "encoding"), [("a.qmd", "utf-8-sig"), ("a.Rmd", "utf-16"), ("a.QMD", "utf-8")])
def test_a_page_outside_a_project_has_pandocs_anchors(workspace, name, encoding):
    workspace.write({name: f"{WREN}\n[a](#song-call) [b](#never) [@x][@y]".replace("\n", "\r\n").encode(encoding)})
    assert faults(check(name)) == {f"{name}#never": "missing-fragment"}


@pytest.mark.parametrize(("kind", "built"), [("website", "_site"), ("book", "_book")])
def test_the_config_names_the_address_and_the_built_folder(workspace, kind, built):
    config = f"{kind}:\n  site-url: https://example.org/birds/"
    workspace.commit({"_quarto.yml": config, "index.qmd": "[a](made.html)\n\n[a](https://example.org/birds/gone.html)"})
    workspace.write({f"{built}/index.html": "", f"{built}/made.html": ""})
    assert faults(check(".", built, external=False)) == {f"{built}/gone.html": "not-found"}


MENUS = """project: {type: website}
website:
  navbar:
    left:
      - {text: a, href: index.qmd}
      - {text: a, href: gone.qmd} # DEAD
"""
BOXES = """## Song {#call}

::: {.callout-note}
## Careful
:::

::: {.panel-tabset}
## Spring

### Eggs
:::

{{< include _part.qmd >}}

[a](#call) [a](#eggs) [a](#nests) [a](map.html)

[a](#song) UNSURE

[a](#careful) UNSURE

[a](#spring) UNSURE

[a](atlas.html) DEAD
"""


def test_menus_includes_and_the_ids_that_it_leaves_out(workspace):
    files = {
        "_quarto.yml": MENUS,
        "index.qmd": BOXES,
        "_part.qmd": "## Nests\n\n[a](lost.qmd) DEAD\n",
        "atlas.qmd": "---\noutput-file: map.html\n---\n",
    }
    assert_verdicts(workspace, files)


def test_a_missing_include_is_an_error(workspace):
    files = {"_quarto.yml": "project: {type: website}", "index.qmd": "{{< include _gone.qmd >}} STOPS-BUILD"}
    assert_verdicts(workspace, files)
