"""Pairing deleted files with added ones as git does, but in linear time. git compares each with every other."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from heapq import nsmallest
from zlib import crc32

# These two are git's measure: half of the larger file must be shared, in lines that are cut at 64 bytes.
_PIECE = re.compile(rb"[^\n]{0,63}\n|[^\n]{1,64}")
_LEAST_SHARE = 0.5
_SAMPLED_PIECES = 64
_MOST_HOLDERS = 8  # A piece that more files have is boilerplate, and singles none out.
_CANDIDATES = 3


def similar_files(
    deleted: Mapping[str, str], added: Mapping[str, str], read: Callable[[str], bytes]
) -> Iterator[tuple[str, str]]:
    """Yield old and new paths. Both mappings lead from a path to the name by which `read` gives its content."""
    holders: dict[int, list[str]] = defaultdict(list)
    sizes = {}
    for path, name in added.items():
        pieces = _pieces(read(name))
        sizes[path] = pieces.total()
        for piece in nsmallest(_SAMPLED_PIECES, pieces):
            holders[piece].append(path)
    pairs = []
    for old, name in deleted.items():
        pieces = _pieces(read(name))
        sharing = (holders.get(piece, ()) for piece in nsmallest(_SAMPLED_PIECES, pieces))
        votes = Counter(path for paths in sharing if len(paths) <= _MOST_HOLDERS for path in paths)
        for new, _ in votes.most_common(_CANDIDATES):
            smaller, larger = sorted((pieces.total(), sizes[new]))
            if smaller >= _LEAST_SHARE * larger:
                pairs.append(((pieces & _pieces(read(added[new]))).total() / larger, old, new))
    taken: set[str] = set()
    for share, old, new in sorted(pairs, reverse=True):
        if share >= _LEAST_SHARE and taken.isdisjoint((old, new)):
            taken |= {old, new}
            yield old, new


def _pieces(content: bytes) -> Counter[int]:
    """Return how many bytes each piece accounts for, by its hash."""
    pieces: Counter[int] = Counter()
    for piece in _PIECE.findall(content.replace(b"\r\n", b"\n")):
        pieces[crc32(piece)] += len(piece)
    return pieces
