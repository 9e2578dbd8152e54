"""Setting up what answers web jobs, in this process or on a cluster's worker."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import NamedTuple

from linkcheck.fetch.access import Access
from linkcheck.model.outcomes import Job, Outcome
from linkcheck.options.settings import Settings
from linkcheck.parsing.reader import Download, ReadOptions

Fetch = Callable[[Job], Awaitable[Outcome | Download]]  # A download has yet to be read.


class FetchOptions(NamedTuple):
    settings: Settings
    access: Access
    reading: ReadOptions
    gateway: str | None = None


async def open_web(options: FetchOptions, resources: AsyncExitStack) -> Fetch:
    """Set up the transport, and the browser if there is to be one. `resources` closes them."""
    from linkcheck.fetch.transport import Transport
    from linkcheck.fetch.web import WebFetcher

    transport = Transport(options.settings, options.access, options.gateway)
    resources.push_async_callback(transport.aclose)
    if not options.settings.render:
        return WebFetcher(transport, options.settings.logged_in).fetch
    from linkcheck.fetch.browser import launch

    browser = await resources.enter_async_context(launch(options.settings, options.reading.filters, transport))
    return WebFetcher(transport, options.settings.logged_in, browser).fetch
