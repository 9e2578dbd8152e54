"""Running linkcheck, and reading its reports."""

import asyncio
import shutil
import socket
import sys
from pathlib import Path

import pytest

import linkcheck

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "linkcheck"]
# Chrome comes first because on GitHub's Ubuntu runners chromium cannot start its sandbox.
_BROWSERS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
needs_browser = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")


def check(*targets, **settings):
    """Every host in these tests is on loopback, so private addresses are allowed unless a test says otherwise."""
    return asyncio.run(linkcheck.check(linkcheck.Settings(targets=targets, **{"allow_private": True} | settings)))


def faults(report, server=None):
    """Return the reason of each finding by its address, without the server's origin."""
    return {each.url.removeprefix(server.origin if server else ""): each.reason for each in report.findings}


def skips(report, server=None):
    return {each.url.removeprefix(server.origin if server else ""): each.reason for each in report.skipped}


def finding(report, ending):
    (found,) = (each for each in report.findings if each.url.endswith(ending))
    return found


def places(report, ending):
    return [each.where for each in finding(report, ending).occurrences]


def suggestions(report):
    return {place.href: place.suggestion for each in report.findings for place in each.occurrences}


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
