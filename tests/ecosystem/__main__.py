"""Show how the findings of two revisions of linkcheck differ on a list of public repositories."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.ecosystem.checkouts import CheckoutError, check_out, fetch
from tests.ecosystem.revisions import PROJECT, RunError, export, findings

_ROWS = Path(__file__).with_name("repositories.tsv").read_text(encoding="utf-8").splitlines()[1:]
_COMMITS = dict(row.split("\t") for row in _ROWS)
_SAME, _DIFFERENT, _FAILED = range(3)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.ecosystem", description=__doc__)
    parser.add_argument("repositories", nargs="*", metavar="OWNER/NAME", help="some of the list (default: all)")
    parser.add_argument("--old", default="main", help="a revision (default: main)")
    parser.add_argument("--new", help="a revision (default: the working tree)")
    parser.add_argument("--clones", help="the path of each clone that you have, with {owner} and {name} in it")
    options = parser.parse_args()
    if unknown := set(options.repositories) - set(_COMMITS):
        parser.error(f"{min(unknown)} is not in tests/ecosystem/repositories.tsv")

    with tempfile.TemporaryDirectory() as scratch:
        try:
            codes = export(options.old, Path(scratch, "old")), export(options.new, Path(scratch, "new"))
        except RunError as error:
            parser.error(str(error))
        results = [_compare(each, codes, options.clones) for each in options.repositories or _COMMITS]
    print(f"{results.count(_SAME)} the same, {results.count(_DIFFERENT)} different, {results.count(_FAILED)} failed")
    return max(results)


def _compare(repository, codes, clones):
    owner, name = repository.split("/")
    clone = Path(clones.format(owner=owner, name=name)) if clones else PROJECT / ".ecosystem" / owner / name
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        checkout = Path(scratch, name)
        try:
            if not clones:
                fetch(repository, _COMMITS[repository], clone)
            emptied = check_out(repository, _COMMITS[repository], clone, checkout)
            old, new = pool.map(lambda code: findings(code, checkout), codes)
        except (CheckoutError, RunError) as error:
            print(f"{repository}: {error}", flush=True)
            return _FAILED
    note = f" (the clone lacks {emptied} files, which were left empty)" if emptied else ""
    print(f"{repository}: {len(old)} before, {len(new)} after{note}", flush=True)
    for each in sorted(old ^ new, key=lambda each: (each.where, each in new, each)):
        print(f"  {'+' if each in new else '-'} {each}", flush=True)
    return _SAME if old == new else _DIFFERENT


if __name__ == "__main__":
    sys.exit(main())
