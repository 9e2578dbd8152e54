"""A link checker for sites, built folders and Markdown. These four names are its whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linkcheck.checker import check
    from linkcheck.model.report import Finding, Report
    from linkcheck.options.settings import Settings

__version__ = "1.0.0"
__all__ = ["Finding", "Report", "Settings", "check"]

_HOMES = {"check": "checker", "Finding": "model.report", "Report": "model.report", "Settings": "options.settings"}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that worker processes do not pay for pydantic and asyncio.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
