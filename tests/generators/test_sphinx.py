import json

import pytest

from linkcheck.documents.rst.outline import as_name
from linkcheck.generators.sphinx import page
from linkcheck.generators.sphinx.labels import possible_headings, possible_labels
from linkcheck.generators.sphinx.plugins import inventories_of
from tests.documents.rst_judge import outline_by_docutils
from tests.documents.rst_samples import Sample
from tests.generators.sites import assert_verdicts, at_the_end, with_the_redirect_pasted
from tests.helpers import check, faults, finding, places, suggestions

RST = {
    "docs/conf.py": """\
project = "Kiln"
extensions = ["sphinx.ext.extlinks"]
extensions += ["sphinx_reredirects"]
exclude_patterns = ["drafts", "**/_*.rst"]
html_static_path = ["_static"]
html_extra_path = ["extra"]
html_logo = "firing/wheel.svg"
extlinks = {"page": ("firing/%s.html", "%s")}
redirects = {"old/oven": "../firing/bisque.html"}
""",
    "docs/index.rst": """\
Kiln
====

.. toctree::
   :glob:

   self
   genindex
   firing/*
   Glazes <glazes.rst>
   Site <https://example.com/>
   DEAD

- :doc:`firing/bisque`
- :doc:`../glazes`
- :std:doc:`/glazes`
- :doc:`glazes.rst` DEAD
- :doc:`firing` DEAD
- :doc:`drafts/raku` DEAD
- :ref:`a <CONE six>`
- :ref:`a <cone-six>` DEAD
- :ref:`a <in-a-note>`
- :ref:`a <quoted>` DEAD
- :ref:`a <the-wheel>`
- :ref:`a <safety>`
- :ref:`a <cut-off>` DEAD
- :ref:`Glazes` DEAD
- :ref:`search`
- :ref:`!anything`
- :term:`Slip`
- :term:`grog` DEAD
- :any:`glazes`
- :any:`no-such` DEAD
- :download:`/firing/log.csv`
- :download:`log.csv` DEAD
- :func:`kiln.fire` and :class:`Kiln`
- :page:`bisque`
- :page:`raku` DEAD
- `a <glazes.html#cone-six>`__
- `a <glazes.html#what-s-matt>`__
- `a <glazes.html#whats-matt>`__ NO-ANCHOR
- `a <glazes.html#term-slip>`__
- `a <glazes.rst>`__ DEAD
- `a <glazes/>`__ DEAD
- `a <_static/pot.svg>`__
- `a <_static/wheel.svg>`__
- `a <robots.txt>`__
- `a <recipe.rst>`__
- :download:`robots.txt` DEAD
- :doc:`notes` DEAD
- :doc:`README`
- :any:`kiln.fire` DEAD
- :ref:`a <in-code>` DEAD
- `a <firing/index.html#index-0>`__
- `a <README.html#equation-heat>`__
- `a <old/oven.html#gloves>`__

.. image:: firing/wheel.*

.. image:: firing/DEAD.*

.. image:: cone.svg

.. include:: drafts/raku.rst
   :literal:

.. include:: notes.md
""",
    "docs/glazes.rst": """\
Glazes
======

.. _cone six:

What's matt?
------------

.. note::

   .. _in-a-note:

   See :doc:`nowhere`. DEAD

::

   .. _quoted:

   :doc:`no <nowhere>`

.. figure:: /firing/wheel.svg
   :name: the-wheel

.. image:: DEAD

.. glossary::

   slip
      Wet clay, without
      grog
""",
    "docs/firing/bisque.rst": """\
Bisque
======

.. include:: ../../SAFETY.txt
   :start-after: begin
   :end-before: finish

.. literalinclude:: log.csv

.. literalinclude:: DEAD
""",
    "SAFETY.txt": """\
.. _cut-off:

begin

.. _safety:

Gloves
------

- :doc:`index`
- :doc:`glazes` DEAD

.. image:: DEAD

finish :doc:`no <nowhere>`
""",
    "DEAD": "",  # An included file's images are found from the page.
    "kiln.py": '"""\n.. _in-code:\n\nNo extension reads this.\n"""',
    "docs/README.rst": "Heat\n====\n\n:doc:`cold` DEAD\n\n.. math:: q\n   :label: heat\n",
    "docs/notes.md": "[no](https://example.com/)\n\n    [no](gone.md)\n",
    "docs/extra/recipe.rst": "",
    "docs/extra/cone.svg": "<svg/>",
    "docs/firing/index.rst": "Firing\n======\n\n.. index:: heat\n\nText.\n",
    "docs/firing/_part.rst": ":doc:`no <nowhere>`\n",
    "docs/drafts/raku.rst": ":doc:`no <nowhere>`\n",
    "docs/firing/log.csv": "",
    "docs/firing/wheel.svg": "<svg/>",
    "docs/_static/pot.svg": "<svg/>",
    "docs/extra/robots.txt": "",
}

