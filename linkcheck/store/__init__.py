"""Where outcomes are kept, within a run or from one run to the next."""

from linkcheck.model.errors import UsageError
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets
from linkcheck.store.store import Store


def open_store(settings: Settings, targets: Targets, secrets: Secrets) -> Store:
    if settings.store is None:
        if settings.resume:
            raise UsageError("--resume needs --store FILE, where the unfinished run was saved.")
        if settings.dead_after is not None:
            raise UsageError("--dead-after needs --store FILE, which remembers how long a link has failed.")
        return Store()
    from linkcheck.store.sqlite import SqliteStore

    return SqliteStore(settings.store, settings, targets, secrets)
