"""Game time: the seconds for which some tab has been running. No clock runs while none does."""

import json
import time

from kropki.app.stored import parsed
from kropki.standalone.storage import Storage

BEAT = 1.0
_MAX_GAP = 3 * BEAT
"""A longer gap between two beats means that the app was closed, or the device asleep."""


class BrowserClock:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._running, self._at = 0.0, time.time()

    def now(self) -> float:
        return self._running + min(max(time.time() - self._at, 0), _MAX_GAP)

    def unix_time(self) -> float:
        return time.time()

    async def beat(self) -> None:
        """Two tabs may do this at once, as both work out the same time."""
        last, at = parsed(await self._storage.get("clock") or ""), time.time()
        gap = at - last.get("at", at)
        stored = last.get("running", 0) + (gap if 0 <= gap <= _MAX_GAP else 0)
        self._running, self._at = max(stored, self.now()), at
        text = json.dumps({"running": self._running, "at": at})
        await self._storage.write("clock", {"clock": text})