MYST = {
    "docs/conf.py": """\
extensions = ["myst_parser", "sphinx.ext.autosectionlabel"]
autosectionlabel_prefix_document = True
myst_heading_anchors = 2
myst_enable_extensions = ["colon_fence", "attrs_block", "html_image"]
exclude_patterns = ["draft.md"]
""",
    "docs/index.md": """\
# Loom

```{toctree}
:maxdepth: 1

weave/twill
yarn
DEAD
```

- [a](weave/twill.md)
- [a](/weave/twill)
- [a](yarn.rst)
- <project:weave/twill.md>
- [a](weave/satin.md) DEAD
- [a](draft.md) DEAD
- [a](../NOTES.md) DEAD
- [a](weave/plan.txt)
- [a](weave/plain.txt) DEAD
- [a](weave/twill.md#warp--weft)
- [a](weave/twill.md#too--deep) NO-ANCHOR
- [a](weave/twill.md#care)
- [a](selvedge)
- [a](#Selvedge)
- [a](#by-attribute)
- [a](#fringe) NO-ANCHOR
- [a](fringe) DEAD
- {ref}`yarn:Wool`
- {ref}`Wool` DEAD
- {ref}`a <from-rst>`
- {ref}`a <the-loom>`
- {ref}`a <the-shuttle>`
- {term}`pick`
- {doc}`a <yarn>`
- {doc}`thread` DEAD
- ``{doc}`no <thread>` ``

% [no](commented.md)

::::{note}
:::{warning} [a](gone.md) DEAD
:::
```{tip}
[a](lost.md) DEAD
```
::::

```{code-block} md
[no](quoted.md) {doc}`no <quoted>`
```

```{image} DEAD
```

Inline <img src="/weave/loom.svg">
""",
    "docs/weave/twill.md": """\
# Twill

(selvedge)=
## Warp & weft

### Too & deep

{#by-attribute}
## Other

```{eval-rst}
.. _from-rst:

:doc:`satin` DEAD
```

```{glossary}
pick
  One thread of the weft.
```

:::{figure-md} the-loom
![a](loom.svg)

A loom.
:::

```{note}
---
name: "the-shuttle"
---
[a](shuttle.md) DEAD
```

```{include} ../../NOTES.md
:relative-images:
```
""",
    "NOTES.md": "## Care\n\n![a](docs/weave/loom.svg)\n",
    "docs/yarn.rst": "Yarn\n====\n\nWool\n----\n\n`a <weave/twill.html#warp-weft>`__\n\n`a <#Wool>`__ NO-ANCHOR\n",
    "docs/dye.rst": """\
Dye
===

.. include:: ../MADDER.txt
   :parser: myst_parser.sphinx_

.. include:: ../WOAD.txt
   :parser: rst
""",
    "MADDER.txt": "[a](red.md) DEAD\n",
    "WOAD.txt": ":doc:`blue` DEAD\n",
    "docs/draft.md": "# Draft\n",
    "docs/weave/plan.txt": "",
    "docs/weave/loom.svg": "<svg/>",
}

