"""Texts by key, in the browser's storage. What that cannot take is held until the tab closes."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol

from kropki.app.errors import StoreError

Values = Mapping[str, str | None]
"""None stands for a key that has no text."""


class Database(Protocol):
    """Shared by all tabs. Either method may raise StoreError."""

    async def read(self, first: str, last: str) -> dict[str, str]:
        """All whose keys lie between these two, both included."""

    async def write(self, values: Values, expected: Values) -> bool:
        """All or nothing. False if some key does not hold what is `expected`."""


class Storage:
    def __init__(self, database: Database, on_saved: Callable[[bool], None]) -> None:
        """`on_saved` is told after each write whether the database now holds everything."""
        self._database, self._on_saved = database, on_saved
        self._lock = asyncio.Lock()
        self._unsaved: dict[str, str | None] = {}
        self._basis: dict[str, str | None] = {}
        """What the database must still hold for the unsaved values to go in."""

    async def get(self, key: str) -> str | None:
        return (await self.between(key, key)).get(key)

    async def under(self, prefix: str) -> dict[str, str]:
        """By the rest of their keys."""
        found = await self.between(prefix, prefix + "\uffff")
        return {key.removeprefix(prefix): text for key, text in found.items()}

    async def between(self, first: str, last: str) -> dict[str, str]:
        """In the order of their keys."""
        # A write may move these into the database just after it has been read.
        unsaved = {key: text for key, text in self._unsaved.items() if first <= key <= last}
        found = {**await self._database.read(first, last), **unsaved}
        return {key: text for key, text in sorted(found.items()) if text is not None}

    async def write(self, values: Values, expected: Values | None = None) -> bool:
        """False, changing nothing, if some key does not hold what is `expected`.

        Each write tries the unsaved values again. If another tab has changed the same game
        meanwhile, they stay unsaved for good, since two lines of play must never be mixed.
        """
        expected = expected or {}
        async with self._lock:
            if self._unsaved and any([await self.get(k) != v for k, v in expected.items()]):
                return False
            unsaved = {**self._unsaved, **values}
            basis = {k: v for k, v in expected.items() if k not in self._unsaved} | self._basis
            try:
                if await self._database.write(unsaved, basis):
                    unsaved, basis = {}, {}
                elif not self._unsaved:
                    return False
            except StoreError:
                pass
            self._unsaved, self._basis = unsaved, basis
            self._on_saved(not unsaved)
            return True
