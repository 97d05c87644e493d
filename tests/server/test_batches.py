"""Group commit."""

import asyncio

from kropki.server.storage.batches import Batches
from tests.server.helpers import run_async


def test_writes_that_arrive_together_share_a_commit_and_its_failure():
    commits = []

    async def scene():
        writing, disk = asyncio.Event(), asyncio.Event()

        async def write(items):
            commits.append(items)
            writing.set()
            await disk.wait()
            return [10 // item for item in items]

        batches = Batches(write)
        first = asyncio.gather(batches.add(1), batches.add(2))
        await writing.wait()
        second = asyncio.gather(batches.add(5), batches.add(0), return_exceptions=True)
        disk.set()
        return await first, list(map(type, await second)), await batches.add(10)

    assert run_async(scene()) == ([10, 5], [ZeroDivisionError] * 2, 1)
    assert commits == [[1, 2], [5, 0], [10]]