FOLDERS = {
    ".readthedocs.yaml": "version: 2\nsphinx:\n  builder: dirhtml\n",
    "docs/conf.py": "project = 'Oar'\nsource_suffix = ['.rst', '.txt']\n",
    "docs/index.rst": "Oar\n===\n\n`a <row/>`__\n\n`a <row.html>`__ DEAD\n",
    "docs/row.txt": "Row\n===\n\n`a <../#oar>`__\n\n:doc:`sail` DEAD\n",
}


def site(config, index, **more):
    return {"docs/conf.py": f"project = 'P'\n{config}\n", "docs/index.rst": index.replace("\n", "\n\n"), **more}


@pytest.mark.parametrize("files", [RST, MYST, FOLDERS], ids=["rst", "myst", "dirhtml"])
def test_links_get_the_verdict_of_the_build(workspace, files):
    assert_verdicts(workspace, files)


def test_intersphinx_explains_labels_however_alike_but_no_documents(workspace):
    config = "extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {'py': ('https://example.com', None)}"
    index = """.. _installation:
:ref:`py:tut` :doc:`py:library/os` :external:ref:`tut`
:ref:`comparisons` UNSURE
:term:`iterable` UNSURE
:ref:`instalation` UNSURE
:ref:`installation-faq` Read the FAQ. UNSURE
:doc:`other:library/os` DEAD
:doc:`library/os` DEAD"""
    report = assert_verdicts(workspace, site(config, index))
    assert suggestions(report)["instalation"] == suggestions(report)["installation-faq"] == "installation"
    assert "intersphinx" in str(report.sites)
    assert all("intersphinx" in each.message for each in report.findings if each.reason == "needs-build")


def test_the_search_for_labels_misses_none_that_docutils_finds():
    for seed in range(240):
        text = Sample(seed).page(depth=1).replace("\n", ("\n", "\r\n", "\r")[seed % 3])
        outline, labels = outline_by_docutils(text), possible_labels(text)
        assert labels is None or labels >= set(outline.labels), text
        assert labels is None or all(each.name != "glossary" for each in outline.directives), text
        assert set(map(as_name, possible_headings(text))) >= set(map(as_name, outline.headings)), text


def test_one_page_costs_only_the_pages_that_may_define_its_names(workspace, monkeypatch):
    pages = {
        "docs/words.rst": ".. glossary::\n\n   slip\n      Clay.\n",
        "docs/kilns.rst": "The ``gas`` kiln\n================\n",
        "docs/quoted.rst": "::\n\n   .. _cone-six:\n",
        "docs/plain.rst": ".. _plain:\n\n.. _`in quotes`:\n\nOther\n=====\n",
    }
    index = ":term:`slip` :ref:`plain` :ref:`in quotes` :ref:`the gas kilns` :ref:`cone-sixx`"
    workspace.commit(site("extensions = ['sphinx.ext.autosectionlabel']", index, **pages))
    parsed, read = [], page.PageReader.read
    monkeypatch.setattr(page.PageReader, "read", lambda *given: parsed.append(read(*given)) or parsed[-1])
    report = check("docs/index.rst", "docs/words.rst")
    assert suggestions(report) == {"the gas kilns": "the gas kiln", "cone-sixx": None}
    assert len(parsed) == 4
    assert not any("plain" in each.labels for each in parsed)


def test_autodoc_explains_the_labels_in_docstrings_and_the_anchors_of_its_page(workspace):
    index = ":ref:`a <in-code>`\n:ref:`a <nowhere>` DEAD\n`a <api.html#p.f>`__ UNSURE\n`a <index.html#p.f>`__ NO-ANCHOR"
    more = {"docs/api.rst": ".. automodule:: p\n", "p.py": '"""\n.. _in-code:\n\nText.\n"""\n'}
    assert_verdicts(workspace, site("extensions = ['sphinx.ext.autodoc']", index, **more))


