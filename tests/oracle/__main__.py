"""Build the generators' test sites with the real generators, and fail on a mark that a build contradicts."""

import argparse
import os
import re
import sys
import tomllib
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.oracle import asciidoctor
from tests.oracle.building import build, version_of, without_network
from tests.oracle.collecting import PLUGINS, sites_of
from tests.oracle.comparing import differences
from tests.oracle.generators import GENERATORS
from tests.oracle.installing import install
from tests.oracle.judging import judge
from tests.oracle.plugin_table import unconfirmed

_LEFT_OUT = tomllib.loads(Path(__file__).with_name("left_out.toml").read_text(encoding="utf-8"))
_MOST_BUILDS_AT_ONCE = 4  # One of Docusaurus takes over a gigabyte.


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.oracle", description=__doc__)
    parser.add_argument("generators", nargs="*", help=f"any of {', '.join(GENERATORS)}, asciidoctor (default: all)")
    parser.add_argument("--tools", type=Path, default=Path(".oracle"), help="where to install and build")
    parser.add_argument("--newest", action="store_true", help="install the newest versions, not the pinned ones")
    parser.add_argument("--only", default="", metavar="TEXT", help="build only the sites whose test's name has this")
    options = parser.parse_args()
    names, total = options.generators or [*GENERATORS, "asciidoctor"], Counter()
    if "asciidoctor" in names:
        names.remove("asciidoctor")
        install(asciidoctor.PACKAGES, options.tools.resolve() / "asciidoctor", newest=options.newest)
        total["faults"] = len(faults := asciidoctor.faults())
        print(*faults, f"Asciidoctor: {len(asciidoctor.SAMPLES)} samples, {len(faults)} faults", sep="\n", flush=True)
        if not names:
            return 1 if faults else 0
    if unknown := set(names) - set(GENERATORS):
        parser.error(f"there is no generator named {min(unknown)}")
    sites = sites_of(GENERATORS)
    if not any(options.only in each.test for each in sites if each.generator in names):
        parser.error(f"no test with a site has {options.only} in its name")
    if not without_network():
        print("unshare --net is not available, so the builds can reach the network.", file=sys.stderr)

    built = [each for each in sites if not _is_left_out(each)]
    for table, name in unconfirmed(built):
        print(f"linkcheck/generators/plugins.toml\n  no site that is built has {name}, of the table {table}")
        total["faults"] += 1
    for name in names:
        tools = options.tools.resolve() / ("newest" if options.newest else "pinned") / name
        install(GENERATORS[name].packages, tools, newest=options.newest)
        counts = _hold(name, [each for each in sites if each.generator == name], tools, options.only)
        print(f"{version_of(GENERATORS[name], tools)}: {_summary(counts)}", flush=True)
        total += counts
    print(f"In all: {_summary(total)}")
    return 1 if total["faults"] else 0


def _hold(name, sites, tools, only):
    left_out = _LEFT_OUT.get(name, {})
    unbuilt, unfollowed = left_out.get("sites", {}), left_out.get("lines", {})
    accepted = left_out.get("differences", {})
    wanted = [each for each in sites if only in each.test]
    built = [each for each in wanted if not _is_left_out(each)]
    counts = Counter({"sites": len(built), "unbuilt": len(wanted) - len(built)})

    def report(where, faults):
        counts["faults"] += len(faults)
        for fault in faults:
            print(f"{where}\n  {fault}", flush=True)

    def folder_of(site):
        return tools / "builds" / f"{re.match(r'[a-z_0-9]+', site.test)[0]}-{zlib.crc32(site.test.encode()):08x}"

    def judge_site(site):
        folder = folder_of(site)
        return judge(site.files, lambda files, part: build(GENERATORS[name], files, tools, folder / part), unfollowed)

    lines = {line.strip() for site in sites for text in site.files.values() for line in text.split("\n")}
    stale = [key for key in unbuilt if not any(_is_named(each, key) for each in sites)] + sorted({*unfollowed} - lines)
    report("tests/oracle/left_out.toml", [f"no test of {name} has this: {each}" for each in stale])
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_BUILDS_AT_ONCE)) as pool:
        for site, judgement in zip(built, pool.map(judge_site, built), strict=True):
            counts += judgement.counts
            if judgement.built:
                folder, both_ways = folder_of(site) / "checked", site.module == PLUGINS
                found = list(differences(judgement.labelled, judgement.built, folder, both_ways=both_ways))
                counts["accepted"] += sum(any(re.search(key, each) for key in accepted) for each in found)
                judgement.faults += (each for each in found if not any(re.search(key, each) for key in accepted))
            report(f"tests/generators/test_{site.module}.py::{site.test}", judgement.faults)
    return counts


def _is_left_out(site):
    return any(_is_named(site, key) for key in _LEFT_OUT.get(site.generator, {}).get("sites", {}))


def _is_named(site, key):
    return site.test == key or site.test.startswith(f"{key}[")


def _summary(counts):
    return (
        f"{counts['sites']} sites built, {counts['unbuilt']} left out; {counts['held']} links held to the build, "
        f"{counts['unsure']} unsure, {counts['not shown']} not shown, {counts['left out']} left out; "
        f"{counts['accepted']} known differences; {counts['faults']} faults"
    )


if __name__ == "__main__":
    sys.exit(main())
