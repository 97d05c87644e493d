"""Texts by key, in the browser's storage. What that cannot take is held until the tab closes."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from kropki.app.errors import StoreError

Values = Mapping[str, str | None]
"""None stands for a key that has no text."""


class Database(Protocol):
    """Shared by all tabs. Either method may raise StoreError."""

    async def read(self, first: str, last: str) -> dict[str, str]:
        """All whose keys lie between these two, both included."""

    async def write(self, values: Values, expected: Values) -> bool:
        """All or nothing. False if some key does not hold what is `expected`."""


class _Write(NamedTuple):
    values: Values
    expected: Values


class Storage:
    def __init__(self, database: Database, on_saved: Callable[[bool], None]) -> None:
        """`on_saved` is told after each write whether the database now holds everything."""
        self._database, self._on_saved = database, on_saved
        self._lock = asyncio.Lock()
        self._unsaved: dict[str, _Write] = {}
        """By subject, so that one game which cannot be stored holds up no other."""

    async def get(self, key: str) -> str | None:
        return (await self.between(key, key)).get(key)

    async def under(self, prefix: str) -> dict[str, str]:
        """By the rest of their keys."""
        found = await self.between(prefix, prefix + "\uffff")
        return {key.removeprefix(prefix): text for key, text in found.items()}

    async def between(self, first: str, last: str) -> dict[str, str]:
        """In the order of their keys."""
        # A write may move these into the database just after it has been read.
        entries = (entry for write in self._unsaved.values() for entry in write.values.items())
        unsaved = {key: text for key, text in entries if first <= key <= last}
        found = {**await self._database.read(first, last), **unsaved}
        return {key: text for key, text in sorted(found.items()) if text is not None}

    async def write(self, subject: str, values: Values, expected: Values | None = None) -> bool:
        """False, changing nothing, if some key does not hold what is `expected`.

        A `subject` is a game, say. All writes to a key must name the same one.
        """
        write = _Write(values, expected or {})
        async with self._lock:
            if earlier := self._unsaved.get(subject):
                if any([await self.get(key) != text for key, text in write.expected.items()]):
                    return False
                self._unsaved[subject] = _Write({**earlier.values, **values}, earlier.expected)
                return True
            try:
                if not await self._database.write(*write):
                    return False
            except StoreError:
                self._unsaved[subject] = write
            self._on_saved(not self._unsaved)
            return True

    async def retry(self) -> None:
        """Write what is unsaved, if there is room for it now.

        A game that another tab has changed meanwhile stays unsaved, since two lines of play must
        never be mixed.
        """
        async with self._lock:
            with suppress(StoreError):
                for subject, write in list(self._unsaved.items()):
                    if await self._database.write(*write):
                        del self._unsaved[subject]
            self._on_saved(not self._unsaved)