@pytest.mark.parametrize(
    ("config", "api"),
    [
        ("extensions = ['sphinx.ext.autosummary']", ".. autosummary::\n   :toctree: made\n\n   p.f\n"),
        ("extensions = ['autoapi.extension']\nautoapi_root = 'made'", ""),
        ("extensions = ['sphinx_gallery.gen_gallery']\nsphinx_gallery_conf = {'gallery_dirs': ['made']}", ""),
    ],
    ids=["autosummary", "autoapi", "gallery"],
)
def test_what_writes_pages_explains_only_its_own_folder(workspace, config, api):
    index = """:doc:`made/p.f` UNSURE
`a <made/p.f.html>`__ UNSURE
.. image:: made/UNSURE
.. image:: DEAD
:doc:`other` DEAD
:ref:`made/p.f:other` DEAD"""
    assert_verdicts(workspace, site(config, index, **{"docs/api.rst": api, "p.py": "def f(): ..."}))


@pytest.mark.parametrize(
    ("code", "mark"), [({}, "UNSURE"), ({"docs/_ext/mine.py": "def setup(app): app.add_role('a', setup)"}, "DEAD")]
)
def test_an_unknown_extension_casts_doubt_unless_its_code_clears_it(workspace, code, mark):
    assert_verdicts(workspace, site("extensions = ['mine']", f":doc:`one` {mark}\n:ref:`two` {mark}", **code))


def test_a_page_that_git_ignores_may_be_written_first(workspace):
    assert_verdicts(workspace, site("", ":doc:`api/p` UNSURE\n:doc:`p` DEAD", **{".gitignore": "docs/api/\n"}))


def test_a_config_that_cannot_be_parsed_makes_misses_unsure(workspace):
    assert_verdicts(workspace, site("print 'old'", ":doc:`one` UNSURE\n:ref:`two` UNSURE"), unreadable="docs/conf.py")


def test_the_config_is_not_run_and_odd_values_do_no_harm(workspace):
    keys = "exclude_patterns source_suffix html_static_path extlinks redirects root_doc html_baseurl templates_path"
    config = "open('ran', 'w')\nextensions = []\n" + " = ".join(keys.split()) + " = 7"
    assert_verdicts(workspace, site(config, ":doc:`index`\n:doc:`one` DEAD"))
    assert workspace.git("status", "--porcelain") == ""


def test_sources_may_lie_apart_from_the_config(workspace):
    assert_verdicts(
        workspace, {"docs/conf.py": "project = 'P'", "docs/source/index.rst": ":doc:`/index`\n\n:doc:`a` DEAD"}
    )


def test_a_namesake_of_the_config_is_no_site(workspace):
    assert_verdicts(workspace, {"app/conf.py": "DEBUG = True", "app/a.rst": "`a <b.rst>`_ :doc:`c`", "app/b.rst": ""})


def test_what_people_read_on_github_is_left_to_it(workspace):
    more = {"docs/README.rst": "`a <index.rst>`_", "docs/notes.md": "[no](index.rst)\n\n[no](gone.md) DEAD"}
    assert_verdicts(workspace, site("", "Text", **more))


def test_a_name_may_come_from_the_epilog(workspace):
    workspace.write(site("", "gone_"))
    assert list(faults(check(".")).values()) == ["undefined-reference"]
    workspace.write(site("rst_epilog = '.. _gone: https://example.com'", "gone_"))
    assert not check(".").findings


def test_an_include_reads_nothing_outside_the_repository(workspace, tmp_path):
    (tmp_path / "outside.rst").write_text(":doc:`nowhere`")
    report = assert_verdicts(workspace, site("", ".. include:: ../../outside.rst\n.. include:: index.rst"))
    assert [each.reason for each in report.skipped] == ["outside-root"]


