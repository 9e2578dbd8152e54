"""An object that is filled in once, and only read after that."""

from dataclasses import FrozenInstanceError
from types import MappingProxyType
from typing import Any


class Freezable:
    _is_frozen = False

    def freeze(self) -> None:
        """Make its attributes read-only, with the lists, sets and tables that they hold."""
        vars(self).update({name: _read_only(value) for name, value in vars(self).items()}, _is_frozen=True)

    def __setattr__(self, name: str, value: object) -> None:
        if self._is_frozen:
            raise FrozenInstanceError(f"{name} cannot change once the site is built")
        super().__setattr__(name, value)


def _read_only(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: _read_only(each) for key, each in value.items()})
    if isinstance(value, list):
        return tuple(value)
    return frozenset(value) if isinstance(value, set) else value
