"""Single calls gathered into batches, for workers that are costly to reach."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")


class Batches(Generic[_In, _Out]):
    def __init__(self) -> None:
        self._waiting: asyncio.Queue[tuple[_In, asyncio.Future[_Out]]] = asyncio.Queue()

    def __len__(self) -> int:
        return self._waiting.qsize()

    def submit(self, item: _In) -> "asyncio.Future[_Out]":
        result: asyncio.Future[_Out] = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait((item, result))
        return result

    async def serve_one(self, work: Callable[[list[_In]], Awaitable[Sequence[_Out]]], most: int, share: int) -> None:
        """Wait for items, and do one batch: at most `most`, and a fair part for one of `share` workers."""
        batch = [await self._waiting.get()]
        batch += [self._waiting.get_nowait() for _ in range(min(most - 1, self._waiting.qsize() // share))]
        try:
            results = await work([item for item, _ in batch])
        except Exception as error:
            # Passed to the callers, for whom it ends the run. Raised here it would leave them waiting.
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
            return
        for (_, future), result in zip(batch, results, strict=True):
            if not future.done():
                future.set_result(result)