def test_fixes_are_spelled_as_sphinx_wants_them(workspace):
    index = ":doc:`a <My Guide>` :doc:`my guide.rst` :doc:`moved` `a <moved.html>`__"
    workspace.commit(site("", index, **{"docs/my guide.rst": "", "docs/moved.rst": "Moved\n=====\n"}))
    workspace.write({"docs/new/keep.txt": ""})
    workspace.git("mv", "docs/moved.rst", "docs/new/moved.rst")
    check(".", fix=True, unsafe_fixes=True)
    fixed = ":doc:`a <my guide>` :doc:`my guide` :doc:`new/moved` `a <new/moved.html>`__"
    assert workspace.read("docs/index.rst") == fixed


def test_myst_may_name_an_object_that_autodoc_describes(workspace):
    page = "[a](#Spawner) [a](p.Spawner.poll)\n\n[a](#poll) UNSURE\n\n[a](#Spooner) NO-ANCHOR\n"
    more = {"docs/a.md": page, "p.py": "class Spawner:\n    def poll(self): ...\n"}
    index = ".. autoclass:: p.Spawner\n   :members:\n   :undoc-members:"
    assert_verdicts(
        workspace, site("extensions = ['myst_parser', 'sphinx.ext.autodoc']", "", **more | {"docs/index.rst": index})
    )


def test_rediraffe_takes_its_redirects_from_a_file(workspace):
    config = "extensions = ['sphinxext.rediraffe']\nrediraffe_redirects = 'moves.txt'"
    index = "`a <old.html>`__\n`a <older.html>`__ DEAD"
    assert_verdicts(workspace, site(config, index, **{"docs/moves.txt": '# Moves\n"old.rst" index.rst\n'}))


def test_intersphinx_may_be_told_which_names_to_look_for(workspace):
    config = (
        "intersphinx_mapping = {'py': ('https://example.com', None)}\nintersphinx_disabled_reftypes = ['std:label']"
    )
    assert_verdicts(workspace, site(config, ":doc:`library/os` UNSURE\n:ref:`comparisons` DEAD"))


def test_a_slip_in_myst_is_not_taken_for_a_target(workspace):
    workspace.write(
        site("extensions = ['myst_parser']", "Text", **{"docs/a.md": "See [the guide][guide] and [b]().\n"})
    )
    assert sorted(faults(check(".")).values()) == ["empty-link", "undefined-reference"]


def test_a_project_whose_pages_are_all_text_files_is_found_by_its_config(workspace):
    config = "project = 'Oar'\nsource_suffix = '.txt'\n"
    fixture = {"tests/fixtures/conf.py": config, "tests/fixtures/index.txt": ":doc:`no <lost>`\n"}
    assert_verdicts(workspace, {"README.md": "", "docs/conf.py": config, "docs/index.txt": ":doc:`a` DEAD\n"} | fixture)


@pytest.mark.parametrize("target", ["docs/topics", "docs/topics/oars.txt"])
def test_a_part_of_a_project_of_text_files_is_read_as_its_pages(workspace, target):
    config = "project = 'Oar'\nsource_suffix = '.txt'\n"
    pages = {"docs/index.txt": ":doc:`unasked`\n", "docs/topics/oars.txt": ":doc:`/index` :doc:`lost`\n"}
    workspace.commit({"docs/conf.py": config} | pages)
    assert [place.href for each in check(target).findings for place in each.occurrences] == ["lost"]


def test_a_text_file_that_is_no_page_of_the_project_is_still_a_list(workspace):
    workspace.commit(site("", "Text", **{"docs/urls.txt": "https://oars.dev/\n"}))
    assert [each.url for each in check("docs/urls.txt", external=False).skipped] == ["https://oars.dev/"]


def test_myst_needs_the_ending_before_a_fragment(workspace):
    files = {
        "docs/conf.py": "project = 'x'\nextensions = ['myst_parser']\nmyst_heading_anchors = 2",
        "docs/index.md": "# Home\n\n[a](b)\n\n[a](b.md#deep)\n\n[a](b#deep) DEAD",
        "docs/b.md": "# B\n\n## Deep",
    }
    assert_verdicts(workspace, files)


