"""What the gems of a Jekyll site, and its own plugins, may do."""

import os
import re
from collections.abc import Iterator

from linkcheck.generators.jekyll.config import Config
from linkcheck.generators.plugins import ANYTHING, known
from linkcheck.generators.sources import Sources
from linkcheck.model.doubts import Doubt
from linkcheck.model.paths import join

# Ruby hooks into Jekyll by inheriting from one of its classes, or by registering with it or with Liquid.
_HOOK = re.compile(
    r"^[ \t]*class [\w:]+ *< *(?:[\w:]*::)?(\w+)|Hooks\.register\b[ (]*(?:\[[^]]*\]|%i\W[\w ]*\W|:\w+) *, *:?(\w+|\W)"
    r"|Template\.(register_\w+)",
    re.MULTILINE,
)


def doubts_of(files: Sources, config: Config) -> Iterator[Doubt]:
    for name in sorted(config.gems - {config.theme}):
        yield from files.plugins.doubts("the plugin", name, known("jekyll", name))
    for path in files.files_in(join(files.content, config.text("plugins_dir", "_plugins"))):
        if path.endswith(".rb"):
            hooks = [each[each.lastindex or 0] for each in _HOOK.finditer(files.text(path))]
            name = os.path.relpath(path, files.home)
            yield from files.plugins.at_hooks("the plugin", name, "jekyll-hooks", hooks or None, ANYTHING)
