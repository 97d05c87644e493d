"""Live analysis of the study board's position, in short slices of one search.

The page asks for each slice, so the search ends by itself when the page stops asking.
"""

import asyncio
from dataclasses import dataclass, field

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.actions import Games
from kropki.app.games.computers import Computers
from kropki.app.host import Host
from kropki.app.limits import MAX_RECORD_BYTES

_SLICE_SECONDS = (0.06, 0.15, 0.3, 0.6)
"""The first are short, so that the page soon has something to show."""


def slice_seconds(done: int) -> float:
    """The length of the slice that follows so many others."""
    return _SLICE_SECONDS[min(done, len(_SLICE_SECONDS) - 1)]


@dataclass
class LiveAnalysis:
    host: Host
    games: Games
    computers: Computers
    _stops: dict[str, asyncio.Event] = field(default_factory=dict)
    """For each visitor's slice that is running or waiting."""

    async def think(self, visitor: str, question: bytes, done: int) -> Json:
        """Search for one more slice, after `done` others. This stops the visitor's last one.

        The answer's `status` is `found`, with the findings; or `waiting`, while games need the
        engine; or `replaced`, if the visitor has since asked for another slice.
        """
        if len(question) > MAX_RECORD_BYTES:
            raise RefusedError(Refusal.TOO_LARGE, limit=f"{MAX_RECORD_BYTES >> 20} MB")
        if last := self._stops.get(visitor):
            last.set()
        stop = self._stops[visitor] = asyncio.Event()
        found, seconds = None, slice_seconds(done)
        try:
            await self.games.check_may_get_advice(visitor)
            if self.computers.searches < self.host.engine.capacity:
                found = await self.host.engine.analyse_live(visitor, question, seconds, stop)
        finally:
            if is_latest := self._stops.get(visitor) is stop:
                del self._stops[visitor]
        if not is_latest:
            return {"status": "replaced"}
        return {"status": "found", "seconds": seconds, **found} if found else {"status": "waiting"}

    def make_way(self) -> None:
        """End every slice now. The pages will ask again."""
        for stop in self._stops.values():
            stop.set()
