"""Running linkcheck as it was at some revision."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parents[2]


class RunError(Exception):
    pass


class Found(NamedTuple):
    """One place of one finding."""

    where: str
    href: str
    severity: str
    reason: str
    message: str
    suggestion: str

    def __str__(self):
        advice = f" Suggested: {self.suggestion}" if self.suggestion else ""
        return f"{self.where} {self.href} [{self.severity} {self.reason}] {self.message}{advice}"


def export(revision, folder):
    """Return a folder that has the revision's package. No revision means the working tree."""
    if not revision:
        return PROJECT
    archive = subprocess.run(["git", "-C", PROJECT, "archive", revision, "linkcheck"], capture_output=True)
    if archive.returncode:
        raise RunError(f"{revision}: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def findings(code, checkout):
    # -P keeps the checked repository's own modules from being imported.
    command = [sys.executable, "-P", "-m", "linkcheck", "--no-external", "--format=json"]
    done = subprocess.run(command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(code)}, capture_output=True)
    if done.returncode not in (0, 1) or not done.stdout:
        raise RunError(f"linkcheck exited with {done.returncode}: {done.stderr.decode().strip()}")
    return {
        Found(_where(at), at["href"], each["severity"], each["reason"], each["message"], at.get("suggestion") or "")
        for each in json.loads(done.stdout)["findings"]
        for at in each["occurrences"]
    }


def _where(occurrence):
    source = occurrence["source"]
    return f"{source['path']}:{source['line']}:{source['column']}" if source else occurrence["page"]
