"""Running a generator on a copy of a site."""

import functools
import re
import shutil
import subprocess

from tests.oracle.built_site import BuiltSite
from tests.oracle.installing import environment


class BuildError(Exception):
    pass


@functools.cache
def without_network():
    """Return the start of a command that has no network, or nothing where the system does not allow it."""
    for start in (["unshare", "--net"], ["unshare", "--net", "--map-root-user"]):
        if shutil.which("unshare") and subprocess.run([*start, "true"], capture_output=True).returncode == 0:
            return start
    return []


def version_of(generator, tools):
    done = subprocess.run(
        generator.version, shell=True, cwd=tools, env=environment(tools), capture_output=True, text=True
    )
    return ", ".join(done.stdout.replace("==", " ").splitlines()) or "an unknown version"


def write(files, folder):
    """Make a repository of some files. Some plugins ask git about them."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    git = ["git", "-c", "user.name=Oracle", "-c", "user.email=oracle@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--message=Site"]):
        subprocess.run([*git, *command], cwd=folder, capture_output=True, check=True)


def build(generator, files, tools, folder):
    """The folder must lie below the tools, since Node looks for packages in the folders above a site."""
    configs = [found for name in files if (found := re.fullmatch(f"(|.*?/)(?:{generator.config})", name))]
    if not configs:
        raise BuildError("the site has no config")
    config = min(configs, key=lambda each: len(each[1]))
    home, sources, out, log = config[1], folder / "sources", folder / "out", folder / "log"

    shutil.rmtree(folder, ignore_errors=True)
    write({home + name: text for name, text in generator.theme.items()} | files, sources)
    with log.open("w") as output:
        command = [*without_network(), "sh", "-c", generator.build]
        variables = environment(tools) | {"OUT": str(out), "TOOLS": str(tools)}
        done = subprocess.run(
            command, cwd=sources / home, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    if done.returncode:
        raise BuildError(f"the build failed: see {log}")

    searched = (out / generator.base_in).read_text(encoding="utf-8") if generator.base_in else files[config[0]]
    base = re.search(generator.base, searched)
    top = re.search(generator.top, searched)
    return BuiltSite(out, f"{base[1].rstrip('/')}/" if base else "/", f"{top[1]}/" if top else "")
