import pytest

from tests.imaginary import Web


@pytest.fixture
def web(monkeypatch):
    return Web(monkeypatch)
