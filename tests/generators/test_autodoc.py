import pytest

from tests.helpers import check

PACKAGE = {
    "src/tea/__init__.py": '"""Tea, see :doc:`/in-module`."""\nfrom .pots import Pot as Pot, Pot as Kettle\n',
    "src/tea/pots.py": '''class Pot:
    """Théière :doc:`/in-class` :doc:`/index`

    ::

        :doc:`/in-code`
    """

    def pour(self):
        "See :ref:`in-method`."

    def _rinse(self):
        "See :doc:`/in-private`."


def boil():
    """>>> print(":doc:`/in-doctest`")"""

    def stir():
        "See :doc:`/in-inner`."
''',
    "src/tea/cups.py": """":doc:`/in-cups`"
__all__ = ["fill"]
def fill(): ":doc:`/in-listed`"
def drain(): ":doc:`/in-unlisted`"
""",
}


def site(directives):
    return PACKAGE | {
        "docs/conf.py": "extensions = ['sphinx.ext.autodoc']",
        "docs/index.rst": f"Tea\n===\n\n{directives}\n",
    }


@pytest.mark.parametrize(
    ("directives", "published"),
    [
        (".. automodule:: tea", "module"),
        (".. autoclass:: tea.Pot", "class"),
        (".. currentmodule:: tea\n\n.. autoclass:: Pot\n   :members:", "class method"),
        (".. autoclass:: tea.Pot\n   :members:\n   :exclude-members: pour", "class"),
        (".. automodule:: tea.pots\n   :members:", "class method"),
        (".. automethod:: tea.pots.Pot._rinse", "private"),
        (".. autoclass:: tea.Kettle", "class"),
        (".. automodule:: tea.cups\n   :members:", "cups listed"),
        (".. automodule:: tea.pots.cups", ""),
        (".. autoclass:: tea.Urn", ""),
        (".. autoclass:: coffee.Pot", ""),
    ],
)
def test_roles_count_in_the_docstrings_that_a_page_publishes(workspace, directives, published):
    workspace.commit(site(directives))
    assert {each.url.rpartition("in-")[2] for each in check(".").findings} == set(published.split())


@pytest.mark.parametrize(("option", "count"), [("", 2), ("\n   :no-members:", 1)])
def test_the_config_may_publish_members_by_default(workspace, option, count):
    files = site(f".. autoclass:: tea.Pot{option}")
    files["docs/conf.py"] += "\nautodoc_default_options = {'members': True}"
    workspace.commit(files)
    assert len(check(".").findings) == count


def test_a_finding_points_into_the_docstring(workspace):
    workspace.commit(site(".. autoclass:: tea.Pot"))
    assert [each.occurrences[0].where for each in check(".").findings] == ["src/tea/pots.py:2:22"]


def test_code_that_cannot_be_parsed_is_named(workspace):
    workspace.commit(site(".. automodule:: tea") | {"src/tea/__init__.py": '":doc:`a`"\ndef ('})
    (found,) = check(".").findings
    assert (found.reason, "src/tea/__init__.py" in found.message) == ("unreadable", True)
