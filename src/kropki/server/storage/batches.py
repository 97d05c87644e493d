"""Group commit: what arrives while the disk is busy is written in one transaction.

Reads that many callers make at once share a query in the same way.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_GATHERING_SECONDS = 0.02


class Batches(Generic[Item, Result]):
    def __init__(self, write: Callable[[list[Item]], Awaitable[list[Result]]]) -> None:
        self._write = write
        self._turn = asyncio.Lock()
        self._busy = False
        self._gathering: tuple[list[Item], asyncio.Task[list[Result]]] | None = None

    async def add(self, item: Item) -> Result:
        """The item's own result. A failure is that of all in its batch."""
        if not self._gathering:
            batch: list[Item] = []
            self._gathering = batch, asyncio.create_task(self._write_in_turn(batch))
        batch, writing = self._gathering
        place = len(batch)
        batch.append(item)
        return (await asyncio.shield(writing))[place]

    async def _write_in_turn(self, batch: list[Item]) -> list[Result]:
        async with self._turn:
            if self._busy:
                # A commit costs more than a move, so under load it pays to wait for more.
                await asyncio.sleep(_GATHERING_SECONDS)
            self._gathering, self._busy = None, len(batch) > 1
            return await self._write(batch)
