import pytest

from tests.generators.sites import assert_verdicts
from tests.helpers import check

ROOT, CARE = "docs/modules/ROOT", "docs/modules/care"
SITE = {
    "docs/antora.yml": """name: tea
version: ~
nav: [modules/ROOT/nav.adoc, nav.adoc]
asciidoc:
  attributes: {washing: "care:wash@", retired: false, cleared: ~}
""",
    f"{ROOT}/nav.adoc": "* xref:index.adoc[]\n* xref:lost.adoc[] DEAD\ninclude::care:partial$nav.adoc[]\n",
    "docs/nav.adoc": "* xref:lost.adoc[] UNSURE\n",
    f"{CARE}/partials/nav.adoc": "* xref:index.adoc[]\ninclude::more.adoc[]\n",
    f"{CARE}/partials/more.adoc": "* xref:wash/cups.adoc[] DEAD\n",
    f"{ROOT}/pages/index.adoc": """= Tea

xref:care:wash/cups.adoc#_by_hand[a] xref:{washing}/cups#_by_hand[a] xref:tea:care:wash/cups.adoc#shared[a]
xref:care:wash/cups.adoc#by-hand[a] xref:{unknown}.adoc[a] link://example.org/[a]
xref:care:old.adoc[a] xref:attachment$list.pdf[a] image:pot.png[] xref:pots::index.adoc[a]
xref:wash/cups.adoc[a] DEAD
xref:care:wash/cups.adoc#left-out[a] NO-ANCHOR
xref:pots::gone.adoc[a] DEAD
xref:coffee::index.adoc[a] UNSURE
xref:1.0@index.adoc[a] UNSURE
xref:elsewhere:index.adoc[a] UNSURE
image:lid.png[] DEAD
image:/ui/logo.png[] UNSURE
link:care/wash/cups.html[a] link:modules/sets/cups.html[a] xref:modules/sets/cups.adoc[a]
link:_attachments/list.pdf[a] link:mailto:tea@example.org[a]
link:coffee/index.html[a] UNSURE
link:_draft.html[a] UNSURE

ifndef::retired[]
xref:retired.adoc[a] DEAD
endif::[]

ifndef::cleared[]
xref:cleared.adoc[a] DEAD
endif::[]

include::partial$long.adoc[lines=1]
include::partial$long.adoc[tags=**;!old]

ifdef::set-by-a-playbook[]
xref:gone.adoc[no]
endif::[]
""",
    f"{ROOT}/pages/_draft.adoc": "xref:gone.adoc[no]",
    f"{ROOT}/pages/modules/sets/cups.adoc": "xref:index.adoc[a] xref:./cups.adoc[a]",
    f"{ROOT}/partials/long.adoc": "Text\n// tag::old[]\nxref:gone.adoc[no]\n// end::old[]\n",
    f"{ROOT}/assets/images/pot.png": "",
    f"{ROOT}/attachments/list.pdf": "",
    f"{ROOT}/partials/note.adoc": """// tag::one[]
[[shared]]
xref:./cups.adoc[a] xref:wash/cups.adoc[a]
xref:index.adoc[a] DEAD
// end::one[]
[[left-out]]
xref:never.adoc[no]
""",
    f"{CARE}/pages/wash/cups.adoc": "= Cups\n:page-aliases: old.adoc\n\n== By hand\n\n"
    "include::ROOT:partial$note.adoc[tag=one]\n",
    "pots/antora.yml": "name: pots\nversion: ~",
    "pots/modules/ROOT/pages/index.adoc": "= Pots",
}


def test_resource_ids_get_the_verdicts_of_a_build(workspace):
    assert_verdicts(workspace, SITE)


def test_a_missing_include_is_an_error_and_puts_its_pages_anchors_in_doubt(workspace):
    page = "= Tea\n\ninclude::partial$gone.adoc[]\ninclude::example$maybe.rb[opts=optional]\n\n<<there>>"
    workspace.commit({"antora.yml": "name: tea", "modules/ROOT/pages/index.adoc": page})
    assert [each.reason for each in check(".").findings] == ["needs-build", "not-found"]


def test_a_page_that_moves_to_another_module_is_followed_and_gets_an_alias(workspace):
    pages = {f"{ROOT}/pages/index.adoc": "xref:cups.adoc#a[]", f"{ROOT}/pages/cups.adoc": "= Cups\n\n[[a]]\nText"}
    workspace.commit({"docs/antora.yml": "name: tea", f"{CARE}/pages/x.adoc": ""} | pages)
    workspace.git("mv", f"{ROOT}/pages/cups.adoc", f"{CARE}/pages/cups.adoc")
    (removed,) = check(".", since="HEAD", fix=True).findings
    assert workspace.read(f"{ROOT}/pages/index.adoc") == "xref:care:cups.adoc#a[]"
    workspace.write({f"{CARE}/pages/cups.adoc": f"= Cups\n{removed.redirect_to_add.line}\n\n[[a]]\nText"})
    assert check(".", since="HEAD").findings == []