def test_the_redirect_that_a_report_gives_keeps_the_old_address(workspace):
    files = {
        "docs/conf.py": 'project = "x"\nextensions = []',
        "docs/index.rst": "Home\n====\n\n`a <pots/old.html>`_\n",
        "docs/pots/old.rst": "Pots\n====\n",
    }
    moved = with_the_redirect_pasted(workspace, files, "docs/pots/old.rst", "docs/new.rst", at_the_end)
    assert "sphinx_reredirects" in moved["docs/conf.py"]
    assert_verdicts(workspace, moved)


def with_myst(config, text, **more):
    return site(f"extensions = ['myst_parser']\n{config}", "Text", **{"docs/a.md": text.replace("\n", "\n\n")}, **more)


def test_an_image_in_raw_html_is_copied_only_with_html_image(workspace):
    text = '<img src="pot.png">\n<a href="cups.md">a</a> DEAD'
    more = {"docs/pot.png": "", "docs/cups.md": "# Cups"}
    assert_verdicts(workspace, with_myst("myst_enable_extensions = ['html_image']", text, **more))


def test_myst_leaves_raw_html_alone_and_makes_no_slugs_unless_asked(workspace):
    text = '# Warp & weft\n<img src="pot.png"> DEAD\n[a](a.md#warp--weft) NO-ANCHOR'
    assert_verdicts(workspace, with_myst("", text, **{"docs/pot.png": ""}))


def test_intersphinx_explains_the_names_in_myst_but_no_files(workspace):
    config = """extensions += ['sphinx.ext.intersphinx', 'sphinx_reredirects']
intersphinx_mapping = {'py': ('https://example.com', None)}
myst_heading_anchors = 1
redirects = {'old/*': '../a.html'}"""
    text = "# Home\n[a](#home)\n[a](tut) UNSURE\n[a](#Tut) UNSURE\n[a](gone.png) DEAD\n[a](old/b.html) UNSURE"
    assert_verdicts(workspace, with_myst(config, text))


def test_extensions_that_code_lists_may_read_markdown_and_add_to_the_sources(workspace):
    text = "{doc}`gone` UNSURE\n[a](../gone.md) DEAD"
    assert_verdicts(workspace, with_myst("extensions = list(map(str, extensions))", text))


def test_redirects_that_code_lists_may_lie_anywhere(workspace):
    config = "extensions = ['sphinx_reredirects']\nredirects = dict(zip(['old'], ['index.html']))"
    assert_verdicts(workspace, site(config, "`a <old.html>`__ UNSURE"))


def test_the_configs_own_setup_may_supply_labels(workspace):
    config = "def setup(app): app.connect('missing-reference', lambda *given: None)"
    assert_verdicts(workspace, site(config, ":ref:`a <elsewhere>` UNSURE"))


@pytest.mark.parametrize(("option", "mark"), [("\n   :toctree: .", "UNSURE"), ("", "DEAD")], ids=["toctree", "none"])
def test_autosummary_writes_beside_the_pages_only_if_asked(workspace, option, mark):
    more = {"docs/api.rst": f".. autosummary::{option}\n\n   tea.Pot\n", "tea.py": "class Pot: ..."}
    index = f":doc:`tea.Pot` {mark}\n:doc:`gone` DEAD"
    assert_verdicts(workspace, site("extensions = ['sphinx.ext.autosummary']", index, **more))


def test_a_page_that_an_extension_may_write_may_have_any_section(workspace):
    config = """extensions = ['sphinx.ext.autosectionlabel', 'mine']
autosectionlabel_prefix_document = True"""
    code = {"docs/_ext/mine.py": "def setup(app): app.connect('html-collect-pages', lambda app: [])"}
    assert_verdicts(workspace, site(config, ":ref:`a <made:Usage>` UNSURE\n:ref:`a <usage>` DEAD", **code))


