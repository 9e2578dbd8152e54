import pytest

from linkcheck.documents.rst_outline import as_name
from linkcheck.generators.sphinx import page
from linkcheck.generators.sphinx.labels import possible_headings, possible_labels
from tests.documents.rst_judge import outline_by_docutils
from tests.documents.rst_samples import Sample
from tests.generators.sites import assert_verdicts, at_the_end, with_the_redirect_pasted
from tests.helpers import check, faults, suggestions

RST = {
    "docs/conf.py": """\
project = "Kiln"
extensions = ["sphinx.ext.extlinks"]
extensions += ["sphinx_reredirects"]
exclude_patterns = ["drafts", "**/_*.rst"]
html_static_path = ["_static"]
html_extra_path = ["extra"]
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
- `a <robots.txt>`__
- `a <old/oven.html#gloves>`__

.. image:: firing/wheel.*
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

finish :doc:`no <nowhere>`
""",
    "docs/firing/index.rst": "Firing\n======\n",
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

```{include} ../../NOTES.md
:relative-images:
```
""",
    "NOTES.md": "## Care\n\n![a](docs/weave/loom.svg)\n",
    "docs/yarn.rst": "Yarn\n====\n\nWool\n----\n\n`a <weave/twill.html#warp-weft>`__\n\n`a <#Wool>`__ NO-ANCHOR\n",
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
:doc:`library/os` DEAD"""
    report = assert_verdicts(workspace, site(config, index))
    assert suggestions(report)["instalation"] == "installation"
    assert all("intersphinx" in each.message for each in report.findings if each.reason == "needs-build")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_search_for_labels_misses_none_that_docutils_finds(line_end):
    for seed in range(150):
        text = Sample(seed).page(depth=1).replace("\n", line_end)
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
    report = check("docs/index.rst")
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
    index = ":doc:`made/p.f` UNSURE\n`a <made/p.f.html>`__ UNSURE\n:doc:`other` DEAD\n:ref:`other` DEAD"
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
    assert_verdicts(workspace, moved)