def test_a_missing_menu_is_an_error_on_its_line(workspace):
    assert_verdicts(
        workspace,
        {"antora.yml": "name: tea\nversion: ~\nnav:\n- modules/ROOT/nav.adoc # DEAD", "modules/ROOT/pages/a.adoc": ""},
    )


@pytest.mark.parametrize(
    ("page", "part"),
    [("include::partial$p.adoc[]", "include::p.adoc[]"), ("include::partial$p.adoc[tag=none]\n" * 300, "x" * 2**20)],
    ids=["itself", "too much"],
)
def test_includes_past_a_limit_are_reported(workspace, page, part):
    workspace.commit(
        {"antora.yml": "name: tea", "modules/ROOT/pages/a.adoc": page, "modules/ROOT/partials/p.adoc": part}
    )
    (found,) = check(".").findings
    assert (found.reason, "limit" in found.message) == ("unreadable", True)


def test_what_the_collector_may_bring_is_in_doubt_unless_it_was_deleted(workspace):
    config = "name: tea\next:\n  collector:\n    run: make"
    workspace.commit({"antora.yml": config, "modules/ROOT/pages/old.adoc": "= Old"})
    workspace.git("rm", "modules/ROOT/pages/old.adoc")
    assert_verdicts(workspace, {"modules/ROOT/pages/a.adoc": "xref:made.adoc[] UNSURE\nxref:old.adoc[] DEAD"})


FORMS = """= Tea

xref:first.adoc[a] xref:second.adoc[a] xref:../../new.adoc[a] image:../pot.png[] link:{attachmentsdir}/list.pdf[a]

xref:_draft.adoc[a] DEAD

xref:_old/page.adoc[a] DEAD

xref:partial$part.adoc[a] DEAD

image:../images/pot.png[] DEAD

image:pot.png[xref=new.adoc]

image:pot.png[xref=gone.adoc] DEAD

audio::whistle.mp3[]

audio::hiss.mp3[] DEAD

link:{attachmentsdir}/gone.pdf[a] UNSURE

xref:{page-component-name}:{page-module}:new.adoc[a]

xref:{page-component-name}:{page-module}:gone.adoc[a] DEAD

[source,subs="+macros"]
----
xref:gone.adoc[a] DEAD
----

[source,subs="+macros"]
xref:gone.adoc[a] DEAD

[source,subs="-macros"]
----
xref:gone.adoc[no]
----

include::partial$note.txt[]
"""


def test_what_is_published_and_what_else_is_a_link(workspace):
    files = {
        "docs/antora.yml": "name: tea\nversion: ~\nstart_page: new.adoc",
        f"{ROOT}/pages/index.adoc": FORMS,
        f"{ROOT}/partials/note.txt": "[[from-a-text-file]]\nText",
        f"{ROOT}/pages/other.adoc": "xref:index.adoc#from-a-text-file[a]\n\nxref:index.adoc#gone[a] NO-ANCHOR",
        f"{ROOT}/pages/new.adoc": "= New\n:page-aliases: first.adoc, \\\n  second.adoc\n",
    }
    others = ("pages/_draft.adoc", "pages/_old/page.adoc", "partials/part.adoc", "images/pot.png", "images/whistle.mp3")
    assert_verdicts(workspace, files | {f"{ROOT}/{each}": "x" for each in (*others, "attachments/list.pdf")})


def test_links_in_passthroughs_and_the_second_image_of_a_macro_are_checked(workspace):
    page = """pass:m[xref:a.adoc[a\\]] pass:q[xref:no.adoc[a\\]] +++<a href="b.html">a</a>+++ +<a href="no.html">+

++++
<!--
<a href="no.html">a</a>
-->
<img alt=""
  src="c.png">
++++

video::pot.mp4[poster=d.png]
"""
    files = {"modules/ROOT/pages/index.adoc": page, "modules/ROOT/images/pot.mp4": ""}
    workspace.commit({"antora.yml": "name: tea"} | files)
    assert {at.href for each in check(".").findings for at in each.occurrences} == {
        "a.adoc",
        "b.html",
        "c.png",
        "d.png",
    }
