import pytest

from linkcheck.model.nearest import nearest


@pytest.mark.parametrize(
    ("wrong", "name"),
    [
        ("nodelinkr", "nodelinker"),
        ("bulid-system", "build-system"),
        ("isntall", "install"),
        ("nstall", "install"),
        ("installing", "installation"),
        ("set-up", "setup"),
        ("the-cache", "cache"),
    ],
)
def test_a_slip_or_another_form_of_the_word_is_guessed(wrong, name):
    assert nearest(wrong, [name, "other"]) == name


@pytest.mark.parametrize(
    ("wrong", "name"),
    [
        ("patcheddependencies", "strictpeerdependencies"),
        ("getquerydata", "setquerydata"),
        ("registrymirror", "registrytoken"),
        ("step-19", "step-1"),
        ("max-age", "min-age"),
    ],
)
def test_the_name_of_something_else_is_not(wrong, name):
    assert nearest(wrong, [name]) is None