def test_a_build_script_explains_the_pages_that_it_may_write(workspace):
    index = ":doc:`tea` UNSURE\n:doc:`tea.pots` UNSURE\n:doc:`modules` UNSURE\n:doc:`news` UNSURE\n:doc:`tools` DEAD"
    more = {
        "docs/Makefile": "pages:\n\tsphinx-apidoc -o . ../tea\n\tcp ../NEWS news.rst\n",
        "tea/__init__.py": "",
        "tools/brew.py": "",
        "NEWS": ".. _in-the-news:\n\nText.\n",
    }
    index += "\n:ref:`a <in-the-news>` DEAD"
    assert_verdicts(workspace, site("extensions = ['sphinx.ext.autodoc']", index, **more))


def test_no_script_writes_sources_into_the_folder_of_the_build(workspace):
    index = ":download:`../build/a.txt` UNSURE\n\n:download:`../build/html/a.txt` DEAD"
    assert_verdicts(
        workspace, {".gitignore": "build\n", "docs/source/conf.py": "project = 'P'", "docs/source/index.rst": index}
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".readthedocs.yaml", "build:\n  commands: [sphinx-build -b dirhtml docs out]\n"),
        (".github/workflows/docs.yml", "jobs: {docs: {steps: [{run: make dirhtml}]}}\n"),
    ],
    ids=["read the docs", "workflow"],
)
def test_a_command_may_name_the_builder(workspace, name, text):
    assert_verdicts(workspace, site("", "`a <row/>`__", **{name: text, "docs/row.rst": "Row\n===\n"}))


def test_the_options_that_name_a_file_or_a_page_are_links(workspace):
    index = """\
.. raw:: html
   :file: gone.html

.. card::
   :link: lost
   :link-type: doc

.. raw:: html

   <br>

.. card:: Plain

:doc:`{{ page }}`
"""
    workspace.commit(site("extensions = ['sphinx_design']", "") | {"docs/index.rst": index})
    assert faults(check(".")) == {"docs/gone.html": "not-found", "docs/lost": "not-found"}


def test_a_name_may_be_defined_in_another_part_of_the_page(workspace):
    text = "```{include} ../LINKS.md\n```\n\nSee [the guide][guide].\n\n```{eval-rst}\nelsewhere_\n```\n"
    more = {
        "docs/a.md": text,
        "LINKS.md": "# Guide\n\n[guide]: #guide\n",
        "docs/b.rst": "part_\n\n.. include:: lost.txt\n",
    }
    workspace.commit(site("extensions = ['myst_parser']", "Text", **more))
    assert faults(check(".")) == {"docs/lost.txt": "not-found"}


def test_an_image_in_myst_is_known_by_its_alt(workspace):
    workspace.commit(with_myst("", "") | {"docs/a.md": "```{image} gone.png\n:alt: A pot\n```\n"})
    assert finding(check("."), "gone.png").occurrences[0].text == "A pot"


def test_nbsphinx_explains_only_the_labels_that_are_paths(workspace):
    page = ":ref:`/a.ipynb#usage` UNSURE\n:ref:`usage` DEAD"
    assert_verdicts(workspace, site("extensions = ['nbsphinx']", page), plugins={"nbsphinx": []})


def test_a_page_that_cannot_be_read_explains_only_the_labels_that_it_seems_to_have(workspace):
    more = {"docs/long.rst": f".. note::\n\n   .. _inside:\n\n   {'a' * 10_001}\n"}
    workspace.commit(site("", ":ref:`inside` :ref:`outside`", **more))
    assert faults(check("docs/index.rst")) == {"docs#inside": "needs-build", "docs#outside": "not-found"}


def test_a_message_says_why_a_document_is_not_built(workspace):
    report = assert_verdicts(workspace, site("exclude_patterns = ['a.rst']", ":doc:`a` DEAD", **{"docs/a.rst": ""}))
    assert "conf.py excludes it" in report.findings[0].message


