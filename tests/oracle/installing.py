"""Installing one generator's programs into a folder of its own."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Packages:
    """Names with their pinned versions. Debian's archive holds one version of each, so those have no pin."""

    conda: dict[str, str] = field(default_factory=dict)
    pypi: dict[str, str] = field(default_factory=dict)
    npm: dict[str, str] = field(default_factory=dict)
    debian: tuple[str, ...] = ()
    keeps_its_pins: bool = False  # A later version is another program.


def environment(folder):
    """Return the variables under which the programs in a folder are found first, and keep to themselves."""
    programs = [str(folder / each) for each in ("venv/bin", "conda/bin", "node_modules/.bin")]
    return os.environ | {
        "PATH": os.pathsep.join([*programs, os.environ["PATH"]]),
        "LC_ALL": "C.UTF-8",
        "NO_COLOR": "1",
        "NO_UPDATE_NOTIFIER": "1",
        "ASTRO_TELEMETRY_DISABLED": "1",
        "JEKYLL_NO_BUNDLER_REQUIRE": "true",
    }


def install(packages, folder, *, newest):
    newest = newest and not packages.keeps_its_pins
    _install_from_debian(packages.debian)
    receipt = folder / "installed"
    wanted = "newest" if newest else repr(packages)
    if not newest and receipt.exists() and receipt.read_text() == wanted:
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

    def named(pins, joint):
        return [name if newest else name + joint + version for name, version in pins.items()]

    def run(*command):
        subprocess.run(command, cwd=folder, env=environment(folder), check=True)

    if packages.conda:
        channel = ("--override-channels", "--channel=conda-forge")
        run(
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            f"--prefix={folder}/conda",
            *channel,
            *named(packages.conda, "="),
        )
    if packages.pypi:
        run(sys.executable, "-m", "venv", "venv")
        run("venv/bin/pip", "install", "--quiet", *named(packages.pypi, "=="))
    if packages.npm:
        (folder / "package.json").write_text("{}")  # Or npm would install into a folder further up.
        run(
            "npm",
            "install",
            "--ignore-scripts",
            "--legacy-peer-deps",
            "--no-audit",
            "--no-fund",
            "--loglevel=error",
            *named(packages.npm, "@"),
        )
    receipt.write_text(wanted)


def _install_from_debian(names):
    if names and subprocess.run(["dpkg", "--status", *names], capture_output=True).returncode:
        apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *names], check=True)
