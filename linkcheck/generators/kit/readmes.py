"""The documents that people read on GitHub, wherever they lie."""

import os

_IN_CAPITALS = {"CHANGELOG", "CONTRIBUTING", "CODE_OF_CONDUCT", "SECURITY", "LICENSE", "AGENTS", "CLAUDE"}


def is_a_readme(path: str) -> bool:
    return os.path.splitext(os.path.basename(path))[0].lower() == "readme"


def is_for_github(path: str) -> bool:
    """A site's own page on one of these subjects is seldom named in capitals."""
    return is_a_readme(path) or os.path.splitext(os.path.basename(path))[0] in _IN_CAPITALS