def test_a_message_tells_a_term_from_a_label(workspace):
    report = assert_verdicts(workspace, site("", ":term:`grog` DEAD"))
    assert finding(report, "grog").message == "No glossary defines the term 'grog'."


def test_a_doubt_names_the_directive_that_casts_it(workspace):
    report = assert_verdicts(workspace, site("", ".. function:: brew()\n`a <#brew>`__ UNSURE"))
    assert "'brew()' in the directive" in report.findings[0].message


def test_a_fix_leaves_the_parts_of_an_extlink_alone(workspace):
    config = "extensions = ['sphinx.ext.extlinks']\nextlinks = {'page': ('%s.html', '%s')}"
    workspace.commit(site(config, ":page:`Index`"))
    (found,) = check(".", fix=True, unsafe_fixes=True).findings
    assert found.occurrences[0].text == "Index"
    assert workspace.read("docs/index.rst") == ":page:`Index`"


def test_the_new_paths_in_rediraffes_file_are_links(workspace):
    config = "extensions = ['sphinxext.rediraffe']\nrediraffe_redirects = 'moves.txt'"
    workspace.commit(site(config, "Text", **{"docs/moves.txt": "old.rst lost.rst\n"}))
    assert places(check("."), "lost") == ["docs/moves.txt:1:9"]


def test_intersphinx_looks_beside_a_project_unless_an_inventory_is_named():
    mapping = {"a": ["https://a.test/", None], "b": ["https://b.test", ["https://c.test/b.inv", None, "b.inv"]]}
    assert list(inventories_of({"intersphinx_mapping": mapping})) == [
        *("https://a.test/objects.inv", "https://c.test/b.inv", "https://b.test/objects.inv", None)
    ]


def test_a_download_is_an_asset_and_a_document_is_a_page(workspace, cli):
    files = {"docs/index.rst": ":download:`pot.zip` :doc:`cups`", "docs/cups.rst": "", "docs/pot.zip": ""}
    workspace.commit(files | {"docs/conf.py": "project = 'x'"})
    home = json.loads(cli("map", "docs", "--format", "json").out)["pages"][0]
    assert (home["links"], home["assets"]) == (["docs/cups.rst"], ["docs/pot.zip"])


def test_an_image_is_published_in_one_folder(workspace):
    page = "Map\n===\n\n.. image:: art/map.png\n\n`a <_images/map.png>`__\n\n`a <_images/other.png>`__ UNSURE"
    assert_verdicts(workspace, {"conf.py": "project = 'x'", "index.rst": page, "art/map.png": ""})


def test_a_project_may_name_itself_as_intersphinx_would(workspace):
    config = "extensions = ['sphinx.ext.intersphinx']\nintersphinx_resolve_self = 'own'"
    page = ".. _top:\n\nMap\n===\n\n:ref:`own:top`\n\n:ref:`own:gone` DEAD"
    assert_verdicts(workspace, {"conf.py": config, "index.rst": page})


def test_a_section_of_a_docstring_has_an_automatic_label(workspace):
    files = {
        "docs/conf.py": "extensions = ['sphinx.ext.autodoc', 'sphinx.ext.autosectionlabel']",
        "docs/index.rst": "Map\n===\n\n:ref:`Scale`\n\n:ref:`Legend` DEAD\n\n.. automodule:: maps",
        "maps.py": '"""Maps.\n\nScale\n-----\n\nSmall.\n"""',
    }
    assert_verdicts(workspace, files)


def test_the_url_that_a_directive_reads_is_requested(workspace, site):
    page = f"Map\n===\n\n.. csv-table::\n   :url: {site.url('/gone.csv')}\n"
    workspace.commit({"conf.py": "project = 'x'", "index.rst": page})
    assert [each.url for each in check(".").findings] == [site.url("/gone.csv")]
