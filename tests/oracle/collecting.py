"""Taking the marked sites from the tests, so that each is written only once."""

import contextlib
import io
from typing import NamedTuple

import pytest

from tests.helpers import ROOT

PLUGINS = "plugins"  # The module whose sites are for several generators.


class Site(NamedTuple):
    generator: str
    module: str  # Of its test, without test_.
    test: str  # Its name, with the id of its parameters.
    files: dict[str, str]


class _Collector:
    """A pytest plugin that ends each test where it would hand its site to linkcheck."""

    def __init__(self):
        self.sites = []

    @pytest.fixture(autouse=True)
    def take_the_site(self, request, monkeypatch):
        def take(workspace, files, *arguments, **settings):
            module = request.path.stem.removeprefix("test_")
            generator = request.node.callspec.params["generator"] if module == PLUGINS else module
            self.sites.append(Site(generator, module, request.node.name, files))
            pytest.skip("The site is taken.")

        monkeypatch.setattr(request.module, "assert_verdicts", take)

    def pytest_collection_modifyitems(self, items):
        items[:] = [each for each in items if "assert_verdicts" in each.function.__code__.co_names]


def sites_of(generators):
    collector, output = _Collector(), io.StringIO()
    modules = [str(ROOT / f"tests/generators/test_{name}.py") for name in (*generators, PLUGINS)]
    with contextlib.redirect_stdout(output):
        code = pytest.main(["--quiet", "-p", "no:cacheprovider", *modules], plugins=[collector])
    if code != pytest.ExitCode.OK:
        raise SystemExit(output.getvalue())
    return collector.sites
